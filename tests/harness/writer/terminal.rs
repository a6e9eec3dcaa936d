//! What a person reads in the terminal.

use std::{collections::BTreeMap, fmt::Display, io::Write};

use anstyle::{AnsiColor, Style};

use super::pending::share_a_tag;
use crate::harness::{Case, Diagnostic, Options, Outcome, Results, Status, glossary::Group, outcome, quoted};

const MOST_ERRORS: usize = 1000;
const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default();

/// Prints a line. A reader that has gone away, as `head` does, must not change the result.
pub fn say(text: impl Display) {
    let _ = writeln!(anstream::stdout(), "{text}");
}

/// Prints to standard error.
pub fn notes(lines: impl IntoIterator<Item = String>) {
    for line in lines {
        let _ = writeln!(anstream::stderr(), "{line}");
    }
}

pub fn errors(errors: Vec<&Diagnostic>) {
    notes(errors.iter().take(MOST_ERRORS).map(ToString::to_string));
    let cut =
        if errors.len() > MOST_ERRORS { format!(". Only the first {MOST_ERRORS} are shown") } else { String::new() };
    notes([format!("\n{RED}{}{RED:#}, so nothing was run{cut}", counted(errors.len(), "problem"))]);
}

pub fn steps(options: &Options, grammar: &str, groups: &[Group]) {
    say(grammar);
    for Group { title, entries } in groups {
        say(format_args!("\n{BOLD}{title}{BOLD:#}"));
        for entry in entries {
            let note =
                if entry.note.is_empty() { String::new() } else { format!("  {FAINT}# {}{FAINT:#}", entry.note) };
            say(format_args!("  {:>5} {}{note}", entry.keyword, entry.example));
            if options.verbose {
                say(format_args!("        {FAINT}{}{FAINT:#}", entry.phrase));
            }
        }
    }
}

/// One case, under the headings that have changed since the one before.
pub fn progress(options: &Options, before: Option<&Case>, case: &Case, outcome: &Outcome) {
    if before.is_none_or(|before| !before.is_in_file_of(case)) {
        let (name, path) = (&case.document.feature.name, case.document.path.display());
        say(format_args!("\n{BOLD}Feature: {name}{BOLD:#}  {FAINT}{path}{FAINT:#}"));
    }
    if let Some(rule) = case.rule.filter(|_| before.is_none_or(|before| !before.is_in_rule_of(case))) {
        say(format_args!("  Rule: {}", rule.name));
    }
    let values = case.values().map_or(String::new(), |values| format!("  {FAINT}{}{FAINT:#}", shortened(&values)));
    let reason = match outcome.status {
        Status::Ignored => format!("  (ignored: {})", outcome.message),
        Status::NotApplicable => format!("  (not applicable: {})", outcome.message),
        Status::Pending => "  (pending)".to_owned(),
        _ => String::new(),
    };
    let time = if options.report_time { format!(" <{:.3}s>", outcome.took.as_secs_f64()) } else { String::new() };
    say(format_args!("    {} {}{values}{reason}{time}", mark(outcome.status), case.title()));
    if options.verbose {
        case.steps().iter().for_each(|step| say(format_args!("        {}{}", step.keyword, step.value)));
    }
}

/// What is pending, what failed and what was ignored, then the summary, and how to run the failures again.
pub fn finish(options: &Options, results: &Results, appendix: Option<&str>, errors: &[&Diagnostic]) {
    let with = |status| results.iter().filter(move |(_, outcome)| outcome.status == status);
    let pending = with(Status::Pending).count();
    if pending > 0 {
        let is_a_kata = with(Status::Pending).any(|(case, _)| !case.is_wip());
        say(format_args!(
            "\n{pending} pending, tagged @wip{}:",
            if is_a_kata { " or of a kata that has no steps here" } else { "" }
        ));
    }
    // Whoever has picked out a pending scenario is working on it.
    let is_wanted = options.verbose || pending == results.len();
    for (case, outcome) in with(Status::Pending) {
        match is_wanted {
            true => say(format_args!("\n{}", failure(options, case, outcome))),
            false => say(format_args!("  {}:{}: {}", case.document.path.display(), case.line(), case.title())),
        }
    }
    let mut failures: Vec<_> = with(Status::Failed).collect();
    failures.dedup_by(|a, b| share_a_tag(a.0, b.0) && a.1.message == b.1.message);
    for (case, outcome) in with(Status::Advice).filter(|_| options.verbose).chain(failures.iter().copied()) {
        say(format_args!("\n{}", failure(options, case, outcome)));
    }
    let mut ignored = BTreeMap::new();
    for (_, outcome) in with(Status::Ignored).filter(|_| !options.dry_run) {
        *ignored.entry(&outcome.message).or_insert(0) += 1;
    }
    ignored.iter().for_each(|(reason, count)| say(format_args!("\n{count} ignored: {reason}")));
    appendix.iter().for_each(|appendix| say(format_args!("\n{appendix}")));
    errors.iter().for_each(|error| say(format_args!("\n{RED}{error}{RED:#}")));
    match options.dry_run {
        true => say(format_args!("\n{} scenarios checked, none run", results.len())),
        false => say(format_args!("\n{}", summary(results))),
    }
    if !failures.is_empty() {
        say(format_args!("\nTo run what failed again:\n  {}", rerun(options, &failures)));
    }
}

/// The command that runs just these. A `@wip` tag that must go is shown only by running all that it covers.
fn rerun(options: &Options, results: &[&(&Case, Outcome)]) -> String {
    let mut command = "cargo test --test cucumber --".to_owned();
    for file in results.chunk_by(|a, b| a.0.is_in_file_of(b.0)) {
        let lines = file.iter().map(|(case, outcome)| {
            let tagged = case.wip_heading().filter(|_| outcome.status == Status::Failed);
            format!(":{}", tagged.map_or(case.line(), |heading| heading.line))
        });
        command +=
            &format!(" {}", quoted(&format!("{}{}", file[0].0.document.path.display(), lines.collect::<String>())));
    }
    command + &options.rerun_flags
}

/// Where a case failed, why, and how to run it again.
pub fn failure(options: &Options, case: &Case, outcome: &Outcome) -> String {
    let path = case.document.path.display();
    let step = outcome.failed_step.map(|at| case.steps().swap_remove(at));
    let line = step.as_ref().filter(|_| case.row.is_none()).map_or(case.line(), |step| step.position.line);
    let verdict = format!("{:?}", outcome.status).to_lowercase();
    let mut text = format!("{path}:{line}: {verdict}: {}", case.title());
    if let Some(values) = case.values() {
        text += &format!("\n  with {values}");
    }
    if let Some(step) = step {
        text += &format!("\n  {RED}{}{}{RED:#}  (line {})", step.keyword, step.value, step.position.line);
    }
    format!(
        "{text}\n    {}\n  rerun: {}",
        outcome.message.replace('\n', "\n    "),
        rerun(options, &[&(case, outcome.clone())])
    )
}

/// In the form of cucumber's own.
fn summary(results: &Results) -> String {
    let run: Vec<_> = results.iter().filter(|(_, outcome)| outcome.status != Status::Ignored).cloned().collect();
    let tally = |noun, counts: &[(usize, &str)]| {
        let parts: Vec<_> =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).collect();
        let total = counted(counts.iter().map(|(count, _)| count).sum(), noun);
        if parts.is_empty() { total } else { format!("{total} ({})", parts.join(", ")) }
    };
    let with = |status| outcome::count(&run, status);
    let (skipped, failed) = (with(Status::NotApplicable) + with(Status::Advice), with(Status::Failed));
    let scenarios = [
        (with(Status::Passed), "passed"),
        (skipped, "skipped"),
        (with(Status::Pending), "pending"),
        (failed, "failed"),
    ];
    let steps_passed = run.iter().map(|(case, outcome)| outcome.steps_passed(case)).sum();
    let rules = run.chunk_by(|a, b| a.0.is_in_rule_of(b.0)).filter(|rule| rule[0].0.rule.is_some()).count();
    let mut lines = vec!["[Summary]".to_owned(), counted(outcome::by_file(&run).count(), "feature")];
    lines.extend((rules > 0).then(|| counted(rules, "rule")));
    lines.push(tally("scenario", &scenarios));
    lines.push(tally("step", &[(steps_passed, "passed"), (skipped, "skipped"), (failed, "failed")]));
    format!("{BOLD}{}{BOLD:#}", lines.join("\n"))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn mark(status: Status) -> String {
    let (colour, mark) = match status {
        Status::Passed => (AnsiColor::Green, '✔'),
        Status::Failed => (AnsiColor::Red, '✘'),
        Status::Ignored | Status::NotApplicable => (AnsiColor::Yellow, '-'),
        Status::Pending => (AnsiColor::Yellow, '…'),
        Status::Advice => (AnsiColor::Yellow, '!'),
    };
    let style = colour.on_default();
    format!("{style}{mark}{style:#}")
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(70).map_or(text.to_owned(), |(at, _)| format!("{}…", &text[..at]))
}

/// The failure without its colour codes.
pub fn plain_failure(options: &Options, case: &Case, outcome: &Outcome) -> String {
    anstream::adapter::strip_str(&failure(options, case, outcome)).to_string()
}
