//! The records of the journal. Users keep these: change one only under a new format version.

use serde::{Deserialize, Serialize};

use super::{Code, Token};
use crate::race::{Choice, Order};

/// One line of the journal: a race's code, and what happened to it.
pub type Record = (Code, Event);

/// Chance is recorded as it fell, so replaying the events rebuilds a race exactly.
/// A `seat` counts the race's joins from 0.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Event {
    Opened {
        track: u32,
    },
    /// After the finish, the seat is for the next race.
    Joined {
        name: String,
        token: Token,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ticket: Option<Token>,
    },
    Joining(Joining),
    /// How versions 1 and 2 said `Joining`. There, unlocking a race that was replaced also took that back.
    Locked(bool),
    /// How version 1 removed a player. It is still read, and means `Unseated`.
    Removed {
        seat: usize,
    },
    /// Players are removed, during a race or after it.
    Unseated {
        seats: Vec<usize>,
    },
    Ticked {
        #[serde(with = "OrderName")]
        order: Order,
        /// For a choose-later tick: a digit for each car that can move, in order of joining.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        dice: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        countdown: Option<u32>,
    },
    Chose {
        seat: usize,
        #[serde(with = "ChoiceName")]
        choice: Choice,
        die: u8,
    },
    Closed,
    Ended,
    Drew {
        seat: usize,
    },
    Restarted {
        track: u32,
    },
    /// The same people go back to the line, and the race so far is forgotten.
    Reset {
        track: u32,
    },
    /// The people who were in the race `from`, or had been, are now in this one.
    Entered {
        from: Code,
    },
    /// How version 2 said `Entered`: once for each race that the people had left.
    Replaced {
        by: Code,
    },
    /// If the people were in this race, they are back in the one that they were in before.
    Deleted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Joining {
    Open,
    Locked,
}

/// How the rules' types are spelled in JSON, so that the rules need not know of serde.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Order", rename_all = "kebab-case")]
pub enum OrderName {
    ChooseFirst,
    ChooseLater,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Choice", rename_all = "lowercase")]
pub enum ChoiceName {
    Normal,
    Super,
}
