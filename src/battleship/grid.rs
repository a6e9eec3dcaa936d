//! What a player can see: their upper and lower grids.

use std::fmt;

use super::{Fleet, Ship, Square, square};

/// The answer to a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// Open water.
    Miss,
    /// A ship, which is not named.
    Hit,
    /// A hit on the last square of this ship.
    Sunk(Ship),
}

/// The mark a shot leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Peg {
    /// A miss, drawn as `o`.
    White,
    /// A hit, drawn as `x`.
    Red,
}

impl Peg {
    fn mark(self) -> char {
        match self {
            Self::White => 'o',
            Self::Red => 'x',
        }
    }
}

/// A player's own shots and their answers. It has no field for the enemy's ships.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UpperGrid(pub(super) Vec<(Square, Answer)>);

impl UpperGrid {
    /// The shots, in the order fired.
    pub fn shots(&self) -> &[(Square, Answer)] {
        &self.0
    }

    /// The peg in a square, if it has been fired at.
    pub fn peg(&self, square: Square) -> Option<Peg> {
        let (_, answer) = self.0.iter().find(|(at, _)| *at == square)?;
        Some(if *answer == Answer::Miss { Peg::White } else { Peg::Red })
    }

    /// The enemy's ships that have not been announced as sunk.
    pub fn afloat(&self) -> Vec<Ship> {
        let is_afloat = |ship: &Ship| self.0.iter().all(|(_, answer)| *answer != Answer::Sunk(*ship));
        Ship::ALL.into_iter().filter(is_afloat).collect()
    }
}

impl fmt::Display for UpperGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        square::draw(f, |square| self.peg(square).map_or('.', Peg::mark))
    }
}

/// A player's own ships, and the shots that have come in.
#[derive(Clone, Copy, Debug)]
pub struct LowerGrid<'a> {
    pub(super) fleet: &'a Fleet,
    pub(super) incoming: &'a UpperGrid,
}

impl<'a> LowerGrid<'a> {
    /// Where the player's ships lie.
    pub fn fleet(self) -> &'a Fleet {
        self.fleet
    }

    /// The peg in a square, if the enemy has fired at it.
    pub fn peg(self, square: Square) -> Option<Peg> {
        self.incoming.peg(square)
    }
}

impl fmt::Display for LowerGrid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        square::draw(f, |square| self.peg(square).map_or(self.fleet.mark(square), Peg::mark))
    }
}
