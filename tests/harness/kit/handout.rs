//! What a kit holds of the specification: the scenarios that anybody can build, and the sentences in them.

use std::collections::{BTreeSet, HashSet};

use cucumber::gherkin::Scenario;
use serde::Serialize;

use crate::harness::{
    Case, Chapter, Diagnostic, Vocabulary, cases,
    edits::{Edits, edited},
    language::{advice::Adviser, binder::Binder, snippet::Stub},
    parser::{self, Document},
};

/// Marks statistics and other corners, which a kit leaves out.
const FINE_PRINT: &str = "fine-print";

pub struct Handout {
    pub game: &'static Chapter,
    /// The path and text of each, in building order.
    pub features: Vec<(String, String)>,
    /// In the order in which the features first need them.
    pub steps: Vec<PendingStep>,
}

#[derive(Serialize)]
pub struct PendingStep {
    pub stub: Stub,
    pub note: String,
    /// The feature that first needs it.
    feature: String,
}

impl Handout {
    pub fn of(selected: &[Case], vocabulary: &Vocabulary) -> Result<Self, Vec<Diagnostic>> {
        let (mut binder, mut adviser) = (Binder::new(vocabulary), Adviser::new(vocabulary));
        let in_a_sources_words =
            |case: &Case| case.bindings.iter().any(|one| vocabulary.definitions[one.definition].is_a_sources_own());
        let kept: Vec<_> =
            selected.iter().filter(|case| !case.has_tag(FINE_PRINT) && !in_a_sources_words(case)).collect();
        let games: BTreeSet<_> = kept.iter().filter_map(|case| binder.bind(case).game).collect();
        let Some(game) = vocabulary.chapters.iter().find(|one| games.len() == 1 && games.contains(one.name)) else {
            let all = vocabulary.games().map(|game| format!("features/{game}")).collect::<Vec<_>>().join(", ");
            return Err(vec![Diagnostic::new("--kit", 0, format!("select the scenarios of just one game: {all}"))]);
        };

        let mut handout = Self { game, features: Vec::new(), steps: Vec::new() };
        let mut errors = Vec::new();
        for file in kept.chunk_by(|a, b| a.is_in_file_of(b)) {
            let document = file[0].document;
            // An outline comes with all its rows.
            let lines: HashSet<_> = file.iter().map(|case| case.scenario.position.line).collect();
            let text = parser::read(&document.path, &mut Vec::new()).map_err(|error| vec![error])?;
            let edits = deletions(document, &lines, text.lines().count());
            let (path, text) = (handout.free_path(document), edited(&text, &edits));
            errors.extend(handout.add_steps(&path, &text, document, vocabulary, &mut adviser));
            handout.features.push((path, text));
        }
        if errors.is_empty() { Ok(handout) } else { Err(errors) }
    }

    /// Reads a feature as the kit will have it, so that each of its steps gets exactly one definition.
    fn add_steps(
        &mut self,
        path: &str,
        text: &str,
        source: &Document,
        vocabulary: &Vocabulary,
        adviser: &mut Adviser,
    ) -> Vec<Diagnostic> {
        let (mut errors, mut binder, mut seen) = (Vec::new(), Binder::new(vocabulary), HashSet::new());
        let documents = Vec::from_iter(parser::parse(&source.path, text, vocabulary, &mut errors));
        for case in cases::all(&documents) {
            let bound = binder.bind(&case);
            for (at, one) in bound.steps.iter().enumerate() {
                if !seen.insert(one.text.clone()) {
                    continue;
                }
                let (stub, note) = match vocabulary.matching(&one.text)[..] {
                    [definition] => (Stub::of(definition, vocabulary), definition.note.clone()),
                    // A scenario that is tagged @wip may have a sentence that nobody has defined.
                    _ => (
                        Stub::new(one.keyword, &adviser.expression_for(&bound, at, &one.text), vocabulary),
                        String::new(),
                    ),
                };
                self.add_step(stub, note, path);
            }
        }
        errors.dedup();
        errors
    }

    fn add_step(&mut self, mut stub: Stub, note: String, feature: &str) {
        if self.steps.iter().any(|known| known.stub.expression == stub.expression) {
            return;
        }
        while self.steps.iter().any(|known| known.stub.function == stub.function) {
            stub.function += &stub.parameters.last().map_or("_again".to_owned(), |last| format!("_{}", last.name));
        }
        self.steps.push(PendingStep { stub, note, feature: feature.to_owned() });
    }

    fn free_path(&self, document: &Document) -> String {
        let mut stem = document.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        while self.features.iter().any(|(taken, _)| *taken == format!("features/{stem}.feature")) {
            stem += "_more";
        }
        format!("features/{stem}.feature")
    }
}

/// Takes out each scenario that does not start on one of these lines, and each Rule that is left with none.
fn deletions(document: &Document, kept: &HashSet<usize>, last_line: usize) -> Edits {
    let is_kept = |scenario: &Scenario| kept.contains(&scenario.position.line);
    let rules = document.feature.rules.iter().map(|rule| (rule.position.line, rule.scenarios.iter().any(is_kept)));
    let scenarios = document.scenarios().map(|(_, scenario)| (scenario.position.line, is_kept(scenario)));
    let with_its_tags =
        |(line, is_kept): (usize, bool)| (document.tag_lines(line).first().map_or(line, |tag| *tag), is_kept);
    let mut starts: Vec<_> = rules.chain(scenarios).map(with_its_tags).chain([(last_line + 1, true)]).collect();
    starts.sort_unstable();
    let dropped = starts.windows(2).filter(|pair| !pair[0].1).flat_map(|pair| pair[0].0..pair[1].0);
    dropped.map(|line| (line, Vec::new())).collect()
}
