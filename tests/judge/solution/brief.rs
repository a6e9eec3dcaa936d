//! What a driver and the verdict know of the scenario in hand.

use cucumber::gherkin::{Scenario, Step};

/// The part of the source that states a scenario, counted from 1.
pub fn part_of<'a>(tags: impl IntoIterator<Item = &'a String>) -> Option<usize> {
    tags.into_iter().find_map(|tag| tag.strip_prefix("kata-")?.parse().ok())
}

#[derive(Clone)]
pub struct Brief {
    pub part: Option<usize>,
    pub is_from_source: bool,
    /// Our own rulings bind the program too.
    pub is_strict: bool,
    /// The text of each written step.
    steps: Vec<String>,
}

impl Brief {
    pub fn new(scenario: &Scenario, is_strict: bool) -> Self {
        let text = |step: &Step| format!("{} \"{}\"", step.value, step.docstring.as_deref().unwrap_or_default().trim());
        Self {
            part: part_of(&scenario.tags),
            is_from_source: scenario.tags.iter().any(|tag| tag == "source"),
            is_strict,
            steps: scenario.steps.iter().map(text).collect(),
        }
    }

    pub fn can_fail_a_solution(&self) -> bool {
        self.part.is_some() || self.is_strict
    }

    /// The place of the first step that has just these words in quotes.
    pub fn step_that_quotes(&self, words: &str) -> Option<usize> {
        self.steps.iter().position(|step| step.contains(&format!("\"{words}\"")))
    }
}
