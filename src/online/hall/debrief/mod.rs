//! What a race shows about going super. The numbers and the sentences are made together, so that they agree.

mod habits;
mod own_dice;
mod words;

pub use own_dice::Personal;
use serde::Serialize;

use self::{habits::Habits, own_dice::OwnDice};
use super::Seat;
use crate::race::{Car, Driver, Race};

#[derive(Clone, Serialize)]
pub struct Debrief {
    /// The room against its own dice. It holds whoever is in the room.
    own_dice: OwnDice,
    /// Heavy against light users of super, among those who can be fairly compared.
    habits: Habits,
    /// The ticks that the room drove to their end, by which two races are compared.
    #[serde(skip)]
    driven: Vec<usize>,
}

/// A player who was still in the room at the finish.
#[derive(Clone, Copy)]
pub struct Entrant<'a> {
    pub seat: &'a Seat,
    pub driver: &'a Driver,
}

/// Those who are in no line of the debrief.
#[derive(Clone, Copy, Default, Serialize)]
struct Absent {
    never_drove: usize,
    /// During the race, after they had driven in it.
    removed: usize,
}

impl Absent {
    fn reasons(self) -> [(usize, &'static str); 2] {
        [(self.never_drove, "never drove"), (self.removed, "had been removed")]
    }
}

impl Debrief {
    /// `was_cut_short` says that the race was ended while some were still choosing in the last of its `ticks`.
    pub fn of(race: &Race, ticks: usize, entrants: &[Entrant], removed: usize, was_cut_short: bool) -> Self {
        let drivers: Vec<_> = entrants.iter().copied().filter(|one| one.seat.latest_choice().is_some()).collect();
        let absent = Absent { never_drove: entrants.len() - drivers.len(), removed };
        let raced = habits::raced_ticks(&drivers, ticks);
        let driven: Vec<_> = raced.iter().copied().filter(|tick| !was_cut_short || *tick < ticks).collect();
        Self {
            own_dice: OwnDice::of(race, ticks, &drivers, absent),
            habits: Habits::of(&drivers, absent, ticks, &raced, &driven),
            driven,
        }
    }

    pub fn driven_ticks(&self) -> usize {
        self.driven.len()
    }

    /// What the room did differently from an `earlier` race, in at most so many driven `ticks` of each.
    pub fn compared_with(&self, earlier: &Self, ticks: usize) -> Option<String> {
        let average = |race: &Self| race.driven.iter().take(ticks).next_back().map(|tick| race.own_dice.after(*tick));
        Some(average(self)?.compared_with(average(earlier)?))
    }
}

/// The steps of a group of cars added up, at the start and after each tick.
#[derive(Clone)]
struct Totals(Vec<u32>);

impl Totals {
    fn of<Line: Iterator<Item = Car>>(ticks: usize, lines: impl Iterator<Item = Line>) -> Self {
        let mut totals = vec![0; ticks + 1];
        for line in lines {
            totals[1..].iter_mut().zip(line).for_each(|(total, car)| *total += car.position);
        }
        Self(totals)
    }

    fn averages(&self, drivers: usize) -> Vec<f64> {
        self.0.iter().map(|total| average(*total, drivers)).collect()
    }

    /// After each tick.
    fn ticks(&self) -> impl Iterator<Item = i64> {
        self.0[1..].iter().copied().map(i64::from)
    }
}

/// To two decimals.
fn average(total: u32, drivers: usize) -> f64 {
    (f64::from(total) * 100.0 / drivers.max(1) as f64).round() / 100.0
}
