//! The routes that need the organizer's key.

use axum::{http::header, response::IntoResponse};
use serde::{Deserialize, Serialize};

use crate::{
    online::{
        hall::{Audience, Code, OrderName},
        web::{
            app::App,
            encoded::Encoded,
            error::{Error, Reply},
            limits::LARGEST_LIST,
            request::{Body, Command, InRace, Organizer},
            results,
            views::{PlayerEntry, RaceEntry, ServerView},
        },
    },
    race::{Order, Track},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewRace {
    track: Option<u32>,
    replaces: Option<Code>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewTrack<Steps> {
    track: Steps,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewTick {
    #[serde(default, with = "OrderName")]
    order: Order,
    countdown: Option<u32>,
    after: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lock {
    locked: bool,
}

#[derive(Deserialize)]
pub struct Removal {
    name: Option<String>,
    #[serde(default)]
    seats: Vec<usize>,
    /// Locks joining in the same act, so that nobody gets back in between.
    #[serde(default)]
    lock: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Address {
    url: String,
}

#[derive(Serialize)]
struct Created {
    code: Code,
}

#[derive(Serialize)]
struct Started {
    tick: u32,
}

#[derive(Serialize)]
struct Deleted {
    replaced_by: Option<Code>,
}

pub async fn server(Organizer(app): Organizer) -> Reply {
    if app.site.look_around() {
        announce_address(&app);
    }
    Ok(Encoded::of(&ServerView::of(&app.site, &app.capacity, &app.store)))
}

pub async fn pick_address(Organizer(app): Organizer, Body(body): Body<Address>) -> Reply {
    app.site.pick(body.url)?;
    announce_address(&app);
    server(Organizer(app)).await
}

fn announce_address(app: &App) {
    let changes: Vec<_> = app.store.read(|hall| hall.rooms().map(|(code, _)| (code, Audience::NoPlayer)).collect());
    app.feeds.announce(&changes);
}

pub async fn create(Organizer(app): Organizer, Body(body): Body<NewRace>) -> Reply {
    let track = body.track.unwrap_or(Track::default().steps());
    let code = app.write(move |draft| draft.create(track, body.replaces)).await?;
    Ok(Encoded::of(&Created { code }))
}

pub async fn races(Organizer(app): Organizer) -> Reply {
    Ok(Encoded::of(&app.store.read(RaceEntry::newest_first)))
}

pub async fn delete(Organizer(app): Organizer, InRace(code): InRace) -> Reply {
    app.write(move |draft| draft.delete(code)).await.map(|replaced_by| Encoded::of(&Deleted { replaced_by }))
}

pub async fn players(Organizer(app): Organizer, InRace(code): InRace) -> Reply {
    app.read(code, |room| Ok(Encoded::of(&PlayerEntry::all(room))))
}

pub async fn tick(command: Command, Body(body): Body<NewTick>) -> Reply {
    let tick = command.carry_out(move |draft, code| draft.tick(code, body.order, body.countdown, body.after)).await?;
    Ok(Encoded::of(&Started { tick }))
}

pub async fn lock(command: Command, Body(body): Body<Lock>) -> Reply {
    command.does(move |draft, code| draft.lock(code, body.locked)).await
}

pub async fn remove(command: Command, Body(body): Body<Removal, LARGEST_LIST>) -> Reply {
    if body.name.is_none() && body.seats.is_empty() {
        return Err(Error::Unreadable("missing field `name` or `seats`".into()));
    }
    let removing = command.does(move |draft, code| {
        draft.remove(code, body.name.as_deref(), body.seats)?;
        if body.lock { draft.lock(code, true) } else { Ok(()) }
    });
    removing.await
}

pub async fn change_track(command: Command, Body(body): Body<NewTrack<u32>>) -> Reply {
    command.does(move |draft, code| draft.change_track(code, body.track)).await
}

pub async fn reset(command: Command, Body(body): Body<NewTrack<Option<u32>>>) -> Reply {
    command.does(move |draft, code| draft.reset(code, body.track)).await
}

pub async fn again(command: Command, Body(body): Body<NewTrack<Option<u32>>>) -> Reply {
    command.does(move |draft, code| draft.race_again(code, body.track)).await
}

pub async fn results(Organizer(app): Organizer, InRace(code): InRace) -> Result<impl IntoResponse, Error> {
    let file = app.read(code, |room| Ok(results::file(room)))?;
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], file))
}
