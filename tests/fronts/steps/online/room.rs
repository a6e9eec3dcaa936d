//! Steps for which race the room is in. The races are counted in the order that they were created.

use cucumber::Parameter;
use derive_more::FromStr;
use serde_json::{Value, json};

use crate::{drivers::online::Online, steps::prelude::*};

#[derive(Parameter, FromStr)]
#[param(name = "nth", regex = "first|second|third")]
enum Nth {
    First,
    Second,
    Third,
}

#[given("the organizer creates another race by mistake")]
async fn creates_by_mistake(online: &mut Online) {
    let code = online.command("POST /api/races", json!({ "replaces": online.code })).await.field("code");
    online.codes.push(code);
}

#[given(expr = "the organizer brings the room back to the {nth} race")]
#[when(expr = "the organizer brings the room back to the {nth} race")]
async fn brings_back(online: &mut Online, nth: Nth) {
    online.command(&format!("POST /api/races/{}/room", online.codes[nth as usize]), Value::Null).await;
}

#[when(expr = "the organizer deletes the {nth} race")]
async fn deletes(online: &mut Online, nth: Nth) {
    online.command(&format!("DELETE /api/races/{}", online.codes[nth as usize]), Value::Null).await;
}

/// Every other race points straight to it, even one that has been deleted.
#[then(expr = "the room should be in the {nth} race")]
async fn room_is_in(online: &mut Online, nth: Nth) {
    let present = &online.codes[nth as usize];
    for code in &online.codes {
        let view = online.get(&format!("/api/races/{code}")).await.json();
        assert_eq!(view["replaced_by"], json!((code != present).then_some(present)), "{view}");
    }
}

#[then("it should be refused, since the room has moved on")]
fn is_refused(online: &mut Online) {
    assert_same(&format!("The room has moved on to race {}", online.codes[1]), &online.refusal.expected());
}

#[then(expr = "joining should be {word}")]
async fn joining_is(online: &mut Online, state: String) {
    assert_same(&state, if online.projector().await["hall"]["locked"] == true { "locked" } else { "open" });
}
