//! Why the hall did not allow something, and its limits.

use super::Code;
use crate::{prose::counted, race};

pub const LONGEST_COUNTDOWN: u32 = 600;
pub const MOST_RACES: usize = 100;
pub const MOST_TICKS: u32 = 1000;
pub const MOST_ROUNDS: usize = 50;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Rules(#[from] race::Refusal),
    /// An event that no command makes, so it comes from a damaged journal.
    #[error("{0}")]
    Impossible(&'static str),
    #[error("A countdown lasts 1 to {LONGEST_COUNTDOWN} seconds")]
    Countdown,
    #[error("This needs the token of a seat in this race")]
    NeedsToken,
    #[error("Joining is locked")]
    Locked,
    #[error("There is no race with that code")]
    NoSuchRace,
    /// With the race that its people are in now.
    #[error("There is no race with that code")]
    Deleted(Code),
    #[error("The room has moved on to race {0}")]
    Moved(Code),
    #[error("These people have not finished a race with that number")]
    NoSuchRound,
    #[error("The organizer has removed you from this race")]
    Removed,
    #[error("This race is full: it takes {}", counted(.0, "player"))]
    Full(usize),
    #[error("A server keeps {MOST_RACES} races: delete one first")]
    TooManyRaces,
    #[error("A race has at most {MOST_TICKS} ticks: end it")]
    TooManyTicks,
    #[error("The same people race at most {MOST_ROUNDS} times: create a new race")]
    TooManyRounds,
    #[error("The race is at tick {0}")]
    OtherTick(u32),
    #[error("The cars have gone back to the line since then")]
    OtherRun,
    #[error("End this race first")]
    StillRunning,
    #[error("The track can be changed only before the first tick")]
    Started,
    #[error("There is no winner to draw from")]
    NoWinner,
}
