//! Files as people write and save them, which must run like a clean one.

use crate::{OUTLINE, SCENARIO, support::run_file};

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
        utf16(u16::to_be_bytes, &text),
        text.chars().map(|c| c as u8).collect(),
    ] {
        run_file(bytes).passes(2);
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
    run_file("Feature: F\nScenario: S\nGiven a new game of Goose\nWhen the user writes “add player Pippo”\nThen the system responds “players: Pippo”").passes(1);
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
        "@ann wrote this",
        "| speed | steps |\n|---|---|\n| super | many |",
        "```gherkin\nScenario: Only an illustration\n  Given a new race\n```",
        "Give it time",
        "Examples: a goose, a bridge.",
        "Feature: asked for by the coaches.",
        "A car crosses the line, and\nthen the race is over",
        "Nobody has finished\nand the race goes on",
        "Theo found this (see the chart)",
        "Here nothing has changed",
        "Background: the game is old.\nWhen it was made is unknown.",
        "````text and more\n```\nGiven a new race\n````",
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
    run_file("Feature: F\nExample: E\n* Ann joins the race\n* there is 1 car on the start line").passes(1);
    run_file(OUTLINE.replace("| 3     |", "| 3     | # a comment\n\n# another")).passes(2);
    run_file(format!(
        "{OUTLINE}\n  @more\n  Scenarios: More\n    | steps | die | Notes |\n    | 0 | 1 | a \\| b \\ c |"
    ))
    .passes(3);
}

#[test]
fn a_value_that_looks_like_a_placeholder_stays_a_value() {
    run_file(
        r#"Feature: F
        Scenario Outline: O
          Given a new game of Goose
          When the user writes "add player <a>"
          Then the system responds:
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
    run_file(text + &SCENARIO.replace("1 car", "2 cars"))
        .fails_with("a.feature:713: failed")
        .says("a.feature:1617: failed")
        .says("1 feature\n1 rule\n1004 scenarios (1002 passed, 2 failed)");
}
