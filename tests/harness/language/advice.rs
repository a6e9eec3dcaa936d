//! What an author is told of a step that cannot run.

use std::collections::{BTreeSet, HashMap, HashSet};

use cucumber::gherkin::StepType::{self, Given, Then, When};

use super::{
    Definition, Vocabulary,
    binder::{Bound, BoundStep, Fault, Sentence},
    glossary::Glossary,
    phrasebook::Reading,
    slips::{halves, near_words, same_words, without_remark},
    snippet::{Stub, expression},
    suggest::{Suggester, Suggestion},
    with_plurals,
};

/// Nobody reads more explanations than this.
const MOST_EXPLAINED: usize = 100;
const LONGEST_STEP: usize = 300;

pub struct Adviser<'a> {
    vocabulary: &'a Vocabulary,
    /// Say what is wrong, and no more.
    pub is_brief: bool,
    /// By the chapters that a scenario draws on.
    suggesters: HashMap<BTreeSet<&'static str>, Suggester<'a>>,
    glossary: Glossary<'a>,
    snippets_shown: HashSet<String>,
    explained: usize,
}

impl<'a> Adviser<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        let (suggesters, snippets_shown) = Default::default();
        Self {
            vocabulary,
            is_brief: false,
            suggesters,
            glossary: Glossary::new(vocabulary),
            snippets_shown,
            explained: 0,
        }
    }

    pub fn explain(&mut self, scenario: &Bound, at: usize) -> String {
        let BoundStep { keyword, text, binding, .. } = &scenario.steps[at];
        let step = format!("{keyword:?} {text:.LONGEST_STEP$}");
        self.explained += usize::from(!self.is_brief);
        let headline = match binding.as_ref().err().unwrap_or(&Fault::Undefined) {
            Fault::Ambiguous => {
                let rival = |one: &&Definition| format!("\n      {}  ({})", one.phrase(), one.location);
                let rivals: String = self.vocabulary.matching(text).iter().map(rival).collect();
                return format!("ambiguous step: {step}\n    It matches all of these:{rivals}");
            }
            Fault::SetUpAfterWhen => format!("set-up after a When: {step}\n    It would make itself true"),
            Fault::Undefined => format!("undefined step: {step}"),
        };
        if self.is_brief || text.len() > LONGEST_STEP {
            headline
        } else if self.explained > MOST_EXPLAINED {
            format!("{headline} (only the first {MOST_EXPLAINED} get advice)")
        } else {
            headline + &self.advice(scenario, at)
        }
    }

    /// The one thing that an undefined step can mean: it has a full stop or a remark at its end, lacks a `should`,
    /// or has a sentence's words in another order.
    pub fn certain(&mut self, scenario: &Bound, at: usize) -> Option<(StepType, String)> {
        let BoundStep { keyword, text, .. } = &scenario.steps[at];
        if let Some(form) = same_words(text).into_iter().find(|form| self.read(scenario, *keyword, form).is_some()) {
            return Some((*keyword, form));
        }
        let best = self.nearest(scenario, at, *keyword).into_iter().next();
        best.filter(|best| best.is_the_same && !text.contains("no longer")).map(|best| (*keyword, best.text))
    }

    /// As today's sentences. Set-up is no answer to a When.
    fn read(&self, scenario: &Bound, keyword: StepType, text: &str) -> Option<Reading> {
        let reading = self.vocabulary.phrasebook().read(keyword, text, scenario.game, self.vocabulary);
        reading.filter(|reading| (reading.kind, keyword) != (Given, When))
    }

    /// What the step would mean as two steps, or with one word changed.
    fn likely(&mut self, scenario: &Bound, at: usize) -> Option<Reading> {
        let BoundStep { keyword, text, .. } = &scenario.steps[at];
        let synonyms = &self.vocabulary.phrasebook().synonyms;
        let suggester = self.suggester(scenario);
        let forms = near_words(text, synonyms, |word| suggester.is_idle(word));
        let read = |forms: Vec<String>| {
            let mut readings = forms.iter().filter_map(|form| self.read(scenario, *keyword, form));
            // A word that has to be put in quotes was not meant as a name.
            let quotes_a_word =
                |it: &Reading| !text.contains('"') && it.sentences.iter().any(|one| one.text.contains('"'));
            readings.find(|reading| (reading.kind, *keyword) != (Then, Given) && !quotes_a_word(reading))
        };
        let read_both = |(first, second): (String, String)| {
            let (mut first, second) = (read(same_words(&first))?, read(same_words(&second))?);
            first.sentences.extend(second.sentences);
            Some(first)
        };
        halves(text).into_iter().find_map(read_both).or_else(|| read(forms))
    }

    fn advice(&mut self, scenario: &Bound, at: usize) -> String {
        let BoundStep { step, keyword, text, binding, .. } = &scenario.steps[at];
        let is_misplaced = matches!(binding, Err(Fault::SetUpAfterWhen));
        let certain = self.certain(scenario, at).filter(|_| !is_misplaced);
        if let Some(reading) = certain.and_then(|(keyword, text)| self.read(scenario, keyword, &text)) {
            let or_fix = if step.value.contains('<') { "" } else { ", or let --fix do it" };
            return format!("\n    Write this{or_fix}:{}", lines(&reading, *keyword));
        }
        // After a When, a state is meant as a check.
        if let Some(reading) = self.read(scenario, Then, text) {
            return format!("\n    To check it, write:{}", lines(&reading, Then));
        }
        if is_misplaced {
            return format!(". Move it above the When, or say what happens{}", self.suggestions(scenario, at, When));
        }
        if *keyword == Then
            && let Some(Reading { kind, .. }) =
                self.vocabulary.phrasebook().read(When, text, scenario.game, self.vocabulary)
        {
            let and =
                if step.keyword.starts_with("Then") { "" } else { ", and And or But repeats the keyword above it" };
            let fault = format!("That is a {kind:?}, and would make it happen. A check says `should`{and}");
            return format!("\n    {fault}{}", self.suggestions(scenario, at, Then));
        }
        self.other_game(scenario, at) + &self.suggestions(scenario, at, *keyword) + &self.snippet(scenario, at)
    }

    /// Nothing, unless another game would understand the step.
    fn other_game(&self, scenario: &Bound, at: usize) -> String {
        let (BoundStep { keyword, text, .. }, vocabulary) = (&scenario.steps[at], self.vocabulary);
        let understands = |game: &&str| vocabulary.phrasebook().read(*keyword, text, game, vocabulary).is_some();
        let Some(other) = vocabulary.games().find(understands) else { return String::new() };
        let [own, other] = [scenario.game, other].map(|game| vocabulary.title_of(game).1);
        format!("\n    That is a sentence of {other}, and this scenario plays {own}")
    }

    fn suggestions(&mut self, scenario: &Bound, at: usize, keyword: StepType) -> String {
        let topic = if scenario.is_game_known { scenario.game } else { "" };
        let command = format!("cargo test --test cucumber -- --steps {topic}").trim_end().to_owned();
        if let Some(reading) = self.likely(scenario, at) {
            return format!("\n    Did you mean this?{}\n    For more: {command}", lines(&reading, keyword));
        }
        let (step, mut found) = (scenario.steps[at].step, String::new());
        for Suggestion { definition, text, .. } in self.nearest(scenario, at, keyword) {
            found += &format!("\n      {keyword:?} {text}");
            if definition.takes_an_argument() && step.table.is_none() && step.docstring.is_none() {
                found += &indented(&self.glossary.argument_of(definition, scenario.game));
            }
        }
        match found.is_empty() {
            true => format!("\n    No step is near it. To see them all: {command}"),
            false => format!("\n    The nearest steps are:{found}\n    For more: {command}"),
        }
    }

    /// Nothing, if the same one has been shown already.
    fn snippet(&mut self, scenario: &Bound, at: usize) -> String {
        let BoundStep { keyword, text, .. } = &scenario.steps[at];
        let expression = self.expression_for(scenario, at, without_remark(text).0.trim_end_matches('.'));
        let snippet = Stub::new(*keyword, &expression, self.vocabulary).to_string();
        let file = if scenario.is_game_known { format!("{}.rs", scenario.game) } else { String::new() };
        let advice = format!("\n    If it is new, define it in tests/cucumber/steps/{file}:{}", indented(&snippet));
        if self.snippets_shown.insert(snippet) { advice } else { String::new() }
    }

    /// An expression that would match this text of a step that is new.
    pub fn expression_for(&mut self, scenario: &Bound, at: usize, text: &str) -> String {
        let (people, step) = (people_in(scenario, self.vocabulary), scenario.steps[at].step);
        let expression = expression(text, &self.suggester(scenario).finder.values(text, &people), &people);
        let lacks_its_colon = (step.table.is_some() || step.docstring.is_some()) && !text.ends_with(':');
        expression + if lacks_its_colon { ":" } else { "" }
    }

    fn nearest(&mut self, scenario: &Bound, at: usize, keyword: StepType) -> Vec<Suggestion<'a>> {
        let BoundStep { step, text, .. } = &scenario.steps[at];
        let (people, has_argument) =
            (people_in(scenario, self.vocabulary), step.table.is_some() || step.docstring.is_some());
        let mut found = self.suggester(scenario).nearest(keyword, without_remark(text).0, has_argument, &people);
        // An action is near a check only if that is about the same things.
        if keyword == Then && self.read(scenario, When, text).is_some() {
            found.retain(|check| check.is_whole);
        }
        found
    }

    /// For the scenario's game and the fronts that it uses, or for all the games if it names none.
    fn suggester(&mut self, scenario: &Bound) -> &Suggester<'a> {
        let vocabulary = self.vocabulary;
        let bindings = scenario.steps.iter().filter_map(|step| step.binding.as_ref().ok());
        let used = bindings.map(|binding| &vocabulary.definitions[binding.definition]);
        let fronts = used.filter(|one| !one.is_shared() && !one.is_a_sources_own()).map(|one| one.chapter);
        let games = vocabulary.games().filter(|game| *game == scenario.game || !scenario.is_game_known);
        self.suggesters.entry(games.chain(fronts).collect()).or_insert_with_key(|chapters| {
            let mut steps: Vec<_> = chapters.iter().flat_map(|chapter| vocabulary.steps_of(chapter)).collect();
            let mut seen = HashSet::new();
            steps.retain(|one| seen.insert(one.id));
            Suggester::new(vocabulary, steps)
        })
    }
}

/// The words that stand for a `{name}` in the steps that are understood.
fn people_in(scenario: &Bound, vocabulary: &Vocabulary) -> Vec<String> {
    let mut people = Vec::new();
    for BoundStep { text, binding, .. } in &scenario.steps {
        let Ok(binding) = binding else { continue };
        let sentences = binding.rewritten.iter().flatten().map(|one| (with_plurals(&one.text), one.definition));
        for (text, definition) in sentences.chain([(text.clone(), binding.definition)]) {
            let values = vocabulary.definitions[definition].values_in(&text);
            let names = values.iter().filter(|(kind, _)| kind.starts_with("name"));
            people.extend(names.flat_map(|(_, names)| names.split([' ', ','])).map(str::to_owned));
        }
    }
    people
}

/// Each on a line of its own, to be pasted. An action that was written as a Given stays one.
fn lines(reading: &Reading, written: StepType) -> String {
    let line = |sentence: &Sentence| {
        let keyword = if (sentence.keyword, written) == (When, Given) { Given } else { sentence.keyword };
        format!("\n      {keyword:?} {}", with_plurals(&sentence.text))
    };
    reading.sentences.iter().map(line).collect()
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("\n        {line}")).collect()
}
