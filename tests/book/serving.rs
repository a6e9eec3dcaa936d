//! The live book's server: whom it lets in, what it makes of a draft, and how it follows the files.

use std::fs;

use serde_json::json;

use crate::server::{FEATURE, FILE, PASSING, Server, assert_refused, draft, eventually, folder};

#[test]
fn only_the_holder_of_the_link_is_let_in() {
    let folder = folder();
    let server = Server::start(&folder);
    let Server { host, key, .. } = &server;
    assert!(host.starts_with("127.0.0.1:") && key.len() == 32 && *key != Server::start(&folder).key);
    let mut body = draft(PASSING);
    body["version"] = server.post("try", &body)["version"].take();
    let own = format!("Host: {host}");
    for (start, headers) in [
        (String::new(), own.clone()),
        ("/".to_owned(), own.clone()),
        (format!("/{}", &key[..31]), own.clone()),
        (format!("/{}", "0".repeat(32)), own.clone()),
        (format!("/{key}"), own.replace("127.0.0.1", "book.example")),
        (format!("/{key}"), "Accept: */*".to_owned()),
        (format!("/{key}"), format!("{own}\r\nOrigin: http://book.example")),
        (format!("/{key}"), format!("{own}\r\nOrigin: null")),
    ] {
        for route in ["GET {}/", "GET {}/state", "POST {}/open", "POST {}/try", "POST {}/save"] {
            assert_eq!(
                server.send(&route.replace("{}", &start), &headers, &body.to_string()).0,
                403,
                "{route} {headers}"
            );
        }
    }
    assert_eq!(server.send(&format!("GET /{key}/{FILE}"), &own, "").0, 404);
    assert_eq!(server.send(&format!("POST /{key}/save"), &own, "{").0, 422);
    assert_eq!(folder.read(FILE), FEATURE);
    let headers = format!("{own}\r\nOrigin: http://{host}");
    assert_eq!(server.send(&format!("POST /{key}/save"), &headers, &body.to_string()).0, 200);
}

#[test]
fn it_says_why_it_cannot_start() {
    let folder = folder();
    let server = Server::start(&folder);
    folder.run(&["--serve", "--port", server.host.split_once(':').unwrap().1]).fails_with("Name another with --port");
    folder.run(&["--serve", "features/nonesuch"]).fails_with("features/nonesuch: ");
    folder.run(&["--serve", "--html", "book.html"]).fails_with("cannot be used with");
}

#[test]
fn a_draft_gets_its_result_its_boards_and_its_failed_check() {
    let folder = folder();
    let server = Server::start(&folder);
    let passed = server.post("try", &draft(&PASSING.replace("Bob", "\"<u x=1>\"")));
    let html = passed["html"].as_str().unwrap();
    assert!(passed["status"] == "passed" && html.contains("<figure>") && !html.contains("<u "), "{passed}");

    let outline = PASSING.replace("1 d", "<count> d") + "\nExamples:\n|count|\n|1|\n|2|";
    let failed = server.post("try", &draft(&outline));
    assert_eq!(json!([failed["status"], failed["failed_lines"]]), json!(["failed", [3, 7]]));
    assert!(failed["html"].as_str().unwrap().contains("Failed in the row on line 7, at line 3: "), "{failed}");

    let unchecked = server.post("try", &draft("Scenario: Bob\nWhen Bob joins the race"));
    assert!(
        unchecked["status"] == "pending" && unchecked["html"].as_str().unwrap().contains("<figure>"),
        "{unchecked}"
    );
}

#[test]
fn a_suggestion_keeps_the_steps_keyword_and_placeholders() {
    let folder = folder().with("features/mine/a.feature", format!("@wip\n{FEATURE}"));
    let server = Server::start(&folder);
    let text = "Scenario: S\nWhen Bob joins the race\nAnd <who> joined the race\nThen there should be 2 drivers\n\
                Examples:\n|who|\n|Cy|";
    for file in [FILE, "features/mine/a.feature"] {
        let note = &server.post("try", &json!({ "file": file, "rule": "Names differ", "text": text }))["notes"][0];
        assert_eq!(json!([note["line"], note["suggestions"]]), json!([3, ["And <who> joins the race"]]));
    }
    let new = json!({ "file": "features/mine/a.feature", "text": "Scenario: S\nWhen pigs fly\nThen cows sing" });
    assert_eq!(server.post("try", &new)["status"], "pending");
}

#[test]
fn past_a_limit_a_draft_is_refused_and_the_server_lives_on() {
    let folder = folder();
    let server = Server::start(&folder);
    assert_refused(server.save(draft(&"#\n".repeat(301))), "at most 20000 characters and 300 lines");
    assert_refused(server.save(draft(&"x".repeat(20_001))), "at most 20000 characters");
    let billion =
        "Scenario: S\nWhen a die is rolled 1000000000 times\nThen each face should come up between 1 and 2 times";
    assert_refused(server.post("save", &draft(billion)), "stopped after 5 seconds");
    assert_eq!(server.post("try", &draft(PASSING))["status"], "passed");
    assert_eq!(folder.read(FILE), FEATURE);
}

#[test]
fn the_book_follows_the_files_and_a_problem_stops_only_its_own() {
    let folder = folder().with("features/race/b.feature", FEATURE).with("src/lib.rs", "");
    let server = Server::start(&folder);
    let shows = |text: &str| eventually(text, || server.get("").contains(text));
    shows(" 4 passed");
    let folder = folder.with(FILE, FEATURE.replace("1 driver", "7 drivers"));
    shows(" 1 failed");
    let folder = folder.with(FILE, FEATURE.replace("Given", "Gvien"));
    shows("<samp>14 | Gvien");
    shows(" 2 passed");
    assert_refused(server.save(draft(PASSING)), "a.feature:14: ");
    fs::remove_file(folder.path().join(FILE)).unwrap();
    let folder = folder.with("features/race/c.feature", FEATURE.replace("Twice", "Once more"));
    shows("Once more");

    assert!(server.get("state").contains("\"needs_restart\":false"));
    let _folder = folder.with("src/lib.rs", "// A new rule.");
    assert!(server.get("state").contains("\"needs_restart\":true"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_worker_needs_no_file_and_does_not_outlive_the_server() {
    let endless = "When a die is rolled 4000000000 times\nThen each face should come up between 1 and 2 times";
    let folder = folder().with("features/race/b.feature", format!("Feature: F\nScenario: S\n{endless}"));
    let beside = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let executable = beside.path().join("cucumber");
    fs::hard_link(&*crate::support::RUNNER, &executable).unwrap();
    let server = Server::start_with(&executable, &folder, &["--port", "0"]);
    fs::remove_file(executable).unwrap();
    assert_eq!(server.post("try", &draft(PASSING))["status"], "passed");

    let processes = || {
        let is_here =
            |entry: &fs::DirEntry| fs::read_link(entry.path().join("cwd")).is_ok_and(|it| it == folder.path());
        fs::read_dir("/proc").unwrap().flatten().filter(is_here).count()
    };
    assert_eq!(processes(), 3);
    drop(server);
    eventually("the workers to end", || processes() == 0);
}
