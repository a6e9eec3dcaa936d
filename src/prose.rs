//! Counts and lists as they stand in a sentence, for both fronts.

use std::fmt::Display;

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
