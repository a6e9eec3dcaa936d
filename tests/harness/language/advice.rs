//! What an author is told of a step that cannot run.

use std::collections::{HashMap, HashSet};

use cucumber::gherkin::StepType::{self, Given, Then, When};

use super::{
    Definition, Vocabulary,
    binder::{Bound, BoundStep, Fault},
    glossary::Glossary,
    snippet::{Stub, expression},
    suggest::{Draft, Suggester, Suggestion, best_of},
    words::without_remark,
};
use crate::harness::{cases::substitute, parser::straightened};

/// Nobody reads more explanations than this.
const MOST_EXPLAINED: usize = 100;
const LONGEST_STEP: usize = 300;
/// A scenario's game is told from its first steps.
const TELLING_STEPS: usize = 12;

pub struct Adviser<'a> {
    vocabulary: &'a Vocabulary,
    /// Say what is wrong, and no more.
    pub is_brief: bool,
    suggesters: HashMap<&'static str, Suggester<'a>>,
    /// By game, keyword, text and whether the step has a table or doc string.
    certainties: HashMap<(&'static str, u8, String, bool), Option<Suggestion<'a>>>,
    glossary: Glossary<'a>,
    snippets_shown: HashSet<String>,
    explained: usize,
}

impl<'a> Adviser<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        let (suggesters, certainties, snippets_shown) = Default::default();
        let glossary = Glossary::new(vocabulary);
        Self { vocabulary, is_brief: false, suggesters, certainties, glossary, snippets_shown, explained: 0 }
    }

    pub fn explain(&mut self, scenario: &Bound, at: usize) -> String {
        let BoundStep { keyword, text, binding, .. } = &scenario.steps[at];
        let (step, fault) = (format!("{keyword:?} {text:.LONGEST_STEP$}"), binding.err().unwrap_or(Fault::Undefined));
        let headline = match fault {
            Fault::Ambiguous => {
                let rival = |one: &&Definition| format!("\n      {}  ({})", one.phrase(), one.location);
                let rivals: String = self.vocabulary.matching(text).iter().map(rival).collect();
                return format!("ambiguous step: {step}\n    It matches all of these:{rivals}");
            }
            Fault::CheckComesFirst => {
                return format!("a check comes first: {step}\n    There is no game to check yet. Start with a Given");
            }
            Fault::UnclearChange => {
                return format!(
                    "it is unclear which action is meant: {step}\n    A check about change must follow just one When. \
                     Write earlier actions as Givens, or check how things stand"
                );
            }
            Fault::SetUpAfterWhen => format!("set-up after a When: {step}\n    It would make itself true"),
            Fault::Undefined | Fault::WrongKeyword | Fault::OtherGame => format!("undefined step: {step}"),
        };
        self.explained += usize::from(!self.is_brief);
        if self.is_brief || text.len() > LONGEST_STEP {
            headline
        } else if self.explained > MOST_EXPLAINED {
            format!("{headline} (only the first {MOST_EXPLAINED} get advice)")
        } else {
            headline + &self.advice(scenario, at, fault)
        }
    }

    /// The games that a scenario may be about: its own, unless another understands all of it and that one does not.
    /// If it names none, they are those that understand the most.
    pub fn games_of(&mut self, scenario: &Bound) -> Vec<&'static str> {
        let (vocabulary, steps) = (self.vocabulary, &scenario.steps[..scenario.steps.len().min(TELLING_STEPS)]);
        let mut misses = |game: &'static str| {
            let is_defined = |step: &BoundStep| {
                !matches!(step.binding, Err(Fault::Undefined))
                    && vocabulary.matching(&step.text).iter().any(|one| one.is_for(game))
            };
            steps.iter().filter(|step| !is_defined(step) && self.certain_in(game, step, step.keyword).is_none()).count()
        };
        if let Some(own) = scenario.game.filter(|own| misses(own) == 0) {
            return vec![own];
        }
        let all: Vec<_> = vocabulary.games().map(|game| (misses(game), game)).collect();
        let fewest = all.iter().map(|(misses, _)| *misses).min().unwrap_or(0);
        let best: Vec<_> = all.iter().filter(|(misses, _)| *misses == fewest).map(|(_, game)| *game).collect();
        scenario.game.filter(|_| fewest > 0 || best.len() > 1).map_or(best, |own| vec![own])
    }

    /// What a step must mean, in whichever of these games understands it. It keeps the step's placeholders.
    pub fn certain(&mut self, games: &[&'static str], step: &BoundStep, keyword: StepType) -> Option<Suggestion<'a>> {
        let mut found = games.iter().filter_map(|game| self.certain_in(game, step, keyword));
        found.next().filter(|first| found.all(|other| other.texts().eq(first.texts())))
    }

    /// An expression that would match this text of a step that is new.
    pub fn expression_for(&mut self, scenario: &Bound, at: usize, text: &str) -> String {
        let game = scenario.game.unwrap_or_default();
        let lacks_its_colon = has_argument(&scenario.steps[at]) && !text.ends_with(':');
        expression(text, &self.suggester(game).query(text, None)) + if lacks_its_colon { ":" } else { "" }
    }

    fn certain_in(&mut self, game: &'static str, step: &BoundStep, keyword: StepType) -> Option<Suggestion<'a>> {
        if step.text.len() > LONGEST_STEP {
            return None;
        }
        let (written, has_argument) = (straightened(step.step.value.clone()), has_argument(step));
        let draft = Draft { keyword, text: without_remark(&written).0, has_argument, row: step.row };
        // The rows of an outline mostly come to the same, so the answer for the last one is tried first.
        let (key, vocabulary) = ((game, keyword as u8, written.clone(), has_argument), self.vocabulary);
        let is_defined = |(definition, text): &(&Definition, String)| {
            let text = substitute(text, |column| step.row?.cell(column));
            matches!(vocabulary.matching(&text)[..], [only] if only.id == definition.id)
        };
        let holds = |found: &Suggestion| found.steps.iter().all(is_defined);
        match self.certainties.get(&key) {
            Some(known) if written == step.text || known.as_ref().is_some_and(holds) => known.clone(),
            _ => {
                let found = self.suggester(game).certain(draft).filter(holds);
                self.certainties.insert(key, found.clone());
                found
            }
        }
    }

    fn advice(&mut self, scenario: &Bound, at: usize, fault: Fault) -> String {
        let (step, games) = (&scenario.steps[at], self.games_of(scenario));
        let (keyword, topic) = (step.keyword, if let [game] = games[..] { game } else { "" });
        let defined = self.vocabulary.matching(&step.text).first().copied();
        let is_misplaced = matches!(fault, Fault::WrongKeyword | Fault::SetUpAfterWhen);
        let mut advice = if fault == Fault::OtherGame { self.other_game(scenario, at) } else { String::new() };
        if let Some(certain) = self.certain(&games, step, keyword).filter(|_| step.may_be_reworded(self.vocabulary)) {
            return match certain.texts().eq([step.text.as_str()]) {
                true => advice,
                false => format!(
                    "{advice}\n    Write this, or let --fix do it:{}",
                    self.lines(&certain, keyword, step, topic)
                ),
            };
        }
        // It may be right but for its keyword. After a When, a state is meant as a check.
        let has_acted = scenario.steps[..at].iter().any(|earlier| earlier.keyword != Given);
        let is_a_check = defined.is_some_and(|one| one.keyword == Then) || (has_acted && keyword != Then);
        if let Some(check) = self.certain(&games, step, Then).filter(|_| is_a_check) {
            return format!("{advice}\n    To check it, write:{}", self.lines(&check, Then, step, topic));
        }
        let as_a_given = self.certain(&games, step, Given);
        match defined.filter(|_| is_misplaced).or(as_a_given.as_ref().map(|found| found.steps[0].0)) {
            Some(other) if keyword == Then && (is_misplaced || other.keyword == When) => {
                advice +=
                    &format!("\n    That is a {:?}, and would make it happen. A check says `should`", other.keyword);
                advice +=
                    if step.step.keyword == "Then " { "" } else { ", and And or But repeats the keyword above it" };
            }
            Some(one) if has_acted && keyword != Then && one.is_set_up() => {
                advice += "\n    Move it above the When, or say what happens"
            }
            Some(_) if let Some(given) = as_a_given.as_ref().filter(|_| keyword == When) => {
                return format!("{advice}\n    That is set-up, so write:{}", self.lines(given, Given, step, topic));
            }
            _ => {}
        }
        let keyword = if fault == Fault::SetUpAfterWhen { When } else { keyword };
        let draft = Draft { keyword, text: without_remark(&step.text).0, has_argument: has_argument(step), row: None };
        let mut nearest = best_of(games.iter().flat_map(|game| self.suggester(game).nearest(draft)).collect());
        nearest.retain(|one| !one.texts().eq([step.text.as_str()]));
        let lines: String = nearest.iter().map(|one| self.lines(one, keyword, step, topic)).collect();
        let command = format!("cargo test --test cucumber -- --steps {topic}").trim_end().to_owned();
        if !lines.is_empty() {
            return format!("{advice}\n    The nearest steps are:{lines}\n    For more: {command}");
        }
        let affirmed = draft.text.replacen(" should not ", " should ", 1);
        let exists = defined.is_some() || as_a_given.is_some() || !self.vocabulary.matching(&affirmed).is_empty();
        if affirmed != draft.text && defined.is_none() && exists {
            advice += "\n    That check cannot be denied, since any slip in it would pass. Say what should be so";
        }
        let snippet = if exists { String::new() } else { self.snippet(scenario, at, topic) };
        format!("{advice}\n    No step is near it. To see them all: {command}{snippet}")
    }

    fn other_game(&self, scenario: &Bound, at: usize) -> String {
        let game_of = |step: &BoundStep| self.vocabulary.matching(&step.text).first().and_then(|one| one.game);
        let title = |game: Option<&'static str>| self.vocabulary.title_of(game.unwrap_or_default()).1;
        let first = scenario.steps.iter().find(|step| game_of(step).is_some()).unwrap_or(&scenario.steps[at]);
        let (other, own, line) = (title(game_of(&scenario.steps[at])), title(scenario.game), first.step.position.line);
        format!("\n    That is a sentence of {other}, and this scenario plays {own}, by its step on line {line}")
    }

    /// Each on a line of its own, to be pasted, with a sample of the table or doc string that it lacks.
    fn lines(&self, suggestion: &Suggestion, keyword: StepType, step: &BoundStep, game: &str) -> String {
        let line = |(definition, text): &(&Definition, String)| {
            let is_lacking = definition.takes_an_argument() && !has_argument(step);
            let sample =
                if is_lacking { indented(&self.glossary.argument_of(definition, game)) } else { String::new() };
            format!("\n      {keyword:?} {text}{sample}")
        };
        suggestion.steps.iter().map(line).collect()
    }

    /// Nothing, if that one is defined or has been shown already.
    fn snippet(&mut self, scenario: &Bound, at: usize, game: &str) -> String {
        let BoundStep { keyword, text, .. } = &scenario.steps[at];
        let expression = self.expression_for(scenario, at, without_remark(text).0.trim_end_matches('.'));
        let is_new = self.vocabulary.definitions.iter().all(|one| one.phrase().replace("(s)", "s") != expression);
        let snippet = Stub::new(*keyword, &expression, self.vocabulary).to_string();
        let file = if game.is_empty() { String::new() } else { format!("{game}.rs") };
        let advice = format!("\n    If it is new, define it in tests/cucumber/steps/{file}:{}", indented(&snippet));
        if is_new && self.snippets_shown.insert(snippet) { advice } else { String::new() }
    }

    fn suggester(&mut self, game: &'static str) -> &Suggester<'a> {
        self.suggesters.entry(game).or_insert_with(|| Suggester::new(self.vocabulary, game))
    }
}

fn has_argument(step: &BoundStep) -> bool {
    step.step.table.is_some() || step.step.docstring.is_some()
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("\n        {line}")).collect()
}
