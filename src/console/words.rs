//! Small helpers for reading commands and writing replies.

use std::time::SystemTime;

pub use crate::prose::{counted, listed, listed_with_and};

/// The rest of the line, if it starts with these whole words in any case.
pub fn after<'a>(line: &'a str, command: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(command.len())?;
    (start.eq_ignore_ascii_case(command) && (rest.is_empty() || rest.starts_with(' '))).then(|| rest.trim_start())
}

/// Every way to cut text into a name and what follows it, the longest name first.
pub fn cuts(text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::once((text, "")).chain(text.rmatch_indices(' ').map(|(at, _)| (&text[..at], &text[at + 1..])))
}

/// Whether a character can be part of typed dice, such as `4, 2`.
pub fn is_part_of_dice(c: char) -> bool {
    c.is_ascii_digit() || " ,".contains(c)
}

/// `2026-10-31 21:00:00`, in UTC.
pub fn timestamp(time: SystemTime) -> String {
    humantime::format_rfc3339_seconds(time).to_string().replace('T', " ").replace('Z', "")
}

/// The hint for a line that is no command at all.
pub fn not_a_command(commands: &str) -> super::Problem {
    format!("That is not a command. Try {commands} or help").into()
}

/// ` --name` if it is set, and otherwise nothing.
pub fn flag(is_set: bool, name: &str) -> String {
    if is_set { format!(" --{name}") } else { String::new() }
}
