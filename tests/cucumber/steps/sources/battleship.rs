//! The phrases of Michael Villis's published specification.

use rulebook::battleship as rules;

use crate::{
    drivers::{Driver as _, battleship::Shot},
    steps::{battleship::shot_should_be, prelude::*},
};

#[given("game has been setup")]
fn set_up(world: &mut World) {
    for (player, column) in rules::Player::ALL.into_iter().zip([1, 5]) {
        let mut fleet = rules::Fleet::default();
        for (ship, row) in rules::Ship::ALL.into_iter().zip("ACEGI".chars()) {
            fleet.place(ship, parse(&format!("{row}{column}")), rules::Direction::Across).expect("it fits");
        }
        world.battle().deploy_unseen(player, fleet);
    }
}

#[given("there is not yet a victor")]
async fn no_victor(world: &mut World) {
    assert_is(Vec::<String>::new(), world.battle().winners().await);
}

#[when(
    "the firing player gives his coordinates for a firing solution to the receiving player which does not strike a target"
)]
fn fires_wide(world: &mut World) {
    fire_next(world, false);
}

#[when(
    "the firing player gives his coordinates for a firing solution to the receiving player which does strike a target"
)]
fn fires_true(world: &mut World) {
    fire_next(world, true);
}

#[when("the target has been struck in all slots")]
fn finishes_ship(world: &mut World) {
    let (by, ship) = (world.battle().last_shot().by, ship_in_question(world));
    world.battle().sink(by, ship);
}

#[when("the receiving players ships have all been sunk")]
fn finishes_fleet(world: &mut World) {
    let by = world.battle().last_shot().by;
    rules::Ship::ALL.into_iter().for_each(|ship| world.battle().sink(by, ship));
}

#[then(expr = "the receiving player indicates a {answer} to the firing player")]
fn indicates(world: &mut World, answer: Answer) {
    shot_should_be(world, Should::Yes, answer);
}

#[then(
    expr = "the firing player marks the {answer} with a {colour} peg in the declared coordinate on their upper grid"
)]
fn marks_upper(world: &mut World, answer: Answer, colour: Colour) {
    let Shot { by, at, .. } = world.battle().last_shot();
    shot_should_be(world, Should::Yes, answer);
    assert_is(Some(*colour), world.battle().game().upper_grid(by).peg(at));
}

#[then(
    expr = "the receiving player marks the hit by placing a {colour} peg in the ship at the declared coordinate( on their lower grid)"
)]
fn marks_lower(world: &mut World, colour: Colour) {
    let Shot { by, at, .. } = world.battle().last_shot();
    ship_in_question(world);
    assert_is(Some(*colour), world.battle().game().lower_grid(by.other()).peg(at));
}

#[then("indicates that the ship in question has been sunk")]
fn indicates_sunk(world: &mut World) {
    assert_is(rules::Answer::Sunk(ship_in_question(world)), world.battle().last_shot().answer);
}

#[then("indicates that the final ship in question has been sunk")]
fn indicates_last_sunk(world: &mut World) {
    indicates_sunk(world);
    let receiver = world.battle().last_shot().by.other();
    assert_is(Vec::new(), world.battle().afloat(receiver));
}

#[then("the players swap roles")]
fn swap(world: &mut World) {
    assert_is(Some(world.battle().last_shot().by.other()), world.battle().turn());
}

#[then("the firing player is the winner")]
fn firing_player_wins(world: &mut World) {
    assert_is(Some(world.battle().last_shot().by), world.battle().game().winner());
}

fn fire_next(world: &mut World, at_a_ship: bool) {
    let player = world.battle().game().turn().expect("the battle is over");
    world.battle().aim(player, at_a_ship);
}

fn ship_in_question(world: &mut World) -> rules::Ship {
    let Shot { by, at, .. } = world.battle().last_shot();
    world.battle().fleet(by.other()).ship_at(at).expect("the last shot struck no ship")
}
