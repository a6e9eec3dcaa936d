//! What a kit holds of the specification: the scenarios that anybody can build, and the sentences in them.

use std::collections::{BTreeSet, HashMap};

use cucumber::gherkin::{Step, StepType};
use serde::Serialize;

use super::{
    gherkin::{self, Typed},
    kata,
};
use crate::harness::{
    Case, Diagnostic, Vocabulary,
    language::{advice::Adviser, binder::Binder, snippet::Stub},
};

/// Marks statistics and other corners, which a kit leaves out.
const FINE_PRINT: &str = "fine-print";
/// A module or a package of one of these names would hide, or be hidden by, one that the kit needs.
const TAKEN: &str = "behave features steps environment cucumber futures clap test core std string random time calendar \
    queue math collections parser token types numbers operator select class import match loop type";

pub struct Handout<'a> {
    /// As the name of a module: `higher_lower`.
    pub name: String,
    pub title: String,
    /// A coach's own kata has none.
    pub credit: Option<&'static str>,
    pub features: Vec<Feature<'a>>,
    /// In the order in which the features first need them.
    pub steps: Vec<PendingStep>,
    /// The place of each sentence's step among those.
    places: HashMap<String, usize>,
}

pub struct Feature<'a> {
    /// Such as `1_players.feature`.
    pub name: String,
    pub cases: Vec<Typed<'a>>,
}

#[derive(Serialize)]
pub struct PendingStep {
    pub stub: Stub,
    /// All that it may stand under, in lower case.
    keywords: BTreeSet<String>,
    note: String,
    /// The feature that first needs it.
    feature: String,
}

impl<'a> Handout<'a> {
    /// `flag` is the one to blame, if the selection makes no kit.
    pub fn of(selected: &'a [Case<'a>], vocabulary: &Vocabulary, flag: &str) -> Result<Self, Diagnostic> {
        let (mut binder, all) = (Binder::new(vocabulary), Vec::from_iter(selected));
        let is_a_kata = kata::is_a_kata(&all, &mut binder);
        let mut kept: Vec<_> = all.into_iter().filter(|case| !case.has_tag(FINE_PRINT)).collect();
        let (name, title, credit) = if is_a_kata && !kept.is_empty() {
            let title = kata::name_of(&kept);
            let is_usable =
                title.is_ascii() && title.starts_with(char::is_alphabetic) && !TAKEN.split(' ').any(|it| it == title);
            let name = if is_usable { title.replace(' ', "_") } else { "kata".to_owned() };
            let mut letters = title.chars();
            (name, letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(), None)
        } else {
            leave_out_restatements(&mut kept, vocabulary);
            let games: BTreeSet<_> = kept.iter().map(|case| binder.bind(case).game).filter(Option::is_some).collect();
            let has_a_kata = kept.iter().any(|case| case.bindings.is_empty() && !case.is_wip());
            let is_the_one = |name| games.len() == 1 && games.contains(&Some(name)) && !has_a_kata;
            let Some(game) = vocabulary.chapters.iter().find(|one| is_the_one(one.name)) else {
                let all = vocabulary.games().map(|game| format!("features/{game}")).collect::<Vec<_>>().join(", ");
                let cause = format!("select the scenarios of just one game: {all}, or a folder of your own");
                return Err(Diagnostic::of_selection(flag, 0, cause));
            };
            (game.name.to_owned(), game.title.to_owned(), Some(game.credit))
        };
        let mut handout = Self { name, title, credit, features: Vec::new(), steps: Vec::new(), places: HashMap::new() };
        handout.add(&kept, vocabulary);
        Ok(handout)
    }

    pub fn is_a_kata(&self) -> bool {
        self.credit.is_none()
    }

    pub fn cases(&self) -> impl Iterator<Item = &Typed<'a>> {
        self.features.iter().flat_map(|feature| &feature.cases)
    }

    /// The path and text of each feature, in building order.
    pub fn files(&self) -> impl Iterator<Item = (String, String)> {
        self.features.iter().map(|feature| (format!("features/{}", feature.name), gherkin::feature(&feature.cases)))
    }

    pub fn has_sentence(&self, sentence: &str) -> bool {
        self.places.contains_key(sentence)
    }

    /// That of the definition that the kit has for one of its sentences.
    pub fn expression_of(&self, sentence: &str) -> &str {
        &self.steps[self.places[sentence]].stub.expression
    }

    fn add(&mut self, cases: &[&'a Case<'a>], vocabulary: &Vocabulary) {
        let (mut binder, mut adviser) = (Binder::new(vocabulary), Adviser::new(vocabulary));
        let own = if self.is_a_kata() { kata::expressions(cases) } else { HashMap::new() };
        let mut places = HashMap::new();
        for file in cases.chunk_by(|a, b| a.is_in_file_of(b)) {
            let mut feature = Feature { name: self.free_name(file[0]), cases: Vec::new() };
            for case in file {
                let bound = binder.bind(case);
                for (at, one) in bound.steps.iter().enumerate() {
                    if !self.places.contains_key(&one.text) {
                        let (stub, note) = match (own.get(&one.text), &vocabulary.matching(&one.text)[..]) {
                            (Some(expression), _) => (own_stub(one.keyword, expression, one.step, vocabulary), ""),
                            (_, [definition]) => (Stub::of(definition, vocabulary), definition.note.as_str()),
                            // A scenario that is tagged @wip may have a sentence that nobody has defined.
                            _ => {
                                (Stub::new(one.keyword, &adviser.expression_for(&bound, at, &one.text), vocabulary), "")
                            }
                        };
                        let place = places.entry(stub.expression.clone());
                        let place = *place.or_insert_with(|| self.add_step(stub, note, &feature.name));
                        self.places.insert(one.text.clone(), place);
                    }
                    let step = &mut self.steps[self.places[&one.text]];
                    step.keywords.insert(format!("{:?}", one.keyword).to_lowercase());
                    step.stub.takes_an_argument |= one.step.table.is_some() || one.step.docstring.is_some();
                }
                feature.cases.push(Typed { case, keywords: bound.steps.iter().map(|one| one.keyword).collect() });
            }
            self.features.push(feature);
        }
        self.take_no_denial_that_never_comes();
    }

    /// Returns its place.
    fn add_step(&mut self, mut stub: Stub, note: &str, feature: &str) -> usize {
        while self.steps.iter().any(|known| known.stub.function == stub.function) {
            stub.function += &stub.parameters.last().map_or("_again".to_owned(), |last| format!("_{}", last.name));
        }
        // A kata's numbers may be negative, and a follower count is large.
        stub.parameters.iter_mut().filter(|one| one.kind == "int").for_each(|one| one.rust_type = "i64".to_owned());
        // An action may serve as a Given.
        let keywords = [stub.keyword.clone()].into_iter().chain((stub.keyword == "when").then(|| "given".to_owned()));
        let (keywords, note, feature) = (keywords.collect(), note.to_owned(), format!("features/{feature}"));
        self.steps.push(PendingStep { stub, keywords, note, feature });
        self.steps.len() - 1
    }

    fn take_no_denial_that_never_comes(&mut self) {
        let is_a_denial = |text: &str| text.split('"').step_by(2).any(|unquoted| unquoted.contains("should not"));
        let denied: BTreeSet<_> = self.places.iter().filter(|(text, _)| is_a_denial(text)).map(|(_, at)| *at).collect();
        for (_, PendingStep { stub, .. }) in self.steps.iter_mut().enumerate().filter(|(at, _)| !denied.contains(at)) {
            stub.expression = stub.expression.replace("{should}", "should");
            stub.parameters.retain(|parameter| parameter.kind != "should");
        }
    }

    /// With nothing in it that a shell would need quoted.
    fn free_name(&self, case: &Case) -> String {
        let stem = case.document.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut stem = stem.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        while self.features.iter().any(|taken| taken.name.eq_ignore_ascii_case(&format!("{stem}.feature"))) {
            stem += "_more";
        }
        format!("{stem}.feature")
    }
}

/// Those are a source's own wording, and a file that is the source's as a whole, unless nothing else is selected.
fn leave_out_restatements(cases: &mut Vec<&Case>, vocabulary: &Vocabulary) {
    cases.retain(|case| !case.bindings.iter().any(|one| vocabulary.definitions[one.definition].is_a_sources_own()));
    let is_the_source = |case: &&Case| case.document.feature.tags.iter().any(|tag| tag == "source");
    if !cases.iter().all(is_the_source) {
        cases.retain(|case| !is_the_source(case));
    }
}

fn own_stub(keyword: StepType, expression: &str, step: &Step, vocabulary: &Vocabulary) -> Stub {
    let without_braces = regex::Regex::new(r"\{(?:int|float|string|word)\}|[{}]").expect("a valid pattern");
    let plain = without_braces.replace_all(expression, |found: &regex::Captures| match &found[0] {
        "{" | "}" => " ".to_owned(),
        slot => slot.to_owned(),
    });
    Stub {
        expression: expression.to_owned(),
        takes_an_argument: step.table.is_some() || step.docstring.is_some(),
        ..Stub::new(keyword, &plain, vocabulary)
    }
}
