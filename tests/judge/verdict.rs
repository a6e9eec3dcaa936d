//! What a scenario's outcome means for the program, given what its driver has logged.

use crate::{
    harness::{Outcome, Status},
    judge::solution::{Brief, Log, Trouble},
};

pub const WRONG: &str = "wrong";
pub const WORDING: &str = "worded differently";
pub const SILENT: &str = "hung";
pub const BROKEN: &str = "crashed or flooded";
pub const UNTOLD: &str = "untold";
pub const NOT_BUILT: &str = "not yet built";
pub const BLOCKED: &str = "blocked";

pub fn review(log: &Log, brief: &Brief, outcome: &mut Outcome) {
    let (trouble, typed) = (log.trouble(), log.typed());
    if outcome.status == Status::Passed {
        if typed.is_none() {
            *outcome = Outcome::new(Status::NotApplicable, "this scenario types nothing into the program");
        }
        return;
    }
    if let Some(excuse) = log.excuse() {
        // A silence may be the machine's fault, and still gets its second try.
        let label = (trouble == Some(Trouble::Silence)).then_some(SILENT);
        *outcome = Outcome { label, ..Outcome::new(Status::NotApplicable, excuse) };
        return;
    }
    outcome.label = match trouble {
        None | Some(Trouble::Wrong) => Some(WRONG),
        Some(Trouble::Wording) => Some(WORDING),
        Some(Trouble::Silence) => Some(SILENT),
        Some(Trouble::Breakdown) => Some(BROKEN),
        Some(Trouble::NotBuilt) => Some(NOT_BUILT),
        Some(Trouble::Untold) => Some(UNTOLD),
        Some(Trouble::NotApplicable) => None,
    };
    if matches!(trouble, Some(Trouble::NotApplicable | Trouble::NotBuilt | Trouble::Untold)) {
        outcome.status = Status::NotApplicable;
        return;
    }
    // Only what the source states can fail a solution. The rest are this project's own rulings.
    if !brief.can_fail_a_solution() {
        outcome.status = Status::Advice;
    }
    if trouble == Some(Trouble::Wording) {
        outcome.failed_step = log.blamed_step();
    }
    let evidence = log.round().or(typed.map(|typed| format!("to reproduce it, type:{}", as_a_script(&typed))));
    outcome.message = format!("{}\n{}", outcome.message, evidence.unwrap_or_default()).trim_end().to_owned();
}

fn as_a_script(typed: &[String]) -> String {
    let repeats = typed.chunk_by(|a, b| a == b).flat_map(|same| match same {
        [line, _, _, _, ..] => vec![format!("\n  {line}    ({} times)", same.len())],
        _ => same.iter().map(|line| format!("\n  {line}")).collect(),
    });
    repeats.collect()
}
