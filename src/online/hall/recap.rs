//! What a finished race leaves behind.

use std::sync::Arc;

use serde::Serialize;

use super::{board::LEADERS, debrief::Debrief};
use crate::race::{Car, Outcome};

#[derive(Clone)]
pub struct Recap {
    /// Which of these people's races it was, counted from 1.
    pub round: usize,
    pub track: u32,
    pub ending: Ending,
    /// Best first, so the winners lead.
    pub standings: Vec<Standing>,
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

    pub fn leaders(&self, is_shown: impl Fn(usize) -> bool) -> impl Iterator<Item = &Standing> {
        self.standings.iter().filter(move |standing| is_shown(standing.seat)).take(LEADERS)
    }
}
