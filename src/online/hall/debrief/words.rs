//! Numbers as they stand in a sentence.

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// To one decimal, and with none if that is 0. What is more than nothing is never shown as 0.
pub fn about(amount: f64, noun: &str) -> String {
    let rounded = (amount * 10.0).round() / 10.0;
    if rounded == 0.0 && amount > 0.0 {
        format!("less than 0.1 {noun}s")
    } else {
        format!("{rounded} {noun}{}", if rounded == 1.0 { "" } else { "s" })
    }
}

/// The counts that are not 0, as in "3 joined late and 1 never drove".
pub fn tally(counts: &[(usize, &str)]) -> String {
    let parts: Vec<_> = counts.iter().filter(|(count, _)| *count > 0).map(|(n, what)| format!("{n} {what}")).collect();
    match parts.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}
