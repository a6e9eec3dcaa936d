//! The verdict on somebody's Goose solution, by the kata's seven features.

use super::{
    cases::Case,
    outcome::{Results, Status},
};
use crate::judge::Kind;

const FEATURES: [&str; 7] =
    ["Add players", "Move a player", "Win", "The game throws the dice", "The Bridge", "The Goose", "Prank (optional)"];

/// The feature of the kata that states this case. Any other case rests on our rulings, and is only advice.
pub fn kata_feature(case: &Case) -> Option<usize> {
    case.tags()
        .find_map(|tag| tag.strip_prefix("kata-")?.parse().ok())
        .filter(|number| (1..=FEATURES.len()).contains(number))
}

pub fn of(results: &Results) -> String {
    let mut card = String::from("Scorecard");
    for (title, number) in FEATURES.iter().zip(1..) {
        let outcomes: Vec<_> =
            results.iter().filter(|(case, _)| kata_feature(case) == Some(number)).map(|(_, outcome)| outcome).collect();
        let with = |status| outcomes.iter().filter(|outcome| outcome.status == status).count();
        let of_kind = |kind| outcomes.iter().filter(|outcome| outcome.kind == Some(kind)).count();
        let verdict = match (with(Status::Failed), with(Status::Passed), with(Status::NotApplicable)) {
            (0, 0, 0) => "not run",
            (0, 0, _) => "not applicable",
            (0, ..) => "pass",
            (failed, ..) if failed == of_kind(Kind::Wording) => "FAIL on wording",
            _ => "FAIL",
        };
        let counts = [
            (with(Status::Passed), "right"),
            (of_kind(Kind::WrongMove), "wrong"),
            (of_kind(Kind::Wording), "worded differently"),
            (of_kind(Kind::Breakdown), "crashed, hung or flooded"),
            (with(Status::NotApplicable), "not applicable"),
        ];
        let counts: Vec<_> =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).collect();
        card += format!("\n  {number}. {title:<25} {verdict:<16} {}", counts.join(", ")).trim_end();
    }
    match results.iter().filter(|(_, outcome)| outcome.status == Status::Advice).count() {
        0 => card,
        advice => format!("{card}\n  Advice, which fails nothing: {advice} of our own rulings differ"),
    }
}
