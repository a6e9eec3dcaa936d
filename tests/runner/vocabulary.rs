//! The few rules by which a step may vary, and the phrases that must go on working.

use std::{collections::BTreeSet, fs, path::Path};

use crate::support::{ROOT, report_on, run_in};

/// The attributes that the steps of these features run, as `PATH:LINE`.
fn used_by(arguments: &[&str]) -> BTreeSet<String> {
    let report = report_on(ROOT, &[arguments, &["--dry-run"]].concat());
    let scenarios = report.as_array().unwrap().iter().flat_map(|feature| feature["elements"].as_array().unwrap());
    let steps = scenarios.flat_map(|scenario| scenario["steps"].as_array().unwrap());
    steps.filter_map(|step| Some(step["match"]["location"].as_str()?.replace('\\', "/"))).collect()
}

#[test]
fn a_step_may_vary_as_the_listing_says() {
    run_in(ROOT, &["tests/runner/english.feature"]).passes_all();
}

#[test]
fn every_recommended_step_is_used_in_the_features() {
    run_in(ROOT, &["--dry-run"]).succeeds().never_says("no scenario uses");
}

#[test]
fn the_features_use_no_legacy_phrase() {
    let legacy: Vec<_> =
        used_by(&["--skip", "original_wording"]).into_iter().filter(|at| at.contains("/legacy/")).collect();
    assert!(legacy.is_empty(), "the features use {legacy:?}. `--steps` lists the words to use instead");
}

#[test]
fn every_legacy_phrase_still_works() {
    run_in(ROOT, &["tests/runner/legacy.feature"]).passes_all();
    let used = used_by(&["tests/runner/legacy.feature", "features", "legacy", "original_wording"]);
    for file in ["battleship", "race", "released"] {
        let path = format!("tests/cucumber/steps/legacy/{file}.rs");
        let source = fs::read_to_string(Path::new(ROOT).join(&path)).unwrap();
        for (_, line) in source.lines().zip(1..).filter(|(text, _)| text.starts_with("#[")) {
            assert!(used.contains(&format!("{path}:{line}")), "nothing uses {path}:{line}");
        }
    }
}
