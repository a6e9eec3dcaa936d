//! `@wip`: agreed on Monday, built on Thursday.

use crate::{
    OUTLINE, SCENARIO,
    support::{Folder, run_file},
};

const UNFINISHED: &str = "
@wip
Scenario: No steps yet
@wip
Scenario: An undefined step
  Then pigs fly
@wip
Scenario: A failing step
  Given a race
  Then the game should be over
@wip
Scenario Outline: No rows yet
  Then <pigs> fly
";

#[test]
fn it_is_listed_on_every_run_and_neither_passes_nor_fails() {
    let folder = Folder::new().with("a.feature", format!("Feature: F\n{SCENARIO}{UNFINISHED}"));
    for flags in [&[][..], &["-q"], &["--fail-fast"]] {
        let run = folder.run(&[&["a.feature"], flags].concat());
        run.succeeds().says("4 pending, tagged @wip:").says("5 scenarios (1 passed, 4 pending)");
        run.says("a.feature:7: No steps yet").says("a.feature:12: A failing step").never_says("nearest steps");
    }
}

#[test]
fn whoever_picks_one_out_is_told_what_it_lacks() {
    let folder = Folder::new().with("a.feature", format!("Feature: F\n{UNFINISHED}"));
    folder.run(&["a.feature", "undefined"]).succeeds().says("undefined step: Then pigs fly").says("todo!()");
    folder.run(&["a.feature", "failing"]).succeeds().says("in fact, the game goes on");
}

#[test]
fn the_reports_and_the_book_list_it() {
    let folder = Folder::new().with("a.feature", format!("Feature: F\n{UNFINISHED}"));
    folder.run(&["a.feature", "--junit", "r.xml", "--json", "r.json", "--html", "r.html"]).succeeds();
    for (report, mark) in [
        ("r.xml", "<skipped message=\"pending: "),
        ("r.json", "\"status\":\"pending\""),
        ("r.html", "<li class=\"open\">"),
    ] {
        assert_eq!(folder.read(report).matches(mark).count(), 4, "{}", folder.read(report));
    }
}

#[test]
fn once_it_passes_the_tag_must_go() {
    run_file(format!("Feature: F\n@wip\n{SCENARIO}")).fails_with("a.feature:3: failed").says("remove its @wip tag");
    run_file(format!("@wip\n{OUTLINE}")).fails_with("remove its @wip tag").never_says("(1 passed");
}

#[test]
fn an_outline_is_pending_until_every_row_passes() {
    run_file(format!("@wip\n{}", OUTLINE.replace("| 3 ", "| 9 "))).succeeds().says("2 scenarios (2 pending)");
    run_file(format!("{OUTLINE}@wip\nExamples:\n| die | steps |\n| 1 | 9 |")).succeeds().says("(2 passed, 1 pending)");
}

#[test]
fn a_rule_or_feature_may_be_agreed_before_it_has_a_scenario() {
    let folder = Folder::new()
        .with("f/a.feature", format!("Feature: F\n@wip\nRule: Pit stops\nA car may stop.\nRule: R\n{SCENARIO}"))
        .with("f/b.feature", "@wip\nFeature: Weather\nIt may rain.")
        .with("f/c.feature", format!("@wip\nFeature: F\nRule: Done\n{SCENARIO}Rule: Tyres"));
    let run = folder.run(&["f", "--junit", "r.xml", "--json", "r.json", "--html", "r.html"]);
    run.succeeds().says("4 pending").says("a.feature:3: Pit stops").says("b.feature:2: Weather");
    assert_eq!(folder.read("r.xml").matches("<skipped message=\"pending: ").count(), 4);
    assert!(folder.read("r.html").contains("A car may stop."));
    folder.run(&["f/a.feature:3"]).succeeds().says("1 pending").says("this Rule has no scenarios yet");
    folder.run(&["f", "--tags", "not @wip"]).passes(1).never_says("pending");
}

#[test]
fn it_does_not_excuse_a_file_that_cannot_be_parsed() {
    run_file(format!("@wip\n{}", OUTLINE.replace("Then", "Thne"))).fails_with("Did you mean `Then`?");
}

#[test]
fn a_tag_goes_only_when_all_that_it_covers_passes() {
    let failing = SCENARIO.replace("1 driver", "2 drivers");
    for (opening, heading) in
        [("Feature: F\n@wip\nRule: R", "Rule on line 3"), ("\n@wip\nFeature: F", "Feature on line 3")]
    {
        for scenarios in [format!("{SCENARIO}{failing}"), format!("{failing}{SCENARIO}")] {
            run_file(format!("{opening}\n{scenarios}"))
                .succeeds()
                .says("2 scenarios (2 pending)")
                .says(&format!("this passes, but not all of the {heading} does yet"));
        }
        let folder = Folder::new().with("a.feature", format!("{opening}\n{SCENARIO}{SCENARIO}"));
        folder.run(&["a.feature:4"]).succeeds().says(&format!("this passes, but not all of the {heading} was run"));
        let run = folder.run(&["a.feature"]);
        run.fails_with(&format!("all of the {heading} passes now: remove its @wip tag")).says("(2 failed)");
        assert_eq!(run.output.matches("remove its @wip tag").count(), 1, "{}", run.output);
        assert!(run.output.ends_with(" -- a.feature:3\n"), "{}", run.output);
    }
}

#[test]
fn each_tag_is_judged_by_itself() {
    let tables = "@wip\nExamples:\n| die | steps |\n| 4 | 3 |\n@wip\nExamples:\n| die | steps |\n| 1 | 9 |";
    run_file(format!("{OUTLINE}{tables}")).fails_with("a.feature:16: failed").says("(2 passed, 1 pending, 1 failed)");
}

#[test]
fn every_row_of_a_finished_outline_is_told_the_same() {
    let folder = Folder::new().with("a.feature", format!("@wip\n{OUTLINE}"));
    folder.run(&["a.feature", "-v", "--junit", "r.xml"]).fails_with("2 scenarios (2 failed)").never_says("pending");
    assert_eq!(folder.read("r.xml").matches("<failure message=\"all of the Feature on line 2 passes now").count(), 2);
}

/// nextest asks for the ignored tests, skips them, and on request runs each with `--ignored`.
#[test]
fn nextest_never_counts_it_as_passed() {
    let folder = Folder::new().with("features/a.feature", format!("Feature: F\n{SCENARIO}{UNFINISHED}"));
    let ignored = folder.run(&["--list", "--format", "terse", "--ignored"]).output;
    assert_eq!(ignored.lines().count(), 4, "{ignored}");
    for line in ignored.lines() {
        folder.run(&["--exact", line.trim_end_matches(": test"), "--nocapture", "--ignored"]).fails_with("(1 failed)");
    }
    folder.run(&["--ignored"]).succeeds().says("0 scenarios");
}
