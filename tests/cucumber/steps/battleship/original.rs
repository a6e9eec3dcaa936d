//! The phrases of Michael Villis's published specification, in terms of Battleship's own steps.

use cucumber::{given, then, when};
use rulebook::battleship as rules;

use super::{
    BOTH, Direction, Number, Peg, Player, Ship, Shot, Square, Text, World, afloat, announced, answer_is, lower_peg,
    no_winner, parse, places, turn_is, upper_peg, wins,
};

impl World {
    fn ship_in_question(&self) -> rules::Ship {
        let Shot { by, at, .. } = self.last_shot();
        self.fleet(by.other()).ship_at(at).expect("the last shot struck no ship")
    }

    fn fire_next(&mut self, on_a_ship: bool) {
        let player = self.battle().turn().expect("the battle is over");
        self.fire_in_turn(player, self.fresh_square(player, on_a_ship));
    }
}

#[given("game has been setup")]
fn set_up(world: &mut World) {
    for (player, column) in BOTH.into_iter().zip([1, 5]) {
        for (ship, row) in rules::Ship::ALL.into_iter().zip("ACEGI".chars()) {
            let at = parse(&format!("{row}{column}"));
            places(world, Player(player), Ship(ship), at, Direction(rules::Direction::Across));
        }
    }
}

#[given("there is not yet a victor")]
fn no_victor(world: &mut World) {
    no_winner(world);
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
    world.sink(world.last_shot().by, world.ship_in_question());
}

#[when("the receiving players ships have all been sunk")]
fn finishes_fleet(world: &mut World) {
    rules::Ship::ALL.into_iter().for_each(|ship| world.sink(world.last_shot().by, ship));
}

#[then(expr = "the receiving player indicates a {word} to the firing player")]
fn indicates(world: &mut World, answer: String) {
    answer_is(world, Text(answer));
}

#[then(expr = "the firing player marks the {word} with a {colour} peg in the declared coordinate on their upper grid")]
fn marks_upper(world: &mut World, what: String, peg: Peg) {
    let Shot { by, at, .. } = world.last_shot();
    answer_is(world, Text(what));
    upper_peg(world, Player(by), peg, Square(at));
}

#[then(expr = "the receiving player marks the hit by placing a {colour} peg in the ship at the declared coordinate")]
#[then(
    expr = "the receiving player marks the hit by placing a {colour} peg in the ship at the declared coordinate on their lower grid"
)]
fn marks_lower(world: &mut World, peg: Peg) {
    let Shot { by, at, .. } = world.last_shot();
    assert!(world.fleet(by.other()).ship_at(at).is_some(), "there is no ship at {at}");
    lower_peg(world, Player(by.other()), peg, Square(at));
}

#[then("indicates that the ship in question has been sunk")]
fn indicates_sunk(world: &mut World) {
    announced(world, Ship(world.ship_in_question()));
}

#[then("indicates that the final ship in question has been sunk")]
fn indicates_last_sunk(world: &mut World) {
    indicates_sunk(world);
    afloat(world, Player(world.last_shot().by.other()), Number(0));
}

#[then("the players swap roles")]
fn swap(world: &mut World) {
    turn_is(world, Player(world.last_shot().by.other()));
}

#[then("the firing player is the winner")]
fn firing_player_wins(world: &mut World) {
    wins(world, Player(world.last_shot().by));
}
