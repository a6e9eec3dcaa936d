//! Cucumber JSON. The cucumber crate's own writer takes quadratic time, and knows no ignored scenario.

use cucumber::gherkin::Step;
use serde_json::{Value, json};

use crate::harness::{
    cases::{Case, slug},
    load::Problem,
    outcome::{Outcome, Results, Status, by_file},
};

pub fn report(results: &Results, problems: &[Problem]) -> String {
    let features: Vec<_> = by_file(results).map(feature).chain(problems.iter().map(problem)).collect();
    Value::from(features).to_string()
}

fn feature(results: &Results) -> Value {
    let document = results[0].0.document;
    let feature = &document.feature;
    json!({
        "uri": document.path().to_string_lossy(),
        "id": slug(&feature.name),
        "keyword": feature.keyword,
        "name": feature.name,
        "description": feature.description.as_deref().unwrap_or_default(),
        "line": feature.position.line,
        "tags": tags(feature.tags.iter()),
        "elements": results.iter().map(|(case, outcome)| scenario(case, outcome)).collect::<Vec<_>>(),
    })
}

fn scenario(case: &Case, outcome: &Outcome) -> Value {
    let steps = case.steps().into_iter().enumerate().map(|(at, step)| {
        // Steps are not timed one by one, so the first carries the scenario's time.
        let duration = if at == 0 { outcome.took.as_nanos() as u64 } else { 0 };
        let result = match (at.cmp(&outcome.steps_passed), outcome.status) {
            (std::cmp::Ordering::Less, _) => json!({ "status": "passed", "duration": duration }),
            (std::cmp::Ordering::Equal, Status::Failed) => {
                json!({ "status": "failed", "duration": duration, "error_message": outcome.message })
            }
            _ => json!({ "status": "skipped" }),
        };
        with_argument(
            json!({ "keyword": step.keyword, "name": step.value, "line": step.position.line, "result": result }),
            &step,
        )
    });
    json!({
        "id": case.test_name(),
        "type": "scenario",
        "keyword": case.scenario.keyword,
        "name": case.title(),
        "line": case.line(),
        "tags": tags(case.tags()),
        "steps": steps.collect::<Vec<_>>(),
    })
}

fn with_argument(mut entry: Value, step: &Step) -> Value {
    if let Some(table) = &step.table {
        entry["rows"] = table.rows.iter().map(|cells| json!({ "cells": cells })).collect();
    }
    if let Some(text) = &step.docstring {
        entry["doc_string"] = json!({ "value": text });
    }
    entry
}

fn tags<'a>(tags: impl Iterator<Item = &'a String>) -> Value {
    tags.map(|tag| json!({ "name": format!("@{tag}") })).collect()
}

/// The format has no place for a problem in a file, so each becomes a failed scenario.
fn problem(Problem { path, line, cause }: &Problem) -> Value {
    let step =
        json!({ "keyword": "", "name": "", "line": line, "result": { "status": "failed", "error_message": cause } });
    let scenario =
        json!({ "type": "scenario", "keyword": "Scenario", "name": "A problem", "line": line, "steps": [step] });
    json!({ "uri": path, "keyword": "Feature", "name": path, "line": 1, "elements": [scenario] })
}
