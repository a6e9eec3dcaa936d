//! What a driver and the verdict know of the scenario in hand.

use cucumber::gherkin::{Scenario, Step, StepType};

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
    /// The places of those that try something.
    actions: Vec<usize>,
}

impl Brief {
    pub fn new(scenario: &Scenario, is_strict: bool) -> Self {
        let text = |step: &Step| match &step.docstring {
            Some(text) => format!("{} \"{}\"", step.value, text.trim()),
            None => step.value.clone(),
        };
        Self {
            part: part_of(&scenario.tags),
            is_from_source: scenario.tags.iter().any(|tag| tag == "source"),
            is_strict,
            steps: scenario.steps.iter().map(text).collect(),
            actions: (0..scenario.steps.len()).filter(|at| scenario.steps[*at].ty == StepType::When).collect(),
        }
    }

    pub fn can_fail_a_solution(&self) -> bool {
        self.part.is_some() || self.is_strict
    }

    /// The place of the step that makes this action, counted from 0.
    pub fn action(&self, nth: usize) -> Option<usize> {
        self.actions.get(nth).copied()
    }

    /// The place of a check of this action that has just these words in quotes.
    pub fn check_that_quotes(&self, nth: usize, words: &str) -> Option<usize> {
        let mut checks = self.action(nth)? + 1..self.action(nth + 1).unwrap_or(self.steps.len());
        checks.find(|at| self.steps[*at].contains(&format!("\"{words}\"")))
    }

    /// The place of the last step before any action that has this name in it.
    pub fn given_that_names(&self, name: &str) -> Option<usize> {
        self.steps[..self.action(0)?].iter().rposition(|step| step.contains(name))
    }
}
