//! The HTTP API, as listed in `docs/server.md`.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, State},
    http::header,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::online::{
    hall::Hall,
    hall::debrief,
    hall::event::{Event, OrderName},
    hall::refusal::Refusal,
    hall::secret::{Key, Token},
    store::writer::Writer,
    web::live,
    web::pages,
    web::request::{App, Body, ChoiceBody, InRace, Organizer, Shared},
    web::views::{self, View, Viewer},
};
use crate::race::{Order, Track};

type Reply<T> = Result<Json<T>, Refusal>;

pub fn app(writer: Writer, key: Key) -> Router {
    let event = |event: fn() -> Event| {
        move |organizer: Organizer, InRace(code)| organizer.does(code, move |hall| hall.commit(code, event()))
    };
    pages::routes()
        .route("/api/tracks/{steps}", get(odds))
        .route("/api/races", post(create).get(list))
        .route("/api/races/{code}", get(look).delete(delete))
        .route("/api/races/{code}/screen", get(screen))
        .route("/api/races/{code}/qr.svg", get(qr_code))
        .route("/api/races/{code}/live", get(live::upgrade))
        .route("/api/races/{code}/players", post(join))
        .route("/api/races/{code}/choices", post(choose))
        .route("/api/races/{code}/ticks", post(tick))
        .route("/api/races/{code}/close", post(event(|| Event::Closed)))
        .route("/api/races/{code}/end", post(event(|| Event::Ended)))
        .route("/api/races/{code}/lock", post(lock))
        .route("/api/races/{code}/removals", post(remove))
        .route("/api/races/{code}/prize", post(prize))
        .route("/api/races/{code}/again", post(again))
        .route("/api/races/{code}/results.csv", get(results))
        .fallback(async || Refusal::NoSuchRoute)
        .method_not_allowed_fallback(async || Refusal::WrongMethod)
        .layer(axum::middleware::map_response(async |response| pages::guarded(response)))
        .with_state(Arc::new(Shared { writer, key }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TrackBody {
    track: Option<u32>,
}

#[derive(Deserialize)]
struct NameBody {
    name: String,
    ticket: Option<Token>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TickBody {
    #[serde(default, with = "OrderName")]
    order: Order,
    countdown: Option<u32>,
    after: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LockBody {
    locked: bool,
}

async fn odds(Path(steps): Path<String>) -> Reply<Value> {
    let steps = steps.parse().map_err(|_| Refusal::Unreadable("a track is a whole number of steps".into()))?;
    Ok(Json(json!({ "always_super": Track::new(steps)?.always_super_chance() })))
}

async fn create(Organizer(app): Organizer, Body(TrackBody { track }): Body<TrackBody>) -> Reply<Value> {
    let code = app.writer.ask(move |hall, _| hall.create(track.unwrap_or(Track::default().steps()))).await?;
    Ok(Json(json!({ "code": code })))
}

async fn list(Organizer(app): Organizer) -> Reply<Value> {
    let newest_first = |hall: &mut Hall, _: &mut _| {
        let races = hall.rooms.iter().rev();
        Ok(races.map(|(code, room)| json!({ "code": code, "phase": views::phase(room), "players": room.race.drivers().len() })).collect())
    };
    app.writer.ask(newest_first).await.map(Json)
}

async fn delete(Organizer(app): Organizer, InRace(code): InRace) -> Reply<Value> {
    app.writer.ask(move |hall, _| hall.commit(code, Event::Deleted)).await.map(|()| Json(json!({})))
}

async fn look(State(app): State<App>, InRace(code): InRace, viewer: Viewer) -> Reply<View> {
    app.writer.ask(move |hall, _| View::of(hall, code, viewer)).await.map(Json)
}

async fn screen(app: State<App>, race: InRace) -> Reply<View> {
    look(app, race, Viewer::Screen).await
}

async fn qr_code(State(app): State<App>, InRace(code): InRace) -> Result<Response, Refusal> {
    let url = app.writer.ask(move |hall, _| hall.room(code).map(|_| views::join_url(hall, code))).await?;
    let picture = url.and_then(|url| qrcode::QrCode::new(url).ok()).ok_or(Refusal::NoSuchRoute)?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], picture.render::<qrcode::render::svg::Color>().build())
        .into_response())
}

async fn join(State(app): State<App>, InRace(code): InRace, Body(body): Body<NameBody>) -> Reply<Value> {
    let token = app.writer.ask(move |hall, _| hall.join(code, body.name, body.ticket)).await?;
    Ok(Json(json!({ "token": token })))
}

async fn choose(
    State(app): State<App>,
    InRace(code): InRace,
    viewer: Viewer,
    Body(body): Body<ChoiceBody>,
) -> Reply<View> {
    let job = move |hall: &mut Hall, _: &mut _| {
        hall.choose(code, viewer.token(), body).and_then(|_| View::of(hall, code, viewer))
    };
    app.writer.ask(job).await.map(Json)
}

async fn tick(Organizer(app): Organizer, InRace(code): InRace, Body(body): Body<TickBody>) -> Reply<Value> {
    let tick = app.writer.ask(move |hall, _| hall.tick(code, body.order, body.countdown, body.after)).await?;
    Ok(Json(json!({ "tick": tick })))
}

async fn lock(organizer: Organizer, InRace(code): InRace, Body(body): Body<LockBody>) -> Reply<View> {
    organizer.does(code, move |hall| hall.commit(code, Event::Locked(body.locked))).await
}

async fn remove(organizer: Organizer, InRace(code): InRace, Body(body): Body<NameBody>) -> Reply<View> {
    organizer.does(code, move |hall| hall.remove(code, &body.name)).await
}

async fn prize(organizer: Organizer, InRace(code): InRace) -> Reply<View> {
    organizer.does(code, move |hall| hall.draw_prize(code)).await
}

async fn again(organizer: Organizer, InRace(code): InRace, Body(body): Body<TrackBody>) -> Reply<View> {
    organizer.does(code, move |hall| hall.race_again(code, body.track)).await
}

async fn results(Organizer(app): Organizer, InRace(code): InRace) -> Result<Response, Refusal> {
    let file =
        app.writer.ask(move |hall, _| debrief::results_file(hall.room(code)?).map_err(|_| Refusal::NotSaved)).await?;
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], file).into_response())
}
