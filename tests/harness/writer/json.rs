//! Cucumber JSON. The cucumber crate's own writer takes quadratic time, and knows no pending scenario.

use std::{fs::File, io::BufReader, path::Path};

use cucumber::gherkin::Step;
use serde_json::{Value, json};

use super::{Report, names::Names};
use crate::harness::{
    Case, Diagnostic, Outcome, Results, Status, Vocabulary,
    cases::{Heading, module_of, slug},
    outcome::by_file,
    parser::Document,
};

pub fn report(report: &Report) -> String {
    let features = by_file(report.results).map(|results| feature(results, report.vocabulary));
    features.chain(report.errors.chunk_by(|a, b| a.path == b.path).map(problems)).collect::<Value>().to_string()
}

pub fn is_a_report(path: &Path) -> bool {
    let features = File::open(path).ok().and_then(|file| serde_json::from_reader(BufReader::new(file)).ok());
    features.is_some_and(|all: Vec<Value>| all.iter().all(|one| one["uri"].is_string() && one["elements"].is_array()))
}

fn feature(results: &Results, vocabulary: &Vocabulary) -> Value {
    let document = results[0].0.document;
    let (feature, mut names) = (&document.feature, Names::default());
    let scenarios = results.iter().map(|(case, outcome)| scenario(case, &names.unique("", case), outcome, vocabulary));
    json!({
        "uri": document.path.to_string_lossy(),
        "id": slug(&feature.name),
        "keyword": feature.keyword,
        "name": feature.name,
        "description": feature.description.as_deref().unwrap_or_default(),
        "line": feature.position.line,
        "tags": tags(document, results[0].0.headings().take(1)),
        "elements": scenarios.collect::<Value>(),
    })
}

fn scenario(case: &Case, name: &str, outcome: &Outcome, vocabulary: &Vocabulary) -> Value {
    let mut steps: Vec<_> = case.steps().iter().map(|one| step(one, case.document)).collect();
    // The format has a status only for steps.
    if steps.is_empty() {
        steps.push(json!({ "keyword": "", "name": "", "line": case.line() }));
    }
    let (passed, is_bound) = (outcome.steps_passed(case), case.bindings.len() == steps.len());
    for (at, step) in steps.iter_mut().enumerate() {
        step["result"] = match outcome.status {
            _ if at < passed => json!({ "status": "passed" }),
            Status::Failed if at == passed => json!({ "status": "failed", "error_message": outcome.message }),
            Status::Pending if at == passed => json!({ "status": "pending", "error_message": outcome.message }),
            _ => json!({ "status": "skipped" }),
        };
        // Steps are not timed one by one, so the first carries the scenario's time.
        step["result"]["duration"] = json!(if at == 0 { outcome.took.as_nanos() as u64 } else { 0 });
        if is_bound {
            let location = vocabulary.definitions[case.bindings[at].definition].location;
            step["match"] = json!({ "location": format!("{}:{}", location.path, location.line) });
        }
    }
    json!({
        "id": case.test_name(),
        "type": "scenario",
        "keyword": case.scenario.keyword,
        "name": name,
        "description": case.scenario.description.as_deref().unwrap_or_default(),
        "line": case.line(),
        "tags": tags(case.document, case.headings()),
        "steps": steps,
    })
}

fn step(step: &Step, document: &Document) -> Value {
    let mut entry = json!({ "keyword": step.keyword, "name": step.value, "line": step.position.line });
    if let Some(table) = &step.table {
        entry["rows"] = table.rows.iter().map(|cells| json!({ "cells": cells })).collect();
    }
    if let Some(text) = &step.docstring {
        entry["doc_string"] = json!({ "value": text, "line": step.position.line + 1 });
        if let Some(media_type) = document.media_types.get(&step.position.line) {
            entry["doc_string"]["content_type"] = json!(media_type);
        }
    }
    entry
}

fn tags<'a>(document: &Document, headings: impl Iterator<Item = Heading<'a>>) -> Value {
    let tags = headings.flat_map(|heading| heading.tags.iter().zip(document.tag_lines(heading.line)));
    tags.map(|(tag, line)| json!({ "name": format!("@{tag}"), "line": line })).collect()
}

/// The format has no place for the problems of a file, so each becomes a failed scenario.
fn problems(errors: &[Diagnostic]) -> Value {
    let path = &errors[0].path;
    let scenario = |(Diagnostic { line, cause, .. }, number): (&Diagnostic, usize)| {
        let (line, result) = (line.max(&1), json!({ "status": "failed", "error_message": cause }));
        json!({
            "id": format!("{}::problem_{number}", module_of(path.as_ref())),
            "type": "scenario", "keyword": "Scenario", "name": format!("Problem {number}"), "description": "", "line": line, "tags": [],
            "steps": [{ "keyword": "", "name": "", "line": line, "result": result }],
        })
    };
    json!({
        "uri": path, "id": slug(path), "keyword": "Feature", "name": path, "description": "", "line": 1, "tags": [],
        "elements": errors.iter().zip(1..).map(scenario).collect::<Value>(),
    })
}
