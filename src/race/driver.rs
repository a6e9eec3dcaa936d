//! One driver's part in a race.

use super::{Car, Move};
use crate::Die;

/// Names a driver within the race that issued it. Ids sort in order of joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DriverId(pub(super) u32);

/// A driver and their car. It holds no hidden die: a die is rolled only when it may be seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Driver {
    pub(super) name: String,
    pub(super) car: Car,
    pub(super) turn: Turn,
    pub(super) steps_lost: u32,
}

/// A driver's part in the latest tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    SittingOut,
    Asked(Option<Die>),
    Moved(Move),
}

impl Driver {
    /// The name, as first typed.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The car as it stands now.
    pub fn car(&self) -> Car {
        self.car
    }

    /// Whether the open tick is waiting for this driver's choice.
    pub fn is_asked(&self) -> bool {
        matches!(self.turn, Turn::Asked(_))
    }

    /// The die of the latest tick, once the driver may see it.
    pub fn die(&self) -> Option<Die> {
        match self.turn {
            Turn::SittingOut => None,
            Turn::Asked(die) => die,
            Turn::Moved(made) => Some(made.die),
        }
    }

    /// The move made in the latest tick, if any.
    pub fn last_move(&self) -> Option<Move> {
        match self.turn {
            Turn::Moved(made) => Some(made),
            _ => None,
        }
    }

    /// All the steps that damage has taken from this driver's moves.
    pub fn steps_lost(&self) -> u32 {
        self.steps_lost
    }
}
