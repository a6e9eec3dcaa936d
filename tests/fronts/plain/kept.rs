//! A journal of each release opens whole. The files in `kept/` stand for those that users have, and are never edited.

use std::{fs, path::Path};

use serde_json::Value;

use crate::drivers::online::{Online, server::command};

super::list! {
    version_1,
    version_2,
    version_2_in_which_the_room_went_back,
    version_3,
}

async fn version_1() {
    opened("version-1").await;
}

async fn version_2() {
    let results = opened("version-2").await.get("…/results.csv").await.body;
    let without_status = results.lines().map(|row| format!("{}\n", row.rsplit_once(',').unwrap().0));
    assert_eq!(without_status.collect::<String>(), sample("version-2", "results.csv"));
}

async fn version_2_in_which_the_room_went_back() {
    opened("version-2-returned").await;
}

async fn version_3() {
    assert_eq!(opened("version-3").await.view("").await["hall"]["locked"], true);
}

fn sample(folder: &str, name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fronts/kept").join(folder).join(name)).unwrap()
}

/// Asserts that every seat is as `seen.json` says, at the first start and at the next. Seat N's token is N.
async fn opened(folder: &str) -> Online {
    let seen: Value = serde_json::from_str(&sample(folder, "seen.json")).unwrap();
    let seats = seen["seats"].as_array().unwrap();
    let mut online = Online::default();
    fs::write(online.journal_path(), sample(folder, "journal.jsonl")).unwrap();
    online.start_command(command()).await;
    online.restart().await;
    online.assert_unchanged().await;
    online.code = seen["race"].as_str().unwrap().to_owned();
    for seat in seats {
        let view = online.view(&format!("{:032x}", seat["seat"].as_u64().unwrap())).await;
        assert_eq!((&view["tick"], &view["players"]), (&seen["tick"], &seats.len().into()));
        assert_eq!(view["replaced_by"], Value::Null);
        for field in ["name", "position", "damage", "die", "steps_lost"] {
            assert_eq!(view["me"][field], seat[field], "the {field} of {seat}");
        }
    }
    if let Some(left) = seen["left_behind"].as_str() {
        assert_eq!(online.get(&format!("/api/races/{left}")).await.json()["replaced_by"], seen["race"]);
    }
    online
}
