//! Steps that spell out a request and its answer, for the scenarios about the protocol.

use serde_json::Value;

use crate::steps::prelude::*;

/// A method and a path, with the organizer's key or a player's token. CODE stands for the race's code.
#[when(expr = "{user} requests {word} {word}")]
async fn requests(world: &mut World, user: User, method: String, path: String) {
    world.online.request(&user, &format!("{method} {path}"), Value::Null).await;
}

/// With this JSON as the body.
#[when(expr = "{user} requests {word} {word} with {string}")]
async fn requests_with(world: &mut World, user: User, method: String, path: String, body: String) {
    world.online.request(&user, &format!("{method} {path}"), parse(&body)).await;
}

#[then(expr = "the server should refuse with {int}: {text}")]
fn should_refuse(world: &mut World, status: u64, reason: Text) {
    let refusal = world.scene.refusal().expect("in fact, it was accepted");
    assert_is((Some(status), reason.0), (refusal.status, refusal.reason));
    world.scene.mark_reply_checked();
}

/// Fields that the doc string leaves out may be anything.
#[then("the answer should hold:")]
fn answer_holds(world: &mut World, step: &Step) {
    let expected: Value = parse(&doc_string(step));
    assert!(expected.as_object().is_none_or(|fields| !fields.is_empty()), "name a field, or this checks nothing");
    let answer = world.online.answer().json();
    assert_is(&expected, &trimmed_to(&expected, answer));
    world.scene.mark_reply_checked();
}

/// Its name in lower case, a colon and its value.
#[then(expr = "the answer should have the header {string}")]
fn has_header(world: &mut World, header: String) {
    let headers = &world.online.answer().headers;
    assert!(headers.contains(&header), "its headers are {headers:?}");
}

#[then("the answer should be this file:")]
fn answer_is_file(world: &mut World, step: &Step) {
    let file = &world.online.answer().body;
    assert_same(&doc_string(step), file.trim_start_matches('\u{feff}').trim_end());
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
