//! Every way we know to be green by accident.

use crate::{
    OUTLINE, SCENARIO,
    support::{Folder, run_file},
};

/// Each case changes `OUTLINE` in one place, and gives the line and cause that must be reported.
#[track_caller]
fn assert_refused(cases: &[(&str, &str, &str)]) {
    for (clean, slip, problem) in cases {
        assert!(OUTLINE.contains(clean));
        run_file(OUTLINE.replacen(clean, slip, 1)).fails_with(&format!("a.feature:{problem}")).says("nothing was run");
    }
}

#[test]
fn a_mistyped_step() {
    assert_refused(&[
        ("Given", "Gvien", "4: this is not a step. Did you mean `Given`?"),
        ("Given", "given", "4: this is not a step"),
        ("Given", "GIVEN", "4: this is not a step"),
        ("Given", "Given:", "4: this is not a step"),
        ("Given", "Give", "4: this line would not run"),
        ("Given", "Suppose", "4: this line would not run"),
        ("Given", "- Given", "4: this is not a step"),
        ("Given", "**Given**", "4: this is not a step"),
        ("Given ", "Given", "4: this line would not run"),
        ("    Given", "Some prose.\nwhen Ann picks up Bat\nGiven", "5: this is not a step"),
        ("    Given", "Some prose.\nGvienn", "5: this line would not run"),
        ("    Given", "| a | b |\nGiven", "4: this table belongs to no step"),
        ("Given ", "", "4: this line would not run"),
        ("Given Ann's", "Givenn the moon is full\nGiven Ann's", "4: this is not a step"),
        ("Given Ann's", "given the moon is full\nGiven Ann's", "4: this is not a step"),
        ("    Given", "    Some prose.\n    given", "5: this is not a step"),
        ("And", "Adn", "6: this is not a step. Did you mean `And`?"),
        ("    Examples:", "    A remark.\n    Examples:", "9: this line would not run"),
    ]);
}

#[test]
fn a_mistyped_or_misplaced_heading() {
    assert_refused(&[
        ("Feature:", "Feture:", "1: this is not a heading. Did you mean `Feature:`?"),
        ("Feature: Damage", "", "3: the file must start with `Feature:`"),
        ("Feature:", "# language: klingon\nFeature:", "1: Gherkin has no such language"),
        ("Scenario Outline:", "Scenario outline:", "3: this is not a heading"),
        ("Scenario Outline:", "Scenario Outline", "3: this is not a heading"),
        ("Scenario Outline:", "Senario:", "3: this is not a heading"),
        ("Scenario Outline:", "Test:", "4: this step is outside any scenario"),
        ("\n\n", "\n  Given a race\n", "2: this step is outside any scenario"),
        ("\n\n", "\n  When it rains\n  Then the cars skid\n", "2: this step is outside any scenario"),
        ("\n\n", "\n  Background\n  Given a race\n", "2: this is not a heading"),
        ("\n\n", "\n  scenario: To be written\n", "2: this is not a heading"),
        ("\n\n", "\n**Scenario:** Rain\n**When** it rains\n**Then** cars skid\n", "2: this is not a heading"),
        ("\n\n", "\nScenario Rain\nGiven a cloud.\nWhen it rains.\nThen cars skid.\n", "2: this is not a heading"),
        ("\n\n", "\n- When it rains\n- Then cars skid\n", "2: this step is outside any scenario"),
        (
            "\n\n",
            "\nTest: rain\ngiven a cloud\nwhen it rains\nand pours\nthen cars skid\n",
            "3: this step is outside any scenario",
        ),
        ("\n\n", "\nBackground: Given a race\n", "2: a step goes on a line of its own"),
        ("\n\n", "\nScenaro: Rain\nGiven a cloud\n", "2: this is not a heading"),
        ("Examples:", "Exmaples:", "9: this is not a heading. Did you mean `Examples:`?"),
        ("5     |\n", "5     |\nBackground:\nGiven a race", "13: a Background must come before"),
        ("5     |\n", "5     |\nFeature: Another", "13: a file holds one Feature"),
        ("5     |\n", "5     |\nThen the game should be over", "13: a step cannot follow Examples"),
        ("5     |\n", "5     |\n@dangling", "13: tags go right above"),
    ]);
}

#[test]
fn a_slip_in_a_tag_line() {
    assert_refused(&[
        ("\n\n", "\n@source kata-1\n", "2: `kata-1` is not a tag"),
        ("\n\n", "\n@ source\n\n", "2: `@` is not a tag"),
        ("\n\n", "\n@source, @kata-1\n", "2: `@source,` is not a tag"),
        ("\n\n", "\nsource @kata-1\n", "2: if these are tags"),
        ("\n\n", "\n@slow\nBackground:\n", "2: a Background takes no tags"),
        ("    Examples:", "@fast slow\nExamples:", "9: `slow` is not a tag"),
    ]);
}

#[test]
fn gherkin_in_markdown() {
    let folder = Folder::new().with("f/a.feature", OUTLINE).with("f/b.feature.md", "# Feature: F");
    folder.run(&["f"]).fails_with("b.feature.md:1: Gherkin in Markdown would not run");
}

#[test]
fn a_table_that_is_not_what_it_seems() {
    assert_refused(&[
        ("| 6   | 5     |", "| 6   | 5     | 9 |", "12: this row has 3 cells"),
        ("| 6   | 5     |", "| 6   |", "12: this row has 1 cells"),
        ("| 6   | 5     |", "| 6   | 5", "12: a table row must end with |"),
        ("| 6   | 5     |", "6   | 5     |", "12: this line would not run"),
        ("| die |", "die |", "10: a table row must start with |"),
        ("| 6   |", "| VI |", "12: undefined step: When Ann goes super and rolls VI"),
        ("| die |", "| dice |", "10: the steps read <die>"),
        ("<steps>", "3", "10: no step reads the column `steps`"),
        ("| steps |", "| die |", "10: two columns are named `die`"),
        ("    Examples:", "    Examples: Empty\n    Examples:", "9: these Examples have no rows"),
        ("    Examples:\n", "", "3: this outline has no Examples"),
        ("new tick", "new tick\n\"\"\"\nnow\n\"\"\"", "5: this step takes no table or doc string"),
        ("new tick", "new tick\n\"\"\"", "6: this \"\"\" is never closed"),
        ("\n\n    Examples", "\nAnd the standings should be:\n    Examples", "8: this step needs a table"),
    ]);
}

#[test]
fn a_section_that_checks_nothing() {
    assert_refused(&[
        ("\n\n", "\nScenario: Later\n", "2: this Scenario has no steps"),
        ("\n\n", "\nRule: Later\nRule: Now\n", "2: this Rule has no scenarios"),
        ("    Then Ann", "    Given Bob", "3: nothing is checked"),
    ]);
    run_file(OUTLINE.split("Examples").next().unwrap()).fails_with("a.feature:3: this outline has no Examples");
    run_file("Feature: Later").fails_with("a.feature:1: this Feature has no scenarios");
    run_file("").fails_with("a.feature:1: there is no `Feature:`");
}

#[test]
fn steps_in_an_order_that_makes_no_sense() {
    assert_refused(&[
        ("When the organizer starts a new tick", "When Pippo rolls 1, 2", "5: undefined step: When Pippo rolls"),
        ("    Then", "And the drivers are Ann\nThen", "7: set-up after a When"),
        ("    Then", "Then the tick should be open\nGiven the drivers are Ann\nThen", "8: set-up after a When"),
        ("\n\n", "\nBackground:\nWhen Bob joins the race\n", "5: set-up after a When"),
        ("    Given", "Then the game should not be over\nGiven", "4: a check comes first"),
        ("2 damage", "2 damage\nAnd nothing should have changed", "8: it is unclear which action is meant"),
        ("    When", "Then nothing should have changed\nWhen", "5: it is unclear which action is meant"),
        ("    And Ann", "Given Bob joins the race\nThen nothing should have changed\nWhen Ann", "7: it is unclear"),
    ]);
    run_file(OUTLINE.replace("and rolls <die>", "").replace("    And Ann", "Given the dice will show <die>\nWhen Ann"))
        .passes(2);
    let refusal = "When Ann joins the race\nThen it should be refused\nAnd nothing should have changed";
    run_file(format!("Feature: F\n{SCENARIO}{refusal}")).passes(1);
}

#[test]
fn a_scenario_that_leaves_a_loose_end() {
    let ends = [
        ("When Ann joins the race", "was refused, and the scenario does not expect that"),
        ("Given the dice will show 4", "stated but never used"),
    ];
    for (step, cause) in ends {
        run_file(format!("@retry(3) @allow.skipped\nFeature: F\n{SCENARIO}{step}"))
            .fails_with("a.feature:6: failed")
            .says(cause)
            .says("(1 failed)");
    }
}

#[test]
fn every_problem_is_reported_before_anything_runs() {
    let folder = Folder::new()
        .with("f/a.feature", OUTLINE.replace("Given", "Gvien").replace("new tick", "new tock"))
        .with("f/b.feature", OUTLINE)
        .with("f/c.feature", b"Feature: F\n\0")
        .with("f/d.feature.txt", OUTLINE)
        .with("f/b.feature~", "a backup");
    let run = folder.run(&["f"]);
    run.fails_with("a.feature:4:")
        .says("a.feature:5:")
        .says("c.feature:2: this is not readable text")
        .says("d.feature.txt:1:");
    run.says("4 problems").never_says("✔");
}

#[test]
fn a_file_past_the_size_limit() {
    run_file(OUTLINE.to_owned() + &"#\n".repeat(1_000_000)).fails_with("at most 64 MB and 1000000 lines");
}

#[test]
fn a_problem_in_a_step_blocks_only_the_runs_that_select_it() {
    let folder = Folder::new().with("features/a.feature", format!("{OUTLINE}@later\nScenario: Pigs\nThen pigs fly"));
    folder.run(&[]).fails_with("a.feature:15: undefined step").says("nothing was run");
    folder.run(&["--tags", "not @later"]).passes(2);
    folder.run(&["super"]).passes(2);
    folder.run(&["--list"]).succeeds().says("a::pigs: test");
    folder.with("features/b.feature", "Feture: F").run(&["super"]).fails_with("b.feature:1:");
}

#[test]
fn a_slip_in_any_language() {
    let french = "# language: fr\nFonctionnalité: F\nRègle: R\nScénario: S\nSoit a race\nAlors there should be 0 drivers\n\
        Scénario: Gardé\nSoit a race\nAlors there should be 0 drivers";
    let japanese = "# language: ja\n機能: F\nシナリオ: S\n前提a race\nならばthere should be 0 drivers\n\
        シナリオ: T\n前提a race\nならばthere should be 0 drivers";
    for (text, clean, slip, problem) in [
        (french, "Scénario:", "Scénario :", "4: this is not a heading. Did you mean `Scénario:`?"),
        (french, "Scénario:", "Scénario\u{202f}:", "4: this is not a heading"),
        (french, "Scénario:", "scénario:", "4: this is not a heading"),
        (french, "Scénario:", "Scenario:", "4: this is not a heading. Did you mean `Scénario:`?"),
        (french, "Scénario:", "Essai:", "5: this step is outside any scenario"),
        (french, "Scénario:", "Plan du scénario:", "4: this outline has no Examples"),
        (french, "Règle:", "Règle :", "3: this is not a heading. Did you mean `Règle:`?"),
        (french, "Règle:", "Rule:", "3: this is not a heading. Did you mean `Règle:`?"),
        (french, "Règle: R", "Contexte: Soit a race", "3: a step goes on a line of its own, under `Contexte:`"),
        (french, "Règle: R", "Quand it rains\nAlors cars skid", "3: this step is outside any scenario"),
        (french, "Fonctionnalité: F", "", "3: the file must start with `Fonctionnalité:`"),
        (french, "Soit", "Siot", "5: this is not a step. Did you mean `Soit`?"),
        (french, "Soit", "Given", "5: this is not a step. Did you mean `Soit`?"),
        (french, "Soit", "Etant donne", "5: this is not a step. Did you mean `Etant donné`?"),
        (french, "Soit", "Etnt doné", "5: this line would not run: a step starts with Soit, Quand, Alors, Et or Mais"),
        (french, "Soit", "alors there should be 1 driver\nSoit", "5: this is not a step. Did you mean `Alors`?"),
        (japanese, "シナリオ:", "シナリオ：", "3: this is not a heading. Did you mean `シナリオ:`?"),
        (japanese, "前提", "前堤", "4: this line would not run"),
    ] {
        run_file(text.replacen(clean, slip, 1)).fails_with(&format!("a.feature:{problem}"));
    }
}

#[test]
fn tags_above_what_is_no_heading() {
    assert_refused(&[
        ("\n\n", "\n@slow\nRlue: Damage slows\n", "3: this is not a heading. Did you mean `Rule:`?"),
        ("\n\n", "\n@slow\nRegel: Damage slows\n", "3: this is not a heading, so the tags above it would be lost"),
    ]);
}

#[test]
fn a_placeholder_that_nothing_fills() {
    for steps in [
        "When <name> joins the race\nThen <name>'s car is on the start line",
        "When \"<name>\" joins the race\nThen there should be 1 driver",
        "When the user writes \"add player <name>\"\nThen the system should respond \"players: <name>\"",
        "Then the standings should be:\n| driver |\n| <name> |",
        "Then the system should respond:\n```\nplayers: <name>\n```",
    ] {
        run_file(format!("Feature: F\nScenario: S\n{steps}"))
            .fails_with("a.feature:3: nothing fills <name>: this scenario has no Examples");
    }
    let background = "\nBackground:\nGiven <die> has joined the race\n";
    assert_refused(&[
        ("\n\n", background, "3: nothing fills <die>: Examples do not reach into a Background"),
        ("\n\n", &format!("\nRule: R{background}"), "4: nothing fills <die>"),
    ]);
}
