//! The keywords of a file's language.

use cucumber::gherkin::StepType;

/// A row for each language, with a cell for each of `MEANINGS`.
const LANGUAGES: &str = include_str!("languages.tsv");

const MEANINGS: [Meaning; 12] = {
    use Meaning::*;
    [Feature, Rule, Background, Outline, Scenario, Example, Examples, Given, When, Then, And, But]
};

/// A keyword, by its English name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Feature,
    Rule,
    Background,
    Outline,
    Scenario,
    Example,
    Examples,
    Given,
    When,
    Then,
    And,
    But,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Feature,
    Rule,
    Background,
    Scenario,
    Examples,
}

impl Meaning {
    /// `None` for the keyword of a step.
    pub fn heading(self) -> Option<Heading> {
        match self {
            Self::Feature => Some(Heading::Feature),
            Self::Rule => Some(Heading::Rule),
            Self::Background => Some(Heading::Background),
            Self::Outline | Self::Scenario | Self::Example => Some(Heading::Scenario),
            Self::Examples => Some(Heading::Examples),
            Self::Given | Self::When | Self::Then | Self::And | Self::But => None,
        }
    }

    pub fn step_type(self) -> Option<StepType> {
        match self {
            Self::Given => Some(StepType::Given),
            Self::When => Some(StepType::When),
            Self::Then => Some(StepType::Then),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Keyword {
    /// A step's ends in a space, unless its language needs none there.
    pub text: &'static str,
    pub meaning: Meaning,
}

#[derive(Clone)]
pub struct Dialect {
    /// Such as `en`.
    pub language: &'static str,
    keywords: Vec<Keyword>,
}

impl Dialect {
    pub fn of(language: &str) -> Option<Self> {
        let (language, row) =
            LANGUAGES.lines().filter_map(|row| row.split_once('\t')).find(|(own, _)| *own == language)?;
        let cells = row.split('\t').zip(MEANINGS);
        let keywords =
            |(cell, meaning): (&'static str, _)| cell.split_terminator('|').map(move |text| Keyword { text, meaning });
        Some(Self { language, keywords: cells.flat_map(keywords).collect() })
    }

    pub fn english() -> Self {
        Self::of("en").expect("the table has English")
    }

    pub fn keywords(&self) -> impl Iterator<Item = Keyword> {
        self.keywords.iter().copied()
    }

    /// The usual way to write it. A language with no word for Example has Scenario.
    pub fn spelling(&self, meaning: Meaning) -> &'static str {
        let usual = self.keywords().find(|keyword| keyword.meaning == meaning);
        usual.map_or_else(|| self.spelling(Meaning::Scenario), |keyword| keyword.text)
    }

    /// What these words before a colon stand for.
    pub fn heading(&self, words: &str) -> Option<Meaning> {
        let keyword = self.keywords().find(|keyword| keyword.text == words && keyword.meaning.heading().is_some())?;
        Some(keyword.meaning)
    }

    /// The length of the step keyword that a line starts with, and its type unless it is like `And`.
    pub fn step(&self, line: &str) -> Option<(usize, Option<StepType>)> {
        let starts_the_line = |keyword: &Keyword| match keyword.text.strip_suffix(' ') {
            Some(words) => line.strip_prefix(words).is_some_and(|rest| rest.starts_with([' ', '\t'])),
            None => line.starts_with(keyword.text),
        };
        let steps = self.keywords().filter(|keyword| keyword.meaning.heading().is_none());
        let steps = steps.chain([Keyword { text: "* ", meaning: Meaning::And }]);
        let longest = steps.filter(starts_the_line).max_by_key(|keyword| keyword.text.len())?;
        Some((longest.text.len(), longest.meaning.step_type()))
    }
}
