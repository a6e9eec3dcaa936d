//! Who sits at the table, computers included, and what they have done so far.

use std::collections::{BTreeMap, BTreeSet};

use crate::race::{Car, Choice, DriverId, Move, Order, Track};

/// The Sprinter goes super this near the final: three supers cover 7 or 8 steps on average.
const SPRINT: u32 = 7;

#[derive(Clone, Copy, Debug)]
pub enum Computer {
    Careful,
    Reckless,
    Sprinter,
}

/// What the terminal knows beyond the race itself.
#[derive(Debug, Default)]
pub struct Table {
    /// That of the latest tick, which the next one repeats.
    pub order: Order,
    /// By driver and tick.
    pub moves: BTreeMap<(DriverId, u32), Move>,
    /// By their names.
    pub computers: BTreeMap<String, Computer>,
    pub told_of_being_stuck: BTreeSet<DriverId>,
    pub has_debriefed: bool,
}

impl Computer {
    pub const ALL: [Self; 3] = [Self::Careful, Self::Reckless, Self::Sprinter];

    pub fn name(self) -> String {
        format!("{self:?}")
    }

    pub fn choice(self, car: Car, track: Track) -> Choice {
        match self {
            Self::Reckless => Choice::Super,
            Self::Sprinter if car.position + SPRINT >= track.steps() => Choice::Super,
            Self::Careful | Self::Sprinter => Choice::Normal,
        }
    }
}
