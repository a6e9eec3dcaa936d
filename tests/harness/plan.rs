//! Selects the cases, and binds every step of theirs to its definition before anything runs.

use std::collections::{BTreeMap, HashMap};

use cucumber::gherkin::StepType::Then;

pub use super::language::binder::Binding;
use super::{
    Case, Diagnostic, Options, Specification, Vocabulary, cases,
    kit::kata,
    language::{advice::Adviser, binder::Binder},
    lint, select,
};

pub struct Plan<'a> {
    /// What was selected, in order.
    pub cases: Vec<Case<'a>>,
    /// Why a `@wip` case cannot run yet, by its test name.
    pub unfinished: HashMap<String, String>,
    /// If there are any, nothing runs.
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Plan<'a> {
    pub fn new(specification: &'a Specification, vocabulary: &Vocabulary, options: &Options) -> Self {
        let mut cases = cases::all(&specification.documents);
        let mut errors = specification.errors.clone();
        errors.extend(specification.documents.iter().flat_map(lint::document));
        errors.extend(select::narrow(&mut cases, specification, options));

        let (mut binder, mut adviser) = (Binder::new(vocabulary), Adviser::new(vocabulary));
        // Whoever has picked out a pending scenario is working on it. Nobody else is shown what it lacks.
        let is_wip_wanted = options.verbose || cases.iter().all(Case::is_wip);
        let (mut unfinished, katas) = (HashMap::new(), kata::files_among(&cases, &mut binder, options));
        errors.extend(kata::refusal(&cases, &katas, options));
        // A test runner that cannot get the list would run nothing at all.
        for rows in cases
            .chunk_by_mut(|a, b| a.is_in_scenario_of(b) && a.is_wip() == b.is_wip())
            .filter(|_| !options.list && !options.steps && !options.fix)
        {
            if katas.contains(rows[0].document.path.as_path()) {
                errors.extend(lint::scenario(&rows[0]));
                unfinished.extend(rows.iter().map(|case| (case.test_name(), kata::HAS_NO_STEPS.to_owned())));
                continue;
            }
            adviser.is_brief = rows[0].is_wip() && !is_wip_wanted;
            let found = check(rows, &mut binder, &mut adviser);
            if !rows[0].is_wip() {
                errors.extend(found);
            } else if !found.is_empty() {
                let reason = found.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n");
                unfinished.extend(rows.iter().map(|case| (case.test_name(), reason.clone())));
            }
        }
        errors.sort();
        errors
            .dedup_by(|a, b| a.path == b.path && a.line == b.line && a.cause.lines().next() == b.cause.lines().next());
        Self { cases, unfinished, errors, warnings: specification.warnings.clone() }
    }
}

/// Binds the rows of one scenario, and returns what is wrong with them.
fn check(rows: &mut [Case], binder: &mut Binder, adviser: &mut Adviser) -> Vec<Diagnostic> {
    let (document, scenario) = (rows[0].document, rows[0].scenario);
    let mut errors = lint::scenario(&rows[0]);
    // A missing column is reported as that, and not again as an undefined step.
    if !errors.is_empty() {
        return if document.is_whole { errors } else { Vec::new() };
    }
    let (mut faulty_rows, mut checks_nothing) = (BTreeMap::<_, Vec<_>>::new(), false);
    for (row, case) in rows.iter_mut().enumerate() {
        let bound = binder.bind(case);
        checks_nothing |= !bound.steps.iter().any(|one| one.keyword == Then && !case.is_in_background(one.step));
        for (at, one) in bound.steps.into_iter().enumerate() {
            let Ok(binding) = one.binding else {
                faulty_rows.entry(at).or_default().push(row);
                continue;
            };
            let misfit = lint::argument(one.step, &binder.vocabulary.definitions[binding.definition]);
            errors.extend(misfit.map(|cause| Diagnostic::new(&document.path, one.step.position.line, cause)));
            case.bindings.push(binding);
        }
    }
    if checks_nothing && document.is_whole {
        let cause = "nothing is checked: this scenario has no Then";
        errors.push(Diagnostic::new(&document.path, scenario.position.line, cause));
    }
    let mut bound_rows = HashMap::new();
    for (at, faulty) in faulty_rows {
        // A fault in every row is the step's own.
        let is_in_every_row = faulty.len() == rows.len();
        for row in faulty.into_iter().take(if is_in_every_row { 1 } else { usize::MAX }) {
            let bound = bound_rows.entry(row).or_insert_with(|| binder.bind(&rows[row]));
            let line = if is_in_every_row { bound.steps[at].step.position.line } else { rows[row].line() };
            errors.push(Diagnostic::new(&document.path, line, adviser.explain(bound, at)));
        }
    }
    errors
}
