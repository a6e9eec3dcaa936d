//! What each screen is told. No view has a field for a token, or for another player's die.
//!
//! `pages/views.js` gives the same types to the pages.

mod lists;
mod me;
mod overview;
mod recap;

use std::time::Instant;

use axum::{
    extract::ws::Message,
    http::{HeaderValue, header},
    response::{IntoResponse, Response},
};
pub use lists::{PlayerEntry, RaceEntry, ServerView};
pub use recap::RecapView;
use serde::Serialize;
use serde_json::value::RawValue;

use self::{me::Me, overview::Overview, recap::Verdict};
use super::Site;
use crate::{
    online::hall::{Code, OrderName, Phase, Refusal, Room, Token},
    race::Order,
};

/// Who is looking. A player's token may be missing or false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    Player(Option<Token>),
    Screen,
    Organizer,
}

impl Viewer {
    pub fn token(self) -> Option<Token> {
        if let Self::Player(token) = self { token } else { None }
    }
}

#[derive(Serialize)]
pub struct View<'a> {
    /// Counts the races that these people have run.
    round: usize,
    /// Changes whenever the cars go back to the line.
    run: u32,
    track: u32,
    tick: u32,
    phase: Phase,
    #[serde(with = "OrderName")]
    order: Order,
    /// Milliseconds, so that no device's clock matters.
    closes_in: Option<u128>,
    players: usize,
    top: Option<&'a RawValue>,
    result: Option<Verdict<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replaced_by: Option<Code>,
    #[serde(skip_serializing_if = "Option::is_none")]
    me: Option<Me<'a>>,
    /// For the projector and the organizer.
    #[serde(skip_serializing_if = "Option::is_none")]
    hall: Option<Box<Overview<'a>>>,
}

impl<'a> View<'a> {
    pub fn of(room: &'a Room, code: Code, viewer: Viewer, site: &Site) -> Result<Self, Refusal> {
        let (me, hall) = match viewer {
            Viewer::Player(token) => (Some(Me::of(room, token)?), None),
            _ => (None, Some(Box::new(Overview::of(room, code, viewer, site)))),
        };
        Ok(Self {
            round: room.round(),
            run: room.run(),
            track: room.race().track().steps(),
            tick: room.race().tick(),
            phase: room.phase(),
            order: room.order(),
            closes_in: room.deadline().map(|at| at.saturating_duration_since(Instant::now()).as_millis()),
            players: room.players(),
            top: room.top(),
            result: room.recap().map(|recap| Verdict::of_latest(room, recap)),
            replaced_by: room.replaced_by(),
            me,
            hall,
        })
    }
}

/// JSON that is ready to send. A view borrows from the hall, so it is written out before the hall is let go.
pub struct Encoded(String);

impl Encoded {
    pub fn of(value: &impl Serialize) -> Self {
        // Room for a player's view, which saves growing the buffer four times over.
        let mut json = Vec::with_capacity(1024);
        let written = serde_json::to_writer(&mut json, value).ok();
        Self(written.and_then(|()| String::from_utf8(json).ok()).unwrap_or_default())
    }

    pub fn padded(self, spaces: usize) -> Self {
        Self(self.0 + &" ".repeat(spaces))
    }
}

impl IntoResponse for Encoded {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], self.0).into_response()
    }
}

impl From<Encoded> for Message {
    fn from(json: Encoded) -> Self {
        Self::text(json.0)
    }
}
