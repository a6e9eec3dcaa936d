//! Files as people write and save them, which must run like a clean one.

use crate::{
    OUTLINE, SCENARIO,
    support::{Folder, run_file},
};

#[test]
fn any_encoding_or_line_ending() {
    let text = OUTLINE.replace("Ann", "Zoë");
    let utf16 = |bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.trim_end().into(),
        utf16(u16::to_le_bytes, &format!("\u{feff}{text}")),
        utf16(u16::to_be_bytes, &format!("\u{feff}{text}")),
    ] {
        run_file(bytes).passes(2).never_says("assumed");
    }
}

#[test]
fn a_file_that_is_not_unicode_says_what_was_assumed() {
    for (encoding, title) in
        [(encoding_rs::WINDOWS_1252, "Jürgen: Viel Spaß…"), (encoding_rs::WINDOWS_1251, "Повреждения машины")]
    {
        run_file(encoding.encode(&OUTLINE.replace("Damage", title)).0)
            .passes(2)
            .says(title)
            .says(&format!("a.feature: this file is not Unicode, so {} was assumed", encoding.name()));
    }
}

#[test]
fn text_pasted_from_a_web_page_or_word_processor() {
    for (plain, pasted) in [
        (" ", "\u{a0}"),
        ("  ", "\u{2003}"),
        ("    ", "\u{200b}\t"),
        ("'", "’"),
        ("car is", "car  is"),
        ("Then ", "Then\t"),
    ] {
        run_file(OUTLINE.replace(plain, pasted)).passes(2);
    }
    run_file("Feature: F\nScenario: S\nGiven a game of Goose\nWhen the user writes “add player Pippo”\nThen the system should respond “players: Pippo”").passes(1);
}

#[test]
fn prose_of_any_kind_in_a_description() {
    let anywhere = [
        "The car is slow.\nThey all are",
        "Ann picks up speed and loses it later",
        "A driver pays for it\nwhen the car goes super, and\nthen some more",
        "Rules are made to be read.\nExamples help.\nScenarios too.\nBackground reading is optional.",
        "Roles: an organizer, and drivers",
        "Background: the game was invented at a company gathering.",
        "Ability: anybody can play.",
        "@ann wrote this,\nand Bob read it",
        "| speed | steps |\n|---|---|\n| super | many |",
        "```gherkin\nScenario: Only an illustration\n  Given a race\n```",
        "Give it time",
        "Examples: a goose, a bridge.",
        "Feature: asked for by the coaches.",
        "A car crosses the line, and\nthen the game should be over",
        "Nobody has finished\nand the game should not be over",
        "Theo found this (see the chart)",
        "Here nothing has changed",
        "Background: the game is old.\nWhen it was made is unknown.",
        "````text and more\n```\nGiven a race\n````",
        "\"\"\"\nA quotation\n\"\"\"",
    ];
    let outside_scenarios = [
        "When a car goes super, it pays.\nThen it is slow.\nAnd it stays so.",
        "When Ann picks up an item she\nputs it in her hand.",
        "* a bullet\n* another",
        "Given time, every shortcut shows.\nWhen a car goes super, it pays.\nThen it is slow.",
        "Examples:\n- a slow car",
        "Given enough ticks\nevery shortcut shows",
    ];
    let described = |heading: &str, prose: &str| format!("Feature: F\n{heading}{prose}\n\n{SCENARIO}");
    for prose in anywhere.iter().chain(&outside_scenarios) {
        run_file(described("", prose)).passes(1);
        run_file(described("Rule: R\n", prose)).passes(1);
    }
    for prose in anywhere.iter().filter(|prose| !prose.starts_with("Background")) {
        run_file(format!("Feature: F\n{}", SCENARIO.replace("Joining\n", &format!("Joining\n{prose}\n")))).passes(1);
    }
}

#[test]
fn the_rest_of_gherkin() {
    run_file(format!("# language: en\n@a @b # why\n@c\nFeature: F\n  Background:\n  Rule: R\n{SCENARIO}")).passes(1);
    run_file("Feature: F\nExample: E\n* Ann joins the race\n* there should be 1 driver").passes(1);
    run_file(OUTLINE.replace("| 3     |", "| 3     | # a comment\n\n# another")).passes(2);
    run_file(format!(
        "{OUTLINE}\n  @more\n  Scenarios: More\n    | steps | die | Notes |\n    | 0 | 1 | a \\| b \\ c |"
    ))
    .passes(3);
}

#[test]
fn other_languages() {
    let german = "# language: de\nFunktionalität: Gans\n  Etwas Prosa.\nGrundlage:\nAngenommen a game of Goose\nRegel: R\n\
        Szenariogrundriss: S\nUnd Al is on space <von>\nWenn Al rolls 1, 1\nDann Al should be on space <nach>\nAber Al should not be on space <von>\n\
        Beispiele:\n| von | nach |\n| 4 | 12 |\n| 10 | 12 |";
    run_file(german).passes(2);
    run_file(german.replace("should not", "should"))
        .fails_with("a.feature:14: failed")
        .says("Aber Al should be on space 4");
    run_file("# language: fr\nFonctionnalité: F\nScénario: S\nEtant donné qu'a race\nAlors there should be 0 drivers")
        .passes(1);
    run_file("# language: ja\n機能: F\nシナリオ: S\n前提a race\nならばthere should be 0 drivers\nかつthe game should not be over")
        .passes(1);
}

#[test]
fn a_star_or_a_leading_and_has_the_type_that_its_place_implies() {
    let stars = "Feature: F\nScenario: S\n* Ann's car is on step 1 with 0 damage\n* the organizer starts a new tick\n\
        * Ann goes super and rolls 4\n* Ann's car should be on step 5\n* Ann's car should have 1 damage";
    run_file(stars).passes(1);
    run_file(stars.replace("step 5", "step 6")).fails_with("a.feature:6: failed").says("but got: 5");
    let checks = "Feature: F\nBackground:\nGiven the drivers are Ann\nThen the game should not be over\nScenario: S\nAnd Ann's car should be on step 3";
    run_file(checks).fails_with("but got: 0");
}

#[test]
fn a_tab_before_a_comment_loses_no_tag() {
    Folder::new()
        .with("a.feature", format!("Feature: F\n@a @b\t# why\n{SCENARIO}"))
        .run(&["a.feature", "--tags", "@a and @b"])
        .passes(1);
}

#[test]
fn a_markdown_rule_is_never_data() {
    for rule in ["|---|---|", "| :-- | --: |", "|-|-|"] {
        run_file(OUTLINE.replace("steps |\n", &format!("steps |\n{rule}\n"))).passes(2);
    }
}

#[test]
fn doc_strings_and_tables_are_read_as_the_official_parser_reads_them() {
    let steps =
        "Then the system should respond:\n  \"\"\"\n   a  \n  \\\"\\\"\\\"\n  \"\"\"\nThen the standings should be:\n|";
    let folder = Folder::new().with("a.feature", format!("Feature: F\nScenario: S\nGiven a race\n{steps}"));
    folder.run(&["a.feature", "--json", "r.json"]).fails_with("a.feature:4: failed");
    let steps = &serde_json::from_str::<serde_json::Value>(&folder.read("r.json")).unwrap()[0]["elements"][0]["steps"];
    assert_eq!(steps[1]["doc_string"]["value"], " a  \n\"\"\"");
    assert_eq!(steps[2]["rows"], serde_json::json!([{ "cells": [] }]));
}

#[test]
fn a_value_that_looks_like_a_placeholder_stays_a_value() {
    run_file(
        r#"Feature: F
        Scenario Outline: O
          Given a game of Goose
          When the user writes "add player <a>"
          Then the system should respond:
            """
            players: <b>
            """
          Examples:
            | a   | b   |
            | <b> | <b> |"#,
    )
    .passes(1);
}

#[test]
fn long_files_keep_their_true_lines() {
    let rows = "      | 4   | 3     |\n".repeat(700);
    let text = format!("{OUTLINE}{rows}      | 6 | 6 |\nRule: R\n{}", SCENARIO.repeat(300));
    run_file(text + &SCENARIO.replace("1 driver", "2 drivers"))
        .fails_with("a.feature:713: failed")
        .says("a.feature:1617: failed")
        .says("1 feature\n1 rule\n1004 scenarios (1002 passed, 2 failed)");
}

#[test]
fn an_accent_may_be_saved_either_way() {
    let steps = "Given the drivers are Zoë\nWhen Zoe\u{308} joins the race\n\
                 Then it should be refused with \"Zoe\u{308} is already in the race\"";
    run_file(format!("Feature: F\nScenario: S\n{steps}")).passes(1);
}

#[test]
fn the_keywords_of_the_official_table_and_those_that_it_has_dropped() {
    for rule in ["Regel", "Rule"] {
        let dutch = format!(
            "# language: nl\nFunctionaliteit: F\n@snel\n{rule}: R\nVoorbeeld: S\nStel a race\nDan there should be 0 drivers"
        );
        Folder::new().with("a.feature", dutch).run(&["a.feature", "--tags", "@snel"]).passes(1).says("1 rule");
    }
    run_file("# language: be\nФіча: F\nСцэнарый: S\nДадзена a race\nТады there should be 0 drivers").passes(1);
}

#[test]
fn prose_in_another_language() {
    let prose = "Exemple : une oie.\n\nQuand une voiture accélère, elle paie.\nAlors elle ralentit.\n\nBut du jeu\n\n\
        Règles et scénarios suivent.";
    run_file(format!(
        "# language: fr\nFonctionnalité: F\n{prose}\n\nScénario: S\nSoit a race\nAlors there should be 0 drivers"
    ))
    .passes(1);
    let prose = "当车加速时，它会受损。\n那么它就慢了。";
    run_file(format!("# language: zh-CN\n功能: F\n{prose}\n场景: S\n假如a race\n那么there should be 0 drivers"))
        .passes(1);
}

#[test]
fn every_keyword_of_every_language() {
    let (mut folder, mut scenarios) = (Folder::new(), 0);
    for row in include_str!("../harness/parser/languages.tsv").lines().filter(|row| !row.starts_with('#')) {
        let cells: Vec<Vec<_>> = row.split('\t').map(|cell| cell.split_terminator('|').collect()).collect();
        for turn in 0..cells.iter().map(Vec::len).max().unwrap() {
            let [language, feature, rule, background, outline, scenario, _, examples, given, when, then, and, but] =
                std::array::from_fn(|at| *cells[at].iter().cycle().nth(turn).unwrap_or(&""));
            let text = format!(
                "# language: {language}\n{feature}: F\n{background}:\n{given}a race\n{rule}: R\n{scenario}: S\n\
                 {when}Ann joins the race\n{then}there should be 1 driver\n{but}there should be 1 driver\n{outline}: O\n\
                 {then}there should be 0 drivers\n{and}there should be <n> drivers\n{examples}:\n| n |\n| 0 |"
            );
            folder = folder.with(&format!("f/{language}-{turn}.feature"), text);
            scenarios += 2;
        }
    }
    folder.run(&["f", "-q"]).passes(scenarios).says(&format!("\n{} rules", scenarios / 2));
}

#[test]
fn angle_brackets_that_are_no_placeholder() {
    for (title, name) in [("F", "<b>Bob</b>"), ("F", "<|>"), ("F", "a < b > c"), ("The Goose game, recorded", "<die>")]
    {
        let steps =
            format!("When the user writes \"add player {name}\"\nThen the system should respond \"players: {name}\"");
        run_file(format!("Feature: {title}\nScenario: S\nGiven a game of Goose\n{steps}")).passes(1);
    }
}
