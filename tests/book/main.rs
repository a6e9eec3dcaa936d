//! The book in a real browser, where scripts use it as a product owner would and say what they saw, and the live book.

mod drivers;
mod saving;
mod server;
mod serving;
#[path = "../support/mod.rs"]
mod support;
mod writing;

use std::process::Command;

use serde_json::{Value, json};
use support::{Folder, ROOT, run_in};

/// What a reader's script saw of the `book.html` in this folder.
fn seen_by(script: &str, folder: Folder) -> Value {
    let page = r#"<meta charset="utf-8"><iframe src="book.html" width="320" height="640"></iframe><pre></pre><script src="reader.js"></script>"#;
    let folder = folder.with("reader.html", page).with("reader.js", script);
    let mut chromium = Command::new("chromium");
    chromium.args("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking".split(' '));
    chromium
        .args("--disable-component-update --disable-sync --hide-scrollbars --allow-file-access-from-files".split(' '));
    #[cfg(unix)]
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    chromium
        .arg("--host-resolver-rules=MAP * ~NOTFOUND")
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    let dom = chromium
        .args(["--virtual-time-budget=60000", "--dump-dom"])
        .arg(folder.path().join("reader.html"))
        .output()
        .unwrap();
    let dom = String::from_utf8(dom.stdout).unwrap();
    let seen = dom.split_once("<pre>").and_then(|(_, rest)| rest.split_once("</pre>")).unwrap().0;
    serde_json::from_str(seen).expect(&dom)
}

#[test]
#[ignore = "needs Chromium"]
fn the_book_can_be_read_and_searched_on_a_small_phone() {
    let folder = Folder::new();
    run_in(ROOT, &["--dry-run", "--html", folder.path().join("book.html").to_str().unwrap()]).succeeds();
    assert_eq!(
        seen_by(include_str!("reader.js"), folder),
        json!({
            "cut off": [],
            "search and contents in reach at the end": true,
            "first result": "Damage slows every later move",
            "first result in view": true,
            "marked": ["damage", "slows"],
            "after a link": { "search": "", "target in view": true },
            "after Back": "damage slows",
            "same link again": true,
            "finds words of a Background": true,
            "takes curly quotes": true,
            "lists the rules for winning at Goose": true,
            "no match": "Nothing matches “zzyzx”. Try fewer or other words.",
        })
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_red_book_can_be_filtered_and_fits_any_width() {
    let folder = Folder::new().with("features/race/red.feature", include_str!("red.feature"));
    folder.run(&["--html", "book.html"]).fails_with("1 failed");
    assert_eq!(
        seen_by(include_str!("filtering.js"), folder),
        json!({
            "cut off": [],
            "lines of a drawing": [3],
            "lines of a table's first cell": 1,
            "@wip": ["race-red-joining", "race-red-a-stop"],
            "rows of @wip": ["3"],
            "rules agreed": 1,
            "by tag": ["race-red-a-wiped-slate"],
            "count of the game": "1",
            "inside a word": [],
            "rules alone": [[], ["Ann's pit-stop mends a car", "Rain slows everybody"]],
            "failed": ["race-red-joining"],
            "pending": ["race-red-joining", "race-red-a-stop"],
            "failed or pending": ["race-red-joining", "race-red-a-stop"],
            "problems in view": 0,
            "rules found": "Ann's pit-stop mends a car not built yet @wip Emerson's car race",
            "follows a click with Ctrl itself": false,
        })
    );
}

#[test]
#[ignore = "needs Chromium"]
fn no_filter_hides_a_problem() {
    let folder = Folder::new()
        .with("features/race/red.feature", include_str!("red.feature"))
        .with("features/a.feature", "Feture: F");
    folder.run(&["--html", "book.html"]).fails_with("nothing was run");
    assert_eq!(seen_by(include_str!("filtering.js"), folder)["problems in view"], 1);
}
