//! What an author is told of a step that cannot run.

use std::collections::{BTreeSet, HashMap, HashSet};

use cucumber::gherkin::StepType::{self};

use super::{
    Definition, Vocabulary,
    binder::{Bound, BoundStep, Fault},
    glossary::Glossary,
    snippet::{Stub, expression},
    suggest::{Suggester, Suggestion},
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

    /// The sentence that has just the step's words and values, in another order or form.
    pub fn certain(&mut self, scenario: &Bound, at: usize) -> Option<String> {
        let BoundStep { keyword, text, .. } = &scenario.steps[at];
        let best = self.nearest(scenario, at, *keyword).into_iter().next();
        best.filter(|best| best.is_the_same && !text.contains("no longer")).map(|best| best.text)
    }

    fn advice(&mut self, scenario: &Bound, at: usize) -> String {
        self.suggestions(scenario, at, scenario.steps[at].keyword) + &self.snippet(scenario, at)
    }

    fn suggestions(&mut self, scenario: &Bound, at: usize, keyword: StepType) -> String {
        let topic = scenario.game.unwrap_or_default();
        let command = format!("cargo test --test cucumber -- --steps {topic}").trim_end().to_owned();
        let (step, mut found) = (scenario.steps[at].step, String::new());
        for Suggestion { definition, text, .. } in self.nearest(scenario, at, keyword) {
            found += &format!("\n      {keyword:?} {text}");
            if definition.takes_an_argument() && step.table.is_none() && step.docstring.is_none() {
                found += &indented(&self.glossary.argument_of(definition, topic));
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
        let expression = self.expression_for(scenario, at, text.trim_end_matches('.'));
        let snippet = Stub::new(*keyword, &expression, self.vocabulary).to_string();
        let file = scenario.game.map(|game| format!("{game}.rs")).unwrap_or_default();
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
        self.suggester(scenario).nearest(keyword, text, has_argument, &people)
    }

    /// For the scenario's game and the fronts that it uses, or for all the games if it names none.
    fn suggester(&mut self, scenario: &Bound) -> &Suggester<'a> {
        let vocabulary = self.vocabulary;
        let bindings = scenario.steps.iter().filter_map(|step| step.binding.as_ref().ok());
        let used = bindings.map(|binding| &vocabulary.definitions[binding.definition]);
        let fronts = used.filter(|one| !one.is_shared() && !one.is_a_sources_own()).map(|one| one.chapter);
        let games = vocabulary.games().filter(|game| scenario.game.is_none_or(|own| own == *game));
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
        let values = vocabulary.definitions[binding.definition].values_in(text);
        let names = values.iter().filter(|(kind, _)| kind.starts_with("name"));
        people.extend(names.flat_map(|(_, names)| names.split([' ', ','])).map(str::to_owned));
    }
    people
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("\n        {line}")).collect()
}
