//! Binds the steps of a scenario: each to one definition, and all to one game.

use std::{collections::HashMap, rc::Rc};

use cucumber::gherkin::{
    Step,
    StepType::{self, Given, Then, When},
};

use super::{Definition, Vocabulary, phrasebook::Reading};
use crate::harness::{Case, cases::chapter_of};

/// What a written step runs.
#[derive(Clone)]
pub struct Binding {
    /// As written, or as `And`, `But` or `*` imply.
    pub keyword: StepType,
    pub definition: usize,
    /// The sentences that run in its place, if it is not in today's language.
    pub rewritten: Option<Vec<Sentence>>,
}

#[derive(Clone)]
pub struct Sentence {
    pub keyword: StepType,
    /// A plural is still undecided, since the rows of an outline may differ in it.
    pub text: String,
    pub definition: usize,
    /// The place of the written step that it answers for.
    pub origin: usize,
    /// Whether a check held before the last action, if its words tell: `still`, `stays`, `no longer`.
    pub was_so: Option<bool>,
}

pub struct Bound<'c> {
    pub game: &'static str,
    /// Whether any step, or the file's folder, says so.
    pub is_game_known: bool,
    pub steps: Vec<BoundStep<'c>>,
}

pub struct BoundStep<'c> {
    pub step: &'c Step,
    pub keyword: StepType,
    /// With the row's values filled in.
    pub text: String,
    pub binding: Result<Binding, Fault>,
    /// It sets up after a When that has been checked, as only the releases allowed.
    pub is_late: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Undefined,
    Ambiguous,
    SetUpAfterWhen,
}

pub struct Binder<'a> {
    pub vocabulary: &'a Vocabulary,
    today: HashMap<String, Rc<[&'a Definition]>>,
    released: HashMap<(u8, &'static str, String), Option<Reading>>,
    /// What to read in the place of an undefined step, as `--fix` has decided.
    pub mended: HashMap<String, (StepType, String)>,
}

impl<'a> Binder<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, today: HashMap::new(), released: HashMap::new(), mended: HashMap::new() }
    }

    /// Tries the likeliest game first, so a scenario in today's language never opens the phrasebook.
    pub fn bind<'c>(&mut self, case: &Case<'c>) -> Bound<'c> {
        let written = self.typed(case);
        let vocabulary = self.vocabulary;
        let is_a_command = |text: &&String| text.contains('"');
        let hint = (written.iter().map(|(.., text)| text).find(is_a_command))
            .and_then(|text| vocabulary.game_started_by(text))
            .or_else(|| written.iter().find_map(|(.., text)| self.today(text).first()?.game))
            .or_else(|| vocabulary.game_of_chapter(&chapter_of(&case.document.path)?));
        let mut tries: Vec<Bound> = Vec::new();
        for game in hint.into_iter().chain(vocabulary.games().filter(|game| Some(*game) != hint)) {
            let bound = Bound { game, is_game_known: hint.is_some(), steps: self.bind_to(game, case, &written) };
            if bound.understood().all(|is_understood| is_understood) {
                return bound;
            }
            tries.push(bound);
        }
        // The game is the one that the scenario begins with.
        let differ = tries.iter().any(|bound| !bound.understood().eq(tries[0].understood()));
        let best = tries.into_iter().rev().max_by(|a, b| a.understood().cmp(b.understood())).expect("there are games");
        Bound { is_game_known: best.is_game_known || differ, ..best }
    }

    fn bind_to<'c>(
        &mut self,
        game: &'static str,
        case: &Case,
        written: &[(&'c Step, StepType, String)],
    ) -> Vec<BoundStep<'c>> {
        let (mut steps, mut last_action) = (Vec::<BoundStep>::with_capacity(written.len()), None::<usize>);
        // The first step that needs a game to have been started, if no step before it starts one.
        let (mut orphan, mut has_begun, mut is_checked) = (None, false, false);
        for (at, (step, keyword, text)) in written.iter().enumerate() {
            let (mut binding, reading) = self.read(*keyword, text, game, at);
            let mut is_late = false;
            if let Ok(Binding { definition, rewritten, .. }) = &binding {
                let first = rewritten.as_ref().map_or(*definition, |sentences| sentences[0].definition);
                let definition = &self.vocabulary.definitions[first];
                let kind = reading.as_ref().map_or(definition.keyword, |reading| reading.kind);
                if !has_begun && !definition.states_luck() {
                    (has_begun, orphan) = (true, (definition.is_shared() && kind != Then).then_some(at));
                }
                if let Some(action) = last_action.filter(|action| !case.is_in_background(steps[*action].step)) {
                    // After several actions, there is no telling which of them was to end it.
                    let is_alone = action == 0 || steps[action - 1].keyword != When;
                    let earlier = rewritten.iter().flatten().filter(|one| is_alone || one.was_so == Some(true));
                    steps[action].prepend(earlier.filter_map(Sentence::as_it_was).collect(), action);
                }
                if kind == Given && !definition.states_luck() && last_action.is_some() {
                    is_late = is_checked && *keyword == Given && self.vocabulary.uses_phrasebook;
                    binding = binding.and_then(|binding| is_late.then_some(binding).ok_or(Fault::SetUpAfterWhen));
                } else if *keyword == When && kind == When {
                    (last_action, is_checked) = (Some(at), false);
                }
                is_checked |= *keyword == Then;
            }
            steps.push(BoundStep { step, keyword: *keyword, text: text.clone(), binding, is_late });
        }
        // The releases started a game unasked.
        let is_released = steps.iter().any(|step| step.binding.as_ref().is_ok_and(|it| it.rewritten.is_some()));
        if let Some(at) = orphan.filter(|_| is_released) {
            let opening = self.vocabulary.opening(game);
            let text = opening.phrase().to_owned();
            steps[at]
                .prepend(vec![Sentence { keyword: Given, text, definition: opening.id, origin: at, was_so: None }], at);
        }
        steps
    }

    fn read(
        &mut self,
        keyword: StepType,
        text: &str,
        game: &'static str,
        origin: usize,
    ) -> (Result<Binding, Fault>, Option<Reading>) {
        match self.today(text)[..] {
            [_, _, ..] => return (Err(Fault::Ambiguous), None),
            [one] if one.may_follow(keyword) && one.is_for(game) => {
                return (Ok(Binding { keyword, definition: one.id, rewritten: None }), None);
            }
            _ if !self.vocabulary.uses_phrasebook => return (Err(Fault::Undefined), None),
            _ => {}
        }
        let (vocabulary, mended) = (self.vocabulary, self.mended.get(text));
        let read = |keyword, text: &str| vocabulary.phrasebook().read(keyword, text, game, vocabulary);
        let known = self.released.entry((keyword as u8, game, text.to_owned())).or_insert_with(|| read(keyword, text));
        let Some(reading) = known.clone().or_else(|| mended.and_then(|(keyword, text)| read(*keyword, text))) else {
            return (Err(Fault::Undefined), None);
        };
        let placed = |sentence: &Sentence| Sentence {
            keyword: if (sentence.keyword, keyword) == (When, Given) { Given } else { sentence.keyword },
            origin,
            ..sentence.clone()
        };
        let sentences: Vec<_> = reading.sentences.iter().map(placed).collect();
        let main = sentences.iter().find(|one| one.text.ends_with(':')).unwrap_or(&sentences[0]);
        (Ok(Binding { keyword, definition: main.definition, rewritten: Some(sentences) }), Some(reading))
    }

    fn today(&mut self, text: &str) -> Rc<[&'a Definition]> {
        if let Some(found) = self.today.get(text) {
            return found.clone();
        }
        self.today.entry(text.to_owned()).or_insert(self.vocabulary.matching(text).into()).clone()
    }

    /// Each step with the keyword that it has or implies, and its text.
    fn typed<'c>(&mut self, case: &Case<'c>) -> Vec<(&'c Step, StepType, String)> {
        let mut keyword = Given;
        let typed = |step: &'c Step| {
            let text = case.text_of(step);
            if step.keyword == "* " {
                keyword = self.type_of_star(&text, keyword, case.scenario.steps.last() == Some(step));
            } else if !case.document.untyped_steps.contains(&step.position.line) {
                keyword = step.ty;
            }
            (step, keyword, text)
        };
        case.written_steps().map(typed).collect()
    }

    /// A scenario runs from Given through When to Then, so a `*` takes the first that fits from where it stands.
    fn type_of_star(&mut self, text: &str, previous: StepType, is_last: bool) -> StepType {
        let in_turn = match previous {
            _ if is_last => [Then, When, Given],
            Given => [Given, When, Then],
            When | Then => [When, Then, Given],
        };
        let (today, vocabulary) = (self.today(text), self.vocabulary);
        let is_released = |kind: StepType| {
            let read = |game| vocabulary.phrasebook().read(kind, text, game, vocabulary);
            vocabulary.uses_phrasebook && vocabulary.games().filter_map(read).any(|reading| reading.kind == kind)
        };
        let fits = |kind: &StepType| today.iter().any(|one| one.keyword == *kind) || is_released(*kind);
        in_turn.into_iter().find(fits).unwrap_or(in_turn[0])
    }
}

impl Bound<'_> {
    fn understood(&self) -> impl Iterator<Item = bool> {
        self.steps.iter().map(|step| !matches!(step.binding, Err(Fault::Undefined)))
    }
}

impl Sentence {
    /// The check to make before the last action.
    fn as_it_was(&self) -> Option<Self> {
        let text = match (self.was_so?, self.text.contains(" should not ")) {
            (true, _) => self.text.clone(),
            (false, true) => self.text.replacen(" should not ", " should ", 1),
            (false, false) => self.text.replacen(" should ", " should not ", 1),
        };
        Some(Self { text, ..self.clone() })
    }
}

impl BoundStep<'_> {
    fn prepend(&mut self, mut sentences: Vec<Sentence>, origin: usize) {
        if sentences.is_empty() {
            return;
        }
        let Ok(Binding { keyword, definition, rewritten }) = &mut self.binding else { return };
        let itself = || {
            vec![Sentence { keyword: *keyword, text: self.text.clone(), definition: *definition, origin, was_so: None }]
        };
        sentences.extend(rewritten.take().unwrap_or_else(itself));
        *rewritten = Some(sentences);
    }
}
