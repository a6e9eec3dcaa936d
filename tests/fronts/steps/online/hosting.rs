//! Steps that start, kill and starve the server.

use serde_json::json;

use crate::{
    drivers::online::{
        Online,
        server::{command, command_under},
    },
    steps::prelude::*,
};

#[given("an online race")]
async fn online_race(online: &mut Online) {
    online_race_of(online, 22).await;
}

#[given(expr = "an online race of {int} steps")]
async fn online_race_of(online: &mut Online, steps: u32) {
    online.start_race(steps).await;
}

#[given("the host command is started")]
#[when("the host command is started")]
async fn started(online: &mut Online) {
    online.start_command(command()).await;
}

#[when(expr = "the host command is started with the key {string}")]
async fn started_with_key(online: &mut Online, key: String) {
    let mut command = command();
    command.env("RULEBOOK_KEY", &key);
    online.start_command(command).await;
}

#[given(expr = "the host command is started where only {int} files may be open")]
#[when(expr = "the host command is started where only {int} files may be open")]
async fn started_with_few_files(online: &mut Online, files: u32) {
    // The soft limit is lower still, so the warning shows that the server raised it as far as it could.
    online.start_command(command_under(&format!("ulimit -n {files}; ulimit -Sn 100"))).await;
}

#[given(expr = "the host command is started with room for {int} kB of journal")]
async fn started_with_little_disk(online: &mut Online, kilobytes: u32) {
    online.start_command(command_under(&format!("trap '' XFSZ; ulimit -f {}", kilobytes * 2))).await;
}

#[given("players join until the disk is full")]
async fn disk_is_full(online: &mut Online) {
    online.fill_the_disk().await;
}

#[when("a server is started on the same folder")]
async fn another_started(online: &mut Online) {
    online.begin_action().await;
    online.host.start(&mut command()).await;
}

#[given("the server is killed and started again")]
#[when("the server is killed and started again")]
async fn restarted(online: &mut Online) {
    online.restart().await;
}

#[when(expr = "the server is killed while {int} players are joining")]
async fn killed_in_a_rush(online: &mut Online, players: u32) {
    online.join_in_a_crowd(players, Some(players as usize / 2)).await;
    online.start_command(command()).await;
}

#[given("the journal holds:")]
fn journal_holds(online: &mut Online, step: &Step) {
    std::fs::write(online.journal_path(), format!("{}\n", doc_string(step))).expect("it is written");
}

/// Among all that the host command printed at its latest start.
#[then(expr = "it should print {string}")]
fn prints(online: &mut Online, phrase: String) {
    Should::Yes.mention(&phrase, online.host.start_ups.last().expect("the host command has not been started"));
}

#[then("it should print, among other lines:")]
fn prints_lines(online: &mut Online, step: &Step) {
    prints(online, doc_string(step).to_owned());
}

#[then("it should print a private link whose key can create a race")]
async fn prints_link(online: &mut Online) {
    assert!(!online.host.start_ups.is_empty(), "the host command has not been started");
    // A track that is too short is refused only once the key has been accepted, and creates nothing.
    let answer = online.call("POST /api/races", &online.host.key, json!({ "track": 0 })).await;
    assert_eq!(400, answer.status);
}

#[then("it should print the same private link")]
fn prints_same_link(online: &mut Online) {
    let [first, second] = &online.host.start_ups[..] else { panic!("it has not been started twice") };
    assert_same(first, second);
}

#[then(expr = "that key should be {string}")]
fn key_is(online: &mut Online, key: String) {
    assert_same(&key, &online.host.key);
}

#[then(expr = "it should give up, saying {string}")]
fn gives_up(online: &mut Online, reason: String) {
    Should::Yes.mention(&reason, online.host.complaint.as_ref().expect("no server has given up"));
}

#[then("the pages for the phone, the projector and the organizer should load only from this server")]
async fn self_contained(online: &mut Online) {
    let files = online.files_of_the_pages().await;
    assert!(files.iter().all(|(_, status)| *status == 200), "the server does not have them all: {files:?}");
    assert!(files.iter().any(|(path, _)| path.ends_with(".js")), "the scripts were not reached: {files:?}");
}
