//! Luck, stated outright. What a scenario states must be used; what a Background states may be.

use super::{battleship::drawn_fleet, higher_lower::accounts, prelude::*};
use crate::drivers::Draw;

#[given(expr = "the( next) dice/die/roll will show/roll/be {list}")]
pub fn dice_will_show(world: &mut World, faces: List) {
    faces.iter().for_each(|face| world.scene.luck.add(Draw::Die(*parse::<Face>(face))));
}

#[given("the next random fleet will be:")]
fn fleet_will_be(world: &mut World, step: &Step) {
    world.scene.luck.add(Draw::Fleet(drawn_fleet(step)));
}

#[given(expr = "the computer will fire at {list}")]
fn computer_will_fire(world: &mut World, squares: List) {
    squares.iter().for_each(|square| world.scene.luck.add(Draw::Shot(*parse::<Square>(square))));
}

#[given("the shuffled deck will be:")]
fn deck_will_be(world: &mut World, step: &Step) {
    world.scene.luck.add(Draw::Deck(accounts(step)));
}

#[given(expr = "the clock will read {time}")]
fn clock_will_read(world: &mut World, time: Time) {
    world.scene.luck.add(Draw::Time(*time));
}

#[then("no die has been rolled")]
fn none_rolled(world: &mut World) {
    world.driver(None);
    assert!(!world.scene.luck.has_rolled(), "in fact, a die has been rolled");
}
