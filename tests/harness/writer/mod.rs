//! What a run prints, and the report files.

mod book;
mod json;
mod junit;
mod libtest;
mod markdown;
pub mod terminal;

use std::{fs, process::ExitCode};

use clap::ColorChoice;
use minijinja::{Environment, value::Serde};
use serde_json::Value;

use super::{
    Case, Diagnostic, Options, Outcome, Plan, Results, Status, Vocabulary, glossary::Glossary, options::Format,
};

pub struct Writer<'a> {
    options: &'a Options,
    vocabulary: &'a Vocabulary,
    /// How the steps may vary, for the head of `--steps` and of the book's vocabulary.
    grammar: &'static str,
    results: Vec<(&'a Case<'a>, Outcome)>,
    /// How many rows of the latest `@wip` scenario have passed.
    wip_passes: usize,
    has_failed: bool,
    has_selection: bool,
    warnings: &'a [Diagnostic],
}

/// All that a report is made from.
struct Report<'a> {
    options: &'a Options,
    vocabulary: &'a Vocabulary,
    grammar: &'a str,
    results: &'a Results<'a>,
    errors: &'a [Diagnostic],
    /// The caller's last word on the run, if it has one.
    appendix: Option<&'a str>,
}

impl<'a> Writer<'a> {
    pub fn new(options: &'a Options, vocabulary: &'a Vocabulary, grammar: &'static str) -> Self {
        match options.color {
            ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
            ColorChoice::Auto => {}
        }
        Self {
            options,
            vocabulary,
            grammar,
            results: Vec::new(),
            wip_passes: 0,
            has_failed: false,
            has_selection: false,
            warnings: &[],
        }
    }

    fn list_steps(&self) -> ExitCode {
        match Glossary::new(self.vocabulary).groups(&self.options.words()) {
            Ok(groups) => terminal::steps(self.options, self.grammar, &groups),
            Err(cause) => return self.refuse(&[Diagnostic::new("--steps", 0, cause)]),
        }
        ExitCode::SUCCESS
    }

    /// Opens the run. If the plan has errors, or only a list is wanted, it ends the run instead.
    pub fn begin(&mut self, plan: &'a Plan) -> Option<ExitCode> {
        if self.options.steps {
            return Some(self.list_steps());
        }
        self.has_selection = !plan.cases.is_empty();
        self.warnings = &plan.warnings;
        if !plan.errors.is_empty() {
            return Some(self.refuse(&plan.errors));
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

    /// Ends a run that could not start. The reports are written too, so that no stale green one stays behind.
    pub fn refuse(&self, errors: &[Diagnostic]) -> ExitCode {
        self.warn();
        let unwritten = self.write_reports(errors, None).err();
        terminal::errors(errors.iter().chain(&unwritten).collect());
        if self.options.format == Format::Json {
            libtest::errors(errors);
        }
        ExitCode::FAILURE
    }

    /// Takes the outcomes in the order of their cases.
    pub fn add(&mut self, case: &'a Case<'a>, mut outcome: Outcome) {
        let before = self.results.last().map(|(before, _)| *before);
        if case.is_wip() {
            self.wip_passes =
                if before.is_some_and(|before| before.is_in_scenario_of(case)) { self.wip_passes } else { 0 };
            self.wip_passes += usize::from(outcome.status == Status::Passed);
            as_work_in_progress(&mut outcome, self.wip_passes == case.wip_rows());
        }
        if self.options.format == Format::Json {
            libtest::result(self.options, case, &outcome);
        } else if !self.options.is_quiet() && !self.options.dry_run {
            terminal::progress(self.options, before, case, &outcome);
        }
        self.has_failed |= outcome.status == Status::Failed;
        self.results.push((case, outcome));
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// `appendix` is the caller's last word on the run, and `errors` fail it whatever the outcomes.
    pub fn finish(self, appendix: Option<&str>, errors: &[Diagnostic]) -> ExitCode {
        self.warn();
        let unwritten = self.write_reports(errors, appendix).err();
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
        terminal::notes(self.warnings.iter().map(|warning| format!("warning: {warning}")));
    }

    fn write_reports(&self, errors: &[Diagnostic], appendix: Option<&str>) -> Result<(), Diagnostic> {
        let Self { options, vocabulary, grammar, .. } = *self;
        let report = Report { options, vocabulary, grammar, results: &self.results, errors, appendix };
        let book = options.html.as_ref().filter(|_| self.has_selection);
        if book.is_none() && options.html.is_some() {
            terminal::notes(["No scenario was selected, so the book was not written".to_owned()]);
        }
        let formats: [fn(&Report) -> String; 3] = [junit::report, json::report, book::report];
        for (path, format) in [options.junit.as_ref(), options.json.as_ref(), book].into_iter().zip(formats) {
            let Some(path) = path else { continue };
            let written =
                path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, format(&report)));
            written.map_err(|error| Diagnostic::new(path, 0, format!("the report cannot be written: {error}")))?;
        }
        Ok(())
    }
}

/// A `@wip` scenario is pending until all of it passes, and then its tag is the failure.
fn as_work_in_progress(outcome: &mut Outcome, has_all_passed: bool) {
    match outcome.status {
        Status::Passed if has_all_passed => {
            *outcome = Outcome::new(Status::Failed, "this passes now: remove its @wip tag")
        }
        Status::Passed => *outcome = Outcome::new(Status::Pending, "this row passes, but not every row has"),
        _ => outcome.status = Status::Pending,
    }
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
