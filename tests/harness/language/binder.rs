//! Binds the steps of a scenario: each to one definition, and all to one game.

use std::{collections::HashMap, rc::Rc};

use cucumber::gherkin::{
    Step,
    StepType::{self, Given, Then, When},
};

use super::{Definition, Vocabulary};
use crate::harness::{Case, cases::chapter_of};

/// What a written step runs.
#[derive(Clone, Copy)]
pub struct Binding {
    /// As written, or as `And`, `But` or `*` imply.
    pub keyword: StepType,
    pub definition: usize,
}

pub struct Bound<'c> {
    /// That of the first step that belongs to a game, or else of the file's folder.
    pub game: Option<&'static str>,
    pub steps: Vec<BoundStep<'c>>,
}

pub struct BoundStep<'c> {
    pub step: &'c Step,
    pub keyword: StepType,
    /// With the row's values filled in.
    pub text: String,
    pub binding: Result<Binding, Fault>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Undefined,
    Ambiguous,
    SetUpAfterWhen,
}

pub struct Binder<'a> {
    pub vocabulary: &'a Vocabulary,
    matches: HashMap<String, Rc<[&'a Definition]>>,
}

impl<'a> Binder<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, matches: HashMap::new() }
    }

    pub fn bind<'c>(&mut self, case: &Case<'c>) -> Bound<'c> {
        let (mut game, mut keyword, mut has_acted, mut steps) = (None, Given, false, Vec::new());
        for step in case.written_steps() {
            let text = case.text_of(step);
            let matches = self.matching(&text);
            if step.keyword == "* " {
                keyword = type_of_star(&matches, keyword, case.scenario.steps.last() == Some(step));
            } else if !case.document.untyped_steps.contains(&step.position.line) {
                keyword = step.ty;
            }
            game = game.or(matches.first().and_then(|one| one.game));
            let binding = match matches[..] {
                [_, _, ..] => Err(Fault::Ambiguous),
                [one] if has_acted && keyword != Then && one.keyword == Given && !one.states_luck() => {
                    Err(Fault::SetUpAfterWhen)
                }
                [one] if one.may_follow(keyword) && game.is_none_or(|game| one.is_for(game)) => {
                    Ok(Binding { keyword, definition: one.id })
                }
                _ => Err(Fault::Undefined),
            };
            has_acted |= keyword == When && !case.is_in_background(step);
            steps.push(BoundStep { step, keyword, text, binding });
        }
        Bound { game: game.or_else(|| self.vocabulary.game_of_chapter(&chapter_of(&case.document.path)?)), steps }
    }

    fn matching(&mut self, text: &str) -> Rc<[&'a Definition]> {
        if let Some(found) = self.matches.get(text) {
            return found.clone();
        }
        self.matches.entry(text.to_owned()).or_insert(self.vocabulary.matching(text).into()).clone()
    }
}

/// A `*` has its sentence's own type, or if it is undefined, the likeliest for its place.
fn type_of_star(matches: &[&Definition], previous: StepType, is_last: bool) -> StepType {
    matches.first().map_or(if is_last { Then } else { previous }, |one| one.keyword)
}
