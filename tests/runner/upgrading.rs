//! What the harness takes from cucumber-rs beyond its documentation. If these fail after an upgrade, mend
//! `harness/language/internals.rs`.

use std::{fs, path::Path};

use cucumber::gherkin::{Feature, GherkinEnv};

use crate::support::{ROOT, report_on, run_in};

#[test]
fn each_registered_step_is_found_at_its_own_attribute() {
    let listing = run_in(ROOT, &["--steps", "-v"]);
    listing.says("\n        {name}'s car {should} be wrecked\n").says("\n        nothing should have changed\n");
    let report = report_on(ROOT, &["features/race/1_joining.feature"]);
    let (path, line) =
        report[0]["elements"][0]["steps"][0]["match"]["location"].as_str().unwrap().rsplit_once(':').unwrap();
    let source = fs::read_to_string(Path::new(ROOT).join(path)).unwrap();
    assert_eq!(
        source.lines().nth(line.parse::<usize>().unwrap() - 1),
        Some(r#"#[given(expr = "the drivers are {names}")]"#)
    );
}

#[test]
fn the_gherkin_crate_reads_our_features_as_the_harness_does() {
    let report = report_on(ROOT, &["--dry-run"]);
    for ours in report.as_array().unwrap() {
        let theirs =
            Feature::parse_path(Path::new(ROOT).join(ours["uri"].as_str().unwrap()), GherkinEnv::default()).unwrap();
        let scenarios = theirs.scenarios.iter().chain(theirs.rules.iter().flat_map(|rule| &rule.scenarios));
        let rows = |scenario: &&cucumber::gherkin::Scenario| {
            scenario
                .examples
                .iter()
                .flat_map(|examples| &examples.table)
                .map(|table| table.rows.len() - 1)
                .sum::<usize>()
                .max(1)
        };
        let last_lines: Vec<_> = scenarios
            .flat_map(|one| vec![one.steps.last().map(|step| step.position.line as u64); rows(&one)])
            .collect();
        let elements = ours["elements"].as_array().unwrap().iter().filter(|one| one["steps"][0]["keyword"] != "");
        let our_last_lines: Vec<_> =
            elements.filter_map(|one| one["steps"].as_array()?.last()?["line"].as_u64()).collect();
        assert_eq!(our_last_lines, last_lines.into_iter().flatten().collect::<Vec<_>>(), "{}", ours["uri"]);
    }
}
