//! Steps for the Goose game. Its dialogue uses the console's steps.

use std::collections::BTreeSet;

use rulebook::goose::{self, Board};

use super::{prelude::*, shared::reply};
use crate::drivers::goose::GooseDriver;

impl World {
    fn goose(&mut self) -> &mut dyn GooseDriver {
        let Game::Goose(driver) = self.game("goose") else { unreachable!() };
        driver.as_mut()
    }

    fn start_goose(&mut self, game: goose::Game) {
        self.start("goose", Game::Goose((self.factories.goose)(&self.scene, game)));
    }
}

#[given(expr = "a( new) game of Goose")]
fn new_game(world: &mut World) {
    world.start_afresh("goose");
}

#[given(expr = "a( new) game of Goose on a plain board")]
fn plain_game(world: &mut World) {
    world.start_goose(goose::Game::new(Board::Plain));
}

#[given(expr = "a( new) game of Goose without the prank")]
fn game_without_prank(world: &mut World) {
    world.start_goose(goose::Game::default().without_prank());
}

#[given(expr = "a( new) game of Goose on a plain board( and) without the prank")]
fn plain_game_without_prank(world: &mut World) {
    world.start_goose(goose::Game::new(Board::Plain).without_prank());
}

#[given(expr = "the prank is( turned)( switched) off")]
fn prank_is_off(world: &mut World) {
    world.goose().turn_the_prank_off();
}

/// Adds the player if need be.
#[given(expr = "{names} is( also)/are( both)( all)( also) on/at {space}")]
async fn place(world: &mut World, names: Names, space: Space) {
    for name in names.iter() {
        world.goose().place(name, *space).await;
    }
}

#[given(expr = "{name} is on/at {space} and {name}( is) on/at {space}")]
async fn place_two(world: &mut World, name: Name, space: Space, other: Name, other_space: Space) {
    world.goose().place(&name, *space).await;
    world.goose().place(&other, *other_space).await;
}

#[when(expr = "{name} is/was put on {space}")]
async fn put(world: &mut World, name: Name, space: Space) {
    world.goose().put(&name, *space).await;
}

#[when(expr = "{name}( has)( tries to) roll(s)/rolled/throw(s)/threw/thrown {number}(,)( and) {number}( again)")]
async fn rolls(world: &mut World, name: Name, first: Number, second: Number) {
    world.goose().type_line(&format!("move {} {}, {}", *name, *first, *second)).await;
}

/// By the dice that the scenario has stated.
#[when(expr = "{name}( has)( tries to) move(s)( again)/moved/rolls( the dice)/rolled( the dice)/throws( the dice)")]
async fn moves(world: &mut World, name: Name) {
    world.goose().type_line(&format!("move {}", *name)).await;
}

#[when(expr = "a new game( is)( has) starts/started/begins")]
async fn restarts(world: &mut World) {
    world.goose().type_line("new game").await;
}

#[when(expr = "the game throws the dice for {number} moves")]
async fn game_throws(world: &mut World, moves: Number) {
    world.samples.throws = world.goose().throw_dice(moves.count()).await;
}

#[then(expr = "{names} {is} on/at {space}")]
async fn is_on(world: &mut World, names: Names, is: Is, space: Space) {
    for name in names.iter() {
        is.equals(*space, world.goose().space(name).await);
    }
}

/// The reply says so, and that is where they are.
#[then(expr = "{name} {leg} to {space}")]
async fn travels(world: &mut World, name: Name, leg: Leg, space: Space) {
    assert_is(*space, world.goose().space(&name).await);
    AFFIRMED.mentions(&format!("{}{}", *name, *leg), &reply(world));
}

#[then("each die has shown every face from 1 to 6, and not always the same as the other")]
fn every_face(world: &mut World) {
    let throws = &world.samples.throws;
    let [first, second] = [0, 1].map(|die| throws.iter().map(|throw| throw[die]).collect::<BTreeSet<_>>());
    assert!(first == (1..=6).collect() && second == first, "the first die showed {first:?}, and the second {second:?}");
    assert!(throws.iter().any(|[first, second]| first != second), "the two dice always matched");
}

#[then("some throw has been a double")]
fn some_double(world: &mut World) {
    let throws = &world.samples.throws;
    assert!(
        throws.iter().any(|[first, second]| first == second),
        "in {} throws the two dice never matched",
        throws.len()
    );
}
