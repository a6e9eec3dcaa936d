//! `--fix` rewrites the steps, and nothing else.

use std::fs;

use crate::support::Folder;

const DRAFT: &str = "\
# A comment
Feature: Zoë's race

\tScenario Outline: Going super
\t  Given Zoë is on step 0 with <damage> damage\x20
\t  And the organizer has started a tick
\t  # She risks it
\t  When Zoë went super and rolled a <die>
\t  Then Zoë is on step <steps> and nobody has won yet

\t  Examples:
\t    | damage | die | steps |
\t    | 0      | 4   | 4     |
\t    | 0      | 1   | 1     |";

const MENDED: &str = "\
# A comment
Feature: Zoë's race

\tScenario Outline: Going super
\t  Given Zoë's car is on step 0 with <damage> damage\x20
\t  And the organizer starts a new tick
\t  # She risks it
\t  When Zoë goes super and rolls <die>
\t  Then Zoë's car should be on step <steps>
\t  And nobody should have won

\t  Examples:
\t    | damage | die | steps |
\t    | 0      | 4   | 4     |
\t    | 0      | 1   | 1     |";

/// These steps, once fixed.
fn fixed(steps: &str) -> String {
    let folder = Folder::new().with("a.feature", format!("Feature: F\nScenario: S\n{steps}"));
    folder.run(&["--fix", "a.feature"]).succeeds();
    folder.read("a.feature").replace("Feature: F\nScenario: S\n", "")
}

#[test]
fn it_keeps_comments_layout_line_endings_and_encoding() {
    let savings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}\n").replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.chars().map(|c| c as u8).collect(),
    ];
    for saved in savings {
        let folder = Folder::new().with("a.feature", saved(DRAFT));
        folder
            .run(&["--fix", "a.feature"])
            .succeeds()
            .says("Rewrote 4 steps in 1 file, and left 0")
            .never_says("passed");
        assert_eq!(fs::read(folder.path().join("a.feature")).unwrap(), saved(MENDED));
        folder.run(&["a.feature"]).passes(2);
        folder.run(&["--fix", "a.feature"]).says("Rewrote 0 steps in 0 files");
    }
}

#[test]
fn it_mends_a_slip_that_can_mean_only_one_thing() {
    for (slip, mended) in [
        ("Then Ann's car should be on step 0.", "Then Ann's car should be on step 0"),
        ("Then Ann's car should be on step 0  # the line", "# the line\nThen Ann's car should be on step 0"),
        ("Then the race is over with no winner", "Then the game should be over\nAnd there should be 0 winners"),
        ("Then the race is at tick 0", "Then the race should be at tick 0"),
    ] {
        assert_eq!(fixed(&format!("Given a race\n{slip}")), format!("Given a race\n{mended}"));
    }
}

#[test]
fn it_changes_no_claim_and_no_keyword() {
    for steps in [
        "Then Ann's car remains on step 0",
        "Then there is only 1 driver",
        "Given Ann's car should be on step 1 with two damage",
        "When the organizer starts a new tick\nAnd Ann's car is on step 1 with two damage",
        "Then the organizer ends the race",
    ] {
        assert_eq!(fixed(&format!("Given a race\n{steps}")), format!("Given a race\n{steps}"));
    }
}

#[test]
fn it_lists_each_step_that_it_has_to_leave() {
    let text = "Feature: F\nScenario Outline: S\nGiven the survivors are Ann\nWhen Ann <acts>\nThen pigs fly\n\
                Examples:\n| acts |\n| is wounded |\n| died |\n";
    let folder = Folder::new().with("a.feature", text);
    let run = folder.run(&["--fix", "a.feature"]);
    run.says("a.feature:4: left, as no sentence is certain").says("a.feature:5: left").says("and left 2");
    assert_eq!(folder.read("a.feature"), text);
}

#[test]
fn it_guesses_no_game() {
    let unclear = "Given a new game\nWhen pigs fly\nThen the game should be over";
    assert_eq!(fixed(unclear), unclear);
    let shared = "Feature: F\nBackground:\nGiven a new game\n\
                  Scenario: Goose\nGiven Ann is on square 1\nThen Ann is on 1\n\
                  Scenario: Race\nWhen a new tick starts\nThen the tick is open\n";
    let folder = Folder::new().with("a.feature", shared);
    folder
        .run(&["--fix", "a.feature"])
        .says("a.feature:3: left, as it differs between the scenarios")
        .says("Rewrote 4 steps");
}

#[test]
fn a_file_that_cannot_be_read_or_replaced_whole_stays_as_it_is() {
    let broken = DRAFT.replace("Then", "Thne");
    let folder = Folder::new().with("a.feature", &broken).with("b.feature", DRAFT).with("c.feature", DRAFT);
    let mut permissions = fs::metadata(folder.path().join("b.feature")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path().join("b.feature"), permissions).unwrap();
    folder.run(&["--fix", "."]).fails_with("Did you mean `Then`?").says("b.feature: this file is left as it was");
    assert_eq!(["a", "b", "c"].map(|name| folder.read(&format!("{name}.feature"))), [&broken, DRAFT, MENDED]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}
