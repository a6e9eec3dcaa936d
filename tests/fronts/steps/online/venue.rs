//! Steps for the laptop and the room's network.

use serde_json::json;

use crate::{drivers::online::Online, steps::prelude::*};

/// For whichever server the scenario starts next.
#[given(expr = "the host is given {string}")]
fn is_given(online: &mut Online, flags: String) {
    online.host.arguments.extend(flags.split(' ').map(str::to_owned));
}

#[when("the server is killed and started on another folder")]
async fn wrong_folder(online: &mut Online) {
    online.start_on_another_folder().await;
}

#[given(expr = "the organizer picks the address {string}")]
async fn picks_address(online: &mut Online, url: String) {
    online.command("POST /api/server/address", json!({ "url": url })).await;
}

#[given("every phone connects")]
async fn all_connect(online: &mut Online) {
    online.connect_every_phone().await;
}

#[given(expr = "every phone sends {word}")]
#[when(expr = "every phone sends {word}")]
async fn all_choose(online: &mut Online, choice: String) {
    online.everybody_chooses(&choice, None).await;
}

#[then(expr = "a silent {name} should be cut off, while {name} stays connected")]
async fn is_cut_off(online: &mut Online, silent: Name, other: Name) {
    online.outwait(&silent, &other).await;
}

#[then(expr = "the organizer should be told that the limit of {int} open files is reached")]
async fn told_of_files(online: &mut Online, files: u32) {
    assert_eq!(&json!(files), &online.server_status().await["file_limit_reached"]);
}

#[then(expr = "the organizer {should} be told that nothing can be saved")]
async fn told_of_disk(online: &mut Online, should: Should) {
    let status = online.server_status().await;
    should.be_so(status["can_save"] == false, &status);
}
