//! The phrases of Michael Villis's published specification. Luck picks the fleets and the squares.

use rulebook::battleship as rules;

use crate::{
    steps::{
        battleship::{afloat, both_fleets_at_random, shot, shot_should_be, sink_each},
        prelude::*,
    },
    world::Shot,
};

#[given("game has been setup")]
fn set_up(world: &mut World) {
    both_fleets_at_random(world);
}

#[given("there is not yet a victor")]
fn no_victor(world: &mut World) {
    assert_is(None, world.battle().winner());
}

#[given(
    regex = r"^the firing player gives his coordinates for a firing solution to the receiving player which (does|does not) strike a target$"
)]
#[when(
    regex = r"^the firing player gives his coordinates for a firing solution to the receiving player which (does|does not) strike a target$"
)]
fn fires(world: &mut World, does: String) {
    let battle = world.battle();
    let by = battle.turn().expect("the battle is over");
    battle.is_turn_open = false;
    battle.attempt(|battle| battle.shoot(by, battle.any_fresh_square(by, does == "does")));
}

#[given("the target has been struck in all slots")]
#[when("the target has been struck in all slots")]
fn finishes_ship(world: &mut World) {
    let (by, ship) = (shot(world).by, ship_in_question(world));
    world.battle().attempt(|battle| battle.sink(by, ship));
}

#[given("the receiving players ships have all been sunk")]
#[when("the receiving players ships have all been sunk")]
fn finishes_fleet(world: &mut World) {
    let by = shot(world).by;
    let ships = afloat(world, by.other());
    world.battle().attempt(|battle| sink_each(battle, by, ships));
}

#[then(regex = r"^the receiving player indicates a (hit|miss) to the firing player$")]
fn indicates(world: &mut World, answer: Answer) {
    shot_should_be(world, Should::Yes, answer);
}

#[then(
    regex = r"^the firing player marks the (hit|miss) with a (red|white) peg in the declared coordinate on their upper grid$"
)]
fn marks_upper(world: &mut World, answer: Answer, colour: Colour) {
    let Shot { by, at, .. } = shot(world);
    shot_should_be(world, Should::Yes, answer);
    assert_is(Some(*colour), world.battle().upper_grid(by).peg(at));
}

#[then(
    regex = r"^the receiving player marks the hit by placing a (red|white) peg in the ship at the declared coordinate(?: on their lower grid)?$"
)]
fn marks_lower(world: &mut World, colour: Colour) {
    let Shot { by, at, .. } = shot(world);
    shot_should_be(world, Should::Yes, Answer::Hit);
    assert_is(Some(*colour), world.battle().lower_grid(by.other()).peg(at));
}

#[then("indicates that the ship in question has been sunk")]
fn indicates_sunk(world: &mut World) {
    assert_is(rules::Answer::Sunk(ship_in_question(world)), shot(world).answer);
}

#[then("indicates that the final ship in question has been sunk")]
fn indicates_last_sunk(world: &mut World) {
    indicates_sunk(world);
    let receiver = shot(world).by.other();
    assert_is(Vec::new(), afloat(world, receiver));
}

#[then("the players swap roles")]
fn swap(world: &mut World) {
    assert_is(Some(shot(world).by.other()), world.battle().turn());
}

#[then("the firing player is the winner")]
fn firing_player_wins(world: &mut World) {
    assert_is(Some(shot(world).by), world.battle().winner());
}

fn ship_in_question(world: &mut World) -> rules::Ship {
    let Shot { by, at, .. } = shot(world);
    world.battle().fleet(by.other()).ship_at(at).expect("the last shot struck no ship")
}
