//! The language is small and plain.

use std::{collections::BTreeSet, fs, path::Path};

use regex::Regex;

use crate::support::{ROOT, report_on, run_in};

/// The sentences that the features do not need.
pub const OTHER_FACTS: &str = "tests/runner/other_facts.feature";

/// The keyword and expression of each step definition under this folder, with its `PATH:LINE`.
fn definitions(folder: &Path) -> Vec<(String, String, String)> {
    let attribute = Regex::new(r#"(?m)^#\[(given|when|then)\(\s*(?:\w+ = )?"(.*)""#).unwrap();
    let in_entry = |entry: std::io::Result<fs::DirEntry>| {
        let path = entry.unwrap().path();
        let Ok(source) = fs::read_to_string(&path) else { return definitions(&path) };
        let shown = path.strip_prefix(ROOT).unwrap().to_string_lossy().replace('\\', "/");
        let place = |at: usize| format!("{shown}:{}", source[..at].matches('\n').count() + 1);
        attribute
            .captures_iter(&source)
            .map(|it| (it[1].to_owned(), it[2].to_owned(), place(it.get_match().start())))
            .collect()
    };
    fs::read_dir(folder).unwrap().flat_map(in_entry).collect()
}

fn all_definitions() -> Vec<(String, String, String)> {
    definitions(&Path::new(ROOT).join("tests/cucumber/steps"))
}

#[test]
fn every_check_says_should_and_the_only_optional_text_is_a_plural() {
    let own = all_definitions().into_iter().filter(|(.., place)| !place.contains("/sources/"));
    for (keyword, expression, place) in own {
        assert_eq!(keyword == "then", expression.contains("should"), "{place}: {expression}");
        assert!(!expression.replace("(s)", "").contains(['(', '/']), "{place}: {expression}");
    }
}

#[test]
fn every_step_is_run_by_some_scenario() {
    run_in(ROOT, &[OTHER_FACTS]).passes_all();
    let report = report_on(ROOT, &["--dry-run", "features", OTHER_FACTS]);
    let scenarios = report.as_array().unwrap().iter().flat_map(|feature| feature["elements"].as_array().unwrap());
    let steps = scenarios.flat_map(|scenario| scenario["steps"].as_array().unwrap());
    let used: BTreeSet<_> =
        steps.filter_map(|step| Some(step["match"]["location"].as_str()?.replace('\\', "/"))).collect();
    let unused: Vec<_> = all_definitions().into_iter().filter(|(.., place)| !used.contains(place)).collect();
    assert!(unused.is_empty(), "delete these, or use them in a feature or in {OTHER_FACTS}: {unused:#?}");
}
