//! The phrases of Michael Villis's published specification.

use rulebook::battleship::{self as rules, Answer};

use crate::{
    drivers::battleship::Shot,
    steps::{
        battleship::{afloat, assert_answer},
        prelude::*,
    },
};

impl World {
    fn ship_in_question(&mut self) -> rules::Ship {
        let Shot { by, at, .. } = self.battle().last_shot();
        self.battle().fleet(by.other()).ship_at(at).expect("the last shot struck no ship")
    }

    fn fire_next(&mut self, on_a_ship: bool) {
        let battle = self.battle();
        let player = battle.game().turn().expect("the battle is over");
        battle.fire_in_turn(player, battle.fresh_square(player, on_a_ship));
    }
}

#[given("game has been setup")]
fn set_up(world: &mut World) {
    for (player, column) in rules::Player::ALL.into_iter().zip([1, 5]) {
        let mut fleet = rules::Fleet::default();
        for (ship, row) in rules::Ship::ALL.into_iter().zip("ACEGI".chars()) {
            fleet.place(ship, parse(&format!("{row}{column}")), rules::Direction::Across).expect("it fits");
        }
        world.battle().deploy(player, fleet);
    }
}

#[then("there is not yet a victor")]
async fn no_victor(world: &mut World) {
    assert_is(Vec::<String>::new(), world.driver(None).winners().await);
}

#[when(
    "the firing player gives his coordinates for a firing solution to the receiving player which does not strike a target"
)]
fn fires_wide(world: &mut World) {
    world.fire_next(false);
}

#[when(
    "the firing player gives his coordinates for a firing solution to the receiving player which does strike a target"
)]
fn fires_true(world: &mut World) {
    world.fire_next(true);
}

#[when("the target has been struck in all slots")]
fn finishes_ship(world: &mut World) {
    let (by, ship) = (world.battle().last_shot().by, world.ship_in_question());
    world.battle().sink(by, ship);
}

#[when("the receiving players ships have all been sunk")]
fn finishes_fleet(world: &mut World) {
    let by = world.battle().last_shot().by;
    rules::Ship::ALL.into_iter().for_each(|ship| world.battle().sink(by, ship));
}

#[then(expr = "the receiving player indicates a {word} to the firing player")]
fn indicates(world: &mut World, answer: String) {
    assert_answer(world, AFFIRMED, &answer);
}

#[then(expr = "the firing player marks the {word} with a{colour} peg in the declared coordinate on their upper grid")]
fn marks_upper(world: &mut World, answer: String, colour: Colour) {
    let Shot { by, at, .. } = world.battle().last_shot();
    assert_answer(world, AFFIRMED, &answer);
    assert_is(*colour, world.battle().game().upper_grid(by).peg(at));
}

#[then(
    expr = "the receiving player marks the hit by placing a{colour} peg in the ship at the declared coordinate( on their lower grid)"
)]
fn marks_lower(world: &mut World, colour: Colour) {
    let Shot { by, at, .. } = world.battle().last_shot();
    world.ship_in_question();
    assert_is(*colour, world.battle().game().lower_grid(by.other()).peg(at));
}

#[then("indicates that the ship in question has been sunk")]
fn indicates_sunk(world: &mut World) {
    assert_is(Answer::Sunk(world.ship_in_question()), world.battle().last_shot().answer);
}

#[then("indicates that the final ship in question has been sunk")]
fn indicates_last_sunk(world: &mut World) {
    indicates_sunk(world);
    let receiver = world.battle().last_shot().by.other();
    assert_is(Vec::new(), afloat(world, receiver));
}

#[then("the players swap roles")]
fn swap(world: &mut World) {
    assert_is(Some(world.battle().last_shot().by.other()), world.battle().game().turn());
}

#[then("the firing player is the winner")]
fn firing_player_wins(world: &mut World) {
    assert_is(Some(world.battle().last_shot().by), world.battle().game().winner());
}
