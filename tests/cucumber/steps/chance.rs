//! Chance as the scenario states it. Luck that is not stated, or not used, fails the scenario.

use std::{collections::VecDeque, time::SystemTime};

use cucumber::{gherkin::Step, given, then, when};
use rulebook::{
    Die,
    battleship::{Fleet, Square, UpperGrid},
    console::{Chance, Problem},
    higher_lower::{Account, Deck},
};

use super::{
    World,
    battleship::drawn_fleet,
    higher_lower::accounts,
    parameters::{List, Number, Time},
    tables::parse,
};

#[derive(Debug, Default)]
pub struct Stated {
    dice: VecDeque<Die>,
    /// What every further die shows, for wording that does not name its dice.
    pub any_die: Option<Die>,
    pub rolled: Vec<Die>,
    fleets: VecDeque<Fleet>,
    shots: VecDeque<Square>,
    deck: Option<Vec<Account>>,
    pub time: Option<SystemTime>,
}

impl Chance for Stated {
    fn die(&mut self) -> Die {
        let die = stated(self.dice.pop_front().or(self.any_die), "the dice will show ...");
        self.rolled.push(die);
        die
    }

    fn fleet(&mut self) -> Fleet {
        stated(self.fleets.pop_front(), "the next random fleet will be:")
    }

    fn shot(&mut self, _: &UpperGrid) -> Option<Square> {
        Some(stated(self.shots.pop_front(), "the computer will fire at ..."))
    }

    fn deck(&mut self, _: &dyn Fn() -> Result<Deck, Problem>) -> Result<Deck, Problem> {
        Ok(Deck::new(stated(self.deck.take(), "the shuffled deck will be:"))?)
    }

    fn now(&mut self) -> SystemTime {
        stated(self.time.take(), "the clock will read ...")
    }
}

impl Stated {
    /// A fleet or a deck may wait in a `Background` for the scenarios that need it.
    pub fn assert_used_up(&self) {
        let unused: Vec<_> =
            self.dice.iter().map(Die::to_string).chain(self.shots.iter().map(Square::to_string)).collect();
        assert!(unused.is_empty(), "these dice or shots were stated but never used: {}", unused.join(", "));
    }
}

fn stated<T>(luck: Option<T>, step: &str) -> T {
    luck.unwrap_or_else(|| panic!("the game needs luck that the scenario has not stated. Add: Given {step}"))
}

#[given("the next random fleet will be:")]
fn fleet_will_be(world: &mut World, step: &Step) {
    world.chance.fleets.push_back(drawn_fleet(step));
}

#[given(expr = "the computer will fire at {list}")]
fn computer_will_fire(world: &mut World, squares: List) {
    world.chance.shots.extend(squares.iter().map(|square| parse::<Square>(square)));
}

#[given("the shuffled deck will be:")]
fn deck_will_be(world: &mut World, step: &Step) {
    world.chance.deck = Some(accounts(step));
}

#[given(expr = "the dice will show {list}")]
fn dice_will_show(world: &mut World, faces: List) {
    world.chance.dice.extend(faces.iter().map(|face| parse::<Die>(face)));
}

#[given(expr = "the clock will read {time}")]
fn clock_will_read(world: &mut World, time: Time) {
    world.chance.time = Some(*time);
}

#[then("no die has been rolled")]
fn none_rolled(world: &mut World) {
    assert!(world.chance.rolled.is_empty(), "already rolled: {:?}", world.chance.rolled);
}

#[when(expr = "a die is rolled {number} times")]
fn roll_many(world: &mut World, times: Number) {
    let mut rng = rand::rng();
    world.chance.rolled = (0..*times).map(|_| Die::roll(&mut rng)).collect();
}

#[then(expr = "each face comes up between {number} and {number} times")]
fn each_face(world: &mut World, least: Number, most: Number) {
    for face in 1..=6 {
        let times = world.chance.rolled.iter().filter(|die| die.pips() == face).count();
        assert!((least.count()..=most.count()).contains(&times), "{face} came up {times} times");
    }
}
