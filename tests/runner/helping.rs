//! What the author of a scenario is told.

use crate::{
    OUTLINE,
    support::{Folder, ROOT, run_file, run_in},
};

#[test]
fn an_undefined_step_gets_the_nearest_steps_and_a_snippet() {
    run_file(OUTLINE.replace("Ann's car is on step <steps>", "Ann's car (or van) is on space <steps>"))
        .fails_with("a.feature:7: undefined step: Then Ann's car (or van) is on space 3 with 2 damage")
        .says("The nearest steps are:\n      Then {name}'s car is on step {number} with {number} damage")
        .says(r#"#[then(expr = "Ann's car \\(or van\\) is on space {number} with {number} damage")]"#)
        .says("(world: &mut World, number1: Number, number2: Number)")
        .says("1 problem,");
}

#[test]
fn a_step_under_the_wrong_keyword_is_pointed_out() {
    run_file(OUTLINE.replace("\n\n    Examples", "\n    And the organizer ends the race\n    Examples"))
        .fails_with("It exists under another keyword: write `When` instead (And and But repeat");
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
        .says("Given/When {name} goes")
        .says("{name} goes {choice} and rolls {die}\n               e.g. ");
    all.never_says("^").never_says("(?:");
    run_in(ROOT, &["--steps", "survivors"]).says("Zombie Survivor").never_says("Battleship");
}

#[test]
fn a_dry_run_checks_and_does_not_run() {
    let folder = Folder::new()
        .with("wrong.feature", OUTLINE.replace("| 5 ", "| 9 "))
        .with("typo.feature", OUTLINE.replace("tick", "tock"));
    folder.run(&["--dry-run", "wrong.feature"]).succeeds().says("2 scenarios checked, none run");
    folder.run(&["--dry-run", "typo.feature"]).fails_with("undefined step");
}
