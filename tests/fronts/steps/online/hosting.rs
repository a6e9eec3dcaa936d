//! Steps that start, kill and starve the server.

use serde_json::json;
use tokio::process::Command;

use super::organizer::creates;
use crate::{
    drivers::online::server::{command, command_under},
    steps::prelude::*,
};

impl World {
    /// A race that the journal holds becomes the game in play.
    async fn start_host(&mut self, command: Command) {
        self.online.start_command(command).await;
        if !self.online.code.is_empty() {
            self.start(Game::OnlineRace);
        }
    }
}

#[given("an online race")]
async fn online_race(world: &mut World) {
    online_race_of(world, 22).await;
}

#[given(expr = "an online race of {int} steps")]
async fn online_race_of(world: &mut World, steps: u32) {
    world.online.start_in_process();
    creates(world, steps).await;
}

#[when("the host command is started")]
async fn started(world: &mut World) {
    world.start_host(command()).await;
}

#[when(expr = "the host command is started with the key {string}")]
async fn started_with_key(world: &mut World, key: String) {
    let mut command = command();
    command.env("RULEBOOK_KEY", &key);
    world.start_host(command).await;
}

#[when(expr = "the host command is started where only {int} files may be open")]
async fn started_with_few_files(world: &mut World, files: u32) {
    // The soft limit is lower still, so the warning shows that the server raised it as far as it could.
    world.start_host(command_under(&format!("ulimit -n {files}; ulimit -Sn 100"))).await;
}

#[when(expr = "the host command is started with room for {int} kB of journal")]
async fn started_with_little_disk(world: &mut World, kilobytes: u32) {
    world.start_host(command_under(&format!("trap '' XFSZ; ulimit -f {}", kilobytes * 2))).await;
}

#[when("players join until the disk is full")]
async fn disk_is_full(world: &mut World) {
    world.online.fill_the_disk().await;
}

#[when("a server is started on the same folder")]
async fn another_started(world: &mut World) {
    world.online.host.start(&mut command()).await;
}

#[when("the server is killed and started again")]
async fn restarted(world: &mut World) {
    world.online.kill_and_restart("").await;
}

/// The start or the end.
#[when(expr = "the server is killed, leaving only the {word} of a last record, and started again")]
async fn restarted_torn(world: &mut World, half: String) {
    let name = "Torn ".repeat(40);
    let torn = match half.as_str() {
        "start" => format!(r#"["{}",{{"joined":{{"name":"{name}"#, world.online.code),
        "end" => format!("\0\0\0\0{name}\"}}}}]\n"),
        other => panic!("a record has a start and an end, but no {other}"),
    };
    world.online.kill_and_restart(&torn).await;
}

#[when(expr = "the server is killed while {int} players are joining")]
async fn killed_in_a_rush(world: &mut World, players: u32) {
    world.online.join_in_a_crowd(players, Some(players as usize / 2)).await;
    world.online.start_command(command()).await;
}

#[given("the journal holds:")]
fn journal_holds(world: &mut World, step: &Step) {
    world.online.write_journal(format!("{}\n", raw_doc_string(step)));
}

#[given("the journal has lost its last newline")]
fn loses_newline(world: &mut World) {
    world.online.drop_last_newline();
}

#[then("the journal should be:")]
fn journal_is(world: &mut World, step: &Step) {
    let (_, journal) = world.online.journal_then_and_now();
    assert_same(&doc_string(step), &journal.lines().map(str::trim_end).collect::<Vec<_>>().join("\n"));
}

#[then("the journal should be untouched")]
fn journal_untouched(world: &mut World) {
    let (written, now) = world.online.journal_then_and_now();
    assert_same(&written, &now);
}

#[then(expr = "the damaged journal should be kept as {string}")]
fn is_kept(world: &mut World, name: String) {
    let (damaged, _) = world.online.journal_then_and_now();
    assert_same(&damaged, &world.online.data_file(&name));
}

/// Among all that the host command printed at its latest start.
#[then(expr = "it should print {string}")]
fn prints(world: &mut World, phrase: String) {
    assert_mentions(&phrase, world.online.host.start_ups.last().expect("the host command has not been started"));
}

#[then("it should print, among other lines:")]
fn prints_lines(world: &mut World, step: &Step) {
    prints(world, doc_string(step));
}

#[then("it should print a private link whose key can create a race")]
async fn prints_link(world: &mut World) {
    assert!(!world.online.host.start_ups.is_empty(), "the host command has not been started");
    // A track that is too short is refused only once the key has been accepted, and creates nothing.
    let answer = world.online.call("POST /api/races", &world.online.host.key, json!({ "track": 0 })).await;
    assert_is(400, answer.status);
}

#[then("it should print the same private link")]
fn prints_same_link(world: &mut World) {
    let [first, second] = &world.online.host.start_ups[..] else { panic!("it has not been started twice") };
    assert_same(first, second);
}

#[then(expr = "that key should be {string}")]
fn key_is(world: &mut World, key: String) {
    assert!(world.online.is_up(), "no server has been started");
    assert_same(&key, &world.online.host.key);
}

#[then(expr = "it should give up, saying {string}")]
fn gives_up(world: &mut World, reason: String) {
    assert_mentions(&reason, world.online.host.complaint.as_ref().expect("no server has given up"));
}

#[then("the pages for the phone, the projector and the organizer should load only from this server")]
async fn self_contained(world: &mut World) {
    let files = world.online.files_of_the_pages().await;
    assert!(files.iter().all(|(_, status)| *status == 200), "the server does not have them all: {files:?}");
    assert!(files.iter().any(|(path, _)| path.ends_with(".js")), "the scripts were not reached: {files:?}");
}
