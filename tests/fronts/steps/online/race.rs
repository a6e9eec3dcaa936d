//! The race's own sentences. What they say of a driver is read from that driver's phone.

use serde_json::{Value, json};

use crate::{drivers::online::Online, steps::prelude::*};

#[given(expr = "the dice will show {}")]
fn dice_will_show(online: &mut Online, dice: String) {
    online.luck.to_come().dice.extend(list::<Die>(&dice));
}

#[given(expr = "{names} join(s) the race")]
#[when(expr = "{names} join(s) the race")]
async fn join(online: &mut Online, names: Names) {
    for name in names.iter() {
        online.join(name).await;
    }
}

#[given("the organizer starts a new tick")]
#[when("the organizer starts a new tick")]
async fn starts_tick(online: &mut Online) {
    online.start_tick().await;
}

#[given(expr = "the organizer starts a new {word} tick")]
#[when(expr = "the organizer starts a new {word} tick")]
async fn starts_tick_in_order(online: &mut Online, order: String) {
    online.command("POST …/ticks", json!({ "order": order })).await;
}

#[given("the organizer closes the tick")]
#[when("the organizer closes the tick")]
async fn closes_tick(online: &mut Online) {
    online.command("POST …/close", Value::Null).await;
}

#[given("the organizer ends the race")]
#[when("the organizer ends the race")]
async fn ends(online: &mut Online) {
    online.command("POST …/end", Value::Null).await;
}

#[given(expr = "the organizer removes {name}")]
#[when(expr = "the organizer removes {name}")]
async fn removes(online: &mut Online, name: Name) {
    online.command("POST …/removals", json!({ "name": *name })).await;
}

#[given(expr = "{name} goes {word}")]
#[when(expr = "{name} goes {word}")]
async fn goes(online: &mut Online, name: Name, choice: String) {
    online.tap(&name, &choice).await;
}

#[given(expr = "{name} goes {word} and rolls {word}")]
#[when(expr = "{name} goes {word} and rolls {word}")]
async fn goes_and_rolls(online: &mut Online, name: Name, choice: String, die: String) {
    online.drive(&name, &choice, &die).await;
}

/// Starts a tick for each row.
#[given(expr = "{name} drives these ticks:")]
#[when(expr = "{name} drives these ticks:")]
async fn drives_ticks(online: &mut Online, name: Name, step: &Step) {
    assert_eq!(table(step)[0], ["choice", "die"]);
    for row in &table(step)[1..] {
        online.start_tick().await;
        online.drive(&name, &row[0], &row[1]).await;
    }
}

/// Starts and closes a tick for each row. A column is a driver, and a cell is like `super 4`, or empty.
#[given("these ticks are played:")]
#[when("these ticks are played:")]
async fn ticks_are_played(online: &mut Online, step: &Step) {
    let (names, ticks) = table(step).split_first().expect("a table has a row");
    for tick in ticks {
        let moves = names.iter().zip(tick).filter(|(_, made)| !made.is_empty());
        online.play_tick(&moves.map(|(name, made)| (name.as_str(), made.as_str())).collect::<Vec<_>>()).await;
    }
}

#[given(expr = "{name} drives alone to the final")]
async fn drives_to_the_final(online: &mut Online, name: Name) {
    while online.view("").await["phase"] != "over" {
        online.play_tick(&[(&name, "normal 2")]).await;
    }
}

#[then(expr = "it should be refused with {string}")]
fn is_refused(online: &mut Online, reason: String) {
    assert_same(&reason, &online.refusal.expected());
}

#[then("nothing should have changed")]
async fn is_unchanged(online: &mut Online) {
    online.assert_unchanged().await;
}

#[then(expr = "{name}'s car should be on step {int} with {int} damage")]
async fn car_is(online: &mut Online, name: Name, position: u32, damage: u32) {
    let me = &online.phone(&name).await["me"];
    assert_eq!(json!([me["position"], me["damage"]]), json!([position, damage]));
}

#[then(expr = "damage should have cost {name} {int} steps")]
async fn damage_cost(online: &mut Online, name: Name, steps: u32) {
    assert_eq!(online.phone(&name).await["me"]["steps_lost"], steps);
}

#[then(expr = "{name} should see a {int}")]
async fn sees(online: &mut Online, name: Name, die: u32) {
    assert_eq!(online.phone(&name).await["me"]["die"], die);
}

#[then(expr = "{name} should not see a die")]
async fn sees_no_die(online: &mut Online, name: Name) {
    assert_eq!(online.phone(&name).await["me"].get("die"), Some(&Value::Null));
}

#[then(expr = "{name} should have rank {int}")]
async fn has_rank(online: &mut Online, name: Name, rank: u32) {
    assert_eq!(online.phone(&name).await["me"]["rank"], rank);
}

#[then(expr = "{name} should not have won")]
async fn has_not_won(online: &mut Online, name: Name) {
    assert_eq!(online.phone(&name).await["me"]["won"], false);
}

/// In order of joining.
#[then(expr = "the drivers should be {names}")]
async fn drivers_are(online: &mut Online, names: Names) {
    assert_eq!(online.drivers().await.iter().map(|driver| driver["name"].clone()).collect::<Vec<_>>(), *names);
}

#[then(expr = "there should be {int} drivers")]
async fn driver_count(online: &mut Online, count: usize) {
    assert_eq!(online.drivers().await.len(), count);
}

#[then(expr = "the race should be at tick {int}, waiting for {int} driver(s)")]
async fn is_at_tick(online: &mut Online, tick: u32, drivers: u32) {
    let view = online.view("").await;
    assert_eq!(json!([view["tick"], view["hall"]["waiting"]]), json!([tick, drivers]));
}

#[then(expr = "the track should be {int} steps long")]
async fn track_is(online: &mut Online, steps: u32) {
    assert_eq!(online.view("").await["track"], steps);
}

#[then(expr = "the game {should} be over")]
async fn is_over(online: &mut Online, should: Should) {
    let phase = &online.view("").await["phase"];
    should.be_so(phase == "over", phase);
}

#[then("the results file should be:")]
async fn results_are(online: &mut Online, step: &Step) {
    assert_same(&format!("\u{feff}{}\n", doc_string(step)), &online.get("…/results.csv").await.body);
}
