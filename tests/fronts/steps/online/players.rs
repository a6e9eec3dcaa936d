//! Steps for what only a player online can do.

use serde_json::json;

use crate::steps::prelude::*;

#[when(expr = "{int} more players join online at once")]
async fn crowd_joins(world: &mut World, players: u32) {
    world.online.join_in_a_crowd(players, None).await;
}

/// Only the last of them is the action that may change nothing.
#[when("players join until one is refused")]
async fn join_until_refused(world: &mut World) {
    for n in 0..100 {
        world.mark_unchanged().await;
        world.race().join(&format!("Guest {n}")).await;
        if world.scene.refusal().is_some() {
            return;
        }
    }
    panic!("a hundred players joined, and none was refused");
}

#[when(expr = "{name} joins twice with one ticket")]
async fn joins_twice(world: &mut World, name: Name) {
    world.scene.bring_in(&name);
    for _ in 0..2 {
        world.online.join_by(json!({ "name": *name, "ticket": "7".repeat(32) })).await;
    }
}

#[when(expr = "somebody sends a message of {int} bytes")]
async fn sends_too_much(world: &mut World, bytes: u32) {
    world.online.join_by(json!({ "name": "x".repeat(bytes as usize) })).await;
}

#[when(expr = "{int} connections stall half-way through a request")]
async fn stall(world: &mut World, connections: u32) {
    world.online.stall(connections).await;
}

#[when(expr = "{name} opens a second tab")]
async fn opens_tab(world: &mut World, name: Name) {
    world.online.open_tab(&name).await;
}

#[when(expr = "{name}'s phone reconnects")]
async fn reconnects(world: &mut World, name: Name) {
    world.online.seat_of(&name).tabs.clear();
    world.online.open_tab(&name).await;
}

/// Over plain HTTP, as a phone does where WebSockets are blocked.
#[when(expr = "{name} sends {choice} for tick {int}")]
async fn sends(world: &mut World, name: Name, choice: Choice, tick: u32) {
    let token = world.online.seat_of(&name).token.clone();
    world.online.send_choice(&token, json!({ "tick": tick, "choice": choice.to_string() })).await;
}

#[when(expr = "{name} sends {choice} for tick {int} of race {int}")]
async fn sends_for_race(world: &mut World, name: Name, choice: Choice, tick: u32, round: u32) {
    let token = world.online.seat_of(&name).token.clone();
    world.online.send_choice(&token, json!({ "round": round, "tick": tick, "choice": choice.to_string() })).await;
}

#[when(expr = "{name} sends {choice} for tick {int} of run {int}")]
async fn sends_for_run(world: &mut World, name: Name, choice: Choice, tick: u32, run: u32) {
    let token = world.online.seat_of(&name).token.clone();
    world.online.send_choice(&token, json!({ "run": run, "tick": tick, "choice": choice.to_string() })).await;
}

#[when(expr = "somebody sends {choice} for tick {int} with the token {string}")]
async fn sends_with_token(world: &mut World, choice: Choice, tick: u32, token: String) {
    world.online.send_choice(&token, json!({ "tick": tick, "choice": choice.to_string() })).await;
}

#[when(expr = "somebody sends {choice} for tick {int} with a token of another race")]
async fn sends_from_another_race(world: &mut World, choice: Choice, tick: u32) {
    let token = world.online.token_of_another_race().await;
    // The other race is set-up, and not what the choice has changed.
    world.mark_unchanged().await;
    sends_with_token(world, choice, tick, token).await;
}

#[when(expr = "a tick is played in which all the others choose before {name}")]
async fn others_choose_first(world: &mut World, name: Name) {
    world.online.play_tick_ending_with(&name).await;
}

#[then("both answers should hold the same token")]
fn same_token(world: &mut World) {
    let [.., first, second] = &world.online.answers[..] else { panic!("there are not two answers") };
    assert_is(first.field("token"), second.field("token"));
}

#[then("everybody who was given a token should have a seat")]
async fn all_seated(world: &mut World) {
    let given: Vec<_> = world.online.seats.iter().map(|seat| seat.name.clone()).collect();
    assert!(!given.is_empty(), "nobody was given a token");
    assert_is(given, world.online.names().await);
}
