//! What the author of a scenario is told.

use crate::{
    OUTLINE,
    support::{Folder, ROOT, Run, run_file, run_in},
};

/// What is said of the one undefined step among these.
fn advice(steps: &str) -> Run {
    run_file(format!("Feature: F\nScenario: S\n{steps}\nThen the game should not be over"))
}

/// The lines that are suggested for it.
fn suggestions(steps: &str) -> Vec<String> {
    let run = advice(steps);
    let lines = run.fails_with("undefined step").output.lines().filter_map(|line| line.strip_prefix("      "));
    lines.filter(|line| !line.starts_with(' ')).map(str::to_owned).collect()
}

const GOOSE: &str = "Given a game of Goose";
const RACE: &str = "Given the drivers are Zoe";
const BATTLE: &str = "Given a game of Battleship";
const BAND: &str = "Given the survivors are Zoe";
const QUIZ: &str = "Given a game of Higher Lower";

#[test]
fn the_first_suggestion_is_of_the_same_game_and_has_the_authors_values() {
    for (game, step, first) in [
        (GOOSE, "Then Zoe stands on 13", "Then Zoe should be on space 13"),
        (GOOSE, "Given the board has no Bridge", "Given a game of Goose on a plain board"),
        (RACE, "Then Zoe should have 2 damage on step 7", "Then Zoe's car should be on step 7 with 2 damage"),
        (RACE, "When Zoe drives super and gets a 4", "When Zoe goes super and rolls 4"),
        (RACE, "Given Zoe's next die is 4", "Given the dice will show 4"),
        (BATTLE, "When Player 2 takes a shot at C7", "When Player 2 fires at C7"),
        (BATTLE, "Then Player 1 should have 2 ships placed", "Then Player 1 should have 3 ships to place"),
        (BAND, "When Zoe equips Katana", "When Zoe picks up Katana"),
        (BAND, "Then Zoe should have a Katana", "Then Zoe should carry Katana"),
        (BAND, "Then Zoe reaches level Yellow", "Then Zoe should be at level Yellow"),
        (QUIZ, "Then Otter and Badger should be shown", "Then the accounts shown should be Otter and Badger"),
    ] {
        assert_eq!(suggestions(&format!("{game}\n{step}"))[0], first);
    }
}

#[test]
fn no_value_is_invented_and_a_denial_stays_one() {
    for (game, step, first) in [
        (BATTLE, "When Player 1 fires at the Carrier", "When Player 1 fires at {target}"),
        (BATTLE, "Then 5 ships should be afloat", "Then {player} should have 5 ships afloat"),
        (GOOSE, "Then everyone should be on Start", "Then {name} should be on Start"),
        (BAND, "Then Zoe should never be holding the Bat", "Then Zoe should not carry Bat"),
        (RACE, "Then the tick should be done", "Then the tick should not be open"),
    ] {
        assert_eq!(suggestions(&format!("{game}\n{step}"))[0], first);
    }
}

#[test]
fn a_slip_that_can_mean_only_one_thing_gets_one_answer() {
    for step in ["Pippo should not have moved.", "Pippo should not have moved # yet", "Pippo has not moved"] {
        assert_eq!(suggestions(&format!("{GOOSE}\nThen {step}")), ["Then Pippo should not have moved"]);
    }
}

#[test]
fn a_check_of_two_things_is_cut_in_two() {
    let both = suggestions(&format!("{RACE}\nThen the race should be over with no winner"));
    assert_eq!(both, ["Then the game should be over", "Then nobody should have won"]);
}

#[test]
fn where_nothing_is_near_it_says_so() {
    advice(&format!("{QUIZ}\nWhen Ann joins the race"))
        .fails_with("That is a sentence of Emerson's car race, and this scenario plays Higher Lower")
        .says("No step is near it. To see them all: cargo test --test cucumber -- --steps higher_lower");
}

#[test]
fn a_step_that_takes_a_table_shows_one() {
    advice(&format!("{RACE}\nThen the standings should be right"))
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
        .says("\"{name} is in The Well\")]\n        async fn is_in_the_well(");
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
    advice(&format!("{BAND}\nWhen Zoe takes 1 wound\nAnd Zoe is dead"))
        .fails_with("a.feature:5: set-up after a When")
        .says("To check it, write:\n      Then Zoe should be dead\n");
}

#[test]
fn an_action_under_then_gets_no_snippet_and_no_check_of_something_else() {
    advice(&format!("{BAND}\nThen Zoe picks up Katana"))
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
    all.succeeds()
        .says("\nBattleship\n")
        .says("When Ann goes super and rolls")
        .says("# The other player answers each shot");
    all.never_says("^").never_says("(?:").never_says("{name}").never_says("{int}");
    run_in(ROOT, &["--steps", "race", "-v"]).says("{name} goes {choice} and rolls {int}");
    run_in(ROOT, &["--steps", "chess"]).fails_with("there are no steps for `chess`. Try one of goose, race");
}

#[test]
fn a_games_listing_has_all_that_it_needs_and_no_more() {
    let goose = run_in(ROOT, &["--steps", "goose"]);
    goose
        .says("the user writes")
        .says("the dice will show")
        .says("it should be refused with")
        .says("Pippo should be ahead of Pluto");
    goose.never_says("tick").never_says("fleet").never_says("the user runs").never_says("Ann");
    assert!(goose.output.lines().count() < 50);
    run_in(ROOT, &["--steps", "survivors"]).says("Zombie Survivor").never_says("Battleship").never_says("ahead of");
}

#[test]
fn a_dry_run_checks_and_does_not_run() {
    let folder = Folder::new()
        .with("wrong.feature", OUTLINE.replace("| 5 ", "| 9 "))
        .with("typo.feature", OUTLINE.replace("tick", "tock"));
    folder.run(&["--dry-run", "wrong.feature"]).succeeds().says("2 scenarios checked, none run");
    folder.run(&["--dry-run", "typo.feature"]).fails_with("undefined step");
}
