//! The verdict on a solution, by the parts of its exercise.

use std::fmt;

use super::{
    exercise::Exercise,
    verdict::{BROKEN, NOT_BUILT, SILENT, UNTOLD, WORDING, WRONG},
};
use crate::harness::{Case, Outcome, Status};

/// The part of the source that states a scenario, counted from 1.
pub fn part_of<'a>(tags: impl IntoIterator<Item = &'a String>) -> Option<usize> {
    tags.into_iter().find_map(|tag| tag.strip_prefix("kata-")?.parse().ok())
}

pub struct Scorecard {
    exercise: &'static Exercise,
    marks: Vec<Mark>,
}

struct Mark {
    part: Option<usize>,
    is_from_source: bool,
    outcome: Outcome,
}

impl Scorecard {
    pub fn new(exercise: &'static Exercise) -> Self {
        Self { exercise, marks: Vec::new() }
    }

    /// One fault fails one part. So a failure that a failed foundation would explain becomes not applicable.
    pub fn add(&mut self, case: &Case, outcome: &mut Outcome) {
        let part = part_of(case.tags());
        let is_of_wording = |outcome: &Outcome| outcome.label == Some(WORDING);
        let cause = self.marks.iter().find(|mark| {
            mark.outcome.status == Status::Failed
                && mark.part.is_some_and(|earlier| self.exercise.foundations.contains(&earlier) && Some(earlier) < part)
                && (is_of_wording(outcome) || !is_of_wording(&mark.outcome))
        });
        if let Some(earlier) = cause.and_then(|mark| mark.part).filter(|_| outcome.status == Status::Failed) {
            let reason = format!("it depends on {earlier}. {}, which fails", self.exercise.parts[earlier - 1]);
            *outcome = Outcome::new(Status::NotApplicable, &reason);
        }
        self.marks.push(Mark { part, is_from_source: case.has_tag("source"), outcome: outcome.clone() });
    }

    pub fn why_nothing_was_judged(&self) -> Option<String> {
        if self.marks.iter().any(|mark| matches!(mark.outcome.status, Status::Passed | Status::Failed)) {
            return None;
        }
        let why = match self.marks.iter().find(|mark| mark.outcome.status == Status::NotApplicable) {
            Some(mark) if self.advice() == 0 => {
                format!("no scenario applies. The first says: {}", mark.outcome.message)
            }
            _ => "only a scenario with a tag such as @kata-1 can fail a solution".to_owned(),
        };
        Some(format!("nothing could be judged as {}: {why}", self.exercise.title))
    }

    fn advice(&self) -> usize {
        self.marks.iter().filter(|mark| mark.outcome.status == Status::Advice).count()
    }

    fn line(&self, part: usize) -> String {
        let marks: Vec<_> = self.marks.iter().filter(|mark| mark.part == Some(part)).collect();
        let with = |status| marks.iter().filter(|mark| mark.outcome.status == status).count();
        let labelled = |label| marks.iter().filter(|mark| mark.outcome.label == Some(label)).count();
        let (passed, failed, skipped) = (with(Status::Passed), with(Status::Failed), with(Status::NotApplicable));
        // Leaving the prank out passes its scenarios about what must not happen, and a tie has two sides.
        let is_left_out = self.exercise.all_or_nothing == Some(part)
            && marks.iter().any(|mark| mark.is_from_source && mark.outcome.status == Status::NotApplicable);
        let is_blocked = marks.iter().any(|mark| mark.outcome.message.starts_with("it depends on"));
        let verdict = if failed > labelled(WORDING) {
            "FAIL"
        } else if failed > 0 {
            "FAIL on wording"
        } else if labelled(NOT_BUILT) > 0 || (passed == 0 && labelled(UNTOLD) > 0) {
            NOT_BUILT
        } else if passed > 0 && !is_left_out && !is_blocked {
            "pass"
        } else if skipped > 0 {
            "not applicable"
        } else {
            "not run"
        };
        let unbuilt = labelled(NOT_BUILT) + if verdict == NOT_BUILT { labelled(UNTOLD) } else { 0 };
        let faults = [WRONG, WORDING, SILENT, BROKEN].map(|label| (labelled(label), label));
        let untried = [(unbuilt, NOT_BUILT), (skipped - unbuilt, "not applicable")];
        let counts = [(passed, "right")].into_iter().chain(faults).chain(untried);
        let counts: Vec<_> =
            counts.filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).collect();
        format!("{part}. {:<25} {verdict:<16} {}", self.exercise.parts[part - 1], counts.join(", "))
    }
}

impl fmt::Display for Scorecard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Scorecard")?;
        for part in 1..=self.exercise.parts.len() {
            write!(f, "\n  {}", self.line(part).trim_end())?;
        }
        match self.advice() {
            0 => Ok(()),
            advice => {
                write!(f, "\n  Advice, which fails nothing: {advice} of our own rulings differ. Add -v to see them")
            }
        }
    }
}
