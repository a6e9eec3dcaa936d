//! The HTTP API, as listed in `docs/server.md`.

mod organizer;
mod public;

use axum::{
    Router,
    routing::{get, post},
};

use super::{app::App, error::Error, live, pages, request::Command, short_link};
use crate::online::hall::{Code, Draft, Refusal};

pub fn all(app: App) -> Router {
    let command =
        |change: fn(&mut Draft, Code) -> Result<(), Refusal>| post(move |command: Command| command.does(change));
    pages::routes(app.site.prefix())
        .route("/api/server", get(organizer::server))
        .route("/api/server/address", post(organizer::pick_address))
        .route("/api/tracks/{steps}", get(public::odds))
        .route("/api/races", post(organizer::create).get(organizer::races))
        .route("/api/races/{code}", get(public::look).delete(organizer::delete))
        .route("/api/races/{code}/screen", get(public::screen))
        .route("/api/races/{code}/rounds/{round}", get(public::recap))
        .route("/api/races/{code}/qr.svg", get(public::qr_code))
        .route("/api/races/{code}/live", get(live::upgrade))
        .route("/api/races/{code}/players", post(public::join).get(organizer::players))
        .route("/api/races/{code}/choices", post(public::choose))
        .route("/api/races/{code}/ticks", post(organizer::tick))
        .route("/api/races/{code}/close", command(Draft::close_tick))
        .route("/api/races/{code}/end", command(Draft::end))
        .route("/api/races/{code}/prize", command(Draft::draw_prize))
        .route("/api/races/{code}/room", command(Draft::bring_back))
        .route("/api/races/{code}/lock", post(organizer::lock))
        .route("/api/races/{code}/removals", post(organizer::remove))
        .route("/api/races/{code}/track", post(organizer::change_track))
        .route("/api/races/{code}/reset", post(organizer::reset))
        .route("/api/races/{code}/again", post(organizer::again))
        .route("/api/races/{code}/results.csv", get(organizer::results))
        .fallback(short_link::follow)
        .method_not_allowed_fallback(async || Error::WrongMethod)
        .with_state(app)
}
