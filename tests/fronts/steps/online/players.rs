//! Steps for what only a player online can do.

use serde_json::json;

use crate::{drivers::online::Online, steps::prelude::*};

#[given(expr = "{int} more players join online at once")]
#[when(expr = "{int} more players join online at once")]
async fn crowd_joins(online: &mut Online, players: u32) {
    online.join_in_a_crowd(players, None).await;
}

#[given(expr = "{int} connections stall half-way through a request")]
async fn stall(online: &mut Online, connections: u32) {
    online.stall(connections).await;
}

#[given(expr = "{name} opens a second tab")]
async fn opens_tab(online: &mut Online, name: Name) {
    online.open_tab(&name).await;
}

#[when(expr = "{name}'s phone reconnects")]
async fn reconnects(online: &mut Online, name: Name) {
    online.seat_of(&name).tabs.clear();
    online.open_tab(&name).await;
}

/// Over plain HTTP, as a phone does where WebSockets are blocked.
#[when(expr = "{name} sends {word} for tick {int}")]
async fn sends(online: &mut Online, name: Name, choice: String, tick: u32) {
    let token = online.token_of(&name);
    online.act("POST …/choices", &token, json!({ "tick": tick, "choice": choice })).await;
}

#[when(expr = "{name} tries to end the race")]
async fn tries_to_end(online: &mut Online, name: Name) {
    let token = online.token_of(&name);
    online.act("POST …/end", &token, json!({})).await;
}

#[when(expr = "a tick is played in which all the others choose before {name}")]
async fn others_choose_first(online: &mut Online, name: Name) {
    online.play_tick_ending_with(&name).await;
}

#[then("everybody who was given a token should have a seat")]
async fn all_seated(online: &mut Online) {
    let given: Vec<_> = online.seats.iter().map(|seat| seat.name.clone()).collect();
    assert!(!given.is_empty(), "nobody was given a token");
    assert_eq!(given, online.names().await);
}
