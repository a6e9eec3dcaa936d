//! The step definitions, and which of them a step's text matches.

use std::cell::{LazyCell, OnceCell};

use cucumber::{
    gherkin::StepType::{self, Given, When},
    step::Location,
};
use regex::Regex;

use super::{
    internals::{self, Attribute, LazyRegex, ParameterType, WorldInventory},
    sieve::Sieve,
};

const PARAMETERS: &str = "tests/cucumber/steps/parameters.rs";
/// The folder of the steps that are in a source's own words. It has a file for each game.
const SOURCES: &str = "sources";

/// A topic: a folder of features, a module of steps, or both under one name.
pub struct Chapter {
    pub name: &'static str,
    pub title: &'static str,
    /// Whose game it is, for a starter kit.
    pub credit: &'static str,
    /// The game that every step of it is about.
    game: Option<&'static str>,
    /// For a game: the command by which a step about the console names it.
    command: Option<&'static str>,
    /// For steps that work on whichever game has been started: the chapters that list them.
    shared_by: &'static [&'static str],
}

impl Chapter {
    pub const fn game(name: &'static str, title: &'static str, command: &'static str, credit: &'static str) -> Self {
        Self { name, title, credit, game: Some(name), command: Some(command), shared_by: &[] }
    }

    pub const fn front(name: &'static str, title: &'static str, game: Option<&'static str>) -> Self {
        Self { name, title, credit: "", game, command: None, shared_by: &[] }
    }

    pub const fn shared(name: &'static str, title: &'static str, shared_by: &'static [&'static str]) -> Self {
        Self { name, title, credit: "", game: None, command: None, shared_by }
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
    pub note: String,
    phrase: Option<String>,
    regex: LazyCell<Regex, LazyRegex>,
}

pub struct Vocabulary {
    /// In the order of the source.
    pub definitions: Vec<Definition>,
    /// In reading order.
    pub chapters: &'static [Chapter],
    sieve: Sieve,
    parameter_types: OnceCell<Vec<ParameterType>>,
}

impl Vocabulary {
    pub fn of<W: WorldInventory>(chapters: &'static [Chapter]) -> Self {
        let mut definitions = Vec::new();
        for file in internals::registrations::<W>().chunk_by(|a, b| a.location.path == b.location.path) {
            let path = file[0].location.path;
            let mut attributes = internals::attributes_in(path);
            let own = path.rsplit_once("steps").map_or(path, |(_, own)| own);
            let mut parts = own.split(['/', '\\', '.']).skip(1);
            let chapter = parts.next().unwrap_or(path);
            let topic = if chapter == SOURCES { parts.next() } else { Some(chapter) };
            let topic = chapters.iter().find(|one| Some(one.name) == topic);
            for step in file {
                let Attribute { phrase, note } = attributes.remove(&step.location.line).unwrap_or_default();
                definitions.push(Definition {
                    id: definitions.len(),
                    keyword: step.keyword,
                    location: step.location,
                    chapter,
                    game: topic.and_then(|topic| topic.game),
                    shared_by: topic.map_or(&[], |topic| topic.shared_by),
                    note,
                    phrase,
                    regex: LazyCell::new(step.regex),
                });
            }
        }
        // A Background may state the luck of several games.
        definitions.iter_mut().filter(|one| one.states_luck()).for_each(|one| one.game = None);
        let sieve = Sieve::new(definitions.iter().map(|one| one.phrase.as_deref().unwrap_or_default()));
        Self { definitions, chapters, sieve, parameter_types: OnceCell::new() }
    }

    /// The definitions that match, of any keyword: a sentence means one thing, whatever stands before it.
    pub fn matching(&self, text: &str) -> Vec<&Definition> {
        let candidates = self.sieve.candidates(text);
        candidates.iter().map(|at| &self.definitions[*at]).filter(|one| one.regex.is_match(text)).collect()
    }

    pub fn parameter_types(&self) -> &[ParameterType] {
        self.parameter_types.get_or_init(|| internals::parameter_types_in(PARAMETERS))
    }

    pub fn games(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.chapters.iter().filter(|chapter| chapter.command.is_some()).map(|chapter| chapter.name)
    }

    pub fn game_of_chapter(&self, name: &str) -> Option<&'static str> {
        self.chapters.iter().find(|chapter| chapter.name == name)?.game
    }

    /// The steps of a chapter: its own, and then those that it shares.
    pub fn steps_of(&self, chapter: &str) -> Vec<&Definition> {
        let mut steps: Vec<_> =
            self.definitions.iter().filter(|one| one.chapter == chapter || one.shared_by.contains(&chapter)).collect();
        steps.sort_by_key(|one| (self.title_of(one.chapter).0, one.location.path.len()));
        steps
    }

    /// Where a chapter comes in the reading order, and what it is called.
    pub fn title_of<'a>(&self, name: &'a str) -> (usize, &'a str) {
        let place = self.chapters.iter().position(|chapter| chapter.name == name);
        place.map_or((self.chapters.len(), name), |place| (place, self.chapters[place].title))
    }
}

impl Definition {
    pub fn regex(&self) -> &Regex {
        &self.regex
    }

    pub fn phrase(&self) -> &str {
        self.phrase.as_deref().unwrap_or_else(|| self.regex.as_str())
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

    /// By convention, a Given that only states luck says `will`.
    pub fn states_luck(&self) -> bool {
        self.keyword == Given && self.phrase().contains(" will ")
    }

    /// By convention, a step takes a table or a doc string just if it ends in a colon.
    pub fn takes_an_argument(&self) -> bool {
        self.phrase().trim_end_matches('$').ends_with(':')
    }

    /// Whether some part of it takes almost any words.
    pub fn is_open_ended(&self) -> bool {
        ["{}", "{items}"].iter().any(|anything| self.phrase().contains(anything))
    }
}
