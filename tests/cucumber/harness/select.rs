//! Which files are loaded, and which of their cases run.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use cucumber::tag::Ext as _;

use super::{
    cases::{Case, slug},
    load::{self, Problem, Target},
    options::Options,
};

pub struct Selection<'a> {
    options: &'a Options,
    words: Vec<&'a str>,
    has_paths: bool,
    /// Each file once, in the order named.
    pub files: Vec<PathBuf>,
    /// The lines named in each file. `None` stands for all of it.
    lines: HashMap<PathBuf, Vec<Option<usize>>>,
}

impl<'a> Selection<'a> {
    pub fn new(options: &'a Options, problems: &mut Vec<Problem>) -> Self {
        let (mut targets, mut words) = (Vec::new(), Vec::new());
        for filter in &options.filters {
            match Target::parse(filter) {
                Some(target) => targets.push(target),
                None => words.push(filter.as_str()),
            }
        }
        let mut selection =
            Self { options, words, has_paths: !targets.is_empty(), files: Vec::new(), lines: HashMap::new() };
        if targets.is_empty() {
            let path = if options.against.is_some() { "features/goose" } else { "features" };
            targets.push(Target { path: path.into(), line: None });
        }
        let mut first_named = HashMap::new();
        for target in targets {
            for file in load::find(&target, problems) {
                let file = first_named.entry(file.canonicalize().unwrap_or(file.clone())).or_insert_with(|| {
                    selection.files.push(file.clone());
                    file
                });
                selection.lines.entry(file.clone()).or_default().push(target.line);
            }
        }
        selection
    }

    /// Keeps the cases that were asked for. Asking for what is not there is a problem.
    pub fn narrow(&self, cases: &mut Vec<Case>, problems: &mut Vec<Problem>) {
        for (file, lines) in &self.lines {
            for &line in lines.iter().flatten() {
                if !cases.iter().any(|case| is_at(case, line) && case.document.path() == file) {
                    problems
                        .push(Problem::new(file, (line, "there is no scenario or example row on this line".into())));
                }
            }
        }
        let Options { tags, name, skip, ignored, .. } = self.options;
        let names_lines = self.lines.values().flatten().any(Option::is_some);
        cases.retain(|case| {
            (!names_lines
                || self.lines[case.document.path()].iter().any(|line| line.is_none_or(|line| is_at(case, line))))
                && tags.iter().all(|expression| expression.eval(case.tags()))
                && name.iter().all(|title| title.is_match(&case.title()))
                && (self.words.is_empty() || self.words.iter().any(|word| self.is_named(case, word)))
                && !skip.iter().any(|word| self.is_named(case, word))
                && (!ignored || needs(case).is_some())
        });
        // A bare word alone may be meant for another of cargo's targets.
        let is_meant_for_us = self.has_paths || !tags.is_empty() || !name.is_empty() || self.options.against.is_some();
        if is_meant_for_us && problems.is_empty() {
            let place = if let [file] = &self.files[..] { file } else { Path::new("cucumber") };
            if cases.is_empty() {
                problems.push(Problem::new(place, (0, "these paths and filters select no scenario".into())));
            } else if !self.options.list
                && !self.options.dry_run
                && cases.iter().all(|case| reason_to_ignore(self.options, case).is_some())
            {
                problems
                    .push(Problem::new(place, (0, "every scenario selected is ignored: add --include-ignored".into())));
            }
        }
    }

    pub fn words(&self) -> &[&str] {
        &self.words
    }

    fn is_named(&self, case: &Case, word: &str) -> bool {
        let name = case.test_name();
        if self.options.exact {
            name == word
        } else {
            name.contains(word) || (!word.contains(':') && !slug(word).is_empty() && name.contains(&slug(word)))
        }
    }
}

pub fn reason_to_ignore(options: &Options, case: &Case) -> Option<&'static str> {
    needs(case).filter(|_| !options.ignored && !options.include_ignored)
}

/// What a case needs beyond Rust. This is the only ground for ignoring one.
pub fn needs(case: &Case) -> Option<&'static str> {
    case.has_tag("browser").then_some("needs Chromium and chromedriver; run with --include-ignored")
}

/// A line selects what it heads, or what it is a step or row of.
fn is_at(case: &Case, line: usize) -> bool {
    let scenario = case.scenario;
    let last_step = scenario.steps.last().map_or(scenario.position.line, |step| step.position.line);
    line == case.line()
        || (scenario.position.line..=last_step).contains(&line)
        || line == case.document.feature.position.line
        || case.rule.is_some_and(|rule| rule.position.line == line)
        || case.row.is_some_and(|row| {
            row.examples.position.line == line
                || case.document.rows(row.examples).next().is_some_and(|header| header.0 == line)
        })
}
