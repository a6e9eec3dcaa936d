//! What became of a case.

use std::time::Duration;

use super::{Case, picture::Picture};

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Passed,
    /// Not run, for the reason in the message.
    Ignored,
    /// It ran, but could tell nothing.
    NotApplicable,
    /// It is tagged `@wip`, and does not pass yet.
    Pending,
    /// It did not pass, but may not fail the run.
    Advice,
    Failed,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub status: Status,
    /// The place of the step at fault, if it came to one.
    pub failed_step: Option<usize>,
    pub message: String,
    pub took: Duration,
    /// The scenario left something to luck.
    pub has_drawn: bool,
    /// Of its game, if the run is for a book.
    pub pictures: Vec<Picture>,
    /// The kind of failure, if a hook has named it.
    pub label: Option<&'static str>,
}

impl Outcome {
    pub fn new(status: Status, message: &str) -> Self {
        Self {
            status,
            failed_step: None,
            message: message.to_owned(),
            took: Duration::ZERO,
            has_drawn: false,
            pictures: Vec::new(),
            label: None,
        }
    }

    pub fn steps_passed(&self, case: &Case) -> usize {
        self.failed_step.unwrap_or(if self.status == Status::Passed { case.written_steps().count() } else { 0 })
    }
}

/// Cases with their outcomes, in order.
pub type Results<'a> = [(&'a Case<'a>, Outcome)];

pub fn by_file<'a, 'b>(results: &'b Results<'a>) -> impl Iterator<Item = &'b Results<'a>> {
    results.chunk_by(|a, b| a.0.is_in_file_of(b.0))
}

pub fn count(results: &Results, status: Status) -> usize {
    results.iter().filter(|(_, outcome)| outcome.status == status).count()
}
