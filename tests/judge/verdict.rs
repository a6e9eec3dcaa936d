//! What a scenario's outcome means for the program, given what its driver has logged.

use crate::{
    harness::{Outcome, Status},
    judge::solution::{Blame, Brief, Log, Trouble, higher_lower::MAIN_FLOW},
};

pub const WRONG: &str = "wrong";
pub const WORDING: &str = "worded differently";
pub const SILENT: &str = "hung";
pub const BROKEN: &str = "crashed or flooded";
pub const UNTOLD: &str = "untold";
pub const NOT_BUILT: &str = "not yet built";
pub const BLOCKED: &str = "blocked";
pub const GIVEN_UP: &str = "given up";

/// What one try of a scenario has shown.
pub struct Finding {
    pub outcome: Outcome,
    /// The other line of the scorecard whose fault stopped the scenario.
    pub blame: Option<Blame>,
    /// A fault of the main flow that the scenario met, and played on from.
    pub stray: Option<Outcome>,
    /// A longer wait might show something else.
    pub is_in_doubt: bool,
}

impl From<Outcome> for Finding {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, blame: None, stray: None, is_in_doubt: false }
    }
}

impl Finding {
    pub fn new(log: &Log, brief: &Brief, mut outcome: Outcome) -> Self {
        let seen = log.entries();
        let failure = |(trouble, message): &(Trouble, String)| Outcome {
            label: label(*trouble),
            failed_step: brief.action(0),
            ..Outcome::new(Status::Failed, message)
        };
        let stray = seen.stray.as_ref().map(failure);
        if outcome.status == Status::Passed {
            if seen.typed.is_none() {
                outcome = Outcome::new(Status::NotApplicable, "this scenario types nothing into the program");
            }
            return Self { is_in_doubt: seen.has_cut_a_reply && stray.is_some(), stray, ..outcome.into() };
        }
        let trouble = seen.trouble.unwrap_or(Trouble::Wrong);
        outcome.label = label(trouble);
        let blame = match trouble {
            Trouble::NotApplicable | Trouble::NotBuilt | Trouble::Untold | Trouble::GivenUp => {
                outcome.status = Status::NotApplicable;
                (trouble == Trouble::GivenUp && stray.is_some()).then_some(Blame::Sure(MAIN_FLOW))
            }
            _ => {
                // Only what the source states can fail a solution. The rest are this project's own rulings.
                outcome.status = if brief.can_fail_a_solution() { Status::Failed } else { Status::Advice };
                outcome.failed_step = seen.blamed_step.or(outcome.failed_step);
                let evidence = seen.round.clone().or(seen.typed.as_deref().map(as_a_script)).unwrap_or_default();
                outcome.message = format!("{}\n{evidence}", outcome.message).trim_end().to_owned();
                seen.blame.filter(|blame| trouble != Trouble::Wording && Some(blame.part()) != brief.part)
            }
        };
        Self { outcome, blame, stray, is_in_doubt: seen.has_cut_a_reply }
    }

    pub fn is_silent(&self) -> bool {
        self.outcome.label == Some(SILENT)
    }
}

fn label(trouble: Trouble) -> Option<&'static str> {
    match trouble {
        Trouble::Wrong => Some(WRONG),
        Trouble::Wording => Some(WORDING),
        Trouble::Silence => Some(SILENT),
        Trouble::Breakdown => Some(BROKEN),
        Trouble::NotBuilt => Some(NOT_BUILT),
        Trouble::Untold => Some(UNTOLD),
        Trouble::GivenUp => Some(GIVEN_UP),
        Trouble::NotApplicable => None,
    }
}

fn as_a_script(typed: &[String]) -> String {
    let repeats = typed.chunk_by(|a, b| a == b).flat_map(|same| match same {
        [line, _, _, _, ..] => vec![format!("\n  {line}    ({} times)", same.len())],
        _ => same.iter().map(|line| format!("\n  {line}")).collect(),
    });
    format!("to reproduce it, type:{}", repeats.collect::<String>())
}
