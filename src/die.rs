//! The six-sided die of the race and the Goose game.

use std::{fmt, str::FromStr};

use rand::{Rng, RngExt};

/// A rolled die, showing 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die(u8);

/// The value is not on a die.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A die shows 1 to 6, not {0}")]
pub struct NoSuchFace(String);

impl Die {
    /// The six faces, from 1 to 6.
    pub const ALL: [Self; 6] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    /// A die that shows `pips`.
    pub fn new(pips: u8) -> Result<Self, NoSuchFace> {
        match pips {
            1..=6 => Ok(Self(pips)),
            _ => Err(NoSuchFace(pips.to_string())),
        }
    }

    /// A fair roll.
    pub fn roll(rng: &mut impl Rng) -> Self {
        Self(rng.random_range(1..=6))
    }

    /// The number it shows.
    pub fn pips(self) -> u8 {
        self.0
    }
}

impl FromStr for Die {
    type Err = NoSuchFace;

    fn from_str(text: &str) -> Result<Self, NoSuchFace> {
        Self::new(text.parse().map_err(|_| NoSuchFace(text.to_owned()))?)
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
