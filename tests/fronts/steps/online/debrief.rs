//! Steps for what the debrief shows and says.

use serde_json::{Value, json};

use super::screens::{cell, items};
use crate::{drivers::online::Online, steps::prelude::*};

fn line(steps: &Value) -> String {
    items(steps).map(cell).collect::<Vec<_>>().join(", ")
}

fn assert_two_lines(step: &Step, shown: &Value) {
    let lines = [("as driven", "real"), ("without super", "without_super")];
    assert_rows(step, ["line", "step, by tick"], lines.map(|(name, field)| [name.to_owned(), line(&shown[field])]));
}

#[then("the projector should draw:")]
async fn room_lines(online: &mut Online, step: &Step) {
    assert_two_lines(step, &online.debrief().await["own_dice"]);
}

#[then(expr = "{name}'s phone should draw:")]
async fn own_lines(online: &mut Online, name: Name, step: &Step) {
    assert_two_lines(step, &online.phone(&name).await["me"]["own_dice"]);
}

#[then("heavy against light should be:")]
async fn habits(online: &mut Online, step: &Step) {
    let groups = &online.debrief().await["habits"];
    let row = |users: &str| {
        [users.to_owned(), groups[users]["drivers"].as_u64().unwrap_or(0).to_string(), line(&groups[users]["steps"])]
    };
    assert_rows(step, ["users", "drivers", "average step, by tick"], ["heavy", "light"].map(row));
}

/// Every sentence, one to a line.
#[then("the debrief should say:")]
async fn debrief_says(online: &mut Online, step: &Step) {
    let debrief = online.debrief().await;
    let sentences = [&debrief["own_dice"]["headline"]]
        .into_iter()
        .chain(items(&debrief["own_dice"]["notes"]))
        .chain([&debrief["habits"]["lesson"], &debrief["habits"]["note"]]);
    assert_same(doc_string(step), &sentences.filter_map(Value::as_str).collect::<Vec<_>>().join("\n"));
}

#[then(expr = "{name}'s phone should conclude {string}")]
async fn concludes(online: &mut Online, name: Name, verdict: String) {
    assert_same(&verdict, &cell(&online.phone(&name).await["me"]["own_dice"]["verdict"]));
}

#[then(expr = "the projector should set it beside race {int}, saying:")]
async fn side_by_side(online: &mut Online, round: u32, step: &Step) {
    let hall = &online.projector().await["hall"];
    let comparison = doc_string(step).replace('\n', " ");
    assert_eq!([round.to_string(), comparison], [&hall["previous"]["round"], &hall["comparison"]].map(cell));
}

#[then(expr = "looking back at race {int} should show {names} as winning")]
async fn looking_back(online: &mut Online, round: u32, names: Names) {
    let recap = online.get(&format!("…/rounds/{round}")).await.json();
    assert_eq!(&json!(*names), &recap["result"]["winners"]);
}

#[then("the projector should not set it beside another race")]
async fn stands_alone(online: &mut Online) {
    let view = online.projector().await;
    assert_eq!(json!([view["phase"], view["hall"].get("comparison").expect("a field")]), json!(["over", null]));
}
