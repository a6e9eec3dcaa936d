//! Selecting scenarios, with this runner's flags and with cargo's.

use std::process::Command;

use crate::{
    OUTLINE, SCENARIO,
    support::{Folder, RUNNER, Run},
};

/// Two rows tagged @fast, and two scenarios of one title.
fn project() -> Folder {
    Folder::new()
        .with("features/race/1_damage.feature", OUTLINE.replace("Feature", "@fast\nFeature"))
        .with("features/lobby.feature", format!("Feature: F\n{SCENARIO}Rule: R\n{SCENARIO}"))
}

#[test]
fn each_row_is_a_test_with_a_name_of_its_own() {
    let names = [
        "lobby::joining",
        "lobby::joining_at_line_6",
        "race::damage::going_super::row_1",
        "race::damage::going_super::row_2",
    ];
    let folder = project();
    assert_eq!(
        folder.run(&["--list", "--format", "terse"]).output,
        names.map(|name| format!("{name}: test\n")).concat()
    );
    assert_eq!(folder.run(&["--list", "--format", "terse", "--ignored"]).output, "");
    for name in names {
        folder.run(&["--exact", name, "--nocapture", "--include-ignored"]).passes(1);
    }
}

#[test]
fn filters_narrow_each_other() {
    let folder = project();
    let cases: [(&[&str], usize); 13] = [
        (&["race"], 2),
        (&["Going Super"], 2),
        (&["row_1", "joining"], 3),
        (&["--skip", "row_2", "--skip", "lobby"], 1),
        (&["--tags", "not @fast"], 2),
        (&["--name", "^Join", "--test-threads", "1"], 2),
        (&["features/race", "--tags", "@fast", "--name", "super", "row_2"], 1),
        (&["features/race", "./features/race/1_damage.feature"], 2),
        (&["features/race/1_damage.feature:4"], 2),
        (&["features/race/1_damage.feature:12"], 1),
        (&["features/lobby.feature:3", "features/lobby.feature:5"], 2),
        (&["features/lobby.feature:2:6:3"], 2),
        (&["lobby", "--include-ignored"], 2),
    ];
    for (arguments, scenarios) in cases {
        folder.run(arguments).passes(scenarios);
    }
}

#[test]
fn selecting_nothing_fails() {
    let folder = project().with("empty/notes.txt", "");
    folder.run(&["features/rcae"]).fails_with("features/rcae: ");
    folder.run(&["features/race", "missing.feature"]).fails_with("missing.feature: ");
    folder.run(&["empty/"]).fails_with("there is no .feature file");
    folder.run(&["features/lobby.feature:99"]).fails_with("lobby.feature:99: there is no scenario");
    folder.run(&["features/lobby.feature:2:99"]).fails_with("lobby.feature:99: there is no scenario");
    folder.run(&["--tags", "@fats"]).fails_with("select no scenario");
    folder.run(&["--tags", "fast"]).fails_with("write tags with their @");
    folder.run(&["--name", "Leaving"]).fails_with("select no scenario");
    folder.run(&["--tags", "@fast", "--name", "Joining"]).fails_with("select no scenario");
}

#[test]
fn a_word_for_another_target_is_no_failure() {
    project().run(&["some_unit_test"]).succeeds().says("0 scenarios");
}

#[test]
fn fail_fast_stops_at_the_first_failure() {
    let folder = Folder::new().with("a.feature", OUTLINE.replace("| 3 ", "| 9 "));
    folder.run(&["a.feature", "--fail-fast"]).fails_with("1 scenario (1 failed)");
}

#[test]
fn an_ide_gets_libtests_events() {
    let folder = project().with("features/wrong.feature", OUTLINE.replace("| 5 ", "| 9 "));
    let run = folder.run(&["wrong", "--format=json", "-Z", "unstable-options", "--show-output", "--report-time"]);
    let events: Vec<serde_json::Value> = run.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let kinds: Vec<_> = events.iter().map(|event| event["event"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["started", "started", "ok", "started", "failed", "failed"]);
    assert_eq!((&events[0]["test_count"], &events[2]["name"]), (&2.into(), &"wrong::going_super::row_1".into()));
    assert!(events[2]["exec_time"].is_f64() && events[4]["stdout"].as_str().unwrap().contains("wrong.feature:12"));
    assert!(!run.passed);
    folder.run(&["race", "--report-time"]).passes(2).says("s>\n");
}

#[test]
fn a_title_that_is_a_number_is_no_line() {
    let folder = Folder::new().with("features/a.feature", format!("Feature: F\n{}", SCENARIO.replace("Joining", "63")));
    folder.run(&["--exact", "a::63", "--nocapture"]).passes(1);
    folder.run(&["a::63"]).passes(1);
}

#[test]
fn cucumber_filter_tags_stands_in_for_tags() {
    let folder = project();
    let run = |tags: &str, arguments: &[&str]| {
        let mut command = Command::new(&*RUNNER);
        let output =
            command.args(arguments).env("CUCUMBER_FILTER_TAGS", tags).current_dir(folder.path()).output().unwrap();
        Run {
            passed: output.status.success(),
            output: String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        }
    };
    run("@fast", &[]).passes(2).says("Going super").says("CUCUMBER_FILTER_TAGS").never_says("no scenario uses");
    run("@fast", &["--tags", "not @fast"]).passes(2).says("Joining").never_says("CUCUMBER_FILTER_TAGS");
    run(" ", &["-q"]).passes(4);
    run("fast", &[]).fails_with("CUCUMBER_FILTER_TAGS: write tags with their @");
    run("@fats", &[]).fails_with("select no scenario").says("CUCUMBER_FILTER_TAGS");
    run("@fast", &["some_unit_test"]).succeeds();
    run("@fast", &["--list", "--format", "terse", "--ignored"]).succeeds();
}

#[test]
fn a_red_run_ends_with_the_command_that_runs_its_failures_again() {
    let folder = project()
        .with("features/a b.feature", OUTLINE.replace("2 damage", "9 damage"))
        .with("features/c.feature", format!("Feature: F\n{SCENARIO}{}", SCENARIO.replace("1 driver", "2 drivers")));
    let output = folder.run(&["-q", "features", "--skip", "race"]).output;
    assert!(
        output.ends_with("cargo test --test cucumber -- 'features/a b.feature:11:12' features/c.feature:5\n"),
        "{output}"
    );
    folder.run(&["features/a b.feature:11:12", "features/c.feature:5"]).fails_with("3 scenarios (3 failed)");
    folder.run(&["lobby"]).passes(2).never_says("cargo test");
}
