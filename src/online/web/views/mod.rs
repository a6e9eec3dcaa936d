//! What each screen is told. No view has a field for a token, or for another player's die.
//!
//! `pages/views.js` gives the same types to the pages.

mod lists;
mod me;
mod overview;
mod recap;
mod viewer;

use std::time::Instant;

pub use lists::{PlayerEntry, RaceEntry, ServerView};
pub use recap::RecapView;
use serde::Serialize;
use serde_json::value::RawValue;
pub use viewer::Viewer;

use self::{me::Me, overview::Overview, recap::Verdict};
use super::site::Site;
use crate::{
    online::hall::{Code, Hall, OrderName, Phase, Refusal},
    race::Order,
};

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
    pub fn of(races: &'a Hall, code: Code, viewer: Viewer, site: &Site) -> Result<Self, Refusal> {
        let room = races.room(code)?;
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
            replaced_by: races.replaced_by(code),
            me,
            hall,
        })
    }
}
