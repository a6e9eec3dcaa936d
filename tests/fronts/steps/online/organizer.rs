//! Steps for what only an organizer online can do.

use serde_json::{Value, json};

use crate::{drivers::online::Online, steps::prelude::*};

#[given(expr = "the organizer creates a race of {int} steps")]
async fn creates(online: &mut Online, steps: u32) {
    online.create_race(json!({ "track": steps })).await;
}

#[given("the organizer replaces the race with a new one")]
#[when("the organizer replaces the race with a new one")]
async fn replaces(online: &mut Online) {
    online.create_race(json!({ "replaces": online.code })).await;
}

#[given("the organizer resets the race")]
#[when("the organizer resets the race")]
async fn resets(online: &mut Online) {
    online.command("POST …/reset", Value::Null).await;
}

#[given(expr = "the organizer changes the track to {int} steps")]
#[when(expr = "the organizer changes the track to {int} steps")]
async fn changes_track(online: &mut Online, steps: u32) {
    online.command("POST …/track", json!({ "track": steps })).await;
}

#[when(expr = "the organizer removes {names} together")]
async fn removes_together(online: &mut Online, names: Names) {
    online.remove_together(&names).await;
}

#[when("the organizer deletes the race")]
async fn deletes(online: &mut Online) {
    online.command("DELETE …", Value::Null).await;
}

#[given(expr = "the organizer starts a tick with a {int} second countdown")]
#[when(expr = "the organizer starts a tick with a {int} second countdown")]
async fn starts_countdown(online: &mut Online, seconds: u32) {
    online.command("POST …/ticks", json!({ "countdown": seconds })).await;
}

#[given(expr = "the organizer's click to start tick {int} arrives")]
#[when(expr = "the organizer's click to start tick {int} arrives")]
async fn click_arrives(online: &mut Online, tick: u32) {
    online.command("POST …/ticks", json!({ "after": tick.saturating_sub(1) })).await;
}

#[given("the organizer has the same people race again")]
#[when("the organizer has the same people race again")]
async fn races_again(online: &mut Online) {
    online.command("POST …/again", Value::Null).await;
}

#[given("the organizer draws the prize")]
#[when("the organizer draws the prize")]
async fn draws_prize(online: &mut Online) {
    online.command("POST …/prize", Value::Null).await;
}

#[given("the organizer locks joining")]
#[when("the organizer locks joining")]
async fn locks(online: &mut Online) {
    online.command("POST …/lock", json!({ "locked": true })).await;
}

#[given("the organizer unlocks joining")]
#[when("the organizer unlocks joining")]
async fn unlocks(online: &mut Online) {
    online.command("POST …/lock", json!({ "locked": false })).await;
}

#[then(expr = "the organizer should be told that always super finishes {int} steps {float}% of the time")]
async fn odds(online: &mut Online, steps: u32, percent: String) {
    let chance = online.get(&format!("/api/tracks/{steps}")).await.json()["always_super"].as_f64();
    assert_same(&percent, &format!("{:.3}", 100.0 * chance.expect("a chance")));
}

#[then(expr = "the prize should go to one of {names}")]
async fn prize(online: &mut Online, names: Names) {
    let drawn = &online.projector().await["result"]["prize"];
    assert!(names.iter().any(|name| drawn == name), "it went to {drawn}");
}
