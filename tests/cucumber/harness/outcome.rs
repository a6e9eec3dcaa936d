//! What became of a case.

use std::time::Duration;

use super::cases::Case;
use crate::judge::Kind;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Passed,
    /// Not run, for the reason in the message.
    Ignored,
    /// With `--against`: it cannot be played from outside.
    NotApplicable,
    /// With `--against`: it failed, but the kata does not ask for it.
    Advice,
    Failed,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub status: Status,
    /// How many steps passed. After a failure, the next one is at fault.
    pub steps_passed: usize,
    pub message: String,
    pub took: Duration,
    /// With `--against`: what kind of thing went wrong.
    pub kind: Option<Kind>,
}

impl Outcome {
    pub fn not_run(reason: &str) -> Self {
        Self { status: Status::Ignored, steps_passed: 0, message: reason.to_owned(), took: Duration::ZERO, kind: None }
    }
}

/// The selected cases with their outcomes, in order.
pub type Results<'a> = [(Case<'a>, Outcome)];

/// The results file by file.
pub fn by_file<'a, 'b>(results: &'b Results<'a>) -> impl Iterator<Item = &'b Results<'a>> {
    results.chunk_by(|a, b| std::ptr::eq(a.0.document, b.0.document))
}
