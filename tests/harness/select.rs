//! Which cases the command line asks for.

use cucumber::tag::Ext as _;

use super::{Case, Diagnostic, Options, Specification, cases::slug};

/// Keeps the cases that were asked for. Asking for what is not there is an error.
pub fn narrow(cases: &mut Vec<Case>, specification: &Specification, options: &Options) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for (path, lines) in &specification.lines {
        for &line in lines.iter().flatten() {
            if !cases.iter().any(|case| is_at(case, line) && case.document.path == *path) {
                errors.push(Diagnostic::new(path, line, "there is no scenario or example row on this line"));
            }
        }
    }
    let Options { tags, name, skip, ignored, .. } = options;
    let words = options.words();
    let names_lines = specification.lines.values().flatten().any(Option::is_some);
    let is_on_a_line = |case: &Case| {
        specification.lines[&case.document.path].iter().any(|line| line.is_none_or(|line| is_at(case, line)))
    };
    cases.retain(|case| {
        (!names_lines || is_on_a_line(case))
            && tags.iter().all(|expression| expression.eval(case.tags()))
            && name.iter().all(|title| title.is_match(&case.title()))
            && (words.is_empty() || words.iter().any(|word| is_named(case, word, options.exact)))
            && !skip.iter().any(|word| is_named(case, word, options.exact))
            && (!ignored || options.needs(case).is_some())
    });
    // A bare word alone may be meant for another of cargo's targets.
    let is_meant_for_us = options.names_a_path() || !tags.is_empty() || !name.is_empty();
    if is_meant_for_us && errors.is_empty() && specification.errors.is_empty() {
        let place = if let [only] = &specification.documents[..] { only.path.as_path() } else { "cucumber".as_ref() };
        let is_to_run = !options.list && !options.dry_run;
        if cases.is_empty() {
            errors.push(Diagnostic::new(place, 0, "these paths and filters select no scenario"));
        } else if is_to_run && cases.iter().all(|case| options.reason_to_ignore(case).is_some()) {
            errors.push(Diagnostic::new(place, 0, "every scenario selected is ignored: add --include-ignored"));
        }
    }
    errors
}

fn is_named(case: &Case, word: &str, is_exact: bool) -> bool {
    let name = case.test_name();
    if is_exact {
        name == word
    } else {
        name.contains(word) || (!word.contains(':') && !slug(word).is_empty() && name.contains(&slug(word)))
    }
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
