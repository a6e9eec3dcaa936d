//! What the live book writes, and what it leaves alone.

use std::fs;

use serde_json::json;

use crate::{
    server::{FEATURE, FILE, PASSING, Server, assert_refused, draft, folder},
    support::RUNNER,
};

const SAVED: &str = "\n    Scenario: Bob\n      When Bob joins the race\n      Then there should be 1 driver\n";

/// `FEATURE` with this at the end of its first rule.
fn with(added: &str) -> String {
    FEATURE.replace("1 driver\n", &format!("1 driver\n{added}"))
}

#[test]
fn it_goes_under_its_rule_as_the_file_is_written() {
    let utf_16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = |text: &str| text.replace("Joining", "Déjà à côté, très tôt").chars().map(|c| c as u8).collect();
    type Form<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [Form; 7] = [
        &|text| text.into(),
        &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        &|text| text.replace('\n', "\r").replace("  ", "\t").into(),
        &|text| text.replace("  ", "    ").into(),
        &|text| text.replace("  ", "").into(),
        &utf_16,
        &latin,
    ];
    let mut folder = folder();
    let server = Server::start(&folder);
    for form in forms {
        folder = folder.with(FILE, form(FEATURE));
        assert_eq!(
            server.save(draft(&format!("\n {}\n\n", PASSING.replace("Bob", "Zoé")))),
            json!({ "line": 9, "is_wip": false })
        );
        assert_eq!(fs::read(folder.path().join(FILE)).unwrap(), form(&with(&SAVED.replace("Bob", "Zoé"))));
    }
    assert_refused(server.save(draft(&PASSING.replace("Bob", "\"雪\""))), "cannot be saved as windows-1252");
}

#[test]
fn it_takes_the_files_language_and_its_lack_of_a_last_line_break() {
    let french = "# language: fr\nFonctionnalité: F\n Scénario: A\n   Quand Ann joins the race\n   Alors there should be 1 driver";
    let folder = folder().with(FILE, french);
    let server = Server::start(&folder);
    let text = server.post("open", &json!({ "file": FILE, "copy": 3 }))["text"].take();
    assert_eq!(server.save(json!({ "file": FILE, "text": text }))["is_wip"], false);
    assert_eq!(folder.read(FILE), format!("{french}\n\n{}", french.split_once("F\n").unwrap().1));
}

#[test]
fn what_does_not_pass_is_saved_as_wip() {
    let outline = "Scenario Outline: Bob\nA note.\n  - indented\nWhen pigs fly:\n\"\"\"\n  Scenario: <a> \n\"\"\"\n\
                   Then so:\n| x |\n@slow\nExamples:\n| a |\n| 1 |";
    let laid_out = "
    @wip
    Scenario Outline: Bob
      A note.
        - indented
      When pigs fly:
        \"\"\"
          Scenario: <a> \n        \"\"\"
      Then so:
        | x |
      @slow
      Examples:
        | a |
        | 1 |
";
    let failing = format!("\n    @wip{}", SAVED.replace('1', "2"));
    let mut folder = folder();
    let server = Server::start(&folder);
    for (typed, saved) in [(&*PASSING.replace('1', "2"), &*failing), (outline, laid_out)] {
        folder = folder.with(FILE, FEATURE);
        assert_eq!(server.save(draft(typed))["is_wip"], true);
        assert_eq!(folder.read(FILE), with(saved));
        folder.run(&[]).succeeds().says("2 passed, 1 pending");
    }
}

#[test]
fn a_rule_is_agreed_first_and_loses_its_wip_only_on_request() {
    let folder = folder();
    let server = Server::start(&folder);
    server.save(json!({ "file": FILE, "is_new_rule": true, "text": "Rule: Late\nNobody is too late." }));
    let agreed = format!("{FEATURE}\n  @wip\n  Rule: Late\n    Nobody is too late.\n");
    assert_eq!(folder.read(FILE), agreed);
    folder.run(&[]).succeeds().says("1 pending");

    let mut example = json!({ "file": FILE, "rule": "Late", "text": PASSING });
    assert_eq!(server.post("try", &example)["saving"]["Ok"]["finishes"]["keyword"], "Rule");
    server.save(example.clone());
    assert_eq!(folder.read(FILE), format!("{agreed}{SAVED}"));

    let folder = folder.with(FILE, &agreed);
    example["untag"] = true.into();
    server.save(example);
    assert_eq!(folder.read(FILE), agreed.replace("  @wip\n", "") + SAVED);
    folder.run(&[]).passes(3);
}

#[test]
fn of_two_rules_with_one_title_it_goes_under_the_one_meant() {
    let twins = FEATURE.replace("Names differ", "Anyone may join");
    let folder = folder().with(FILE, &twins);
    Server::start(&folder).save(json!({ "file": FILE, "rule": "Anyone may join", "line": 11, "text": PASSING }));
    assert_eq!(folder.read(FILE), twins + SAVED);
}

#[test]
fn what_would_break_the_file_or_change_its_meaning_is_refused() {
    let folder = folder();
    let server = Server::start(&folder);
    for (text, cause) in [
        ("And there should be 9 drivers".to_owned(), "Start with “Scenario: ”"),
        (String::new(), "Start with"),
        (PASSING.replace(": Bob", ":"), "Give it a title"),
        (PASSING.replace("Then", "Tehn"), "every line can be read"),
        (format!("{PASSING}\n\"\"\""), "every line can be read"),
        (format!("{PASSING}\nFeature: Another"), "every line can be read"),
        (format!("{PASSING}\n@wip"), "meaning of the lines around it"),
        (format!("@wip\n{PASSING}"), "Remove that tag"),
        (format!("{PASSING}\u{1a}"), "Line 3 holds a control character"),
    ] {
        assert_refused(server.save(draft(&text)), cause);
    }
    assert_refused(server.save(json!({ "file": FILE, "rule": "Gone", "text": PASSING })), "no longer in the file");
    assert_eq!(folder.read(FILE), FEATURE);
}

#[test]
fn a_file_that_has_changed_meanwhile_is_not_overwritten() {
    let folder = folder();
    let (server, mut draft) = (Server::start(&folder), draft(PASSING));
    draft["version"] = server.post("try", &draft)["version"].take();
    let folder = folder.with(FILE, FEATURE.replace("Twice", "Again"));
    assert_refused(server.post("save", &draft), "changed on disk");
    assert_eq!(folder.read(FILE), FEATURE.replace("Twice", "Again"));
    server.save(draft);
    assert_eq!(folder.read(FILE), with(SAVED).replace("Twice", "Again"));
}

#[test]
fn it_writes_only_the_feature_files_that_it_was_started_on() {
    let others = ["features/goose/a.feature", "notes.txt"];
    let folder = others.iter().fold(folder(), |folder, name| folder.with(name, FEATURE));
    let server = Server::start_with(&RUNNER, &folder, &["--port", "0", "features/race", "notes.txt"]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../goose/a.feature", folder.path().join("features/race/link.feature")).unwrap();
    let paths = ["features/race/../goose/a.feature", "features/race/link.feature", "features/race/new.feature"];
    for file in others.iter().chain(&paths) {
        assert_refused(server.save(json!({ "file": file, "text": PASSING })), "is not among the feature files");
    }
    assert!(others.iter().all(|name| folder.read(name) == FEATURE));

    let mut permissions = fs::metadata(folder.path().join(FILE)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path().join(FILE), permissions).unwrap();
    assert_refused(server.save(draft(PASSING)), "read-only");
}
