//! Chance as the scenario states it.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use rulebook::{
    Die,
    battleship::{Fleet, Square, UpperGrid},
    console::{Chance, Problem},
    higher_lower::{Account, Deck},
};

/// A handle, which the game holds too. Its clones are the same luck.
#[derive(Clone, Default)]
pub struct Luck(Arc<Mutex<Draws>>);

#[derive(Default)]
pub struct Draws {
    pub dice: VecDeque<Die>,
    pub shots: VecDeque<Square>,
    pub fleets: VecDeque<Fleet>,
    pub decks: VecDeque<Vec<Account>>,
    pub time: Option<SystemTime>,
}

impl Luck {
    pub fn to_come(&self) -> MutexGuard<'_, Draws> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A Background may state a fleet, a deck or a time that only some of its scenarios need.
    pub fn assert_used_up(&self) {
        let Draws { dice, shots, .. } = &*self.to_come();
        assert!(dice.is_empty() && shots.is_empty(), "this luck was stated but never used: {dice:?} {shots:?}");
    }
}

impl Chance for Luck {
    fn die(&mut self) -> Die {
        self.to_come().dice.pop_front().expect("no step states this die")
    }

    fn fleet(&mut self) -> Fleet {
        self.to_come().fleets.pop_front().expect("no step states this fleet")
    }

    fn shot(&mut self, _: &UpperGrid) -> Option<Square> {
        Some(self.to_come().shots.pop_front().expect("no step states this shot"))
    }

    fn deck(&mut self, _: &dyn Fn() -> Result<Deck, Problem>) -> Result<Deck, Problem> {
        Ok(Deck::new(self.to_come().decks.pop_front().expect("no step states this deck"))?)
    }

    fn now(&mut self) -> SystemTime {
        self.to_come().time.expect("no step states the time")
    }
}
