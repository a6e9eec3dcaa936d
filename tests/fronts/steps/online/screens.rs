//! Steps for what the phones, the projector and the organizer's page are told.

use serde_json::{Value, json};

use crate::{
    drivers::online::{Online, timeless},
    steps::prelude::*,
};

/// A string without its quotes, or a number without a needless `.0`.
pub fn cell(value: &Value) -> String {
    value.as_str().map(str::to_owned).or(value.as_f64().map(|number| number.to_string())).unwrap_or_default()
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

#[then(expr = "both of {name}'s tabs should show step {int}")]
async fn tabs_show(online: &mut Online, name: Name, position: u32) {
    online.phone(&name).await;
    let shown = online.seat_of(&name).tabs.iter().filter_map(|tab| tab.messages.last()?["me"]["position"].as_u64());
    assert_eq!(vec![u64::from(position); 2], shown.collect::<Vec<_>>());
}

#[then(expr = "{name}'s phone should be told {string}")]
async fn phone_is_told(online: &mut Online, name: Name, reason: String) {
    assert_eq!(json!(reason), online.last_word_to(&name).await);
}

#[then(expr = "the answer should be what {name}'s phone shows")]
async fn answer_is_view(online: &mut Online, name: Name) {
    let answer = timeless(online.answer.as_ref().expect("no request was sent").json());
    assert_eq!(online.phone(&name).await, answer);
}

#[then(expr = "{name}'s phone should have been sent {int} messages in that tick, each listing the top {int}")]
async fn phone_was_sent(online: &mut Online, name: Name, messages: u32, top: u32) {
    online.phone(&name).await;
    let listed = online.seat_of(&name).tabs[0].messages.iter().map(|view| items(&view["top"]).count());
    assert_eq!(vec![top as usize; messages as usize], listed.collect::<Vec<_>>());
}

#[then("the projector should show:")]
async fn projector_shows(online: &mut Online, step: &Step) {
    let view = online.projector().await;
    let rows = items(&view["top"]).map(|entry| ["rank", "name", "position", "damage"].map(|field| cell(&entry[field])));
    assert_rows(step, ["rank", "driver", "step", "damage"], rows);
}

#[then(expr = "the projector should name {names} as winning")]
async fn projector_names(online: &mut Online, names: Names) {
    assert_eq!(&json!(*names), &online.projector().await["result"]["winners"]);
}

#[then(expr = "the projector should invite phones to {string}, also as a QR code")]
async fn projector_invites(online: &mut Online, url: String) {
    let url = url.replace("CODE", &online.code);
    assert_eq!(&json!(url), &online.projector().await["hall"]["join_url"]);
    let picture = qrcode::QrCode::new(&url).expect("it fits").render::<qrcode::render::svg::Color>().build();
    assert!(online.call("GET …/qr.svg", "", Value::Null).await.body == picture, "the QR code differs");
}

#[then("the projector should not show an address")]
async fn projector_has_no_address(online: &mut Online) {
    assert_eq!(Some(&Value::Null), online.projector().await["hall"].get("join_url"));
}

#[then(expr = "the organizer and the projector should see that {int} of {int} have chosen")]
async fn have_chosen(online: &mut Online, chosen: u32, asked: u32) {
    for view in [online.projector().await, online.organizers_page().await] {
        assert_eq!(
            json!([chosen, i64::from(asked) - i64::from(chosen)]),
            json!([view["hall"]["chosen"], view["hall"]["waiting"]]),
        );
    }
}

/// As lobby, open, closed or over, once any countdown has run out.
#[then(expr = "every screen should come to show the race as {word}")]
async fn every_screen_shows(online: &mut Online, phase: String) {
    let phases = online.phases().await;
    assert!(phases.iter().all(|shown| *shown == phase), "the screens show {phases:?}");
}

#[then("the screens should not show a key, a token or another player's die")]
async fn no_secrets(online: &mut Online) {
    let shown = online.all_that_is_shown().await;
    for secret in online.seats.iter().map(|seat| seat.token.as_str()).chain([&online.host.key, "\"die\"", "\"dice\""]) {
        assert!(!shown.contains(secret), "{secret} is in {shown}");
    }
}

/// Earlier races count too.
#[then(expr = "the screens should not name {name}")]
async fn is_not_named(online: &mut Online, name: Name) {
    online.seat_of(&name);
    Should::Not.mention(&name, &online.all_that_is_shown().await);
}
