//! JUnit XML: a suite and a class for each feature, and a test case for each scenario or example row.

use serde_json::{Value, json};

use super::{Report, terminal::plain_failure};
use crate::harness::{
    Results, Status,
    cases::module_of,
    outcome::{by_file, count},
};

pub fn report(report: &Report) -> String {
    let suite = |results: &Results| {
        let cases = results.iter().map(|(case, outcome)| {
            json!({
                "name": case.values().map_or(case.title(), |values| format!("{} ({values})", case.title())),
                "line": case.line(),
                "time": format!("{:.3}", outcome.took.as_secs_f64()),
                "status": outcome.status,
                "message": outcome.message,
                "detail": (outcome.status == Status::Failed).then(|| plain_failure(report.options, case, outcome)),
            })
        });
        let (document, failures) = (results[0].0.document, count(results, Status::Failed));
        json!({
            "name": document.feature.name,
            "class": module_of(&document.path).replace("::", "."),
            "file": document.path.to_string_lossy(),
            "failures": failures,
            "skipped": results.len() - failures - count(results, Status::Passed),
            "cases": cases.collect::<Value>(),
        })
    };
    let values = json!({
        "suites": by_file(report.results).map(suite).collect::<Value>(),
        "problems": report.errors.iter().map(ToString::to_string).collect::<Value>(),
        "appendix": report.appendix,
    });
    super::render("junit.xml", include_str!("junit.xml"), &values)
}
