//! Ships, and where they may lie.

use std::{fmt, str::FromStr, sync::LazyLock};

use rand::{Rng, seq::IndexedRandom};

use super::{Direction, Refusal, Square, square};
use crate::{UnknownWord, word};

/// The five ships of a fleet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ship {
    /// Five squares.
    Carrier,
    /// Four squares.
    Battleship,
    /// Three squares.
    Cruiser,
    /// Three squares.
    Submarine,
    /// Two squares.
    Destroyer,
}

impl Ship {
    /// All five, longest first.
    pub const ALL: [Self; 5] = [Self::Carrier, Self::Battleship, Self::Cruiser, Self::Submarine, Self::Destroyer];

    /// How many squares it covers.
    pub fn length(self) -> u8 {
        match self {
            Self::Carrier => 5,
            Self::Battleship => 4,
            Self::Cruiser | Self::Submarine => 3,
            Self::Destroyer => 2,
        }
    }

    /// The letter that stands for it on a drawn grid.
    pub fn letter(self) -> char {
        match self {
            Self::Carrier => 'C',
            Self::Battleship => 'B',
            Self::Cruiser => 'R',
            Self::Submarine => 'S',
            Self::Destroyer => 'D',
        }
    }
}

impl FromStr for Ship {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, UnknownWord> {
        word::one_of(&Self::ALL, text)
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// Up to five ships, each legally placed. It displays as a drawn grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fleet([Vec<Square>; Ship::ALL.len()]);

/// Every way to lay a ship down, whether or not it fits.
static BERTHS: LazyLock<Vec<(Square, Direction)>> =
    LazyLock::new(|| Square::all().flat_map(|square| Direction::ALL.map(|way| (square, way))).collect());

impl Fleet {
    /// A complete fleet, uniform over all the legal ones.
    pub fn random(rng: &mut impl Rng) -> Self {
        Self::default().completed_at_random(rng)
    }

    /// These ships where they lie, and the missing ones anywhere that they may.
    pub fn completed_at_random(&self, rng: &mut impl Rng) -> Self {
        loop {
            // The first ship that does not fit throws the whole draw away.
            let mut fleet = self.clone();
            let mut fits = |ship| BERTHS.choose(rng).is_some_and(|&(at, way)| fleet.place(ship, at, way).is_ok());
            if self.missing().into_iter().all(&mut fits) {
                return fleet;
            }
        }
    }

    /// Places a ship by its top left square, or moves it there.
    pub fn place(&mut self, ship: Ship, at: Square, direction: Direction) -> Result<(), Refusal> {
        let squares = at.line(direction, ship.length()).ok_or(Refusal::Overhang(ship))?;
        let mut in_the_way = squares.iter().filter_map(|square| self.ship_at(*square));
        if let Some(other) = in_the_way.find(|other| *other != ship) {
            return Err(Refusal::Overlap(ship, other));
        }
        self.0[ship as usize] = squares;
        Ok(())
    }

    /// The ships still to be placed.
    pub fn missing(&self) -> Vec<Ship> {
        Ship::ALL.into_iter().filter(|ship| self.squares(*ship).is_empty()).collect()
    }

    /// The squares a ship covers: none, until it is placed.
    pub fn squares(&self, ship: Ship) -> &[Square] {
        &self.0[ship as usize]
    }

    /// The ship that covers a square.
    pub fn ship_at(&self, square: Square) -> Option<Ship> {
        self.0.iter().position(|squares| squares.contains(&square)).map(|ship| Ship::ALL[ship])
    }

    pub(super) fn mark(&self, square: Square) -> char {
        self.ship_at(square).map_or('.', Ship::letter)
    }
}

impl fmt::Display for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        square::draw(f, |square| self.mark(square))
    }
}
