//! Everything in a game that the players do not decide.

use std::time::SystemTime;

use rand::{SeedableRng, rngs::StdRng};

use super::Problem;
use crate::{
    Die,
    battleship::{self, Fleet, Square, UpperGrid},
    higher_lower::Deck,
};

/// Where a game gets its luck. In play that is [`Luck`]; a scenario states it outright.
pub trait Chance {
    /// The next die.
    fn die(&mut self) -> Die;
    /// A random fleet.
    fn fleet(&mut self) -> Fleet;
    /// A random fleet that holds the ships already placed. A scenario states it whole.
    fn fleet_around(&mut self, _placed: &Fleet) -> Fleet {
        self.fleet()
    }
    /// The computer's next shot, unless its grid is full.
    fn shot(&mut self, grid: &UpperGrid) -> Option<Square>;
    /// The deck to play with, in order. `load` fetches it unshuffled.
    fn deck(&mut self, load: &dyn Fn() -> Result<Deck, Problem>) -> Result<Deck, Problem>;
    /// The time.
    fn now(&mut self) -> SystemTime;
}

/// Real chance, and the real clock.
#[derive(Debug)]
pub struct Luck(StdRng);

impl Luck {
    /// The same seed gives the same luck. With none, the system picks one.
    pub fn new(seed: Option<u64>) -> Self {
        Self(seed.map_or_else(rand::make_rng, StdRng::seed_from_u64))
    }
}

impl Chance for Luck {
    fn die(&mut self) -> Die {
        Die::roll(&mut self.0)
    }

    fn fleet(&mut self) -> Fleet {
        Fleet::random(&mut self.0)
    }

    fn fleet_around(&mut self, placed: &Fleet) -> Fleet {
        placed.completed_at_random(&mut self.0)
    }

    fn shot(&mut self, grid: &UpperGrid) -> Option<Square> {
        battleship::aim(grid, &mut self.0)
    }

    fn deck(&mut self, load: &dyn Fn() -> Result<Deck, Problem>) -> Result<Deck, Problem> {
        Ok(load()?.shuffled(&mut self.0))
    }

    fn now(&mut self) -> SystemTime {
        SystemTime::now()
    }
}
