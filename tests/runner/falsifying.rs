//! A false scenario cannot pass. These tests find the Then steps by themselves, so they cover new ones too.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;
use serde_json::Value;

use crate::{
    support::{Folder, ROOT, report_on},
    vocabulary::OTHER_FACTS,
};

/// How many scenarios that use a Then are spoiled in the search for one in which it fails.
const USES_TRIED: usize = 3;

/// What only a fault in the program could make false. `tests/against` shows the last four failing on faulty ones.
const ALWAYS_TRUE: [&str; 6] = [
    "the pages for the phone, the projector and the organizer should load only from this server",
    "both counts should be revealed",
    "each of those guesses should have been right",
    "the score should count every right guess",
    "A and B should not have been the same account",
    "each of them should have scored one point",
];

/// A step as Gherkin, and where it is defined.
#[derive(Clone)]
struct Step {
    is_a_check: bool,
    text: String,
    definition: String,
}

fn scenarios(report: &Value) -> impl Iterator<Item = &Value> {
    report.as_array().unwrap().iter().flat_map(|feature| feature["elements"].as_array().unwrap())
}

/// The features' scenarios with their Backgrounds and rows written out.
fn true_scenarios(selection: &[&str]) -> Vec<Vec<Step>> {
    let report = report_on(ROOT, &[&["--dry-run", "features", OTHER_FACTS], selection].concat());
    let written_out = |scenario: &Value| {
        let (mut steps, mut keyword) = (Vec::new(), "Given ");
        for step in scenario["steps"].as_array().unwrap() {
            keyword = step["keyword"].as_str().filter(|own| !["And ", "But "].contains(own)).unwrap_or(keyword);
            let mut text = format!("{keyword}{}\n", step["name"].as_str().unwrap());
            for row in step["rows"].as_array().into_iter().flatten() {
                let cells: Vec<_> = row["cells"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|cell| cell.as_str().unwrap().replace('|', "\\|"))
                    .collect();
                text += &format!("| {} |\n", cells.join(" | "));
            }
            text.extend(step["doc_string"]["value"].as_str().map(|doc| format!("```\n{doc}\n```\n")));
            steps.push(Step {
                is_a_check: keyword == "Then ",
                text,
                definition: step["match"]["location"].as_str()?.to_owned(),
            });
        }
        Some(steps)
    };
    scenarios(&report).filter_map(written_out).collect()
}

/// For each Then definition, scenarios that end with it.
fn uses(scenarios: &[Vec<Step>]) -> BTreeMap<&str, Vec<&[Step]>> {
    let mut uses = BTreeMap::<_, Vec<_>>::new();
    for steps in scenarios {
        for (at, step) in steps.iter().enumerate().filter(|(_, step)| step.is_a_check) {
            uses.entry(step.definition.as_str()).or_default().push(&steps[..=at]);
        }
    }
    assert!(!uses.is_empty());
    uses
}

/// The definitions at which these scenarios fail, counting only their last steps.
fn failing(texts: &[String]) -> BTreeSet<String> {
    // The tag lets a spoiled step be undefined. Those that still pass are then reported, but at no step of their own.
    let scenarios_text: String = texts.iter().map(|steps| format!("Scenario: S\n{steps}")).collect();
    let folder = Folder::new().with("a.feature", format!("@wip\nFeature: F\n{scenarios_text}"));
    let report = report_on(folder.path(), &["a.feature", "--test-threads", "16"]);
    let last_steps = scenarios(&report).filter_map(|scenario| scenario["steps"].as_array()?.last());
    let failed = last_steps.filter(|step| step["result"]["status"] == "pending");
    failed.filter_map(|step| Some(step["match"]["location"].as_str()?.to_owned())).collect()
}

fn false_scenarios() -> Value {
    report_on(ROOT, &["tests/runner/false.feature"])
}

fn joined(steps: &[Step]) -> String {
    steps.iter().map(|step| step.text.as_str()).collect()
}

/// Changes to the last step itself: a value, a row or a negation.
fn misstatements(steps: &[Step]) -> Vec<String> {
    let (check, before) = steps.split_last().unwrap();
    let changes = [
        ("[0-9]+", "5"),
        ("[0-9]+", "1"),
        ("\"([^\"]*)\"", "\"$1?\""),
        (r"(?m)\w( \|$|\n```$|$)", "x$1"),
        (" should ", " should not "),
        (" (not|no) ", " "),
    ];
    let changed =
        changes.map(|(pattern, with)| Regex::new(pattern).unwrap().replace_all(&check.text, with).into_owned());
    changed.into_iter().filter(|text| *text != check.text).map(|text| joined(before) + &text).collect()
}

/// The same check after a different story: cut short, with an action left out or done twice, or with few of anything.
fn other_stories(steps: &[Step]) -> Vec<String> {
    let (check, before) = steps.split_last().unwrap();
    let actions: Vec<_> = before.iter().filter(|step| !step.is_a_check).cloned().collect();
    let mut stories: Vec<_> = (1..before.len()).map(|end| joined(&before[..end])).collect();
    stories.extend((1..actions.len()).map(|left_out| joined(&actions[..left_out]) + &joined(&actions[left_out + 1..])));
    stories.extend(actions.last().map(|last| joined(&actions) + &last.text));
    stories.push(Regex::new("[0-9]{3,}").unwrap().replace_all(&joined(&actions), "1").into_owned());
    stories.into_iter().filter(|story| !story.is_empty()).map(|story| story + &check.text).collect()
}

#[test]
fn every_then_fails_in_a_scenario_with_no_game() {
    let scenarios = true_scenarios(&[]);
    let uses = uses(&scenarios);
    let checks: BTreeSet<_> = uses.values().flatten().map(|steps| &steps[steps.len() - 1].text).collect();
    let alone: String = checks.iter().map(|check| format!("Scenario: S\n{check}")).collect();
    let folder = Folder::new().with("a.feature", format!("Feature: F\n{alone}"));
    folder.run(&["a.feature"]).fails_with(&format!("\n{0} scenarios ({0} failed)", checks.len()));
}

#[test]
fn every_then_fails_somewhere_in_a_game_that_is_under_way() {
    let scenarios_that_hold = true_scenarios(&["--tags", "not @browser"]);
    let mut unproven = uses(&scenarios_that_hold);
    unproven.retain(|_, uses| !ALWAYS_TRUE.iter().any(|phrase| uses[0][uses[0].len() - 1].text.contains(phrase)));
    let written_false = false_scenarios();
    for step in scenarios(&written_false).filter_map(|scenario| scenario["steps"].as_array()?[1..].last()) {
        unproven
            .retain(|definition, _| step["result"]["status"] != "pending" || step["match"]["location"] != *definition);
    }
    for attempt in 0..USES_TRIED {
        for spoil in [misstatements, other_stories] {
            let spoiled: Vec<_> =
                unproven.values().filter_map(|uses| uses.get(attempt)).flat_map(|steps| spoil(steps)).collect();
            let failed = if spoiled.is_empty() { BTreeSet::new() } else { failing(&spoiled) };
            unproven.retain(|definition, _| !failed.contains(*definition));
        }
    }
    let unproven: Vec<_> =
        unproven.iter().map(|(at, uses)| format!("{at}: {}", uses[0][uses[0].len() - 1].text)).collect();
    assert!(
        unproven.is_empty(),
        "these never failed. Give each a scenario in tests/runner/false.feature:\n{}",
        unproven.concat()
    );
}

#[test]
fn each_false_scenario_fails_and_says_why() {
    let report = false_scenarios();
    assert!(scenarios(&report).count() > 1, "{report}");
    for scenario in scenarios(&report) {
        let message =
            scenario["steps"].as_array().unwrap().iter().find_map(|step| step["result"]["error_message"].as_str());
        let (line, reason) = (&scenario["line"], scenario["name"].as_str().unwrap());
        assert!(
            message.is_some_and(|message| message.contains(reason)),
            "line {line} does not say {reason:?}: {message:?}"
        );
    }
}
