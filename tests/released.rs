//! What users hold from releases goes on working: the features and a race journal of each.
//!
//! The maintainers keep these samples beside the checkout, and never edit them.

#[allow(dead_code, reason = "no socket is needed here")]
#[path = "support/client.rs"]
mod client;
mod support;

use std::{fs, process::Stdio};

use client::Client;
use serde_json::Value;
use support::{Folder, run_in, shared};
use tokio::{
    io::{AsyncBufReadExt as _, BufReader},
    process::Command,
};

#[test]
#[ignore = "needs the ../shared folder"]
fn its_scenarios_pass_unchanged() {
    // One row stands for a journal from the future by calling it version 2, which now exists.
    let outdated = "a_journal_that_cannot_be_trusted_is_left_as_it_is::row_1";
    run_in(shared("released"), &["features/", "--skip", "in_the_browser", "--skip", outdated]).passes(398);
    run_in(shared("released-8ae69a2"), &["features/", "wordings.feature"]).passes(561);
}

#[test]
#[ignore = "needs the ../shared folder, Chromium and chromedriver"]
fn its_browser_scenarios_pass_unchanged() {
    run_in(shared("released"), &["features/", "--ignored", "--test-threads", "1"]).passes(2);
    // It pins a fault: that locking takes the way back into the race off the projector.
    let outdated = "the_projector::a_locked_race";
    run_in(shared("released-8ae69a2"), &["features/", "--ignored", "--test-threads", "1", "--skip", outdated])
        .passes(44);
}

#[tokio::test]
#[ignore = "needs the ../shared folder"]
async fn its_journal_opens_with_every_seat_as_it_was_seen() {
    check_journal("released/race-data").await;
}

#[tokio::test]
#[ignore = "needs the ../shared folder"]
async fn a_journal_of_version_2_opens_with_the_same_seats_and_results() {
    let results = check_journal("released-8ae69a2/race-data").await;
    assert_eq!(results, fs::read_to_string(shared("released-8ae69a2/race-data/results.csv")).unwrap());
}

/// Returns the race's results file.
async fn check_journal(samples: &str) -> String {
    let sample = |name| fs::read(shared(samples).join(name)).unwrap();
    let folder = Folder::new().with("journal.jsonl", sample("journal.jsonl"));
    let mut server = Command::new(env!("CARGO_BIN_EXE_rulebook"))
        .args(["host", "--bind", "127.0.0.1", "--port", "0", "--data"])
        .arg(folder.path())
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    let mut printed = BufReader::new(server.stdout.take().unwrap()).lines();
    let (client, key) = loop {
        let line = printed.next_line().await.unwrap().expect("the server has stopped");
        if let Some(link) = Client::from_start_up(&line) {
            break link;
        }
    };

    let seen: Value = serde_json::from_slice(&sample("seen.json")).unwrap();
    let (route, seats) =
        (format!("GET /api/races/{}", seen["race"].as_str().unwrap()), seen["seats"].as_array().unwrap());
    for seat in seats {
        let token = format!("{:032x}", seat["seat"].as_u64().unwrap());
        let view = client.call(&route, &token, Value::Null).await.unwrap().json();
        assert_eq!((&view["tick"], &view["players"]), (&seen["tick"], &seats.len().into()));
        for field in ["name", "position", "damage", "die", "steps_lost"] {
            assert_eq!(view["me"][field], seat[field], "the {field} of {seat}");
        }
    }
    client.call(&format!("{route}/results.csv"), &key, Value::Null).await.unwrap().body
}
