//! Steps for what the server adds to the race. The race's own steps work online too.

mod browser;
mod debrief;
mod hosting;
mod organizer;
mod players;
mod requests;
mod screens;
mod venue;

use super::prelude::*;

#[then(expr = "the server should refuse with {int}: {text}")]
fn should_refuse(world: &mut World, status: u64, reason: Text) {
    let refusal = world.scene.refusal().expect("in fact, it was accepted");
    assert_is((Some(status), reason.0), (refusal.status, refusal.reason));
    world.scene.mark_reply_checked();
}
