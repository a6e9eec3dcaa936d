//! What a finished race leaves behind.

use std::sync::Arc;

use serde::Serialize;

use super::{board::LEADERS, debrief::Debrief};
use crate::{
    prose::counted,
    race::{Car, Outcome},
};

#[derive(Clone)]
pub struct Recap {
    /// Which of these people's races it was, counted from 1.
    pub round: usize,
    pub track: u32,
    pub ending: Ending,
    /// How many had ever joined by the finish. Later seats are for the next race.
    pub joins: usize,
    /// Those who are still in the room, with their ranks at the finish. The winners lead.
    pub standings: Vec<Standing>,
    /// Without their names.
    pub removed_winners: Vec<Standing>,
    pub debrief: Arc<Debrief>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Won,
    Wrecked,
    Ended,
}

/// One row of the results.
#[derive(Clone)]
pub struct Standing {
    pub seat: usize,
    pub rank: usize,
    pub name: String,
    pub car: Car,
    pub steps_lost: u32,
    pub has_won: bool,
    pub has_prize: bool,
}

impl From<&Outcome> for Ending {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Won(_) => Self::Won,
            Outcome::AllWrecked => Self::Wrecked,
            Outcome::CalledOff => Self::Ended,
        }
    }
}

impl Recap {
    /// In order of joining.
    pub fn winners(&self) -> &[Standing] {
        &self.standings[..self.standings.partition_point(|standing| standing.has_won)]
    }

    /// Level cars share the win, so this is every winner's, removed or not.
    pub fn winning_car(&self) -> Option<Car> {
        self.winners().iter().chain(&self.removed_winners).next().map(|winner| winner.car)
    }

    pub fn leaders(&self) -> impl Iterator<Item = &Standing> {
        self.standings.iter().take(LEADERS)
    }

    /// What the room did differently from an `earlier` race. One that was ended early is no match for a whole one.
    pub fn compared_with(&self, earlier: &Self) -> Option<String> {
        let ended = [earlier, self].into_iter().filter(|recap| recap.ending == Ending::Ended);
        let Some(shorter) = ended.min_by_key(|recap| recap.debrief.driven_ticks()) else {
            return self.debrief.compared_with(&earlier.debrief, usize::MAX);
        };
        let ticks = shorter.debrief.driven_ticks();
        let comparison = self.debrief.compared_with(&earlier.debrief, ticks)?;
        let length = counted(ticks, "tick");
        Some(format!("Race {} was ended after {length}, so both are compared up to there. {comparison}", shorter.round))
    }

    /// Takes out the players in these `seats`, which are sorted. Nobody moves up.
    pub(super) fn forget(&mut self, seats: &[usize]) {
        let removed = self.standings.extract_if(.., |standing| seats.binary_search(&standing.seat).is_ok());
        let nameless = |winner| Standing { name: "(removed)".to_owned(), has_prize: false, ..winner };
        self.removed_winners.extend(removed.filter(|standing| standing.has_won).map(nameless));
    }

    pub(super) fn award_prize(&mut self, seat: usize) {
        self.standings.iter_mut().for_each(|standing| standing.has_prize = standing.seat == seat);
    }
}
