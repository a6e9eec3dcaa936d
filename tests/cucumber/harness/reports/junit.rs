//! JUnit XML: a suite for each file, and a test case for each scenario or example row.

use rulebook::console::plain;
use serde_json::json;

use crate::harness::{
    load::Problem,
    options::Options,
    outcome::{Results, Status, by_file},
    print,
};

pub fn report(options: &Options, results: &Results, problems: &[Problem]) -> String {
    let suite = |results: &Results| {
        let failures = results.iter().filter(|(_, outcome)| outcome.status == Status::Failed).count();
        let passes = results.iter().filter(|(_, outcome)| outcome.status == Status::Passed).count();
        let cases = results.iter().map(|(case, outcome)| {
            json!({
                "name": case.values().map_or(case.title(), |values| format!("{} ({values})", case.title())),
                "class": case.test_name(),
                "line": case.line(),
                "time": format!("{:.3}", outcome.took.as_secs_f64()),
                "status": outcome.status,
                "message": outcome.message,
                "detail": (outcome.status == Status::Failed).then(|| plain(&print::failure(case, outcome)) + &options.to_repeat()),
            })
        });
        let document = results[0].0.document;
        json!({
            "name": document.feature.name,
            "file": document.path().to_string_lossy(),
            "failures": failures,
            "skipped": results.len() - failures - passes,
            "cases": cases.collect::<Vec<_>>(),
        })
    };
    let problems: Vec<_> = problems.iter().map(Problem::to_string).collect();
    let values = json!({ "suites": by_file(results).map(suite).collect::<Vec<_>>(), "problems": problems });
    super::render("junit.xml", include_str!("junit.xml"), &values)
}
