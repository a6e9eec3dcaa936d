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
  Given a new race
  Then the race is over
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
    for (report, mark) in
        [("r.xml", "<skipped message=\"pending: "), ("r.json", "\"status\":\"pending\""), ("r.html", "Pending: <a")]
    {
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
fn it_does_not_excuse_a_file_that_cannot_be_parsed() {
    run_file(format!("@wip\n{}", OUTLINE.replace("Then", "Thne"))).fails_with("Did you mean `Then`?");
}
