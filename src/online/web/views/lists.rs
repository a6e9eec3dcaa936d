//! What only the organizer is told: the races, the names in one, and the state of the server.

use serde::Serialize;

use crate::online::{
    hall::{Code, Hall, Phase, Room},
    store::Store,
    web::{address::Candidate, capacity::Capacity, site::Site},
};

#[derive(Serialize)]
pub struct RaceEntry {
    code: Code,
    phase: Phase,
    players: usize,
    replaced_by: Option<Code>,
}

/// The car is that of the last closed tick, as on the projector.
#[derive(Serialize)]
pub struct PlayerEntry<'a> {
    seat: usize,
    name: &'a str,
    position: u32,
    damage: u32,
}

#[derive(Serialize)]
pub struct ServerView {
    address: Option<String>,
    addresses: Vec<Candidate>,
    /// The limit of open files, while the server is up against it.
    file_limit_reached: Option<u64>,
    can_save: bool,
}

impl RaceEntry {
    pub fn newest_first(hall: &Hall) -> Vec<Self> {
        let entry = |(code, room): (Code, &Room)| Self {
            code,
            phase: room.phase(),
            players: room.players(),
            replaced_by: hall.replaced_by(code),
        };
        hall.rooms().rev().map(entry).collect()
    }
}

impl<'a> PlayerEntry<'a> {
    /// In order of joining.
    pub fn all(room: &'a Room) -> Vec<Self> {
        let entries = room.seated().map(|(seat, driver)| Self {
            seat: seat.number(),
            name: driver.name(),
            position: seat.shown().position,
            damage: seat.shown().damage,
        });
        entries.collect()
    }
}

impl ServerView {
    pub fn of(site: &Site, capacity: &Capacity, store: &Store) -> Self {
        Self {
            address: site.address(),
            addresses: site.candidates(),
            file_limit_reached: capacity.is_crowded().then_some(capacity.open_files),
            can_save: !store.is_failing(),
        }
    }
}
