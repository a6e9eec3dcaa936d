//! Steps for the Goose game. Its dialogue is in `shared.rs`, since any game can be typed at.

use std::collections::BTreeSet;

use rulebook::goose::{self, Board};

use super::prelude::*;
use crate::drivers::Snapshot;

/// With no players yet.
#[given("a game of Goose")]
fn a_game(world: &mut World) {
    world.start_afresh(Game::Goose((world.factories.goose)(&world.scene, goose::Game::default())));
}

/// With no Bridge and no geese. It replaces a game that has no players yet.
#[given("a game of Goose on a plain board")]
fn a_plain_game(world: &mut World) {
    world.start(Game::Goose((world.factories.goose)(&world.scene, goose::Game::new(Board::Plain))));
}

/// An option of the game, and not a line that is typed.
#[given("the prank is off")]
fn prank_is_off(world: &mut World) {
    let game = &mut world.goose().local().console.game;
    *game = game.clone().without_prank();
}

/// They join in this order, on Start.
#[given(expr = "the players are {names}")]
async fn players_are(world: &mut World, names: Names) {
    for name in names.iter() {
        if !world.goose().has_player(name).await {
            world.goose().place(name, goose::START).await;
        }
    }
}

/// Adds the player if need be.
#[given(expr = "{name} is on {space}")]
async fn is_on(world: &mut World, name: Name, space: Space) {
    world.goose().place(&name, *space).await;
}

/// To pick a game up half-way.
#[when(expr = "{name} joins the game on {space}")]
fn joins_on(world: &mut World, name: Name, space: Space) {
    world.scene.bring_in(&name);
    world.goose().local().call(|console| console.game.add_player_on(&name, *space));
}

/// Short for typing `move NAME 1, 2`.
#[when(expr = "{name} rolls {int}, {int}")]
async fn rolls(world: &mut World, name: Name, first_die: u32, second_die: u32) {
    world.goose().type_line(&format!("move {} {first_die}, {second_die}", *name)).await;
}

#[when(expr = "the game throws the dice for {int} moves")]
async fn game_throws(world: &mut World, moves: usize) {
    world.samples.throws = world.goose().throw_dice(moves).await;
}

#[then(expr = "{name} {should} be on {space}")]
async fn should_be_on(world: &mut World, name: Name, should: Should, space: Space) {
    should.equal(*space, world.goose().space(&name).await);
}

/// The last action has left them on another space.
#[then(expr = "{name} {should} have moved")]
async fn should_have_moved(world: &mut World, name: Name, should: Should) {
    let now = world.goose().space(&name).await;
    let Snapshot::Goose(before) = world.game_before() else { panic!("the move before went wrong") };
    let then = before.player(&name).unwrap_or_else(|_| panic!("{} has only just joined", *name)).space;
    should.be_so(now != then, format_args!("{} was on {then}, and is on {now}", *name));
}

#[then("each die should have shown every face, and not always the same as the other")]
fn every_face(world: &mut World) {
    let throws = &world.samples.throws;
    let [first, second] = [0, 1].map(|die| throws.iter().map(|throw| throw[die]).collect::<BTreeSet<_>>());
    assert!(first == (1..=6).collect() && second == first, "the first die showed {first:?}, and the second {second:?}");
    assert!(throws.iter().any(|[first, second]| first != second), "the two dice always matched");
}

#[then("some throw should have been a double")]
fn some_double(world: &mut World) {
    let throws = &world.samples.throws;
    assert!(throws.iter().any(|[first, second]| first == second), "in {} throws the dice never matched", throws.len());
}
