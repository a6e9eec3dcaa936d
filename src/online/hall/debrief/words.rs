//! Numbers as they stand in a sentence.

pub use crate::prose::counted;
use crate::prose::listed_with_and;

/// To one decimal, and with none if that is 0. What is more than nothing is never shown as 0.
pub fn about(amount: f64, noun: &str) -> String {
    let rounded = (amount * 10.0).round() / 10.0;
    if rounded == 0.0 && amount > 0.0 { format!("less than 0.1 {noun}s") } else { counted(rounded, noun) }
}

/// The counts that are not 0, as in "3 joined late and 1 never drove".
pub fn tally(counts: &[(usize, &str)]) -> String {
    let parts: Vec<_> = counts.iter().filter(|(count, _)| *count > 0).map(|(n, what)| format!("{n} {what}")).collect();
    listed_with_and(&parts)
}
