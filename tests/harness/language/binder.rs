//! Binds the steps of a scenario: each to one definition, all to one game, and in an order that makes sense.

use std::{collections::HashMap, rc::Rc};

use cucumber::gherkin::{
    Step,
    StepType::{self, Given, Then, When},
};

use super::{Definition, Vocabulary};
use crate::harness::{
    Case,
    cases::{Row, chapter_of},
};

/// What a written step runs.
#[derive(Clone, Copy)]
pub struct Binding {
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
    /// Those values. A step of a Background has none.
    pub row: Option<Row<'c>>,
    pub binding: Result<Binding, Fault>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Undefined,
    Ambiguous,
    /// It is defined, but under another keyword.
    WrongKeyword,
    /// It is defined, but for another game.
    OtherGame,
    SetUpAfterWhen,
    /// Nothing has been set up or done yet.
    CheckComesFirst,
    /// It is about change, and does not follow just one When.
    UnclearChange,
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
        let (mut game, mut keyword, mut steps) = (None, Given, Vec::new());
        // The actions since the first When: how many stand in a row just above, or above the checks that do.
        let (mut actions, mut is_checked) = (0, false);
        for step in case.written_steps() {
            let text = case.text_of(step);
            let matches = self.matching(&text);
            if step.keyword == "* " {
                let is_last = case.scenario.steps.last().is_some_and(|last| last.position == step.position);
                keyword = type_of_star(&matches, keyword, is_last);
            } else if !case.document.untyped_steps.contains(&step.position.line) {
                keyword = step.ty;
            }
            game = game.or(matches.first().and_then(|one| one.game));
            let binding = match matches[..] {
                [] => Err(Fault::Undefined),
                [_, _, ..] => Err(Fault::Ambiguous),
                [one] if game.is_some_and(|game| !one.is_for(game)) => Err(Fault::OtherGame),
                [one] if actions > 0 && keyword != Then && one.is_set_up() => Err(Fault::SetUpAfterWhen),
                [one] if !one.may_follow(keyword) => Err(Fault::WrongKeyword),
                [_] if keyword == Then && steps.is_empty() => Err(Fault::CheckComesFirst),
                [one] if one.is_about_change() && actions != 1 => Err(Fault::UnclearChange),
                [one] => Ok(Binding { definition: one.id }),
            };
            // After a When, an action is one more, even if it is written as a Given.
            if matches.first().map_or(keyword == When, |one| one.keyword == When) && (keyword == When || actions > 0) {
                actions = if std::mem::take(&mut is_checked) { 1 } else { actions + 1 };
            }
            is_checked |= keyword == Then && actions > 0;
            let row = case.row.filter(|_| !case.is_in_background(step));
            steps.push(BoundStep { step, keyword, text, row, binding });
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

impl BoundStep<'_> {
    /// Whether other words could mend it. Set-up under Then lacks only its `should`, but an action there is misplaced.
    pub fn may_be_reworded(&self, vocabulary: &Vocabulary) -> bool {
        match self.binding {
            Ok(_) | Err(Fault::Undefined | Fault::OtherGame) => true,
            Err(Fault::WrongKeyword) => self.keyword == Then && vocabulary.matching(&self.text)[0].keyword == Given,
            Err(_) => false,
        }
    }
}

/// A `*` has its sentence's own type, or if it is undefined, the likeliest for its place.
fn type_of_star(matches: &[&Definition], previous: StepType, is_last: bool) -> StepType {
    matches.first().map_or(if is_last { Then } else { previous }, |one| one.keyword)
}
