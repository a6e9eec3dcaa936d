//! What the author of a scenario is told.

use crate::{
    OUTLINE,
    support::{Folder, ROOT, Run, run_file, run_in},
};

/// What is said of the one undefined step among these.
fn advice(steps: &str) -> Run {
    run_file(format!("Feature: F\nScenario: S\n{steps}\nThen the game should not be over"))
}

const GOOSE: &str = "Given a game of Goose";
const RACE: &str = "Given the drivers are Zoe";
const SURVIVORS: &str = "Given the survivors are Zoe";
const HIGHER_LOWER: &str = "Given a game of Higher Lower";

#[test]
fn each_draft_gets_its_first_suggestion() {
    for section in include_str!("drafts.txt").split("\n[").skip(1) {
        let (given, drafts) = section.split_once("]\n").unwrap();
        let drafts: Vec<_> = drafts.lines().map(|line| line.split_at(line.find(['=', '~']).unwrap())).collect();
        let scenario = |step| format!("Scenario: S\nGiven {given}\n{step}\nThen the game should be over\n");
        let run = run_file(drafts.iter().fold("Feature: F\n".to_owned(), |text, (step, _)| text + &scenario(step)));
        let got = |(advice, (step, expected)): (&str, &(&str, &str))| {
            let lines = advice.lines().filter_map(|line| line.strip_prefix("      ")?.split_once(' '));
            let mut lines: Vec<_> = lines.filter(|(keyword, _)| !keyword.is_empty()).map(|(_, text)| text).collect();
            let is_certain = advice.contains("let --fix do it");
            lines.truncate(if is_certain { usize::MAX } else { 1 });
            let first = if lines.is_empty() { "nothing".to_owned() } else { lines.join(" | ") };
            let got = format!("{} {first}", if is_certain { '=' } else { '~' });
            (got != *expected).then(|| format!("{step}{got}"))
        };
        let answers: Vec<_> = run.output.split("undefined step: ").skip(1).collect();
        assert_eq!(answers.len(), drafts.len(), "{}", run.output);
        assert_eq!(answers.into_iter().zip(&drafts).filter_map(got).collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
fn the_game_is_told_from_steps_that_are_undefined() {
    advice("Given Zoe has joined\nWhen Zoe drives super").says("      Given Zoe joins the race\n").never_says("Goose");
    advice("Given a new game").fails_with("undefined step").never_says("plays").never_says("--fix");
}

#[test]
fn the_snippet_is_only_for_a_step_that_is_new() {
    for step in [
        "Then Zoe's car should still be on step 0",
        "When Pippo rolls 1, 2",
        "Then the organizer removes Zoe",
        "Then the standings should not be:\n| rank |",
    ] {
        advice(&format!("{RACE}\n{step}")).fails_with("undefined step").never_says("todo!()");
    }
}

#[test]
fn where_nothing_is_near_it_says_so() {
    advice(&format!("{HIGHER_LOWER}\nWhen Ann joins the race"))
        .fails_with("That is a sentence of Emerson's car race, and this scenario plays Higher Lower")
        .says("No step is near it. To see them all: cargo test --test cucumber -- --steps higher_lower");
}

#[test]
fn a_step_that_takes_a_table_shows_one() {
    advice(&format!("{RACE}\nThen the standings should be"))
        .fails_with("      Then the standings should be:\n        | rank | driver | step | damage |\n");
}

#[test]
fn a_sources_own_words_are_neither_suggested_nor_listed() {
    advice(&format!("{RACE}\nThen two cars should be near the beginning")).never_says("beginning line");
    run_in(ROOT, &["--steps", "-v"]).succeeds().never_says("beginning line");
}

#[test]
fn each_missing_step_gets_one_snippet_in_the_games_types() {
    let scenario = |name| format!("Scenario: S\n{RACE}\nThen {name}'s van (or bus) should not go super on 3 wheels\n");
    let run = run_file(format!("Feature: F\n{}{}", scenario("Ann"), scenario("Bob")));
    run.fails_with("a.feature:4: undefined step: Then Ann's van")
        .says("define it in tests/cucumber/steps/race.rs:")
        .says(r#"#[then(expr = "{name}'s van \\(or bus) {should} go {choice} on {int} wheels")]"#)
        .says("(world: &mut World, name: Name, should: Should, choice: Choice, wheels: u32)")
        .says("2 problems,");
    assert_eq!(run.output.matches("todo!()").count(), 1);
    advice(&format!("{GOOSE}\nGiven Pippo is in The Well"))
        .says("\"{name} is in The Well\")]\n        fn is_in_the_well(");
}

#[test]
fn a_list_that_is_cut_short_says_so() {
    run_file(format!("Feature: F\n{}", "Scenario: S\nThen pigs fly\n".repeat(1001)))
        .fails_with("1001 problems, so nothing was run. Only the first 1000 are shown")
        .says("only the first 100 get advice");
}

#[test]
fn a_step_under_the_wrong_keyword_is_pointed_out() {
    run_file(OUTLINE.replace("\n\n    Examples", "\n    And the organizer ends the race\n    Examples"))
        .fails_with("That is a When, and would make it happen. A check says `should`, and And or But repeats");
    advice(&format!("{SURVIVORS}\nWhen Zoe takes 1 wound\nAnd Zoe is dead"))
        .fails_with("a.feature:5: set-up after a When")
        .says("To check it, write:\n      Then Zoe should be dead\n");
}

#[test]
fn an_action_under_then_gets_no_snippet_and_no_check_of_something_else() {
    advice(&format!("{SURVIVORS}\nThen Zoe picks up Katana"))
        .fails_with("That is a When")
        .never_says("a skill to choose")
        .never_says("todo!()");
}

#[test]
fn a_failing_row_gives_its_line_its_values_and_a_command_that_reruns_it() {
    let folder = Folder::new().with("my a.feature", OUTLINE.replace("      | 6   | 5", "\n# six\n| 6 | 6"));
    folder
        .run(&["my a.feature", "-q"])
        .fails_with("my a.feature:14: failed: Going super\n  with die = 6, steps = 6\n  Then Ann's car should be on step 6 with 2 damage  (line 7)")
        .says("rerun: cargo test --test cucumber -- 'my a.feature:14'");
    folder.run(&["my a.feature:14"]).fails_with("1 scenario (1 failed)");
}

#[test]
fn the_vocabulary_is_listed_by_game_with_examples() {
    let all = run_in(ROOT, &["--steps"]);
    all.succeeds().says("\nBattleship\n").says(" goes super and rolls").says("  # With no ships placed yet");
    all.never_says("^").never_says("(?:").never_says("{name}").never_says("{int}");
    run_in(ROOT, &["--steps", "race", "-v"]).says("{name} goes {choice} and rolls {int}");
    run_in(ROOT, &["--steps", "chess"]).fails_with("there are no steps for `chess`. Try one of goose, race");
}

#[test]
fn a_games_listing_has_all_that_it_needs_and_no_more() {
    let goose = run_in(ROOT, &["--steps", "goose"]);
    goose.says("the user writes").says("the dice will show").says("it should be refused with");
    goose.never_says("tick").never_says("fleet").never_says("the user runs").never_says("Ann");
    assert!(goose.output.lines().count() < 50);
    run_in(ROOT, &["--steps", "survivors"]).says("Zombie Survivor").never_says("Battleship").never_says("winner");
}

#[test]
fn a_dry_run_checks_and_does_not_run() {
    let folder = Folder::new()
        .with("wrong.feature", OUTLINE.replace("| 5 ", "| 9 "))
        .with("typo.feature", OUTLINE.replace("tick", "tock"));
    folder.run(&["--dry-run", "wrong.feature"]).succeeds().says("2 scenarios checked, none run");
    folder.run(&["--dry-run", "typo.feature"]).fails_with("undefined step");
}
