//! The runner's messages, for a reader who has neither the files nor a terminal.

use std::{path::Path, sync::LazyLock};

use regex_lite::Regex;

use crate::harness::Diagnostic;

/// A step definition with the line that introduces it, a command, and the place of a definition.
static FOR_DEVELOPERS: LazyLock<Regex> = LazyLock::new(|| {
    let snippet = r"\n.*:\n(?: *///.*\n)* *#\[(?s:.*?)\n *\}$";
    let command = r"\s+(?:For more|To see them all): cargo .*|, or let --fix do it";
    Regex::new(&format!(r"(?m){snippet}|{command}|  \(.*\.rs:[\d:]+\)$")).expect("a valid pattern")
});

pub fn for_a_reader(message: &str) -> String {
    FOR_DEVELOPERS.replace_all(message, "").into_owned()
}

/// What a pending case lacks, if its message is a list of places in its file.
pub fn problems_in(message: &str, path: &Path) -> Vec<Diagnostic> {
    let start = format!("{}:", path.display());
    let Some(list) = message.strip_prefix(&start) else { return Vec::new() };
    let problem = |text: &str| {
        let (line, cause) = text.split_once(": ")?;
        Some(Diagnostic::new(path, line.parse().ok()?, cause))
    };
    list.split(&format!("\n{start}")).filter_map(problem).collect()
}
