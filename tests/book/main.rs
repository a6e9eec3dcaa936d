//! The book in a real browser. `reader.js` uses it as a product owner would, and says what it saw.

#[path = "../support/mod.rs"]
mod support;

use std::process::Command;

use serde_json::{Value, json};
use support::{Folder, ROOT, run_in};

#[test]
#[ignore = "needs Chromium"]
fn the_book_can_be_read_and_searched_on_a_small_phone() {
    let page = r#"<meta charset="utf-8"><iframe src="book.html" width="320" height="640"></iframe><pre></pre><script src="reader.js"></script>"#;
    let folder = Folder::new().with("reader.html", page).with("reader.js", include_str!("reader.js"));
    let book = folder.path().join("book.html");
    run_in(ROOT, &["--dry-run", "--html", book.to_str().unwrap()]).succeeds();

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

    assert_eq!(
        serde_json::from_str::<Value>(seen).expect(&dom),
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
            "no match": "Nothing matches “zzyzx”. Try fewer or other words.",
        })
    );
}
