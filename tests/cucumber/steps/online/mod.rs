//! Steps for what the server adds to the race. The race's own steps work online too.

mod browser;
mod debrief;
pub mod hosting;
mod organizer;
mod players;
mod requests;
mod screens;
mod slips;
mod venue;

use super::{prelude::*, shared::nothing_has_changed};

#[then(expr = "the server refuses with {number}: {text}")]
fn refuses(world: &mut World, status: Number, reason: Text) {
    let refusal = world.scene.refusal().expect("in fact, it was accepted");
    assert_is((Some(u64::from(*status)), reason.0), (refusal.status, refusal.reason));
    world.scene.mark_reply_checked();
}

#[then("no screen has changed")]
async fn unchanged(world: &mut World) {
    assert!(world.online.is_up(), "no server has been started");
    nothing_has_changed(world).await;
}
