//! Chance. What the scenario states comes first, and the rest is drawn from a seed.
//!
//! A scenario that has drawn anything can be run again on other seeds, to show that it does not matter.

use std::{cell::RefCell, collections::VecDeque, rc::Rc, time::SystemTime};

use rand::{
    RngExt as _, SeedableRng as _,
    rngs::SmallRng,
    seq::{IndexedRandom as _, SliceRandom as _},
};
use rulebook::{
    Die,
    battleship::{Fleet, Square, UpperGrid, aim},
    console::{Chance, Problem},
    higher_lower::{Account, Deck},
};

/// A sample of this size speaks for itself, and is drawn only once.
const LARGE_SAMPLE: usize = 100;

/// A handle. Its clones are the same luck.
#[derive(Clone, Default)]
pub struct Luck(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    /// In order, each with the line that states it.
    stated: VecDeque<(Draw, usize)>,
    seed: u64,
    /// Once something has been drawn.
    rng: Option<SmallRng>,
    dice_rolled: usize,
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
    pub fn state(&self, draw: Draw, line: usize) {
        self.0.borrow_mut().stated.push_back((draw, line));
    }

    /// Draws something that the scenario has left open.
    pub fn draw<T>(&self, draw: impl FnOnce(&mut SmallRng) -> T) -> T {
        let State { seed, rng, .. } = &mut *self.0.borrow_mut();
        draw(rng.get_or_insert_with(|| SmallRng::seed_from_u64(*seed)))
    }

    pub fn pick<T: Copy>(&self, options: &[T]) -> Option<T> {
        self.draw(|rng| options.choose(rng).copied())
    }

    pub fn shuffle<T>(&self, things: &mut [T]) {
        self.draw(|rng| things.shuffle(rng));
    }

    pub fn for_a_sample(&self, size: usize) -> SmallRng {
        SmallRng::seed_from_u64(if size >= LARGE_SAMPLE { self.0.borrow().seed } else { self.draw(|rng| rng.random()) })
    }

    pub fn roll(&self) -> Die {
        self.roll_or(|| self.draw(Die::roll))
    }

    /// For a step that names its die. One that was stated earlier still comes first.
    pub fn roll_or(&self, die: impl FnOnce() -> Die) -> Die {
        self.0.borrow_mut().dice_rolled += 1;
        self.take(|draw| if let Draw::Die(die) = draw { Some(*die) } else { None }).unwrap_or_else(die)
    }

    pub fn dice_rolled(&self) -> usize {
        self.0.borrow().dice_rolled
    }

    pub fn stated_deck(&self) -> Option<Vec<Account>> {
        self.take(|draw| if let Draw::Deck(accounts) = draw { Some(accounts.clone()) } else { None })
    }

    pub fn set_seed(&self, seed: u64) {
        self.0.borrow_mut().seed = seed;
    }

    pub fn has_drawn(&self) -> bool {
        self.0.borrow().rng.is_some()
    }

    /// Above `first_line` is the Background, which may state luck that only some scenarios need.
    pub fn assert_used_up(&self, first_line: usize) {
        if let Some((_, line)) = self.0.borrow().stated.iter().find(|(_, line)| *line > first_line) {
            panic!("line {line} has luck that was stated but never used");
        }
    }

    fn take<T>(&self, read: impl Fn(&Draw) -> Option<T>) -> Option<T> {
        let stated = &mut self.0.borrow_mut().stated;
        let at = stated.iter().position(|(draw, _)| read(draw).is_some())?;
        read(&stated.remove(at)?.0)
    }
}

impl Chance for Luck {
    fn die(&mut self) -> Die {
        self.roll()
    }

    fn fleet(&mut self) -> Fleet {
        let stated = self.take(|draw| if let Draw::Fleet(fleet) = draw { Some(fleet.clone()) } else { None });
        stated.unwrap_or_else(|| self.draw(Fleet::random))
    }

    fn shot(&mut self, grid: &UpperGrid) -> Option<Square> {
        let stated = self.take(|draw| if let Draw::Shot(square) = draw { Some(*square) } else { None });
        stated.or_else(|| self.draw(|rng| aim(grid, rng)))
    }

    fn deck(&mut self, load: &dyn Fn() -> Result<Deck, Problem>) -> Result<Deck, Problem> {
        match self.stated_deck() {
            Some(accounts) => Ok(Deck::new(accounts)?),
            None => load().map(|deck| self.draw(|rng| deck.shuffled(rng))),
        }
    }

    fn now(&mut self) -> SystemTime {
        let stated = self.take(|draw| if let Draw::Time(time) = draw { Some(*time) } else { None });
        stated.unwrap_or_else(SystemTime::now)
    }
}
