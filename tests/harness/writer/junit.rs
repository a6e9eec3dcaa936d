//! JUnit XML: a suite and a class for each feature, and a test case for each scenario or example row.

use std::{env, path::Path, time::Duration};

use serde_json::{Value, json};

use super::{Report, names::Names, terminal::plain_failure};
use crate::harness::{
    Results, Status,
    cases::module_of,
    outcome::{by_file, count},
    output::start_of,
};

pub fn report(report: &Report) -> String {
    let mut names = Names::default();
    let suite = |results: &Results| {
        let (document, failures) = (results[0].0.document, count(results, Status::Failed));
        let class = module_of(&document.path).replace("::", ".");
        let cases = results.iter().map(|(case, outcome)| {
            json!({
                "name": names.unique(&class, case),
                "time": seconds(outcome.took),
                "status": outcome.status,
                "message": outcome.message,
                "detail": (outcome.status == Status::Failed).then(|| plain_failure(report.options, case, outcome)),
            })
        });
        json!({
            "name": document.feature.name,
            "class": class,
            "file": document.path.to_string_lossy(),
            "time": seconds(results.iter().map(|(_, outcome)| outcome.took).sum()),
            "failures": failures,
            "skipped": results.len() - failures - count(results, Status::Passed),
            "cases": cases.collect::<Value>(),
        })
    };
    let values = json!({
        "suites": by_file(report.results).map(suite).collect::<Value>(),
        "problems": report.errors.iter().map(ToString::to_string).collect::<Value>(),
        "appendix": report.appendix,
        // GitLab links to a test case's `file`. Jenkins's xUnit rejects a report that has one, and allows it on a suite.
        "has_a_file_for_each_case": env::var_os("GITLAB_CI").is_some(),
    });
    super::render("junit.xml", include_str!("junit.xml"), &values)
}

pub fn is_a_report(path: &Path) -> bool {
    start_of(path).lines().take(2).eq(include_str!("junit.xml").lines().take(2))
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}
