//! The words that both fronts use: counts, lists, and the verdict on a driver's race.

use std::fmt::Display;

use crate::race::{Driver, Outcome, Payoff, Race};

/// `1 step`, `2 steps`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `Ann, Bob, Cy`.
pub fn listed(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// `Ann, Bob and Cy`.
pub fn listed_with_and(items: &[impl Display]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", listed(most)),
        _ => listed(items),
    }
}

/// How a driver ended against their own dice driven without super.
pub struct Verdict {
    /// For a list of drivers.
    pub in_brief: String,
    /// For the driver's own screen.
    #[cfg_attr(not(feature = "online"), expect(dead_code))]
    pub in_full: String,
    pub is_good_news: bool,
}

impl Verdict {
    pub fn on(race: &Race, driver: &Driver, payoff: Payoff) -> Self {
        let steps = |count: u32| counted(count, "step");
        let ended = |place: String| format!("You ended {place} your own dice without super");
        let lead = |ahead| ended(format!("{} ahead of", steps(ahead)));
        let mut is_good_news = false;
        let (in_brief, in_full) = match payoff {
            Payoff::NeverBorrowed => {
                ("never went super".into(), "You borrowed no speed, so you had no debt to pay.".into())
            }
            Payoff::CameDue { tick, behind } => {
                let due = format!("debt came due at tick {tick}");
                (format!("The {due}"), format!("Your {due}. {}.", ended(format!("{} behind", steps(behind)))))
            }
            Payoff::BrokeEven => ("Super gained nothing".into(), format!("{}.", ended("level with".into()))),
            Payoff::PaidOff { ahead } if is_stranded(race, driver) => (
                format!("Ahead by {}, but wrecked", steps(ahead)),
                format!("{}, but wrecked, so you could never have finished.", lead(ahead)),
            ),
            Payoff::PaidOff { ahead } if race.outcome() == Some(&Outcome::CalledOff) => (
                format!("Ahead by {} when the race was stopped", steps(ahead)),
                format!("{}. The race was stopped before your debt came due.", lead(ahead)),
            ),
            Payoff::PaidOff { ahead } => {
                is_good_news = true;
                (format!("Super paid off, by {}", steps(ahead)), format!("Super paid off. {}.", lead(ahead)))
            }
        };
        Self { in_brief, in_full, is_good_news }
    }
}

/// Wrecked short of the final.
pub fn is_stranded(race: &Race, driver: &Driver) -> bool {
    driver.car().is_wrecked() && !race.track().is_finished_by(driver.car())
}
