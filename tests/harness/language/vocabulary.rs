//! The step definitions, and which of them a step's text matches.

use std::{
    any::Any,
    cell::{LazyCell, OnceCell},
};

use cucumber::{
    gherkin::StepType::{self, Given, Then, When},
    step::Location,
};
use regex::Regex;

use super::{
    internals::{self, LazyRegex, Registration, WorldInventory},
    sieve::Sieve,
    step_file::{Attribute, ParameterType, StepFile},
};

/// The folder of the steps that are in a source's own words. It has a file for each game.
const SOURCES: &str = "sources";
/// The file of the steps that stored recordings have.
const RECORDINGS: &str = "recordings";

/// A topic: a folder of features, a module of steps, or both under one name.
pub struct Chapter {
    pub name: &'static str,
    pub title: &'static str,
    /// Whose game it is, for a starter kit.
    pub credit: &'static str,
    /// The game that every step of it is about.
    game: Option<&'static str>,
    /// For steps that work on whichever game has been started: the chapters that list them.
    shared_by: &'static [&'static str],
}

impl Chapter {
    pub const fn game(name: &'static str, title: &'static str, credit: &'static str) -> Self {
        Self { name, title, credit, game: Some(name), shared_by: &[] }
    }

    pub const fn shared(name: &'static str, title: &'static str, shared_by: &'static [&'static str]) -> Self {
        Self { name, title, credit: "", game: None, shared_by }
    }
}

pub struct Definition {
    /// Its place in the vocabulary.
    pub id: usize,
    pub keyword: StepType,
    pub location: Location,
    /// The name of its file or folder under `steps/`.
    pub chapter: &'static str,
    pub game: Option<&'static str>,
    shared_by: &'static [&'static str],
    attribute: Attribute,
    /// The doc comment of its function.
    pub note: String,
    /// A `cucumber::Step<W>`.
    function: Box<dyn Any>,
    regex: LazyCell<Regex, LazyRegex>,
}

pub struct Vocabulary {
    /// In the order of the source.
    pub definitions: Vec<Definition>,
    /// In reading order.
    pub chapters: &'static [Chapter],
    files: &'static [StepFile],
    sieve: Sieve,
    parameter_types: OnceCell<Vec<ParameterType>>,
}

impl Vocabulary {
    /// # Panics
    ///
    /// If a step is in none of the files, or its file is in no chapter.
    pub fn of<W: WorldInventory>(chapters: &'static [Chapter], files: &'static [StepFile]) -> Self {
        let mut definitions = Vec::new();
        for steps in internals::registrations::<W>().chunk_by(|a, b| a.location.path == b.location.path) {
            let path = steps[0].location.path.replace('\\', "/");
            let file = files.iter().find(|file| path.ends_with(&format!("steps/{}", file.name)));
            let file = file.unwrap_or_else(|| panic!("{path} has steps, so add it to `step_files!` in main.rs"));
            let (chapter, topic) = place_of(&path, chapters);
            for (step, mut attribute) in paired(steps, file) {
                definitions.push(Definition {
                    id: definitions.len(),
                    keyword: step.keyword,
                    location: step.location,
                    chapter,
                    game: topic.and_then(|topic| topic.game),
                    shared_by: topic.map_or(&[], |topic| topic.shared_by),
                    note: std::mem::take(&mut attribute.note),
                    attribute,
                    function: Box::new(step.function),
                    regex: LazyCell::new(step.regex),
                });
            }
        }
        let sieve = Sieve::new(definitions.iter().map(|one| &one.attribute));
        Self { definitions, chapters, files, sieve, parameter_types: OnceCell::new() }
    }

    /// The definitions that match, of any keyword: a sentence means one thing, whatever stands before it.
    pub fn matching(&self, text: &str) -> Vec<&Definition> {
        let candidates = self.sieve.candidates(text);
        candidates.iter().map(|at| &self.definitions[*at]).filter(|one| one.regex.is_match(text)).collect()
    }

    pub fn parameter_types(&self) -> &[ParameterType] {
        self.parameter_types.get_or_init(|| self.files.iter().flat_map(StepFile::parameter_types).collect())
    }

    pub fn games(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.chapters.iter().filter(|chapter| chapter.game == Some(chapter.name)).map(|chapter| chapter.name)
    }

    pub fn game_of_chapter(&self, name: &str) -> Option<&'static str> {
        self.chapters.iter().find(|chapter| chapter.name == name)?.game
    }

    /// The steps of a chapter: its own, and then those that it shares.
    pub fn steps_of(&self, chapter: &str) -> Vec<&Definition> {
        let mut steps: Vec<_> =
            self.definitions.iter().filter(|one| one.chapter == chapter || one.shared_by.contains(&chapter)).collect();
        steps.retain(|one| one.is_offered());
        steps.sort_by_key(|one| (self.title_of(one.chapter).0, one.location.path.len()));
        steps
    }

    /// Where a chapter comes in the reading order, and what it is called.
    pub fn title_of<'a>(&self, name: &'a str) -> (usize, &'a str) {
        let place = self.chapters.iter().position(|chapter| chapter.name == name);
        place.map_or((self.chapters.len(), name), |place| (place, self.chapters[place].title))
    }
}

/// The chapter that a file of steps is in, and the one that says which games it is for.
fn place_of(path: &str, chapters: &'static [Chapter]) -> (&'static str, Option<&'static Chapter>) {
    let mut names = path.rsplit("steps/").next().unwrap_or(path).split(['/', '.']);
    let topic = |name: Option<&str>| {
        let found = chapters.iter().find(|one| Some(one.name) == name);
        found.unwrap_or_else(|| panic!("{path} has steps, so give it a chapter in main.rs"))
    };
    match names.next() {
        Some(RECORDINGS) => (RECORDINGS, None),
        Some(SOURCES) => (SOURCES, Some(topic(names.next()))),
        name => (topic(name).name, Some(topic(name))),
    }
}

/// Each step with its attribute. A `#[given]` that is stacked on a `#[when]` of the same pattern is left out.
fn paired<'a, W>(steps: &'a [Registration<W>], file: &StepFile) -> Vec<(&'a Registration<W>, Attribute)> {
    let mut attributes = file.attributes();
    let with_attribute = |step: &'a Registration<W>| {
        let unreadable = || panic!("{}: write this step's attribute out, on a line of its own", step.location);
        (step, attributes.remove(&step.location.line).unwrap_or_else(unreadable))
    };
    let mut steps: Vec<_> = steps.iter().map(with_attribute).collect();
    let actions = steps.iter().filter(|(step, _)| step.keyword == When);
    let actions: Vec<_> = actions.map(|(_, it)| (it.function, it.pattern.clone())).collect();
    steps.retain(|(step, it)| step.keyword != Given || !actions.contains(&(it.function, it.pattern.clone())));
    steps
}

impl Definition {
    /// What it runs. `W` is the World that the vocabulary was made of.
    pub fn function<W: 'static>(&self) -> cucumber::Step<W> {
        *self.function.downcast_ref().expect("the vocabulary is of this World")
    }

    /// The names that its function has for its values.
    pub fn argument_names(&self) -> &[String] {
        &self.attribute.arguments
    }

    pub fn regex(&self) -> &Regex {
        &self.regex
    }

    pub fn phrase(&self) -> &str {
        &self.attribute.pattern
    }

    /// The type and text of each value in a step that matches, up to its first `{string}`.
    pub fn values_in<'a>(&'a self, text: &'a str) -> Vec<(&'a str, &'a str)> {
        let kinds = self.phrase().split(['{', '}']).skip(1).step_by(2).take_while(|kind| *kind != "string");
        let Some(found) = self.regex.captures(text) else { return Vec::new() };
        kinds.zip(found.iter().skip(1)).filter_map(|(kind, value)| Some((kind, value?.as_str()))).collect()
    }

    /// An action may serve as a Given, and that is the only freedom.
    pub fn may_follow(&self, keyword: StepType) -> bool {
        self.keyword == keyword || (self.keyword, keyword) == (When, Given)
    }

    pub fn is_for(&self, game: &str) -> bool {
        self.game.is_none_or(|own| own == game)
    }

    pub fn is_shared(&self) -> bool {
        !self.shared_by.is_empty()
    }

    pub fn is_a_sources_own(&self) -> bool {
        self.chapter == SOURCES
    }

    /// Whether it is of the features' own language, and so is listed and suggested.
    pub fn is_offered(&self) -> bool {
        ![SOURCES, RECORDINGS].contains(&self.chapter) && !self.attribute.is_a_regex
    }

    /// By convention, a Given that only states luck says `will`. Any other sets a position up.
    pub fn is_set_up(&self) -> bool {
        self.keyword == Given && !self.phrase().contains(" will ")
    }

    /// By convention, a check that compares the game with how it was before says `changed`.
    pub fn is_about_change(&self) -> bool {
        self.keyword == Then && self.phrase().contains(" changed")
    }

    /// By convention, a step takes a table or a doc string just if it ends in a colon.
    pub fn takes_an_argument(&self) -> bool {
        self.phrase().trim_end_matches('$').ends_with(':')
    }

    /// Whether some part of it takes almost any words.
    pub fn is_open_ended(&self) -> bool {
        ["{}", "{items}", "(.*)", "(.+)"].iter().any(|anything| self.phrase().contains(anything))
    }
}
