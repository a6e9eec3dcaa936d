//! What an author is told of a step that cannot run.

use std::collections::{BTreeSet, HashMap, HashSet};

use cucumber::gherkin::StepType::{self, Given, Then, When};

use super::{
    Definition, Vocabulary,
    binder::{Bound, BoundStep, Fault},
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
        match () {
            () if self.is_brief || text.len() > LONGEST_STEP => headline,
            () if self.explained > MOST_EXPLAINED => format!("{headline} (only the first {MOST_EXPLAINED} get advice)"),
            () => headline + &self.advice(scenario, at),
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
        let (vocabulary, game) = (self.vocabulary, scenario.game);
        let read = |keyword, text: &str, game| vocabulary.phrasebook().read(keyword, text, game, vocabulary);
        let line = |keyword: StepType, text: &str| format!("\n      {keyword:?} {}", with_plurals(text));
        let lines = |reading: &Reading| -> String {
            let own = |kind: StepType| if (kind, *keyword) == (When, Given) { Given } else { kind };
            reading.sentences.iter().map(|one| line(own(one.keyword), &one.text)).collect()
        };
        let is_misplaced = matches!(binding, Err(Fault::SetUpAfterWhen));

        // Under a When, a state is meant as a check, and so is a sentence that only a Then has.
        let certain = self.certain(scenario, at).filter(|_| !is_misplaced);
        let as_a_check = || (*keyword != Then).then(|| (Then, text.clone()));
        if let Some(reading) = certain.clone().or_else(as_a_check).and_then(|(kind, text)| read(kind, &text, game)) {
            let lines = lines(&reading);
            return match certain {
                Some(_) if step.value.contains('<') => format!("\n    Write this:{lines}"),
                Some(_) => format!("\n    Write this, or let --fix do it:{lines}"),
                None => format!("\n    To check it, write:{lines}"),
            };
        }

        let mut advice = String::new();
        let kind = if is_misplaced { When } else { *keyword };
        if is_misplaced {
            advice += ". Move it above the When, or say what happens";
        } else if let Some(reading) = read(When, text, game).filter(|_| *keyword == Then) {
            advice += &format!("\n    That is a {:?}, and would make it happen. A check says `should`", reading.kind);
            if !step.keyword.starts_with("Then") {
                advice += ", and And or But repeats the keyword above it";
            }
        } else if let Some(other) = vocabulary.games().find(|other| read(*keyword, text, other).is_some()) {
            let [own, other] = [game, other].map(|game| vocabulary.title_of(game).1);
            advice += &format!("\n    That is a sentence of {other}, and this scenario plays {own}");
        }
        let likely = self.likely(scenario, at).filter(|_| !is_misplaced);
        let nearest = if likely.is_some() { Vec::new() } else { self.nearest(scenario, at, kind) };
        if let Some(reading) = &likely {
            advice += &format!("\n    Did you mean this?{}", lines(reading));
        } else if !nearest.is_empty() {
            advice += "\n    The nearest steps are:";
        }
        for Suggestion { definition, text, .. } in &nearest {
            advice += &line(kind, text);
            if definition.takes_an_argument() && step.table.is_none() && step.docstring.is_none() {
                advice.extend(
                    self.glossary.argument_of(definition, game).lines().map(|line| format!("\n        {line}")),
                );
            }
        }
        let topic = if scenario.is_game_known { format!(" {game}") } else { String::new() };
        let opening =
            if nearest.is_empty() && likely.is_none() { "No step is near it. To see them all" } else { "For more" };
        advice += &format!("\n    {opening}: cargo test --test cucumber -- --steps{topic}");

        let bare = without_remark(text).0.trim_end_matches('.');
        let snippet = Stub::new(*keyword, &self.expression_for(scenario, at, bare), vocabulary).to_string();
        if !is_misplaced && self.snippets_shown.insert(snippet.clone()) {
            let file = if scenario.is_game_known { format!("{game}.rs") } else { String::new() };
            advice += &format!("\n    If it is new, define it in tests/cucumber/steps/{file}:");
            advice.extend(snippet.lines().map(|line| format!("\n        {line}")));
        }
        advice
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
        self.suggester(scenario).nearest(keyword, without_remark(text).0, has_argument, &people)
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
