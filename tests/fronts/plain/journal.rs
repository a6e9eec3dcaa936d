//! The journal, byte for byte: every kind of record, and every kind of damage.

use std::fs;

use serde_json::{Value, json};

use crate::drivers::online::{Online, server::command};

super::list! {
    every_record_of_version_1,
    version_2_adds_a_reset_and_removals_after_the_finish,
    version_2_moves_the_room_by_replacing_and_unlocking,
    version_3_keeps_the_room_apart_from_the_lock,
    an_older_journal_keeps_its_records_under_a_new_header,
    a_journal_that_cannot_be_trusted_is_left_as_it_is,
    a_torn_last_line_is_dropped_and_a_copy_kept,
    a_whole_last_record_is_kept_without_its_newline,
    recovery_goes_on_from_the_last_good_line,
}

const OPENED: &str = r#"["BCDF",{"opened":{"track":10}}]"#;
const ANN: &str = r#"["BCDF",{"joined":{"name":"Ann","token":"00000000000000000000000000000001"}}]"#;
const BOB: &str = r#"["BCDF",{"joined":{"name":"Bob","token":"00000000000000000000000000000002","ticket":"0000000000000000000000000000000a"}}]"#;
const CY: &str = r#"["BCDF",{"joined":{"name":"Cy","token":"00000000000000000000000000000003"}}]"#;
const LOCKED: &str = r#"["BCDF",{"locked":true}]"#;
/// As a power cut can leave one inside the last batch of records.
const HOLE: &str = r#"["BCDF",{"joined":{"name":"Bo                              00000000000002"}"#;

fn journal(version: u32, records: &[&str]) -> String {
    format!("{}\n{}\n", json!({ "format": "rulebook journal", "version": version }), records.join("\n"))
}

fn holding(journal: &str, flags: &[&str]) -> Online {
    let mut online = Online::default();
    fs::write(online.journal_path(), journal).unwrap();
    online.host.arguments.extend(flags.iter().map(|flag| flag.to_string()));
    online
}

async fn started_on(journal: &str, flags: &[&str]) -> Online {
    let mut online = holding(journal, flags);
    online.start_command(command()).await;
    online
}

fn file(online: &mut Online, name: &str) -> String {
    fs::read_to_string(online.host.folder().join(name)).unwrap()
}

async fn every_record_of_version_1() {
    let race = r#"["BCDF",{"removed":{"seat":2}}]
["BCDF",{"ticked":{"order":"choose-later","dice":"62","countdown":30}}]
["BCDF",{"chose":{"seat":0,"choice":"super","die":6}}]
["BCDF","closed"]
["BCDF",{"ticked":{"order":"choose-first"}}]
["BCDF",{"chose":{"seat":1,"choice":"normal","die":2}}]
["BCDF",{"chose":{"seat":0,"choice":"super","die":5}}]
["BCDF",{"drew":{"seat":0}}]
["BCDF",{"restarted":{"track":22}}]
["BCDF","ended"]
["GHJK",{"opened":{"track":22}}]
["GHJK","deleted"]"#;
    let online = started_on(&journal(1, &[OPENED, ANN, BOB, CY, LOCKED, race]), &[]).await;
    let rows = [
        r#"1,1,"Ann",10,2,1,"yes","yes","finished""#,
        r#"1,2,"Bob",2,0,0,"no","no","finished""#,
        r#"2,1,"Ann",0,0,0,"no","no","ended early""#,
        r#"2,1,"Bob",0,0,0,"no","no","ended early""#,
    ];
    assert_eq!(online.get("…/results.csv").await.body.lines().skip(1).collect::<Vec<_>>(), rows);
}

async fn version_2_adds_a_reset_and_removals_after_the_finish() {
    let race = r#"["BCDF",{"ticked":{"order":"choose-first"}}]
["BCDF",{"chose":{"seat":1,"choice":"super","die":6}}]
["BCDF",{"reset":{"track":12}}]
["BCDF","ended"]
["BCDF",{"unseated":{"seats":[0,2]}}]"#;
    let online = started_on(&journal(2, &[OPENED, ANN, BOB, CY, race]), &[]).await;
    assert_eq!(online.drivers().await, [json!({ "seat": 1, "name": "Bob", "position": 0, "damage": 0 })]);
    assert_eq!(online.view("").await["phase"], "over");
}

/// For a journal in which the races A, B and C were opened, what each then points to, with `-` for nothing.
async fn whereabouts(version: u32, records: &[(&str, Value)]) -> String {
    let opened = ["A", "B", "C"].map(|code| (code, json!({ "opened": { "track": 10 } })));
    let lines: Vec<_> =
        opened.iter().chain(records).map(|(code, event)| json!([code.repeat(4), event]).to_string()).collect();
    let online = started_on(&journal(version, &[&lines.join("\n")]), &[]).await;
    let races = online.get("/api/races").await.json();
    races.as_array().unwrap().iter().rev().map(|race| &race["replaced_by"].as_str().unwrap_or("-")[..1]).collect()
}

async fn version_2_moves_the_room_by_replacing_and_unlocking() {
    let replaced = |code, by: &str| (code, json!({ "replaced": { "by": by.repeat(4) } }));
    let locked = |code, is_locked: bool| (code, json!({ "locked": is_locked }));
    let back_to_a_then_on_to_c =
        [replaced("A", "B"), locked("A", false), replaced("B", "A"), replaced("A", "C"), replaced("B", "C")];
    let c_deleted = [&back_to_a_then_on_to_c[..], &[("C", json!("deleted"))]].concat();
    for (records, expected) in [
        (&[replaced("A", "B")][..], "B--"),
        (&[replaced("A", "B"), replaced("B", "C")], "CC-"),
        (&back_to_a_then_on_to_c[..3], "-A-"),
        (&back_to_a_then_on_to_c, "CC-"),
        (&c_deleted, "-A"),
        // Version 2 sent the room to the newest race that was left, and its journals still say so.
        (&[&c_deleted[..], &[locked("B", false), locked("B", true), replaced("A", "B")]].concat(), "B-"),
        // Its first release let a race that was unlocked run beside the one that had replaced it.
        (&[replaced("A", "B"), replaced("B", "C"), locked("B", false)], "B--"),
        (&[replaced("A", "B"), replaced("A", "C")], "C--"),
    ] {
        assert_eq!(whereabouts(2, records).await, expected, "{records:?}");
    }
}

async fn version_3_keeps_the_room_apart_from_the_lock() {
    let records = [("B", json!({ "entered": { "from": "AAAA" } })), ("A", json!({ "joining": "open" }))];
    assert_eq!(whereabouts(3, &records).await, "B--");
}

async fn an_older_journal_keeps_its_records_under_a_new_header() {
    for header in [r#"{"format":"rulebook journal","version":2}"#, r#"{"format": "rulebook journal", "version": 1}"#] {
        let mut online = started_on(&format!("{header}\n{OPENED}\n{LOCKED}\n"), &[]).await;
        let raised = format!("{:1$}", r#"{"format":"rulebook journal","version":3}"#, header.len());
        assert_eq!(file(&mut online, "journal.jsonl"), format!("{raised}\n{OPENED}\n{LOCKED}\n"));
        online.restart().await;
        assert_eq!(online.view("").await["hall"]["locked"], true);
    }
}

async fn a_journal_that_cannot_be_trusted_is_left_as_it_is() {
    for (text, flags, reason) in [
        (journal(4, &[OPENED]), &[][..], "needs a newer rulebook"),
        (journal(99, &[OPENED]), &["--recover"], "needs a newer rulebook"),
        (journal(1, &[r#"["GHJK",{"ope"#, OPENED]), &[], "line 2 is damaged"),
        (journal(2, &[OPENED, ANN, HOLE, CY]), &[], "Add --recover to keep a copy of this file and go on from line 3"),
    ] {
        let mut online = holding(&text, flags);
        online.host.start(&mut command()).await;
        let complaint = online.host.complaint.take().expect("it has started");
        assert!(complaint.contains(reason), "{complaint}");
        assert_eq!(file(&mut online, "journal.jsonl"), text);
    }
}

async fn a_torn_last_line_is_dropped_and_a_copy_kept() {
    let name = "Torn ".repeat(40);
    for torn in [format!(r#"["BCDF",{{"joined":{{"name":"{name}"#), format!("\0\0\0\0{name}\"}}}}]\n")] {
        let mut online = started_on(&journal(2, &[OPENED]), &[]).await;
        online.join("Ann").await;
        online.join("Bob").await;
        online.command("POST …/ticks", json!({ "order": "choose-later" })).await;
        online.tap("Ann", "super").await;
        let whole = file(&mut online, "journal.jsonl");
        online.restart_with(&torn).await;
        online.assert_unchanged().await;
        assert!(online.host.start_ups[1].contains("is kept as journal.damaged-1.jsonl"), "{:?}", online.host.start_ups);
        assert_eq!(file(&mut online, "journal.damaged-1.jsonl"), whole + &torn);
        // What is written next can be read again.
        online.tap("Bob", "normal").await;
        online.restart().await;
        online.assert_unchanged().await;
    }
}

async fn a_whole_last_record_is_kept_without_its_newline() {
    let mut online = started_on(journal(2, &[OPENED]).trim_end(), &[]).await;
    online.command("POST …/lock", json!({ "locked": true })).await;
    assert_eq!(file(&mut online, "journal.jsonl"), journal(3, &[OPENED, r#"["BCDF",{"joining":"locked"}]"#]));
}

async fn recovery_goes_on_from_the_last_good_line() {
    let damaged = journal(2, &[OPENED, ANN, HOLE, CY]);
    let mut online = started_on(&damaged, &["--recover"]).await;
    assert!(online.host.start_ups[0].contains("the races go on from line 3"), "{:?}", online.host.start_ups);
    assert_eq!(online.drivers().await.len(), 1);
    assert_eq!(file(&mut online, "journal.damaged-1.jsonl"), damaged);
    assert_eq!(file(&mut online, "journal.jsonl"), journal(3, &[OPENED, ANN]));
}
