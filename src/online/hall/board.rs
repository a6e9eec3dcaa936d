//! The standings that the room sees: those of the last closed tick.

use std::sync::OnceLock;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::race::Car;

pub const LEADERS: usize = 10;

/// Keeps the order that the rules gave it, so it ranks nothing itself.
#[derive(Clone, Default)]
pub struct Board {
    /// Each way that cars stand and the seats that stand so, best first.
    levels: Vec<(Car, Vec<usize>)>,
    /// The leaders as JSON, made once for all the phones.
    top: OnceLock<Option<Box<RawValue>>>,
}

#[derive(Serialize)]
pub struct Leader<'a> {
    pub rank: usize,
    pub name: &'a str,
    pub position: u32,
    pub damage: u32,
}

impl Board {
    /// Adds a car that is no better than any so far. A newcomer never is, since every first move goes a step.
    pub(super) fn push(&mut self, seat: usize, car: Car) {
        match self.levels.last_mut() {
            Some((last, seats)) if *last == car => seats.push(seat),
            _ => self.levels.push((car, vec![seat])),
        }
        self.top.take();
    }

    pub(super) fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        self.levels.retain_mut(|(_, seats)| {
            seats.retain(|seat| is_kept(*seat));
            !seats.is_empty()
        });
        self.top.take();
    }

    /// How many cars stand in each way, best first.
    pub fn crowd(&self) -> impl Iterator<Item = (Car, usize)> {
        self.levels.iter().map(|(car, seats)| (*car, seats.len()))
    }

    /// The cost depends on the track, not on the crowd.
    pub fn rank(&self, car: Car) -> usize {
        1 + self.crowd().take_while(|(other, _)| *other != car).map(|(_, cars)| cars).sum::<usize>()
    }

    /// Every seat with its rank and car, best first.
    pub(super) fn places(&self) -> impl Iterator<Item = (usize, usize, Car)> {
        let ranked = self.levels.iter().scan(0, |ahead, (car, seats)| {
            let rank = *ahead + 1;
            *ahead += seats.len();
            Some(seats.iter().map(move |seat| (rank, *seat, *car)))
        });
        ranked.flatten()
    }

    /// A seat with no name is left out, and keeps its rank from the others.
    pub(super) fn top<'a>(&self, name_of: impl Fn(usize) -> Option<&'a str>) -> Option<&RawValue> {
        let leader =
            |(rank, seat, Car { position, damage })| Some(Leader { rank, name: name_of(seat)?, position, damage });
        let make = || to_raw_value(&self.places().filter_map(leader).take(LEADERS).collect::<Vec<_>>()).ok();
        self.top.get_or_init(make).as_deref()
    }
}
