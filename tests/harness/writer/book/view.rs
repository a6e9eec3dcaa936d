//! Features, rules and scenarios with their results, as the templates take them.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::{Path, PathBuf},
};

use cucumber::gherkin::{Background, Step};
use regex_lite::Regex;
use serde_json::{Value, json};

use super::{
    anchors::Anchors,
    letters_across,
    links::Links,
    markdown,
    messages::{for_a_reader, problems_in},
};
use crate::harness::{Case, Diagnostic, Outcome, Results, Status, outcome::count, parser};

/// Of a bad line, in characters.
const LONGEST_QUOTE: usize = 300;

/// The status with which a run stopped at a step, by the step's line.
type Stops = HashMap<usize, Status>;

pub struct View {
    pub links: Links,
    /// What stands out in a step: a placeholder, or something in quotes.
    value: Regex,
    /// That of the feature in hand.
    pub file: PathBuf,
}

impl View {
    pub fn of(results: &Results) -> Self {
        Self {
            links: Links { anchors: Anchors::of(results), pages: Vec::new(), takes_pages: true },
            value: Regex::new(r#"<[^<>]+>|".*""#).expect("a valid pattern"),
            file: PathBuf::new(),
        }
    }

    pub fn feature(&mut self, results: &Results) -> Value {
        let case = results[0].0;
        let (document, feature) = (case.document, &case.document.feature);
        self.file = document.path.clone();
        let mut view = json!({
            "id": self.links.anchors.at(case, feature.position.line),
            "name": feature.name,
            "tags": feature.tags,
            "path": document.path.to_string_lossy(),
            "is_whole": document.is_whole,
            "statuses": statuses(results),
            "prose": self.prose(&feature.description),
            "background": self.background(&feature.background, results),
        });
        view["rules"] = results.chunk_by(|a, b| a.0.is_in_rule_of(b.0)).map(|results| self.rule(results)).collect();
        view
    }

    /// The pages that the features so far have linked to.
    pub fn pages(&mut self) -> Value {
        self.links.takes_pages = false;
        let pages = self.links.pages.clone().into_iter().map(|page| {
            let title = markdown::headings(&page.text).into_iter().next();
            let title = title.or(page.path.file_name().map(|name| name.to_string_lossy().into_owned()));
            json!({ "id": page.id, "title": title, "html": markdown::to_html(&page.text, &page.path, &mut self.links) })
        });
        pages.collect()
    }

    fn prose(&mut self, description: &Option<String>) -> Option<String> {
        description.as_ref().map(|prose| markdown::to_html(prose, &self.file, &mut self.links))
    }

    /// Scenarios that are under no rule come as one with no name.
    fn rule(&mut self, results: &Results) -> Value {
        let (case, pending) = (results[0].0, count(results, Status::Pending));
        let scenarios = results.chunk_by(|a, b| a.0.is_in_scenario_of(b.0));
        let scenarios: Vec<_> = scenarios.map(|rows| self.scenario(rows)).collect();
        let mut view = case.rule.map_or(json!({}), |rule| {
            let is_all_known = scenarios.len() == rule.scenarios.len()
                || case.wip_heading().is_some_and(|heading| heading.line <= rule.position.line);
            let unbuilt = if pending == results.len() && is_all_known { "not built yet" } else { "partly built" };
            json!({
                "id": self.links.anchors.at(case, rule.position.line),
                "name": cut_at_backticks(&rule.name),
                "title": rule.name,
                "line": rule.position.line,
                "tags": rule.tags,
                "statuses": statuses(results),
                "unbuilt": (pending > 0).then_some(unbuilt),
                "prose": self.prose(&rule.description),
                "background": self.background(&rule.background, results),
            })
        });
        view["scenarios"] = scenarios.into();
        view
    }

    fn background(&mut self, background: &Option<Background>, results: &Results) -> Option<Value> {
        let Background { name, description, steps, .. } = background.as_ref()?;
        Some(json!({ "name": name, "prose": self.prose(description), "steps": self.steps(steps, &stops(results)) }))
    }

    pub fn scenario(&mut self, results: &Results) -> Value {
        let table_of = |case: &Case| case.row.map(|row| row.examples.position);
        let tables = results.chunk_by(|a, b| table_of(a.0) == table_of(b.0)).filter_map(|rows| {
            let first = rows[0].0.row?;
            let cells = rows.iter().filter_map(|(case, _)| Some(case.row?.cells));
            let mut table = json!({
                "name": first.examples.name,
                "tags": first.examples.tags,
                "all_tags": rows[0].0.tags().collect::<Vec<_>>(),
                "statuses": statuses(rows),
                "prose": self.prose(&first.examples.description),
                "columns": first.columns,
                "letters": letters_across(cells.chain([first.columns])),
            });
            table["rows"] = rows.iter().map(result).collect();
            Some(table)
        });
        let (tables, case): (Value, _) = (tables.collect(), results[0].0);
        let mut view = json!({
            "id": self.links.anchors.at(case, case.scenario.position.line),
            "name": case.scenario.name,
            "line": case.scenario.position.line,
            "is_unwritten": case.is_unwritten(),
            "tags": case.scenario.tags,
            "all_tags": case.row.is_none().then(|| case.tags().collect::<Vec<_>>()),
            "statuses": statuses(results),
            "prose": self.prose(&case.scenario.description),
            "steps": self.steps(&case.scenario.steps, &stops(results)),
            "result": case.row.is_none().then(|| result(&results[0])),
        });
        view["tables"] = tables;
        view
    }

    /// Each step's text is cut into pieces, of which every second one stands out.
    fn steps(&self, steps: &[Step], stops: &Stops) -> Value {
        let step = |step: &Step| {
            let values = self.value.find_iter(&step.value).map(|found| found.as_str()).chain([""]);
            let rows = step.table.as_ref().map(|table| &table.rows);
            json!({
                "keyword": step.keyword,
                "pieces": self.value.split(&step.value).zip(values).flat_map(<[&str; 2]>::from).collect::<Vec<_>>(),
                "line": step.position.line,
                "status": stops.get(&step.position.line),
                "doc_string": step.docstring,
                "width": step.docstring.iter().flat_map(|text| text.lines()).map(|line| line.chars().count()).max(),
                "table": rows,
                "letters": rows.map(|rows| letters_across(rows.iter().map(Vec::as_slice))),
            })
        };
        steps.iter().map(step).collect()
    }
}

/// How many rules, scenarios and tests these files have, and what came of the tests.
pub fn counts(files: &[&Results]) -> Value {
    let (mut rules, mut scenarios, mut tests, mut unwritten) = (0, 0, 0, 0);
    let mut totals = BTreeMap::<Status, usize>::new();
    for results in files {
        rules += results.chunk_by(|a, b| a.0.is_in_rule_of(b.0)).filter(|rows| rows[0].0.rule.is_some()).count();
        for rows in results.chunk_by(|a, b| a.0.is_in_scenario_of(b.0)) {
            match rows[0].0.is_unwritten() {
                true => unwritten += 1,
                false => (scenarios, tests) = (scenarios + 1, tests + rows.len()),
            }
        }
        results.iter().for_each(|(_, outcome)| *totals.entry(outcome.status).or_default() += 1);
    }
    let totals: Vec<_> = totals.into_iter().collect();
    json!({ "rules": rules, "scenarios": scenarios, "tests": tests, "unwritten": unwritten, "totals": totals })
}

/// Those of one file, each with its bad line.
pub fn problems(errors: &[Diagnostic]) -> Vec<Value> {
    let path = Path::new(&errors[0].path);
    let text = path.is_file().then(|| parser::read(path, &mut Vec::new()).ok()).flatten().unwrap_or_default();
    let lines: Vec<_> = text.lines().collect();
    let problem = |error: &Diagnostic| {
        let line = error.line.checked_sub(1).and_then(|at| lines.get(at));
        let quote = line.map(|line| line.trim().chars().take(LONGEST_QUOTE).collect::<String>());
        json!({ "path": error.path, "text": for_a_reader(&error.to_string()), "line": error.line, "quote": quote })
    };
    errors.iter().map(problem).collect()
}

fn result((case, outcome): &(&Case, Outcome)) -> Value {
    let step = outcome.failed_step.map(|at| case.steps().swap_remove(at));
    let lacks = problems_in(&outcome.message, &case.document.path);
    let lacks: Vec<_> = lacks.iter().map(|problem| format!("Line {}: {}", problem.line, problem.cause)).collect();
    json!({
        "status": outcome.status,
        "step": step.as_ref().map(|step| format!("{}{}", step.keyword, step.value)),
        "line": step.map(|step| step.position.line),
        "row_line": case.row.map(|row| row.line),
        "message": for_a_reader(&if lacks.is_empty() { outcome.message.clone() } else { lacks.join("\n") }),
        "pictures": outcome.pictures,
        "cells": case.row.map(|row| row.cells),
    })
}

/// Of several rows that stop at a step, the worst counts.
fn stops(results: &Results) -> Stops {
    let mut stops = Stops::new();
    for (case, outcome) in results {
        let failed = outcome.failed_step.and_then(|at| case.written_steps().nth(at)).map(|step| step.position.line);
        let lacking = problems_in(&outcome.message, &case.document.path).into_iter().map(|problem| problem.line);
        for line in lacking.chain(failed) {
            let status = stops.entry(line).or_insert(outcome.status);
            *status = outcome.status.max(*status);
        }
    }
    stops
}

/// From best to worst.
fn statuses(results: &Results) -> BTreeSet<Status> {
    results.iter().map(|(_, outcome)| outcome.status).collect()
}

/// Every second piece is code.
fn cut_at_backticks(name: &str) -> Vec<&str> {
    if name.matches('`').count().is_multiple_of(2) { name.split('`').collect() } else { vec![name] }
}
