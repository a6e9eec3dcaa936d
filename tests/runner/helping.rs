//! What the author of a scenario is told.

use crate::{
    OUTLINE,
    support::{Folder, ROOT, run_file, run_in},
};

/// What is suggested for the last of these steps.
fn suggestions(steps: &str) -> Vec<String> {
    let run = run_file(format!("Feature: F\nScenario: S\n{steps}"));
    let (_, after) = run.fails_with("undefined step").output.split_once("The nearest steps are:\n").unwrap();
    after.lines().take(3).map(|line| line.trim().to_owned()).collect()
}

#[test]
fn the_nearest_step_is_of_the_same_game_and_has_the_authors_values() {
    for (steps, nearest) in [
        ("Given the survivors are Zoe\nThen Zoe is alive and well", "Then Zoe is alive"),
        ("Given the survivors are Zoe\nThen Zoe does not have 2 wounds yet", "Then Zoe does not have 2 wounds"),
        ("Given the survivors are Zoe\nThen Zoe has Bat within her hand", "Then Zoe has Bat in her hand"),
        ("Given the drivers are Zoe\nThen Zoe's car stands on step 13", "Then Zoe's car is on step 13"),
        ("Given a new game of Goose\nThen both players are on Start", "Then Pippo, Pluto and Paperino are on Start"),
        ("Given a new game of Goose\nThen Zoe stands on space 13", "Then Zoe is on 13"),
        (
            "Given both fleets are placed\nWhen Player 2 fires a shot at C7\nThen it is a hit",
            "When Player 2 fires at C7",
        ),
    ] {
        assert_eq!(suggestions(steps)[0], nearest);
    }
}

#[test]
fn a_step_that_all_games_share_still_tells_which_game_is_meant() {
    let near = suggestions("Given the survivors are Zoe, Max and Kim\nThen Zoe picks up Bat");
    assert!(near[0].ends_with("Bat in hand"), "{near:?}");
}

#[test]
fn a_legacy_phrase_is_neither_suggested_nor_listed() {
    let near = suggestions("Given a new race\nThen there should be two cars at the beginning lines");
    assert!(near.iter().all(|line| !line.contains("beginning")), "{near:?}");
    run_in(ROOT, &["--steps", "-v"]).succeeds().never_says("beginning line").never_says("presses {word}");
}

#[test]
fn each_missing_step_gets_one_snippet() {
    let scenario =
        |name| format!("Scenario: S\nGiven a new race\nThen {name}'s van (or bus) has 3 wheels and says \"hi\"\n");
    let run = run_file(format!("Feature: F\n{}{}", scenario("Ann"), scenario("Bob")));
    run.fails_with("a.feature:4: undefined step: Then Ann's van")
        .says(r#"#[then(expr = "{name}'s van \\(or bus) has {number} wheels and says {text}")]"#)
        .says("(world: &mut World, name: Name, number: Number, text: Text)")
        .says("2 problems,");
    assert_eq!(run.output.matches("todo!()").count(), 1);
}

#[test]
fn a_list_that_is_cut_short_says_so() {
    run_file(format!("Feature: F\n{}", "Scenario: S\nThen pigs fly\n".repeat(1001)))
        .fails_with("1001 problems, so nothing was run. Only the first 1000 are shown")
        .says("only the first 50 get suggestions");
}

#[test]
fn a_step_under_the_wrong_keyword_is_pointed_out() {
    run_file(OUTLINE.replace("\n\n    Examples", "\n    And the organizer ends the race\n    Examples"))
        .fails_with("It exists under another keyword: write `When` instead (And and But repeat");
}

#[test]
fn a_then_in_the_words_of_an_action_is_also_shown_how_to_check() {
    for (step, check) in
        [("Zoe is wounded", "Then Zoe has 1 wound"), ("Zoe reaches level Yellow", "Then Zoe is Yellow")]
    {
        let run = run_file(format!("Feature: F\nScenario: S\nGiven the survivors are Zoe\nThen {step}"));
        run.fails_with("But that makes it happen").says(check);
    }
}

#[test]
fn a_failing_row_gives_its_line_its_values_and_a_command_that_reruns_it() {
    let folder = Folder::new().with("my a.feature", OUTLINE.replace("      | 6   | 5", "\n# six\n| 6 | 6"));
    folder
        .run(&["my a.feature", "-q"])
        .fails_with("my a.feature:14: failed: Going super\n  with die = 6, steps = 6\n  Then Ann's car is on step 6 with 2 damage  (line 7)")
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
    all.never_says("^").never_says("(?:").never_says("{name}");
    run_in(ROOT, &["--steps", "race", "-v"]).says("{choice} and roll(s)/rolled {die}");
    run_in(ROOT, &["--steps", "chess"]).fails_with("there are no steps for `chess`. Try one of goose, race");
}

#[test]
fn a_games_listing_has_all_that_it_needs_and_no_more() {
    let goose = run_in(ROOT, &["--steps", "goose"]);
    goose.says("the user writes").says("the dice will show").says("it is refused with").says("is ahead of");
    goose.never_says("tick").never_says("fleet").never_says("the user runs");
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
