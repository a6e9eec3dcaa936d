//! One car, and what a move does to it.

use std::{cmp::Reverse, fmt, str::FromStr};

use crate::{Die, UnknownWord, word};

/// The damage at which a car is wrecked.
pub const WRECKED: u32 = 6;

/// The speed a driver picks for one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    /// One step on an odd die, two on an even one.
    Normal,
    /// As many steps as the die shows, at the price of one damage.
    Super,
}

impl Choice {
    /// Both speeds.
    pub const ALL: [Self; 2] = [Self::Normal, Self::Super];
}

impl FromStr for Choice {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, UnknownWord> {
        word::one_of(&Self::ALL, text)
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Normal => "normal",
            Self::Super => "super",
        })
    }
}

/// Where a car stands and the state it is in. The default is a new car on the line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Car {
    /// Steps from the start line.
    pub position: u32,
    /// One for each time it went super.
    pub damage: u32,
}

/// What a car did in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The speed chosen.
    pub choice: Choice,
    /// The die rolled.
    pub die: Die,
    /// The steps the car went.
    pub steps: u32,
    /// The further steps an undamaged car would have gone.
    pub lost: u32,
}

impl Car {
    /// Whether it can never move again.
    pub fn is_wrecked(self) -> bool {
        self.damage >= WRECKED
    }

    /// Sorts the better car first: the furthest, then the least damaged.
    pub(super) fn standing(self) -> (Reverse<u32>, u32) {
        (Reverse(self.position), self.damage)
    }

    /// Makes one move. A `Car` is `Copy`, so `driver.car().drive(choice, die)` asks what a move would do.
    pub fn drive(&mut self, choice: Choice, die: Die) -> Move {
        let pips = u32::from(die.pips());
        let (speed, wear) = match choice {
            Choice::Normal => (2 - pips % 2, 0),
            Choice::Super => (pips, 1),
        };
        let steps = speed.saturating_sub(self.damage);
        self.position = self.position.saturating_add(steps);
        self.damage = self.damage.saturating_add(wear);
        Move { choice, die, steps, lost: speed - steps }
    }
}
