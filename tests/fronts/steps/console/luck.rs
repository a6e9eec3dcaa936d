//! The luck that only the console draws, stated outright.

use crate::{
    drivers::Draw,
    steps::{battleship::drawn_fleet, higher_lower::accounts, prelude::*},
};

#[given("the next random fleet will be:")]
fn fleet_will_be(world: &mut World, step: &Step) {
    world.scene.luck.add(Draw::Fleet(drawn_fleet(step)));
}

#[given(expr = "the computer will fire at {squares}")]
fn computer_will_fire(world: &mut World, squares: Squares) {
    squares.iter().for_each(|square| world.scene.luck.add(Draw::Shot(*square)));
}

#[given("the shuffled deck will be:")]
fn deck_will_be(world: &mut World, step: &Step) {
    world.scene.luck.add(Draw::Deck(accounts(world, step)));
}
