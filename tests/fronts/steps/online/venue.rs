//! Steps for the laptop and the room's network.

use serde_json::json;

use crate::steps::prelude::*;

/// For whichever server the scenario starts next.
#[given(expr = "the host is given {string}")]
fn is_given(world: &mut World, flags: String) {
    world.online.host.arguments.extend(flags.split(' ').map(str::to_owned));
}

#[when("the server is killed and started on another folder")]
async fn wrong_folder(world: &mut World) {
    world.online.start_on_another_folder().await;
}

#[when(expr = "the organizer picks the address {string}")]
async fn picks_address(world: &mut World, url: String) {
    world.online.command("POST /api/server/address", json!({ "url": url })).await;
}

#[when("every phone connects")]
async fn all_connect(world: &mut World) {
    world.online.connect_every_phone().await;
}

#[when(expr = "every phone sends {choice}")]
async fn all_choose(world: &mut World, choice: Choice) {
    world.online.everybody_chooses(&choice.to_string()).await;
}

#[then(expr = "a silent {name} should be cut off, while {name} stays connected")]
async fn is_cut_off(world: &mut World, silent: Name, other: Name) {
    world.online.outwait(&silent, &other).await;
}

#[then(expr = "the organizer should be told that the limit of {int} open files is reached")]
async fn told_of_files(world: &mut World, files: u32) {
    assert_is(&json!(files), &world.online.server_status().await["file_limit_reached"]);
}

#[then(expr = "the organizer {should} be told that nothing can be saved")]
async fn told_of_disk(world: &mut World, should: Should) {
    should.equal(&json!(false), &world.online.server_status().await["can_save"]);
}
