//! Chance as the scenario states it. Luck that is not stated, or not used, fails the scenario.

use std::{collections::VecDeque, time::SystemTime};

use cucumber::{given, then, when};
use rulebook::Die;

use super::{
    World,
    parameters::{List, Number, Time},
    tables::parse,
};

#[derive(Debug, Default)]
pub struct Stated {
    dice: VecDeque<Die>,
    /// What every further die shows, for wording that does not name its dice.
    pub any_die: Option<Die>,
    rolled: Vec<Die>,
    pub time: Option<SystemTime>,
}

impl Stated {
    pub fn roll(&mut self) -> Die {
        let die = self.dice.pop_front().or(self.any_die);
        let die = die.expect("a die is rolled here: say first `Given the dice will show ...`");
        self.rolled.push(die);
        die
    }

    pub fn assert_used_up(&self) {
        assert!(self.dice.is_empty(), "these dice were stated but never rolled: {:?}", self.dice);
    }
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
