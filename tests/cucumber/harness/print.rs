//! What a run prints.

use std::{io::Write, process::ExitCode};

use anstyle::{AnsiColor, Style};

use super::{
    cases::Case,
    load::Problem,
    options::Options,
    outcome::{Outcome, Results, Status},
    select::needs,
};

const MOST_PROBLEMS: usize = 1000;
const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default();

/// Prints a line. A reader that has gone away, as `head` does, must not change the result.
pub fn say(text: impl std::fmt::Display) {
    let _ = writeln!(anstream::stdout(), "{text}");
}

pub fn problems(problems: &[Problem]) {
    let mut out = anstream::stderr().lock();
    for problem in problems.iter().take(MOST_PROBLEMS) {
        let _ = writeln!(out, "{problem}");
    }
    let (count, noun) = (problems.len(), if problems.len() == 1 { "problem" } else { "problems" });
    let _ = writeln!(out, "\n{RED}{count} {noun}{RED:#}, so nothing was run");
}

/// The tests, in the form that cargo's own harness lists them.
pub fn list(options: &Options, cases: &[Case]) -> ExitCode {
    cases.iter().for_each(|case| say(format_args!("{}: test", case.test_name())));
    if !options.is_quiet() {
        say(format_args!("\n{} tests, 0 benchmarks", cases.len()));
    }
    ExitCode::SUCCESS
}

/// One case, under the headings that have changed since the one before.
pub fn progress(options: &Options, before: Option<&Case>, case: &Case, outcome: &Outcome) {
    let before = before.filter(|before| std::ptr::eq(before.document, case.document));
    if before.is_none() {
        say(format_args!(
            "\n{BOLD}Feature: {}{BOLD:#}  {FAINT}{}{FAINT:#}",
            case.document.feature.name,
            case.document.path().display()
        ));
    }
    if let Some(rule) =
        case.rule.filter(|rule| before.and_then(|before| before.rule).is_none_or(|last| !std::ptr::eq(last, *rule)))
    {
        say(format_args!("  Rule: {}", rule.name));
    }
    let values = case.values().map_or(String::new(), |values| format!("  {FAINT}{}{FAINT:#}", shortened(&values)));
    let reason = match outcome.status {
        Status::Ignored => format!("  (ignored: {})", outcome.message),
        Status::NotApplicable => format!("  (not applicable: {})", outcome.message),
        _ => String::new(),
    };
    say(format_args!("    {} {}{values}{reason}", mark(outcome.status), case.title()));
    if options.verbose {
        case.steps().iter().for_each(|step| say(format_args!("        {}{}", step.keyword, step.value)));
    }
}

/// Every failure in full, and what was ignored.
pub fn failures(options: &Options, results: &Results) {
    for status in [Status::Advice, Status::Failed] {
        for (case, outcome) in results.iter().filter(|(_, outcome)| outcome.status == status) {
            say(format_args!("\n{}{}", failure(case, outcome), options.to_repeat()));
        }
    }
    let mut ignored = std::collections::BTreeMap::new();
    for (_, outcome) in results.iter().filter(|(_, outcome)| outcome.status == Status::Ignored) {
        *ignored.entry(&outcome.message).or_insert(0) += 1;
    }
    ignored.iter().for_each(|(reason, count)| say(format_args!("\n{count} ignored: {reason}")));
}

/// Where a case failed, why, and how to run it again.
pub fn failure(case: &Case, outcome: &Outcome) -> String {
    let (path, step) = (case.document.path().display(), &case.steps()[outcome.steps_passed]);
    let line = case.row.map_or(step.position.line, |row| row.line);
    let values = case.values().map_or(String::new(), |values| format!("\n  with {values}"));
    let verdict = if outcome.status == Status::Advice { "advice" } else { "failed" };
    let flags = if needs(case).is_some() { " --include-ignored" } else { "" };
    format!(
        "{path}:{line}: {verdict}: {}{values}\n  {RED}{}{}{RED:#}  (line {})\n    {}\n  rerun: cargo test --test cucumber -- {}{flags}",
        case.title(),
        step.keyword,
        step.value,
        step.position.line,
        outcome.message.replace('\n', "\n    "),
        quoted(&format!("{path}:{}", case.line())),
    )
}

/// An argument as a shell needs it.
pub fn quoted(argument: &str) -> String {
    let is_plain = argument.chars().all(|c| c.is_alphanumeric() || "/._-:".contains(c));
    if is_plain { argument.to_owned() } else { format!("'{}'", argument.replace('\'', r"'\''")) }
}

fn mark(status: Status) -> String {
    let (colour, mark) = match status {
        Status::Passed => (AnsiColor::Green, '✔'),
        Status::Failed => (AnsiColor::Red, '✘'),
        Status::Ignored | Status::NotApplicable => (AnsiColor::Yellow, '-'),
        Status::Advice => (AnsiColor::Yellow, '!'),
    };
    let style = colour.on_default();
    format!("{style}{mark}{style:#}")
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(70).map_or(text.to_owned(), |(at, _)| format!("{}…", &text[..at]))
}
