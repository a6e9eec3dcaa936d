//! What a run prints, and the report files.

pub mod book;
mod json;
mod junit;
mod libtest;
mod names;
mod pending;
pub mod terminal;

use std::{path::Path, process::ExitCode};

use clap::ColorChoice;
use minijinja::{Environment, value::Serde};
use pending::Pending;
use serde_json::Value;

use super::{
    Case, Diagnostic, Options, Outcome, Plan, Results, Status, Vocabulary,
    glossary::Glossary,
    options::{Format, TAGS_VARIABLE},
    output::{Output, start_of},
};

pub struct Writer<'a> {
    options: &'a Options,
    vocabulary: &'a Vocabulary,
    /// How the steps may vary, for the head of `--steps` and of the book's vocabulary.
    grammar: &'static str,
    results: Vec<(&'a Case<'a>, Outcome)>,
    pending: Option<Pending<'a>>,
    has_failed: bool,
    selection: &'a [Case<'a>],
    warnings: &'a [Diagnostic],
    reports: Vec<(Output, Render)>,
    book: Option<Output>,
    /// Whose results these are, if not our own games'.
    pub subject: Option<String>,
}

type Render = fn(&Report) -> String;

/// All that a report is made from.
struct Report<'a> {
    options: &'a Options,
    vocabulary: &'a Vocabulary,
    grammar: &'a str,
    selection: &'a [Case<'a>],
    /// There are none if the run could not start.
    results: &'a Results<'a>,
    errors: &'a [Diagnostic],
    /// The caller's last word on the run, if it has one.
    appendix: Option<&'a str>,
    subject: Option<&'a str>,
}

impl<'a> Writer<'a> {
    pub fn new(options: &'a Options, vocabulary: &'a Vocabulary, grammar: &'static str) -> Self {
        match options.color {
            ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
            ColorChoice::Auto => {}
        }
        let junit = options.junit.as_ref().map(|path| Output::new(path, "a JUnit report", junit::is_a_report));
        let json = options.json.as_ref().map(|path| Output::new(path, "a Cucumber JSON report", json::is_a_report));
        let renderers: [Render; 2] = [junit::report, json::report];
        Self {
            options,
            vocabulary,
            grammar,
            results: Vec::new(),
            pending: None,
            has_failed: false,
            selection: &[],
            warnings: &[],
            reports: [junit, json].into_iter().zip(renderers).filter_map(|(to, render)| Some((to?, render))).collect(),
            book: options.html.as_ref().map(|path| Output::new(path, "a book", is_a_book)),
            subject: None,
        }
    }

    fn list_steps(&self) -> ExitCode {
        match Glossary::new(self.vocabulary).groups(&self.options.words()) {
            Ok(groups) => terminal::steps(self.options, self.grammar, &groups),
            Err(cause) => return self.refuse(&[Diagnostic::of_selection("--steps", 0, cause)]),
        }
        ExitCode::SUCCESS
    }

    /// Opens the run. If the plan has errors, or only a list is wanted, it ends the run instead.
    pub fn begin(&mut self, plan: &'a Plan) -> Option<ExitCode> {
        if self.options.steps {
            return Some(self.list_steps());
        }
        self.selection = &plan.cases;
        self.warnings = &plan.warnings;
        let errors = [self.check_outputs(&[]), plan.errors.clone()].concat();
        if !errors.is_empty() {
            return Some(self.refuse(&errors));
        }
        if self.options.list {
            libtest::list(self.options, &plan.cases);
            return Some(ExitCode::SUCCESS);
        }
        if self.options.format == Format::Json {
            libtest::begin(plan.cases.len());
        }
        None
    }

    /// What keeps the reports, or the caller's own files, from being written. A report at fault is given up.
    pub fn check_outputs(&mut self, callers: &[Output]) -> Vec<Diagnostic> {
        let own = self.reports.iter().map(|(output, _)| output).chain(&self.book);
        let all: Vec<_> = own.chain(callers).cloned().collect();
        self.reports.retain(|(output, _)| output.check(&all).is_ok());
        self.book.take_if(|book| book.check(&all).is_err());
        let mut errors: Vec<_> = all.iter().filter_map(|output| output.check(&all).err()).collect();
        errors.dedup();
        errors
    }

    /// Ends a run that could not start. The reports are written too, so that no stale green one stays behind.
    pub fn refuse(&self, errors: &[Diagnostic]) -> ExitCode {
        self.warn();
        let unwritten = self.write_reports(errors, None);
        terminal::errors(errors.iter().chain(&unwritten).collect());
        if self.options.format == Format::Json {
            libtest::errors(errors);
        }
        ExitCode::FAILURE
    }

    /// Takes the outcomes in the order of their cases.
    pub fn add(&mut self, case: &'a Case<'a>, outcome: Outcome) {
        if self.pending.as_ref().is_none_or(|pending| !pending.covers(case)) {
            self.settle();
            self.pending = Pending::around(case);
        }
        let Some(pending) = &mut self.pending else { return self.record(case, outcome) };
        pending.add(case, outcome);
        if pending.is_complete() {
            self.settle();
        }
    }

    fn settle(&mut self) {
        let Some(pending) = self.pending.take() else { return };
        pending.settle(self.options).into_iter().for_each(|(case, outcome)| self.record(case, outcome));
    }

    /// Unlike `add`, this takes no notice of `@wip`.
    pub fn record(&mut self, case: &'a Case<'a>, outcome: Outcome) {
        // Those that could tell nothing would bury the rest.
        let is_shown = |outcome: &Outcome| self.options.verbose || outcome.status != Status::NotApplicable;
        let before = self.results.iter().rfind(|(_, outcome)| is_shown(outcome)).map(|(before, _)| *before);
        if self.options.format == Format::Json {
            libtest::result(self.options, case, &outcome);
        } else if !self.options.is_quiet() && !self.options.dry_run && is_shown(&outcome) {
            terminal::progress(self.options, before, case, &outcome);
        }
        self.has_failed |= outcome.status == Status::Failed;
        self.results.push((case, outcome));
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// `appendix` is the caller's last word on the run, and `errors` fail it whatever the outcomes.
    pub fn finish(mut self, appendix: Option<&str>, errors: &[Diagnostic]) -> ExitCode {
        self.settle();
        self.warn();
        let unwritten = self.write_reports(errors, appendix);
        let errors: Vec<_> = errors.iter().chain(&unwritten).collect();
        let has_passed = !self.has_failed && errors.is_empty();
        if self.options.format == Format::Json {
            terminal::notes(errors.iter().map(ToString::to_string));
            libtest::finish(&self.results, has_passed);
        } else {
            terminal::finish(self.options, &self.results, appendix, &errors);
        }
        if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    fn warn(&self) {
        terminal::notes(
            self.options.default_tags().map(|tags| format!("note: {TAGS_VARIABLE} narrows this run to {tags}")),
        );
        terminal::notes(self.warnings.iter().map(|warning| format!("warning: {warning}")));
    }

    /// Returns what went wrong with any of them.
    fn write_reports(&self, errors: &[Diagnostic], appendix: Option<&str>) -> Vec<Diagnostic> {
        let Self { options, vocabulary, grammar, selection, .. } = *self;
        let (results, subject) = (&self.results[..], self.subject.as_deref());
        let report = Report { options, vocabulary, grammar, selection, results, errors, appendix, subject };
        let has_news = !selection.is_empty() || errors.iter().any(|error| !error.is_of_selection);
        if self.book.is_some() && !has_news {
            terminal::notes(["No scenario was selected, so the book was not written".to_owned()]);
        }
        let book = self.book.clone().filter(|_| has_news).map(|to| (to, book::report as Render));
        self.reports.iter().chain(&book).filter_map(|(to, render)| to.write(render(&report).as_bytes()).err()).collect()
    }
}

/// Every release's book has these two in its head.
fn is_a_book(path: &Path) -> bool {
    let start = start_of(path);
    start.contains("content=\"default-src 'none';") && start.contains("The rulebook</title>")
}

/// Fills a template, escaping every value. The control codes that XML forbids are replaced.
fn render(name: &str, template: &str, values: &Value) -> String {
    let page =
        Environment::new().render_named_str(name, template, Serde(values)).unwrap_or_else(|error| panic!("{error:#}"));
    page.replace(
        |c: char| c.is_control() && !c.is_whitespace() || matches!(c, '\u{b}' | '\u{c}' | '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}
