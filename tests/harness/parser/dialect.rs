//! The keywords of a file's language.

use cucumber::gherkin::{Feature, GherkinEnv, StepType};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Feature,
    Rule,
    Background,
    Scenario,
    Examples,
}

pub const HEADINGS: [(&str, Heading); 11] = [
    ("Feature", Heading::Feature),
    ("Ability", Heading::Feature),
    ("Business Need", Heading::Feature),
    ("Rule", Heading::Rule),
    ("Background", Heading::Background),
    ("Scenario Outline", Heading::Scenario),
    ("Scenario Template", Heading::Scenario),
    ("Scenario", Heading::Scenario),
    ("Examples", Heading::Examples),
    ("Example", Heading::Scenario),
    ("Scenarios", Heading::Examples),
];

const STEPS: [(&str, Option<StepType>); 6] = [
    ("Given", Some(StepType::Given)),
    ("When", Some(StepType::When)),
    ("Then", Some(StepType::Then)),
    ("And", None),
    ("But", None),
    ("*", None),
];

/// The gherkin crate keeps its table of languages to itself, so it is shown each line in a tiny file.
#[derive(Default)]
pub struct Dialect {
    /// `None` for English.
    language: Option<String>,
    /// Lines in that language, as they are met, to build those files from.
    feature: String,
    section: String,
    scenario: String,
    when_or_then: String,
}

impl Dialect {
    pub fn of(language: &str) -> Option<Self> {
        let foreign = (language != "en").then(|| language.to_owned());
        GherkinEnv::new(language).ok().map(|_| Self { language: foreign, ..Self::default() })
    }

    /// The heading that these words before a colon stand for.
    pub fn heading(&mut self, keyword: &str) -> Option<Heading> {
        if self.language.is_none() {
            return HEADINGS.iter().find(|(known, _)| *known == keyword).map(|(_, heading)| *heading);
        }
        let line = format!("{keyword}:\n");
        if self.parse(&[&line]).is_some() {
            self.feature = line;
            return Some(Heading::Feature);
        }
        let with_table = self.parse(&[&self.feature, &self.scenario, "* a step\n", &line, "| a table |\n"]);
        if with_table.is_some_and(|feature| feature.scenarios.iter().any(|one| !one.examples.is_empty())) {
            return Some(Heading::Examples);
        }
        let feature = self.parse(&[&self.feature, &line])?;
        if !feature.scenarios.is_empty() {
            self.scenario.clone_from(&line);
            self.section = line;
            Some(Heading::Scenario)
        } else if feature.background.is_some() {
            self.section = line;
            Some(Heading::Background)
        } else {
            (!feature.rules.is_empty()).then_some(Heading::Rule)
        }
    }

    /// The length of the step keyword that a line starts with, and its type unless it is like `And`.
    pub fn step(&mut self, line: &str) -> Option<(usize, Option<StepType>)> {
        let word = line.split_once([' ', '\t']).map(|(word, _)| word);
        if self.language.is_none() || word == Some("*") {
            return STEPS.iter().find(|(known, _)| Some(*known) == word).map(|(known, ty)| (known.len() + 1, *ty));
        }
        let read_after = |earlier: &str| {
            let mut feature = self.parse(&[&self.feature, &self.section, earlier, line])?;
            feature.background.map(|one| one.steps).or(feature.scenarios.pop().map(|one| one.steps))?.pop()
        };
        let alone = read_after("")?;
        let inherits = read_after(&self.when_or_then)?.ty != alone.ty;
        if alone.ty != StepType::Given {
            self.when_or_then = format!("{}a step\n", alone.keyword);
        }
        Some((alone.keyword.len(), (!inherits).then_some(alone.ty)))
    }

    fn parse(&self, lines: &[&str]) -> Option<Feature> {
        Feature::parse(lines.concat(), GherkinEnv::new(self.language.as_ref()?).ok()?).ok()
    }
}
