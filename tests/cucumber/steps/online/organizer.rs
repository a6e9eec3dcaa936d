//! Steps for what the organizer does.

use std::collections::BTreeSet;

use cucumber::{gherkin::Step, given, then, when};
use serde_json::{Value, json};

use super::{State, players::taps};
use crate::{
    client::Answer,
    steps::{
        World,
        parameters::{Choice, List, Name, Names, Number},
        tables::{assert_is, assert_same, doc_string, parse, table},
    },
};

impl State {
    pub(super) async fn command(&mut self, route: &str, body: Value) -> Option<&Answer> {
        self.act(route, &self.host.key.clone(), body).await
    }
}

#[given(expr = "the organizer creates a race of {number} steps")]
#[when(expr = "the organizer creates a race of {number} steps")]
pub async fn creates(world: &mut World, steps: Number) {
    if let Some(answer) = world.online.command("POST /api/races", json!({ "track": *steps })).await {
        world.online.code = answer.field("code");
        world.online.connect_screens().await;
    }
}

#[given(expr = "the organizer has created {number} more races")]
async fn created_more(world: &mut World, races: Number) {
    for _ in 0..*races {
        has_room(world).await;
    }
}

#[then("there is room for another race")]
async fn has_room(world: &mut World) {
    assert_is(200, world.online.call("POST /api/races", &world.online.host.key, Value::Null).await.status);
}

#[when("the organizer deletes the race")]
async fn deletes(world: &mut World) {
    world.online.command("DELETE /api/races/CODE", Value::Null).await;
}

#[given(expr = "the server will roll {list}")]
fn will_roll(world: &mut World, faces: List) {
    world
        .online
        .host
        .dice
        .lock()
        .expect("never poisoned")
        .extend(faces.iter().map(|face| parse::<rulebook::Die>(face)));
}

#[given(expr = "the organizer starts a {word} tick online")]
#[when(expr = "the organizer starts a {word} tick online")]
pub async fn starts_tick(world: &mut World, order: String) {
    world.online.command("POST /api/races/CODE/ticks", json!({ "order": order })).await;
}

#[when(expr = "the organizer starts a tick with a {number} second countdown")]
async fn starts_countdown(world: &mut World, seconds: Number) {
    world.online.command("POST /api/races/CODE/ticks", json!({ "countdown": *seconds })).await;
}

#[when("the organizer starts the first tick twice over")]
async fn starts_twice(world: &mut World) {
    for _ in 0..2 {
        world.online.command("POST /api/races/CODE/ticks", json!({ "after": 0 })).await;
    }
}

#[when("these ticks are played online:")]
async fn ticks_are_played(world: &mut World, step: &Step) {
    let (names, ticks) = table(step).split_first().expect("a table has a row");
    for tick in ticks {
        starts_tick(world, "choose-first".to_owned()).await;
        for (name, cell) in names.iter().zip(tick) {
            let (choice, die) = cell.split_once(' ').expect("a choice and a die, such as super 4");
            will_roll(world, parse(die));
            taps(world, Name(name.clone()), parse::<Choice>(choice)).await;
        }
        if world.online.view("").await["phase"] == "open" {
            presses(world, "close".to_owned()).await;
        }
    }
}

#[when(expr = "the organizer presses {word}")]
async fn presses(world: &mut World, control: String) {
    world.online.command(&format!("POST /api/races/CODE/{control}"), Value::Null).await;
}

#[when("the organizer locks joining")]
async fn locks(world: &mut World) {
    world.online.command("POST /api/races/CODE/lock", json!({ "locked": true })).await;
}

#[when("the organizer unlocks joining")]
async fn unlocks(world: &mut World) {
    world.online.command("POST /api/races/CODE/lock", json!({ "locked": false })).await;
}

#[when(expr = "the organizer removes {name} online")]
async fn removes(world: &mut World, name: Name) {
    world.online.command("POST /api/races/CODE/removals", json!({ "name": *name })).await;
}

#[then(expr = "the organizer is told that always super finishes {number} steps {word}% of the time")]
async fn odds(world: &mut World, steps: Number, percent: String) {
    let chance =
        world.online.call(&format!("GET /api/tracks/{}", *steps), "", Value::Null).await.json()["always_super"]
            .as_f64();
    assert_same(&percent, &format!("{:.3}", 100.0 * chance.expect("a chance")));
}

#[then(expr = "however often the prize is drawn, it goes to the same one of {names}")]
async fn prize(world: &mut World, names: Names) {
    let mut drawn = BTreeSet::new();
    for _ in 0..20 {
        presses(world, "prize".to_owned()).await;
        drawn.extend(world.online.projector().await["result"]["prize"].as_str().map(str::to_owned));
    }
    assert!(drawn.len() == 1 && drawn.iter().all(|name| names.contains(name)), "it went to {drawn:?}");
}

#[then("the results file is:")]
async fn results(world: &mut World, step: &Step) {
    let file = world.online.call("GET /api/races/CODE/results.csv", &world.online.host.key, Value::Null).await.body;
    assert_same(doc_string(step), file.trim_start_matches('\u{feff}').trim_end());
}
