//! Steps for what the phones, the projector and the organizer's page are told.

use serde_json::{Value, json};

use crate::{
    drivers::{folded, online::timeless},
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
async fn tabs_show(world: &mut World, name: Name, position: u32) {
    world.online.assert_dice_stated_for(&name);
    world.online.phone(&name).await;
    let shown =
        world.online.seat_of(&name).tabs.iter().filter_map(|tab| tab.messages.last()?["me"]["position"].as_u64());
    assert_is(vec![u64::from(position); 2], shown.collect());
}

#[then(expr = "{name}'s phone should be told {string}")]
async fn phone_is_told(world: &mut World, name: Name, reason: String) {
    assert_is(json!(reason), world.online.last_word_to(&name).await);
}

#[then(expr = "the answer should be what {name}'s phone shows")]
async fn answer_is_view(world: &mut World, name: Name) {
    let answer = timeless(world.online.answer().json());
    assert_is(world.online.phone(&name).await, answer);
}

#[then(expr = "{name}'s phone should have been sent {int} messages in that tick, each listing the top {int}")]
async fn phone_was_sent(world: &mut World, name: Name, messages: u32, top: u32) {
    world.online.phone(&name).await;
    let listed = world.online.seat_of(&name).tabs[0].messages.iter().map(|view| items(&view["top"]).count());
    assert_is(vec![top as usize; messages as usize], listed.collect());
}

#[then("the projector should show:")]
async fn projector_shows(world: &mut World, step: &Step) {
    world.online.assert_dice_stated();
    let view = world.online.projector().await;
    let rows = items(&view["top"]).map(|entry| ["rank", "name", "position", "damage"].map(|field| cell(&entry[field])));
    assert_rows(step, ["rank", "driver", "step", "damage"], rows);
}

#[then(expr = "the projector should name {names} as winning")]
async fn projector_names(world: &mut World, names: Names) {
    world.online.assert_dice_stated();
    assert_is(&json!(*names), &world.online.projector().await["result"]["winners"]);
}

#[then(expr = "the projector should invite phones to {string}, also as a QR code")]
async fn projector_invites(world: &mut World, url: String) {
    let url = url.replace("CODE", &world.online.code);
    assert_is(&json!(url), &world.online.projector().await["hall"]["join_url"]);
    let picture = qrcode::QrCode::new(&url).expect("it fits").render::<qrcode::render::svg::Color>().build();
    assert!(
        world.online.call("GET /api/races/CODE/qr.svg", "", Value::Null).await.body == picture,
        "the QR code differs"
    );
}

#[then("the projector should not show an address")]
async fn projector_has_no_address(world: &mut World) {
    assert_is(Some(&Value::Null), world.online.projector().await["hall"].get("join_url"));
}

#[then(expr = "the organizer and the projector should see that {int} of {int} have chosen")]
async fn have_chosen(world: &mut World, chosen: u32, asked: u32) {
    for view in [world.online.projector().await, world.online.organizers_page().await] {
        assert_is(
            json!([chosen, i64::from(asked) - i64::from(chosen)]),
            json!([view["hall"]["chosen"], view["hall"]["waiting"]]),
        );
    }
}

/// As lobby, open, closed or over, once any countdown has run out.
#[then(expr = "every screen should come to show the race as {word}")]
async fn every_screen_shows(world: &mut World, phase: String) {
    let phases = world.online.phases().await;
    assert!(phases.iter().all(|shown| *shown == phase), "the screens show {phases:?}");
}

#[then("the screens should not show a key, a token or another player's die")]
async fn no_secrets(world: &mut World) {
    let (shown, online) = (world.online.all_that_is_shown().await, &world.online);
    for secret in online.seats.iter().map(|seat| seat.token.as_str()).chain([&online.host.key, "\"die\"", "\"dice\""]) {
        assert!(!shown.contains(secret), "{secret} is in {shown}");
    }
}

/// Earlier races count too.
#[then(expr = "the screens should not name {name}")]
async fn is_not_named(world: &mut World, name: Name) {
    world.scene.assert_brought_in(&name);
    Should::Not.mention(&json!(folded(&name)).to_string(), &folded(&world.online.all_that_is_shown().await));
}
