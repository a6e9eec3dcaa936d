//! The routes for the phones and the projector.

use axum::{
    extract::{Path, State, rejection::PathRejection},
    http::header,
    response::IntoResponse,
};
use qrcode::{QrCode, render::svg};
use serde::{Deserialize, Serialize};

use crate::{
    online::{
        hall::{Refusal, Tap, Token},
        web::{
            app::App,
            encoded::Encoded,
            error::{Error, Reply},
            request::{Body, InRace},
            views::{RecapView, Viewer},
        },
    },
    race::Track,
};

#[derive(Deserialize)]
pub struct Joining {
    name: String,
    ticket: Option<Token>,
}

#[derive(Serialize)]
struct Joined {
    token: Token,
}

#[derive(Serialize)]
struct Odds {
    always_super: f64,
}

pub async fn odds(Path(steps): Path<String>) -> Reply {
    let steps = steps.parse().map_err(|_| Error::Unreadable("a track is a whole number of steps".into()))?;
    Ok(Encoded::of(&Odds { always_super: Track::new(steps).map_err(Refusal::from)?.always_super_chance() }))
}

pub async fn look(State(app): State<App>, InRace(code): InRace, viewer: Viewer) -> Reply {
    app.view(code, viewer)
}

pub async fn screen(State(app): State<App>, InRace(code): InRace) -> Reply {
    app.view(code, Viewer::Screen)
}

pub async fn recap(
    State(app): State<App>,
    InRace(code): InRace,
    path: Result<Path<(String, usize)>, PathRejection>,
) -> Reply {
    let Path((_, round)) = path.map_err(|_| Refusal::NoSuchRound)?;
    app.read(code, |room| {
        let recap = room.earlier().iter().chain(room.recap()).find(|recap| recap.round == round);
        Ok(Encoded::of(&RecapView::of(recap.ok_or(Refusal::NoSuchRound)?)))
    })
}

pub async fn qr_code(State(app): State<App>, InRace(code): InRace) -> Result<impl IntoResponse, Error> {
    let url = app.read(code, |_| Ok(app.site.join_url(code)))?;
    let picture = url.and_then(|url| QrCode::new(url).ok()).ok_or(Error::NoSuchRoute)?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], picture.render::<svg::Color>().build()))
}

pub async fn join(State(app): State<App>, InRace(code): InRace, Body(body): Body<Joining>) -> Reply {
    let token = app.write(move |draft| draft.join(code, &body.name, body.ticket)).await?;
    Ok(Encoded::of(&Joined { token }))
}

pub async fn choose(State(app): State<App>, InRace(code): InRace, viewer: Viewer, Body(tap): Body<Tap>) -> Reply {
    app.write(move |draft| draft.choose(code, viewer.token(), tap)).await?;
    app.view(code, viewer)
}
