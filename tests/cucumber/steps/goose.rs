//! Steps for the Goose game. Its dialogue is in `dialogue.rs`.

use std::collections::BTreeSet;

use rulebook::goose::{self, Board};

use super::prelude::*;

/// With no players yet.
#[given("a game of Goose")]
fn a_game(world: &mut World) {
    world.goose().last_action.assert_none_yet();
}

/// With no Bridge and no geese. It replaces a game that has no players yet.
#[given("a game of Goose on a plain board")]
fn a_plain_game(world: &mut World) {
    let goose = world.goose();
    goose.last_action.assert_none_yet();
    goose.settle("the board");
    *goose.position() = goose::Game::new(Board::Plain);
}

/// An option of the game, and not a line that is typed.
#[given("the prank is off")]
fn prank_is_off(world: &mut World) {
    let goose = world.goose();
    goose.settle("the prank");
    *goose.position() = goose.position().clone().without_prank();
}

/// They and no others. They join in this order, on Start.
#[given(expr = "the players are {names}")]
fn players_are(world: &mut World, names: Names) {
    names.iter().for_each(|name| introduce(world, name));
    let players: Vec<_> = world.goose().position().players().iter().map(|player| player.name.clone()).collect();
    assert_just(&names, &players);
    world.goose().settle("the players");
}

/// Adds the player, unless a Given has listed the players.
#[given(expr = "{name} is on {space}")]
fn is_on(world: &mut World, name: Name, space: Space) {
    put_on(world, &name, *space);
}

/// To pick a game up half-way.
#[given(expr = "{name} joins the game on {space}")]
#[when(expr = "{name} joins the game on {space}")]
async fn joins_on(world: &mut World, name: Name, space: Space) {
    world.goose().attempt_async(async |goose| Ok(goose.position().add_player_on(&name, *space)?)).await;
}

/// Short for typing `move NAME 1, 2`.
#[given(expr = "{name} rolls {int}, {int}")]
#[when(expr = "{name} rolls {int}, {int}")]
async fn rolls(world: &mut World, name: Name, first_die: u32, second_die: u32) {
    let line = format!("move {} {first_die}, {second_die}", *name);
    world.goose().attempt_async(async |goose| goose.type_line(&line).await).await;
}

/// Short for typing `new game`.
#[given("a new game starts")]
#[when("a new game starts")]
async fn new_game(world: &mut World) {
    world.goose().attempt_async(async |goose| goose.type_line("new game").await).await;
}

/// Each is the first move of a game of its own.
#[when(expr = "the game throws the dice for {int} moves")]
async fn game_throws(world: &mut World, moves: usize) {
    world.goose().last_action.assert_none_yet();
    world.goose().settle("the throws");
    world.samples.throws = world.goose().throw_dice(moves).await;
}

#[then(expr = "{name} {should} be on {space}")]
async fn should_be_on(world: &mut World, name: Name, should: Should, space: Space) {
    should.equal(*space, world.goose().space(&name).await);
}

/// Anywhere in the scenario, by a turn of their own or by a prank.
#[then(expr = "{name} {should} have moved")]
async fn should_have_moved(world: &mut World, name: Name, should: Should) {
    let has_moved = world.goose().has_moved(&name).await;
    should.be_so(has_moved, format_args!("{} has {}moved", *name, if has_moved { "" } else { "not " }));
}

#[then(expr = "there {should} be {int} player(s)")]
async fn should_be_players(world: &mut World, should: Should, count: usize) {
    should.equal(count, world.goose().players().await.len());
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

pub fn put_on(world: &mut World, name: &str, space: u8) {
    introduce(world, name);
    let goose = world.goose();
    let current = allowed(goose.position().player(name)).space;
    goose.state(&format!("{name}'s space"), space, current);
    allowed(goose.position().place(name, space));
}

/// Adds the player, unless they are there.
fn introduce(world: &mut World, name: &str) {
    let goose = world.goose();
    if goose.position().player(name).is_err() {
        goose.assert_open("the players");
        allowed(goose.position().add_player(name));
    }
}
