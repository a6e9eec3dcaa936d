//! The language is small and plain.

use std::{collections::BTreeSet, fs, path::Path};

use regex::Regex;

use crate::support::{ROOT, report_on};

struct Definition {
    keyword: String,
    pattern: String,
    /// `PATH:LINE`.
    place: String,
}

/// Those under this folder. A `#[given]` that is stacked on a `#[when]` is not one of its own.
fn definitions(folder: &Path) -> Vec<Definition> {
    let attribute = Regex::new(r##"(?m)^#\[(given|when|then)\(\s*(?:\w+ = )?r?#?"(.*)""##).unwrap();
    let in_entry = |entry: std::io::Result<fs::DirEntry>| {
        let path = entry.unwrap().path();
        let Ok(source) = fs::read_to_string(&path) else { return definitions(&path) };
        let shown = path.strip_prefix(ROOT).unwrap().to_string_lossy().replace('\\', "/");
        let place = |at: usize| format!("{shown}:{}", source[..at].matches('\n').count() + 1);
        let found: Vec<_> = attribute.captures_iter(&source).collect();
        let is_an_action = |pattern: &str| found.iter().any(|it| &it[1] == "when" && &it[2] == pattern);
        let own = found.iter().filter(|it| &it[1] != "given" || !is_an_action(&it[2]));
        own.map(|it| Definition { keyword: it[1].into(), pattern: it[2].into(), place: place(it.get_match().start()) })
            .collect()
    };
    fs::read_dir(folder).unwrap().flat_map(in_entry).collect()
}

fn all_definitions() -> Vec<Definition> {
    definitions(&Path::new(ROOT).join("tests/cucumber/steps"))
}

/// The places of the definitions that the scenarios in this folder use.
fn used_in(folder: &str) -> BTreeSet<String> {
    let report = report_on(ROOT, &["--dry-run", folder]);
    let scenarios = report.as_array().unwrap().iter().flat_map(|feature| feature["elements"].as_array().unwrap());
    let steps = scenarios.flat_map(|scenario| scenario["steps"].as_array().unwrap());
    steps.filter_map(|step| Some(step["match"]["location"].as_str()?.replace('\\', "/"))).collect()
}

#[test]
fn every_check_says_should_and_the_only_optional_text_is_a_plural() {
    let is_ours = |one: &Definition| !one.place.contains("/sources/") && !one.place.contains("/recordings.rs");
    for Definition { keyword, pattern, place } in all_definitions().into_iter().filter(is_ours) {
        assert_eq!(keyword == "then", pattern.contains("should"), "{place}: {pattern}");
        assert!(!pattern.replace("(s)", "").contains(['(', '/']), "{place}: {pattern}");
    }
}

#[test]
fn every_sentence_is_used_by_a_feature_or_a_kept_recording() {
    let (features, recordings) = (used_in("features"), used_in("tests/recordings/kept"));
    let is_used = |Definition { place, .. }: &Definition| {
        features.contains(place) || (place.contains("/recordings.rs") && recordings.contains(place))
    };
    let unused = all_definitions().into_iter().filter(|one| !is_used(one));
    let unused: Vec<_> = unused.map(|one| format!("{}: {}", one.place, one.pattern)).collect();
    assert!(unused.is_empty(), "delete these, or use them in a feature: {unused:#?}");
}
