//! The book: the features and this run's results, as one page that needs nothing else.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use cucumber::{
    codegen::Regex,
    gherkin::{Background, Step},
};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use serde_json::{Value, json};

use crate::harness::{
    cases::{Case, module_of, slug},
    help::{Group, shelf},
    load::Problem,
    outcome::{Outcome, Results, Status, by_file},
    scorecard,
};

pub fn report(results: &Results, problems: &[Problem], vocabulary: &[Group], has_scorecard: bool) -> String {
    let mut book = Book { ids: HashSet::new(), value: Regex::new(r#"<[^<>]+>|".*""#).expect("a valid pattern") };
    let mut games = BTreeMap::<_, Vec<_>>::new();
    for file in by_file(results) {
        let module = module_of(file[0].0.document.path());
        let folder = module.split_once("::").map_or("Features", |(folder, _)| folder);
        games.entry(shelf(folder)).or_default().push(book.feature(&module, file));
    }
    let games = games
        .into_iter()
        .map(|((_, title), features)| json!({ "id": book.id(&title), "title": title, "features": features }));
    let mut totals = BTreeMap::new();
    results.iter().for_each(|(_, outcome)| *totals.entry(outcome.status).or_insert(0) += 1);
    let values = json!({
        "games": games.collect::<Vec<_>>(),
        "totals": totals.into_iter().collect::<Vec<_>>(),
        "problems": problems.iter().map(Problem::to_string).collect::<Vec<_>>(),
        "scorecard": has_scorecard.then(|| scorecard::of(results)),
        "vocabulary": vocabulary,
        "style": include_str!("book.css"),
        "script": include_str!("book.js"),
    });
    super::render("book.html", include_str!("book.html"), &values)
}

struct Book {
    ids: HashSet<String>,
    /// What stands out in a step: a placeholder, or something in quotes.
    value: Regex,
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

    fn feature(&mut self, module: &str, results: &Results) -> Value {
        let feature = &results[0].0.document.feature;
        let id = self.id(module);
        let rules = results
            .chunk_by(|a, b| a.0.rule.map(|rule| rule.position) == b.0.rule.map(|rule| rule.position))
            .map(|results| {
                let rule = results[0].0.rule;
                let scenarios = results.chunk_by(|a, b| std::ptr::eq(a.0.scenario, b.0.scenario));
                json!({
                    "id": rule.map(|rule| self.id(&format!("{module} {}", rule.name))),
                    "name": rule.map(|rule| inline(&rule.name)),
                    "prose": markdown(rule.and_then(|rule| rule.description.as_deref())),
                    "background": self.background(rule.and_then(|rule| rule.background.as_ref())),
                    "scenarios": scenarios.map(|rows| self.scenario(rows)).collect::<Vec<_>>(),
                })
            });
        let rules: Vec<_> = rules.collect();
        json!({
            "id": id,
            "name": feature.name,
            "path": results[0].0.document.path().to_string_lossy(),
            "status": worst(results),
            "prose": markdown(feature.description.as_deref()),
            "background": self.background(feature.background.as_ref()),
            "rules": rules,
        })
    }

    fn background(&self, background: Option<&Background>) -> Option<Value> {
        background.map(|background| json!({ "name": background.name, "prose": markdown(background.description.as_deref()), "steps": self.steps(&background.steps) }))
    }

    fn scenario(&self, results: &Results) -> Value {
        let result = |(case, outcome): &(Case, Outcome)| {
            let is_at_a_step = !matches!(outcome.status, Status::Passed | Status::Ignored);
            let step = is_at_a_step.then(|| case.steps().swap_remove(outcome.steps_passed));
            json!({
                "status": outcome.status,
                "step": step.map(|step| format!("{}{}", step.keyword, step.value)),
                "message": outcome.message,
                "cells": case.row.map(|row| row.cells),
            })
        };
        let tables = results
            .chunk_by(|a, b| a.0.row.map(|row| row.examples.position) == b.0.row.map(|row| row.examples.position));
        let tables = tables.filter_map(|rows| {
            let first = rows[0].0.row?;
            Some(json!({
                "name": first.examples.name,
                "prose": markdown(first.examples.description.as_deref()),
                "columns": first.columns,
                "rows": rows.iter().map(result).collect::<Vec<_>>(),
            }))
        });
        let case = &results[0].0;
        json!({
            "name": case.scenario.name,
            "tags": results.iter().flat_map(|(case, _)| case.tags()).collect::<BTreeSet<_>>(),
            "status": worst(results),
            "prose": markdown(case.scenario.description.as_deref()),
            "steps": self.steps(&case.scenario.steps),
            "result": case.row.is_none().then(|| result(&results[0])),
            "tables": tables.collect::<Vec<_>>(),
        })
    }

    /// Each step's text is cut into pieces, of which every second one stands out.
    fn steps(&self, steps: &[Step]) -> Value {
        let step = |step: &Step| {
            let values = self.value.find_iter(&step.value).map(|found| found.as_str()).chain([""]);
            let pieces: Vec<_> = self.value.split(&step.value).zip(values).flat_map(<[&str; 2]>::from).collect();
            json!({ "keyword": step.keyword, "pieces": pieces, "doc_string": step.docstring, "table": step.table.as_ref().map(|table| &table.rows) })
        };
        steps.iter().map(step).collect()
    }
}

fn worst(results: &Results) -> Option<Status> {
    results.iter().map(|(_, outcome)| outcome.status).max()
}

/// Prose as HTML. Markup in it stays text, and it can neither run nor load anything.
fn markdown(prose: Option<&str>) -> String {
    let is_harmless = |url: &str| {
        !url.contains(':') || ["https://", "http://", "mailto:"].iter().any(|scheme| url.starts_with(scheme))
    };
    let events = Parser::new_ext(prose.unwrap_or_default(), Options::ENABLE_TABLES).filter_map(|event| {
        Some(match event {
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => return None,
            Event::Start(Tag::Link { link_type, dest_url, title, id }) if !is_harmless(&dest_url) => {
                Event::Start(Tag::Link { link_type, dest_url: "#".into(), title, id })
            }
            Event::Start(Tag::Heading { id, classes, attrs, .. }) => {
                Event::Start(Tag::Heading { level: HeadingLevel::H6, id, classes, attrs })
            }
            Event::End(TagEnd::Heading(_)) => Event::End(TagEnd::Heading(HeadingLevel::H6)),
            other => other,
        })
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// A rule's name, cut at its backticks: every second piece is code.
fn inline(name: &str) -> Vec<&str> {
    if name.matches('`').count().is_multiple_of(2) { name.split('`').collect() } else { vec![name] }
}
