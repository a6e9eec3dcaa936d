//! Selects the cases, and matches every step of theirs to its definition before anything runs.

use std::collections::{BTreeMap, HashMap, HashSet};

use cucumber::gherkin::{
    Step,
    StepType::{self, Given, Then, When},
};

use super::{
    Case, Diagnostic, Options, Specification, Vocabulary,
    cases::{self, chapter_of},
    lint, select,
    suggest::Adviser,
    vocabulary::Definition,
};

/// What a step runs.
#[derive(Clone, Copy)]
pub struct Binding {
    /// As written, or as `And`, `But` or `*` imply.
    pub keyword: StepType,
    pub definition: usize,
}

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

        let (mut matcher, mut adviser) = (Matcher::new(vocabulary), Adviser::new(vocabulary));
        let mut unfinished = HashMap::new();
        // A test runner that cannot get the list would run nothing at all.
        for rows in cases
            .chunk_by_mut(|a, b| a.is_in_scenario_of(b) && a.is_wip() == b.is_wip())
            .filter(|_| !options.list && !options.steps)
        {
            let found = matcher.check(rows, &mut adviser);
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
        let mut warnings = specification.warnings.clone();
        if options.is_full_run() && errors.is_empty() && !options.list && !options.steps {
            warnings.extend(matcher.unused());
        }
        Self { cases, unfinished, errors, warnings }
    }
}

pub struct Matcher<'a> {
    vocabulary: &'a Vocabulary,
    /// What each text has matched: one map for each keyword.
    known: [HashMap<String, Option<&'a Definition>>; 3],
}

impl<'a> Matcher<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, known: Default::default() }
    }

    /// Each step of a case with its type, and its definition if it has just one.
    pub fn bind<'c>(&mut self, case: &Case<'c>) -> Vec<(&'c Step, StepType, Option<&'a Definition>)> {
        let (mut bound, mut keyword) = (Vec::new(), Given);
        for step in case.written_steps() {
            let text = case.text_of(step);
            if step.keyword == "* " {
                keyword = self.type_of_star(&text, keyword, case.scenario.steps.last() == Some(step));
            } else if !case.document.untyped_steps.contains(&step.position.line) {
                keyword = step.ty;
            }
            let vocabulary = self.vocabulary;
            let definition = *self.known[keyword as usize].entry(text).or_insert_with_key(|text| {
                if let [only] = vocabulary.resolve(keyword, text)[..] { Some(only) } else { None }
            });
            bound.push((step, keyword, definition));
        }
        bound
    }

    /// A scenario runs from Given through When to Then, so a `*` takes the first that fits from where it stands.
    fn type_of_star(&self, text: &str, previous: StepType, is_last: bool) -> StepType {
        let in_turn = match previous {
            _ if is_last => [Then, When, Given],
            Given => [Given, When, Then],
            When => [When, Then, Given],
            Then => [Then, When, Given],
        };
        in_turn.into_iter().find(|keyword| !self.vocabulary.matching(*keyword, text).is_empty()).unwrap_or(in_turn[0])
    }

    /// Binds the rows of one scenario, and returns what is wrong with them.
    fn check(&mut self, rows: &mut [Case], adviser: &mut Adviser) -> Vec<Diagnostic> {
        let (document, scenario) = (rows[0].document, rows[0].scenario);
        let mut errors = lint::scenario(&rows[0]);
        // A missing column is reported as that, and not again as an undefined step.
        if !errors.is_empty() {
            return if document.is_whole { errors } else { Vec::new() };
        }
        let mut chapters: HashSet<_> = chapter_of(&document.path).into_iter().collect();
        let mut opening = None;
        let (mut unmatched, mut checks_nothing) = (BTreeMap::<_, Vec<_>>::new(), false);
        for (row, case) in rows.iter_mut().enumerate() {
            let bound = self.bind(case);
            checks_nothing |= !bound.iter().any(|(step, keyword, _)| *keyword == Then && !case.is_in_background(step));
            for (step, keyword, definition) in bound {
                let Some(definition) = definition else {
                    unmatched.entry(step.position.line).or_default().push((row, step, keyword));
                    continue;
                };
                if row == 0 {
                    chapters.insert(definition.chapter.to_owned());
                    opening = opening.or(unmatched.is_empty().then_some((definition, step.value.as_str())));
                }
                let misfit = lint::argument(step, definition);
                errors.extend(misfit.map(|cause| Diagnostic::new(&document.path, step.position.line, cause)));
                case.bindings.push(Binding { keyword, definition: definition.id });
            }
        }
        if checks_nothing && document.is_whole {
            let cause = "nothing is checked: this scenario has no Then";
            errors.push(Diagnostic::new(&document.path, scenario.position.line, cause));
        }
        for (step_line, failures) in unmatched {
            // A fault in every row is the step's own.
            let is_in_every_row = failures.len() == rows.len();
            for (row, step, keyword) in failures.into_iter().take(if is_in_every_row { 1 } else { usize::MAX }) {
                let line = if is_in_every_row { step_line } else { rows[row].line() };
                let step = Step { ty: keyword, value: rows[row].text_of(step), ..step.clone() };
                errors.push(Diagnostic::new(&document.path, line, adviser.explain(&step, &chapters, opening)));
            }
        }
        errors
    }

    fn unused(&self) -> Vec<Diagnostic> {
        let used: HashSet<_> = self.known.iter().flat_map(HashMap::values).flatten().map(|one| one.id).collect();
        let unused = self.vocabulary.recommended().filter(|one| !used.contains(&one.id)).map(|one| {
            let cause = format!("no scenario uses `{:?} {}`: write one, or delete it", one.keyword, one.phrase());
            Diagnostic::new(one.location.path, one.location.line as usize, cause)
        });
        unused.collect()
    }
}
