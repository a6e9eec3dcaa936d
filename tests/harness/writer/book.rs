//! The book: the features and this run's results, as one page that needs nothing else.

mod anchors;
mod markdown;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    time::SystemTime,
};

use anchors::Anchors;
use cucumber::gherkin::{Background, Step};
use regex::Regex;
use serde_json::{Value, json};

use super::Report;
use crate::harness::{
    Case, Diagnostic, Outcome, Results, Status,
    cases::chapter_of,
    glossary::Glossary,
    outcome::{by_file, count},
    parser, picture,
};

/// A step definition in a message, from the line that introduces it to its closing brace.
const SNIPPET: &str = r"(?m)\n.*:\n(?: *///.*\n)* *#\[(?s:.*?)\n *\}$";
/// Of a bad line, in characters.
const LONGEST_QUOTE: usize = 300;
/// A word longer than this, such as a URL, may be broken to fit its column.
const LONGEST_WORD: usize = 16;

pub fn report(Report { selection, results, vocabulary, errors, appendix, grammar, subject, .. }: &Report) -> String {
    let has_run = !results.is_empty();
    let unrun = |case: &Case| Outcome::new(if case.is_wip() { Status::Pending } else { Status::Ignored }, "");
    let unrun: Vec<_> = selection.iter().filter(|_| !has_run).map(|case| (case, unrun(case))).collect();
    let results = if has_run { results } else { &unrun[..] };
    let [value, snippet] = [r#"<[^<>]+>|".*""#, SNIPPET].map(|pattern| Regex::new(pattern).expect("a valid pattern"));
    let mut book = Book { anchors: Anchors::of(results), value, snippet, file: PathBuf::new() };
    let mut chapters = BTreeMap::<_, Vec<_>>::new();
    for file in by_file(results) {
        let name = chapter_of(&file[0].0.document.path).unwrap_or("Features".into());
        let (place, title) = vocabulary.title_of(&name);
        chapters.entry((place, title.to_owned())).or_default().push(book.feature(file));
    }
    let chapters = chapters.into_iter().map(
        |((_, title), features)| json!({ "id": book.anchors.unique(&title), "title": title, "features": features }),
    );
    let values = json!({
        "chapters": chapters.collect::<Value>(),
        "made": humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        "has_run": has_run,
        "scenarios": results.chunk_by(|a, b| a.0.is_in_scenario_of(b.0)).count(),
        "tests": results.len(),
        "totals": statuses(results).into_iter().map(|status| json!([status, count(results, status)])).collect::<Value>(),
        "problems": errors.chunk_by(|a, b| a.path == b.path).flat_map(|errors| book.problems(errors)).collect::<Value>(),
        "shared": results.iter().flat_map(|(_, it)| &it.pictures).map(|it| it.shared).collect::<BTreeSet<_>>(),
        "picture_width": picture::WIDTH,
        "longest_word": LONGEST_WORD,
        "appendix": appendix,
        "subject": subject,
        "grammar": grammar,
        "vocabulary": Glossary::new(vocabulary).groups(&[]).unwrap_or_default(),
        "style": include_str!("book/book.css"),
        "script": include_str!("book/book.js"),
    });
    super::render("book.html", include_str!("book/book.html"), &values)
}

struct Book {
    anchors: Anchors,
    /// What stands out in a step: a placeholder, or something in quotes.
    value: Regex,
    snippet: Regex,
    /// That of the feature in hand.
    file: PathBuf,
}

impl Book {
    /// Those of one file, each with its bad line.
    fn problems(&self, errors: &[Diagnostic]) -> Vec<Value> {
        let path = Path::new(&errors[0].path);
        let text = path.is_file().then(|| parser::read(path, &mut Vec::new()).ok()).flatten().unwrap_or_default();
        let lines: Vec<_> = text.lines().collect();
        let problem = |error: &Diagnostic| {
            let line = error.line.checked_sub(1).and_then(|at| lines.get(at));
            let quote = line.map(|line| line.trim().chars().take(LONGEST_QUOTE).collect::<String>());
            json!({ "text": self.without_rust(&error.to_string()), "line": error.line, "quote": quote })
        };
        errors.iter().map(problem).collect()
    }

    fn without_rust(&self, message: &str) -> String {
        self.snippet.replace_all(message, "").into_owned()
    }

    fn prose(&self, description: &Option<String>) -> Option<String> {
        description.as_ref().map(|prose| markdown::to_html(prose, &self.file, &self.anchors))
    }

    fn feature(&mut self, results: &Results) -> Value {
        let case = results[0].0;
        let (document, feature) = (case.document, &case.document.feature);
        self.file = document.path.clone();
        let rules = results.chunk_by(|a, b| a.0.is_in_rule_of(b.0));
        json!({
            "id": self.anchors.at(case, feature.position.line),
            "name": feature.name,
            "path": document.path.to_string_lossy(),
            "is_whole": document.is_whole,
            "statuses": statuses(results),
            "prose": self.prose(&feature.description),
            "background": self.background(&feature.background, results),
            "rules": rules.map(|results| self.rule(results)).collect::<Value>(),
        })
    }

    /// Scenarios that are under no rule come as one with no name.
    fn rule(&self, results: &Results) -> Value {
        let (case, pending) = (results[0].0, count(results, Status::Pending));
        let scenarios = results.chunk_by(|a, b| a.0.is_in_scenario_of(b.0));
        let scenarios: Vec<_> = scenarios.map(|rows| self.scenario(rows)).collect();
        let Some(rule) = case.rule else { return json!({ "scenarios": scenarios }) };
        let is_all_known = scenarios.len() == rule.scenarios.len()
            || case.wip_heading().is_some_and(|heading| heading.line <= rule.position.line);
        let unbuilt = if pending == results.len() && is_all_known { "not built yet" } else { "partly built" };
        json!({
            "id": self.anchors.at(case, rule.position.line),
            "name": cut_at_backticks(&rule.name),
            "unbuilt": (pending > 0).then_some(unbuilt),
            "prose": self.prose(&rule.description),
            "background": self.background(&rule.background, results),
            "scenarios": scenarios,
        })
    }

    fn background(&self, background: &Option<Background>, results: &Results) -> Option<Value> {
        let Background { name, description, steps, .. } = background.as_ref()?;
        Some(json!({ "name": name, "prose": self.prose(description), "steps": self.steps(steps, results) }))
    }

    fn scenario(&self, results: &Results) -> Value {
        let result = |(case, outcome): &(&Case, Outcome)| {
            let step = outcome.failed_step.map(|at| case.steps().swap_remove(at));
            json!({
                "status": outcome.status,
                "step": step.as_ref().map(|step| format!("{}{}", step.keyword, step.value)),
                "line": step.map(|step| step.position.line),
                "message": self.without_rust(&outcome.message),
                "pictures": outcome.pictures,
                "cells": case.row.map(|row| row.cells),
            })
        };
        let table_of = |case: &Case| case.row.map(|row| row.examples.position);
        let tables = results.chunk_by(|a, b| table_of(a.0) == table_of(b.0)).filter_map(|rows| {
            let first = rows[0].0.row?;
            Some(json!({
                "name": first.examples.name,
                "prose": self.prose(&first.examples.description),
                "columns": first.columns,
                "letters": letters_across(rows.iter().filter_map(|(case, _)| Some(case.row?.cells)).chain([first.columns])),
                "rows": rows.iter().map(result).collect::<Value>(),
            }))
        });
        let (tables, case): (Value, _) = (tables.collect(), results[0].0);
        json!({
            "id": self.anchors.at(case, case.scenario.position.line),
            "name": case.scenario.name,
            "tags": results.iter().flat_map(|(case, _)| case.tags()).collect::<BTreeSet<_>>(),
            "statuses": statuses(results),
            "prose": self.prose(&case.scenario.description),
            "steps": self.steps(&case.scenario.steps, results),
            "result": case.row.is_none().then(|| result(&results[0])),
            "tables": tables,
        })
    }

    /// Each step's text is cut into pieces, of which every second one stands out.
    fn steps(&self, steps: &[Step], results: &Results) -> Value {
        let stopped_at = |(case, outcome): &(&Case, Outcome)| {
            Some((case.written_steps().nth(outcome.failed_step?)?.position.line, outcome.status))
        };
        // In order, so that of several rows that stop at a step, the worst is kept.
        let stops: BTreeSet<_> = results.iter().filter_map(stopped_at).collect();
        let stops: BTreeMap<_, _> = stops.into_iter().collect();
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

/// From best to worst.
fn statuses(results: &Results) -> BTreeSet<Status> {
    results.iter().map(|(_, outcome)| outcome.status).collect()
}

/// How much room a table's columns need, if no ordinary word is to be broken.
fn letters_across<'a>(rows: impl Iterator<Item = &'a [String]>) -> usize {
    let mut longest_words = BTreeMap::new();
    for (column, cell) in rows.flat_map(|row| row.iter().enumerate()) {
        let longest = longest_words.entry(column).or_insert(0);
        *longest = cell.split(' ').map(|word| word.chars().count().min(LONGEST_WORD)).fold(*longest, usize::max);
    }
    longest_words.values().map(|letters| letters + 1).sum()
}

/// Every second piece is code.
fn cut_at_backticks(name: &str) -> Vec<&str> {
    if name.matches('`').count().is_multiple_of(2) { name.split('`').collect() } else { vec![name] }
}
