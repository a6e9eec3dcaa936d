//! The step definitions, and which of them a step's text matches.

use std::cell::LazyCell;

use cucumber::{
    gherkin::StepType::{self, Given, Then, When},
    step::Location,
};
use regex::Regex;

use super::internals::{self, Attribute, LazyRegex, WorldInventory};

/// The module of steps that still work, but are never listed or suggested.
const LEGACY: &str = "legacy";

/// A topic: a folder of features, a module of steps, or both under one name.
pub struct Chapter {
    pub name: &'static str,
    pub title: &'static str,
    /// The other modules of steps that all apply to it.
    pub uses: &'static [&'static str],
}

pub struct Definition {
    /// Its place in the vocabulary.
    pub id: usize,
    pub keyword: StepType,
    pub location: Location,
    /// The name of its file or folder under `steps/`.
    pub chapter: &'static str,
    pub note: String,
    phrase: Option<String>,
    /// Words that every match holds. They save compiling the regexes that a short run cannot need.
    fixed_words: Vec<String>,
    regex: LazyCell<Regex, LazyRegex>,
}

pub struct Vocabulary {
    /// In the order of the source.
    pub definitions: Vec<Definition>,
    /// In reading order.
    pub chapters: &'static [Chapter],
}

impl Vocabulary {
    pub fn of<W: WorldInventory>(chapters: &'static [Chapter]) -> Self {
        let mut definitions = Vec::new();
        for file in internals::registrations::<W>().chunk_by(|a, b| a.location.path == b.location.path) {
            let path = file[0].location.path;
            let mut attributes = internals::attributes_in(path);
            let chapter = path.split(['/', '\\', '.']).skip_while(|part| *part != "steps").nth(1).unwrap_or(path);
            for step in file {
                let Attribute { phrase, note } = attributes.remove(&step.location.line).unwrap_or_default();
                definitions.push(Definition {
                    id: definitions.len(),
                    keyword: step.keyword,
                    location: step.location,
                    chapter,
                    note,
                    fixed_words: phrase.as_deref().map(fixed_words).unwrap_or_default(),
                    phrase,
                    regex: LazyCell::new(step.regex),
                });
            }
        }
        Self { definitions, chapters }
    }

    pub fn recommended(&self) -> impl Iterator<Item = &Definition> {
        self.definitions.iter().filter(|definition| !definition.is_legacy())
    }

    /// The definitions of just this keyword that match.
    pub fn matching(&self, keyword: StepType, text: &str) -> Vec<&Definition> {
        self.definitions.iter().filter(|one| one.keyword == keyword && one.is_match(text)).collect()
    }

    /// What a step would run. Set-up and actions stand in for each other, and a check can be a precondition.
    pub fn resolve(&self, keyword: StepType, text: &str) -> Vec<&Definition> {
        let in_turn: &[_] = match keyword {
            Given => &[Given, When, Then],
            When => &[When, Given],
            Then => &[Then],
        };
        in_turn.iter().map(|keyword| self.matching(*keyword, text)).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// Where a chapter comes in the reading order, and what it is called.
    pub fn title_of<'a>(&self, name: &'a str) -> (usize, &'a str) {
        let place = self.chapters.iter().position(|chapter| chapter.name == name);
        place.map_or((self.chapters.len(), name), |place| (place, self.chapters[place].title))
    }

    /// Whether all the steps of the chapter `other` apply to the chapter `name`.
    pub fn includes(&self, name: &str, other: &str) -> bool {
        name == other || self.chapters.iter().any(|chapter| chapter.name == name && chapter.uses.contains(&other))
    }
}

impl Definition {
    pub fn regex(&self) -> &Regex {
        &self.regex
    }

    pub fn phrase(&self) -> &str {
        self.phrase.as_deref().unwrap_or_else(|| self.regex.as_str())
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.fixed_words.iter().all(|word| text.contains(word)) && self.regex.is_match(text)
    }

    pub fn is_legacy(&self) -> bool {
        self.chapter == LEGACY
    }

    /// By convention, a step takes a table or a doc string just if it ends in a colon.
    pub fn takes_an_argument(&self) -> bool {
        self.regex.as_str().ends_with(":$")
    }

    /// Whether some part of it matches any words at all.
    pub fn is_open_ended(&self) -> bool {
        ["(.+)", "(.*)"].iter().any(|anything| self.regex.as_str().contains(anything))
    }
}

/// The text of an expression outside its `{parameters}`, `(options)` and `alter/natives`.
fn fixed_words(expression: &str) -> Vec<String> {
    if expression.contains('\\') {
        return Vec::new();
    }
    let outside_brackets: Vec<_> = expression.split(['{', '}', '(', ')']).step_by(2).collect();
    let text = outside_brackets.join("\n");
    text.split(' ').filter(|word| !word.contains('/')).flat_map(str::lines).map(str::to_owned).collect()
}
