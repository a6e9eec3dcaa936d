//! Chance as the scenario states it. Luck that is not stated, or not used, fails the scenario.

use std::{
    collections::VecDeque,
    fmt::{self, Display},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use rulebook::{
    Die,
    battleship::{Fleet, Square, UpperGrid},
    console::{Chance, Problem},
    higher_lower::{Account, Deck},
};

/// A handle, which the server's thread holds too. Its clones are the same luck.
#[derive(Clone, Default)]
pub struct Luck(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// In the order stated, each with whether it may go unused.
    to_come: VecDeque<(Draw, bool)>,
    is_optional: bool,
    any_die: Option<Die>,
    has_rolled: bool,
}

#[derive(Clone)]
pub enum Draw {
    Die(Die),
    Fleet(Fleet),
    Shot(Square),
    Deck(Vec<Account>),
    Time(SystemTime),
}

impl Luck {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A Background may hold luck for the scenarios that need it.
    pub fn set_optional(&self, is_optional: bool) {
        self.state().is_optional = is_optional;
    }

    pub fn add(&self, draw: Draw) {
        let mut state = self.state();
        let is_optional = state.is_optional;
        state.to_come.push_back((draw, is_optional));
    }

    /// The die that one move names, ahead of any others.
    pub fn add_next_die(&self, die: Die) {
        self.state().to_come.push_front((Draw::Die(die), false));
    }

    /// What every further die shows, for wording that does not name its dice.
    pub fn fill_with(&self, die: Die) {
        self.state().any_die = Some(die);
    }

    pub fn stated_die(&self) -> Option<Die> {
        self.take(|draw| if let Draw::Die(die) = draw { Some(*die) } else { None })
    }

    pub fn stated_fleet(&self) -> Option<Fleet> {
        self.take(|draw| if let Draw::Fleet(fleet) = draw { Some(fleet.clone()) } else { None })
    }

    pub fn stated_deck(&self) -> Option<Vec<Account>> {
        self.take(|draw| if let Draw::Deck(deck) = draw { Some(deck.clone()) } else { None })
    }

    pub fn stated_time(&self) -> Option<SystemTime> {
        self.take(|draw| if let Draw::Time(time) = draw { Some(*time) } else { None })
    }

    pub fn draws_left(&self) -> usize {
        self.state().to_come.len()
    }

    pub fn note_roll(&self) {
        self.state().has_rolled = true;
    }

    pub fn has_rolled(&self) -> bool {
        self.state().has_rolled
    }

    pub fn assert_used_up(&self) {
        let unused: Vec<_> = self
            .state()
            .to_come
            .iter()
            .filter(|(_, is_optional)| !is_optional)
            .map(|(draw, _)| draw.to_string())
            .collect();
        assert!(unused.is_empty(), "this luck was stated but never used: {}", unused.join(", "));
    }

    fn take<T>(&self, read: impl Fn(&Draw) -> Option<T>) -> Option<T> {
        let to_come = &mut self.state().to_come;
        let at = to_come.iter().position(|(draw, _)| read(draw).is_some())?;
        read(&to_come.remove(at)?.0)
    }
}

impl Chance for Luck {
    fn die(&mut self) -> Die {
        self.note_roll();
        let any_die = self.state().any_die;
        stated(self.stated_die().or(any_die), "the dice will show ...")
    }

    fn fleet(&mut self) -> Fleet {
        stated(self.stated_fleet(), "the next random fleet will be:")
    }

    fn shot(&mut self, _: &UpperGrid) -> Option<Square> {
        let shot = self.take(|draw| if let Draw::Shot(square) = draw { Some(*square) } else { None });
        Some(stated(shot, "the computer will fire at ..."))
    }

    fn deck(&mut self, _: &dyn Fn() -> Result<Deck, Problem>) -> Result<Deck, Problem> {
        Ok(Deck::new(stated(self.stated_deck(), "the shuffled deck will be:"))?)
    }

    fn now(&mut self) -> SystemTime {
        stated(self.stated_time(), "the clock will read ...")
    }
}

impl Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Die(die) => die.fmt(f),
            Self::Shot(square) => square.fmt(f),
            Self::Fleet(_) => f.write_str("a fleet"),
            Self::Deck(_) => f.write_str("a deck"),
            Self::Time(_) => f.write_str("the clock"),
        }
    }
}

fn stated<T>(luck: Option<T>, step: &str) -> T {
    luck.unwrap_or_else(|| panic!("the game needs luck that the scenario has not stated. Add: Given {step}"))
}
