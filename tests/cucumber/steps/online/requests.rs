//! Steps that spell out a request and its answer, for the scenarios about the protocol.

use serde_json::{Value, json};

use crate::steps::prelude::*;

/// A method, a path and perhaps a body, such as `POST /api/races/CODE/lock {"locked": true}`.
#[when(expr = "the organizer requests {word} {word}{}")]
async fn requests(world: &mut World, method: String, path: String, body: String) {
    let body = if body.is_empty() { Value::Null } else { parse(&body) };
    world.online.command(&format!("{method} {path}"), body).await;
}

#[when(expr = "{name} sends {choice} for tick {int} of run {int}")]
async fn sends_for_run(world: &mut World, name: Name, choice: Choice, tick: u32, run: u32) {
    let token = world.online.seat_of(&name).token.clone();
    world.online.send_choice(&token, json!({ "run": run, "tick": tick, "choice": choice.to_string() })).await;
}

/// Fields that the doc string leaves out may be anything.
#[then("the answer should hold:")]
fn answer_holds(world: &mut World, step: &Step) {
    let expected = parse(&doc_string(step));
    let answer = world.online.answers.last().expect("nothing was sent").json();
    assert_is(&expected, &trimmed_to(&expected, answer));
    world.scene.mark_reply_checked();
}

/// Its name in lower case, a colon and its value.
#[then(expr = "the answer should have the header {string}")]
fn has_header(world: &mut World, header: String) {
    let headers = &world.online.answers.last().expect("nothing was sent").headers;
    assert!(headers.contains(&header), "its headers are {headers:?}");
}

#[then("the answer should be this file:")]
fn answer_is_file(world: &mut World, step: &Step) {
    let file = &world.online.answers.last().expect("nothing was sent").body;
    assert_same(&doc_string(step), file.trim_start_matches('\u{feff}').trim_end());
}

#[then("the journal should be:")]
fn journal_is(world: &mut World, step: &Step) {
    let (_, journal) = world.online.journal_then_and_now();
    assert_same(&doc_string(step), &journal.lines().map(str::trim_end).collect::<Vec<_>>().join("\n"));
}

fn trimmed_to(expected: &Value, actual: Value) -> Value {
    match actual {
        Value::Object(fields) => fields
            .into_iter()
            .filter_map(|(name, value)| Some((name.clone(), trimmed_to(expected.get(name)?, value))))
            .collect(),
        Value::Array(items) => {
            items.into_iter().enumerate().map(|(at, item)| trimmed_to(&expected[at], item)).collect()
        }
        other => other,
    }
}
