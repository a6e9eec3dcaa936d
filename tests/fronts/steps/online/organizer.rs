//! Steps for what only an organizer online can do.

use serde_json::{Value, json};

use crate::steps::prelude::*;

#[when(expr = "the organizer creates a race of {int} steps")]
pub async fn creates(world: &mut World, steps: u32) {
    // A When that creates another race is turning to it on purpose.
    let turns_to_another = !world.online.code.is_empty() && !world.scene.is_setting_up();
    if world.online.create_race(json!({ "track": steps })).await && !turns_to_another {
        world.start(Game::OnlineRace);
    }
}

#[when(expr = "the organizer creates {int} more races")]
async fn creates_more(world: &mut World, races: u32) {
    for _ in 0..races {
        world.online.command("POST /api/races", Value::Null).await;
    }
}

#[when("the organizer replaces the race with a new one")]
async fn replaces(world: &mut World) {
    world.online.create_race(json!({ "replaces": world.online.code })).await;
}

#[when("the organizer resets the race")]
async fn resets(world: &mut World) {
    world.online.command("POST /api/races/CODE/reset", Value::Null).await;
}

#[when(expr = "the organizer changes the track to {int} steps")]
async fn changes_track(world: &mut World, steps: u32) {
    world.race().set_track(steps).await;
}

#[when(expr = "the organizer removes {names} together")]
async fn removes_together(world: &mut World, names: Names) {
    world.online.remove_together(&names).await;
}

#[when("the organizer deletes the race")]
async fn deletes(world: &mut World) {
    world.online.command("DELETE /api/races/CODE", Value::Null).await;
}

#[when(expr = "the organizer starts a tick with a {int} second countdown")]
async fn starts_countdown(world: &mut World, seconds: u32) {
    world.online.start_tick_with(json!({ "countdown": seconds })).await;
}

#[when(expr = "the organizer's click to start tick {int} arrives")]
async fn click_arrives(world: &mut World, tick: u32) {
    world.online.start_tick_with(json!({ "after": tick.saturating_sub(1) })).await;
}

#[when("the organizer has the same people race again")]
async fn races_again(world: &mut World) {
    world.online.command("POST /api/races/CODE/again", Value::Null).await;
}

#[when("the organizer draws the prize")]
async fn draws_prize(world: &mut World) {
    world.online.command("POST /api/races/CODE/prize", Value::Null).await;
}

#[when("the organizer locks joining")]
async fn locks(world: &mut World) {
    world.online.command("POST /api/races/CODE/lock", json!({ "locked": true })).await;
}

#[when("the organizer unlocks joining")]
async fn unlocks(world: &mut World) {
    world.online.command("POST /api/races/CODE/lock", json!({ "locked": false })).await;
}

#[then(expr = "the organizer should be told that always super finishes {int} steps {float}% of the time")]
async fn odds(world: &mut World, steps: u32, percent: String) {
    let chance = world.online.get(&format!("/api/tracks/{steps}")).await.json()["always_super"].as_f64();
    assert_same(&percent, &format!("{:.3}", 100.0 * chance.expect("a chance")));
}

#[then(expr = "the prize should go to one of {names}")]
async fn prize(world: &mut World, names: Names) {
    names.iter().for_each(|name| world.scene.assert_brought_in(name));
    let drawn = &world.online.projector().await["result"]["prize"];
    assert!(names.iter().any(|name| drawn == name), "it went to {drawn}");
}
