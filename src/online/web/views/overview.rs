//! What the projector and the organizer are told about the whole room.

use serde::Serialize;

use super::{recap::RecapView, viewer::Viewer};
use crate::{
    online::{
        hall::{Code, Room, debrief::Debrief},
        web::site::Site,
    },
    race::Car,
};

/// How many of the latest names the lobby shows.
const NEWEST: usize = 30;
/// The organizer is told who is still choosing once they are this few.
const STRAGGLERS: usize = 10;

#[derive(Serialize)]
pub struct Overview<'a> {
    code: Code,
    join_url: Option<String>,
    locked: bool,
    chosen: usize,
    waiting: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    waiting_for: Option<Vec<&'a str>>,
    /// How many have ever joined. With `players`, it tells when the list of names has changed.
    joins: usize,
    newest: Vec<&'a str>,
    crowd: Vec<Level>,
    debrief: Option<&'a Debrief>,
    /// Once this race is over, the earlier one to set beside it.
    previous: Option<RecapView<'a>>,
    comparison: Option<String>,
}

#[derive(Serialize)]
struct Level {
    position: u32,
    damage: u32,
    cars: usize,
}

impl<'a> Overview<'a> {
    pub fn of(room: &'a Room, code: Code, viewer: Viewer, site: &Site) -> Self {
        let drivers = || room.seated().map(|(_, driver)| driver);
        let waiting = room.race().waiting();
        let stragglers = || drivers().filter(|driver| driver.is_asked()).map(|driver| driver.name()).collect();
        let level = |(Car { position, damage }, cars)| Level { position, damage, cars };
        let debrief = room.recap().map(|recap| &*recap.debrief);
        let previous = debrief.and_then(|_| room.race_to_compare());
        Self {
            code,
            join_url: site.join_url(code),
            locked: room.is_locked(),
            chosen: room.chosen(),
            waiting,
            waiting_for: (viewer == Viewer::Organizer && (1..=STRAGGLERS).contains(&waiting)).then(stragglers),
            joins: room.joins(),
            newest: drivers().rev().take(NEWEST).map(|driver| driver.name()).collect(),
            crowd: room.board().crowd().map(level).collect(),
            debrief,
            previous: previous.map(RecapView::of),
            comparison: room.recap().zip(previous).and_then(|(now, before)| now.compared_with(before)),
        }
    }
}
