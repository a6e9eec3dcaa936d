//! Matches every step to its definition before anything runs.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    path::Path,
};

use cucumber::gherkin::{Step, StepType};

use super::{
    cases::Case,
    help,
    load::{Fault, Problem, straightened},
    shape::placeholders,
    vocabulary::{Definition, Vocabulary},
};

/// Explaining a step is slow, and nobody reads more explanations than this.
const MOST_EXPLAINED: usize = 50;

/// Which definitions the scenarios use.
pub struct Usage<'a> {
    pub vocabulary: &'a Vocabulary,
    /// What each text has matched: one map for each keyword.
    matches: [HashMap<String, Vec<&'a Definition>>; 3],
    by_file: HashMap<&'a Path, BTreeSet<usize>>,
    /// The first use of each definition.
    examples: Vec<Option<String>>,
    explained: usize,
}

impl<'a> Usage<'a> {
    pub fn of(cases: &[Case<'a>], vocabulary: &'a Vocabulary, problems: &mut Vec<Problem>) -> Self {
        let examples = vec![None; vocabulary.all().len()];
        let mut usage =
            Self { vocabulary, matches: Default::default(), by_file: HashMap::new(), examples, explained: 0 };
        for file in cases.chunk_by(|a, b| std::ptr::eq(a.document, b.document)) {
            let (path, mut used, mut faults) = (file[0].document.path(), BTreeSet::new(), Vec::new());
            let mut backgrounds_seen = HashSet::new();
            for rows in file.chunk_by(|a, b| std::ptr::eq(a.scenario, b.scenario)) {
                for step in rows[0].background().filter(|step| backgrounds_seen.insert(step.position.line)) {
                    usage.check(step, [(step.position.line, straightened(step.value.clone()))], &mut used, &mut faults);
                }
                for step in &rows[0].scenario.steps {
                    let names = placeholders([&step.value]);
                    let varying = if names.is_empty() { &rows[..1] } else { rows };
                    // A missing column is reported as that, and not again as an undefined step.
                    let complete = varying.iter().filter(|case| names.iter().all(|name| case.can_fill(name)));
                    let texts = complete.map(|case| (case.line(), case.text_of(step)));
                    usage.check(step, texts, &mut used, &mut faults);
                }
            }
            usage.by_file.insert(path, used);
            problems.extend(faults.into_iter().map(|fault| Problem::new(path, fault)));
        }
        usage
    }

    /// The definitions that one file uses.
    pub fn steps_in(&self, path: &Path) -> cucumber::step::Collection<crate::steps::World> {
        self.vocabulary.collection(self.by_file[path].iter().copied())
    }

    pub fn example(&self, definition: &Definition) -> Option<&str> {
        self.examples[definition.id].as_deref()
    }

    pub fn unused(&self) -> impl Iterator<Item = Problem> {
        self.vocabulary.all().filter(|definition| self.example(definition).is_none()).map(|definition| {
            let cause =
                format!("no scenario uses `{:?} {}`: write one, or delete it", definition.keyword, definition.phrase());
            Problem::new(Path::new(definition.location.path), (definition.location.line as usize, cause))
        })
    }

    /// Checks one written step, given its text in each row. A fault in every row is the step's own.
    fn check(
        &mut self,
        step: &Step,
        texts: impl IntoIterator<Item = (usize, String)>,
        used: &mut BTreeSet<usize>,
        faults: &mut Vec<Fault>,
    ) {
        let (mut unmatched, mut matched) = (Vec::new(), None::<&Definition>);
        for (line, text) in texts {
            match self.only_match(step.ty, &text) {
                Some(definition) if matched.is_some_and(|last| last.id == definition.id) => {}
                Some(definition) => {
                    used.insert(definition.id);
                    matched = Some(definition);
                }
                None => unmatched.push((line, text)),
            }
        }
        let arguments = usize::from(step.table.is_some()) + usize::from(step.docstring.is_some());
        let cause = match (matched.map(Definition::takes_an_argument), arguments) {
            (Some(false), 1..) => Some("this step takes no table or doc string, so what is under it would be ignored"),
            (Some(true), 0) => Some("this step needs a table or a doc string under it"),
            (Some(true), 2) => Some("a step takes a table or a doc string, not both"),
            _ => None,
        };
        faults.extend(cause.map(|cause| (step.position.line, cause.to_owned())));
        if matched.is_none() {
            unmatched.truncate(1);
            unmatched.iter_mut().for_each(|(line, _)| *line = step.position.line);
        }
        for (line, text) in unmatched {
            self.explained += 1;
            let in_full = self.explained <= MOST_EXPLAINED;
            faults.push((
                line,
                if in_full {
                    help::unmatched(self.vocabulary, step, &text)
                } else {
                    format!("no single step matches: {text}")
                },
            ));
        }
    }

    fn only_match(&mut self, keyword: StepType, text: &str) -> Option<&'a Definition> {
        let matches = &mut self.matches[keyword as usize];
        if let Some(found) = matches.get(text) {
            return found.first().copied().filter(|_| found.len() == 1);
        }
        let found: Vec<_> = self.vocabulary.matching(keyword, text).collect();
        for definition in &found {
            let example = &mut self.examples[definition.id];
            if example.is_none() {
                *example = Some(text.to_owned());
            }
        }
        matches.insert(text.to_owned(), found);
        self.only_match(keyword, text)
    }
}
