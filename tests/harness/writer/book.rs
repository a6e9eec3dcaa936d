//! The book: the features and this run's results, as one page that needs nothing else.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    path::PathBuf,
};

use cucumber::gherkin::{Background, Step};
use regex::Regex;
use serde_json::{Value, json};

use super::{Report, markdown};
use crate::harness::{
    Case, Outcome, Results, Status,
    cases::{chapter_of, module_of, slug},
    glossary::Glossary,
    outcome::by_file,
};

pub fn report(Report { selection, results, vocabulary, errors, appendix, grammar, .. }: &Report) -> String {
    let unrun = |case: &Case| Outcome::new(if case.is_wip() { Status::Pending } else { Status::Ignored }, "");
    let unrun: Vec<_> = selection.iter().filter(|_| results.is_empty()).map(|case| (case, unrun(case))).collect();
    let results = if results.is_empty() { &unrun[..] } else { results };
    let value = Regex::new(r#"<[^<>]+>|".*""#).expect("a valid pattern");
    let mut book = Book { ids: HashSet::new(), value, folder: PathBuf::new() };
    let mut chapters = BTreeMap::<_, Vec<_>>::new();
    for file in by_file(results) {
        let name = chapter_of(&file[0].0.document.path).unwrap_or("Features".into());
        let (place, title) = vocabulary.title_of(&name);
        chapters.entry((place, title.to_owned())).or_default().push(book.feature(file));
    }
    let chapters = chapters
        .into_iter()
        .map(|((_, title), features)| json!({ "id": book.id(&title), "title": title, "features": features }));
    let mut totals = BTreeMap::new();
    results.iter().for_each(|(_, outcome)| *totals.entry(outcome.status).or_insert(0) += 1);
    let values = json!({
        "chapters": chapters.collect::<Value>(),
        "scenarios": results.chunk_by(|a, b| a.0.is_in_scenario_of(b.0)).count(),
        "tests": results.len(),
        "totals": totals.into_iter().collect::<Vec<_>>(),
        "problems": errors.iter().map(ToString::to_string).collect::<Value>(),
        "appendix": appendix,
        "grammar": grammar,
        "vocabulary": Glossary::new(vocabulary).groups(&[]).unwrap_or_default(),
        "style": include_str!("book.css"),
        "script": include_str!("book.js"),
    });
    super::render("book.html", include_str!("book.html"), &values)
}

struct Book {
    ids: HashSet<String>,
    /// What stands out in a step: a placeholder, or something in quotes.
    value: Regex,
    /// That of the feature in hand.
    folder: PathBuf,
}

impl Book {
    /// An anchor made of words, so that a link to it outlives edits elsewhere.
    fn id(&mut self, words: &str) -> String {
        let mut id = slug(words).replace('_', "-");
        while !self.ids.insert(id.clone()) {
            id.push('-');
        }
        id
    }

    fn prose(&self, description: &Option<String>) -> Option<String> {
        description.as_ref().map(|prose| markdown::to_html(prose, &self.folder))
    }

    fn feature(&mut self, results: &Results) -> Value {
        let document = results[0].0.document;
        let (feature, module) = (&document.feature, module_of(&document.path));
        self.folder = document.path.with_file_name("");
        let rules = results.chunk_by(|a, b| a.0.is_in_rule_of(b.0));
        json!({
            "id": self.id(&module),
            "name": feature.name,
            "path": document.path.to_string_lossy(),
            "status": worst(results),
            "prose": self.prose(&feature.description),
            "background": self.background(&feature.background, results),
            "rules": rules.map(|results| self.rule(&module, results)).collect::<Value>(),
        })
    }

    /// Scenarios that are under no rule come as one with no name.
    fn rule(&mut self, module: &str, results: &Results) -> Value {
        let scenarios = results.chunk_by(|a, b| a.0.is_in_scenario_of(b.0));
        let scenarios: Value = scenarios.map(|rows| self.scenario(module, rows)).collect();
        let Some(rule) = results[0].0.rule else { return json!({ "scenarios": scenarios }) };
        json!({
            "id": self.id(&format!("{module} {}", rule.name)),
            "name": cut_at_backticks(&rule.name),
            "prose": self.prose(&rule.description),
            "background": self.background(&rule.background, results),
            "scenarios": scenarios,
        })
    }

    fn background(&self, background: &Option<Background>, results: &Results) -> Option<Value> {
        let Background { name, description, steps, .. } = background.as_ref()?;
        Some(json!({ "name": name, "prose": self.prose(description), "steps": self.steps(steps, results) }))
    }

    fn scenario(&mut self, module: &str, results: &Results) -> Value {
        let result = |(case, outcome): &(&Case, Outcome)| {
            let step = outcome.failed_step.map(|at| case.steps().swap_remove(at));
            json!({
                "status": outcome.status,
                "step": step.as_ref().map(|step| format!("{}{}", step.keyword, step.value)),
                "line": step.map(|step| step.position.line),
                "message": outcome.message,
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
                "is_wide": is_wide(rows.iter().filter_map(|(case, _)| Some(case.row?.cells)).chain([first.columns])),
                "rows": rows.iter().map(result).collect::<Value>(),
            }))
        });
        let (tables, case): (Value, _) = (tables.collect(), results[0].0);
        json!({
            "id": self.id(&format!("{module} {}", case.scenario.name)),
            "name": case.scenario.name,
            "tags": results.iter().flat_map(|(case, _)| case.tags()).collect::<BTreeSet<_>>(),
            "status": worst(results),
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
        let stops: BTreeMap<_, _> = results.iter().filter_map(stopped_at).collect();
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
                "is_wide": rows.is_some_and(|rows| is_wide(rows.iter().map(Vec::as_slice))),
            })
        };
        steps.iter().map(step).collect()
    }
}

fn worst(results: &Results) -> Option<Status> {
    results.iter().map(|(_, outcome)| outcome.status).max()
}

/// Whether a table's columns would not fit across a phone without breaking words.
fn is_wide<'a>(rows: impl Iterator<Item = &'a [String]>) -> bool {
    let mut longest_words = BTreeMap::new();
    for (column, cell) in rows.flat_map(|row| row.iter().enumerate()) {
        let longest = longest_words.entry(column).or_insert(0);
        *longest = cell.split(' ').map(|word| word.chars().count()).fold(*longest, usize::max);
    }
    longest_words.values().map(|letters| letters + 1).sum::<usize>() > 34
}

/// Every second piece is code.
fn cut_at_backticks(name: &str) -> Vec<&str> {
    if name.matches('`').count().is_multiple_of(2) { name.split('`').collect() } else { vec![name] }
}
