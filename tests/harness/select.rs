//! Which cases the command line asks for.

use std::collections::{BTreeSet, HashMap};

use cucumber::tag::Ext as _;

use super::{
    Case, Diagnostic, Options, Specification,
    cases::slug,
    options::{TAGS_VARIABLE, tag_expression},
};

/// Keeps the cases that were asked for. Asking for what is not there is an error.
pub fn narrow(cases: &mut Vec<Case>, specification: &Specification, options: &Options) -> Vec<Diagnostic> {
    let mut errors = narrow_to_lines(cases, specification);
    let default_tags = options.default_tags().and_then(|text| {
        tag_expression(&text).map_err(|cause| errors.push(Diagnostic::of_selection(TAGS_VARIABLE, 0, cause))).ok()
    });
    let Options { tags, name, skip, ignored, .. } = options;
    let words = options.words();
    cases.retain(|case| {
        tags.iter().chain(&default_tags).all(|expression| expression.eval(case.tags()))
            && name.iter().all(|title| title.is_match(&case.title()))
            && (words.is_empty() || words.iter().any(|word| is_named(case, word, options.exact)))
            && !skip.iter().any(|word| is_named(case, word, options.exact))
            && (!ignored || (options.is_pending_ignored() && case.is_wip()))
    });
    // A bare word alone may be meant for another of cargo's targets, and nextest lists the ignored tests unasked.
    let is_meant_for_us = options.names_a_path()
        || !tags.is_empty()
        || !name.is_empty()
        || (default_tags.is_some() && words.is_empty() && !ignored);
    if is_meant_for_us && errors.is_empty() && specification.errors.is_empty() {
        let place = if let [only] = &specification.documents[..] { only.path.as_path() } else { "cucumber".as_ref() };
        if cases.is_empty() {
            errors.push(Diagnostic::of_selection(place, 0, "these paths and filters select no scenario"));
        }
    }
    errors
}

fn narrow_to_lines(cases: &mut Vec<Case>, specification: &Specification) -> Vec<Diagnostic> {
    if specification.lines.values().flatten().all(Option::is_none) {
        return Vec::new();
    }
    let asked: HashMap<_, BTreeSet<_>> =
        specification.lines.iter().map(|(path, lines)| (path, lines.iter().copied().collect())).collect();
    let mut unmet = asked.clone();
    cases.retain(|case| {
        let path = &case.document.path;
        let met: Vec<_> = lines_of(case).map(Some).chain([None]).filter(|line| asked[path].contains(line)).collect();
        for line in &met {
            unmet.get_mut(path).map(|lines| lines.remove(line));
        }
        !met.is_empty()
    });
    // The line may well be in the part of a file that could not be read.
    let whole = specification.documents.iter().filter(|document| document.is_whole).map(|document| &document.path);
    let cause = "there is no scenario or example row on this line";
    let errors = |path| unmet[path].iter().flatten().map(move |line| Diagnostic::of_selection(path, *line, cause));
    whole.flat_map(errors).collect()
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
fn lines_of(case: &Case) -> impl Iterator<Item = usize> {
    let scenario = case.scenario;
    let last_step = scenario.steps.last().map_or(scenario.position.line, |step| step.position.line);
    let header = case.row.and_then(|row| case.document.rows(row.examples).next()).map(|(line, _)| line);
    case.headings()
        .map(|heading| heading.line)
        .chain(scenario.position.line..=last_step)
        .chain(header)
        .chain([case.line()])
}
