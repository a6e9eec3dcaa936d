//! Colour and line breaks. Colour is added everywhere, and dropped on the way out wherever it is not wanted.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use textwrap::{Options, WordSeparator, WordSplitter};

pub const TITLE: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const REFUSAL: Style = AnsiColor::Yellow.on_default();
pub const PIECE: Style = AnsiColor::Cyan.on_default().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The text without its colour codes.
pub fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// The text with each line that is too long broken between words. What runs over is indented.
pub fn wrapped(text: &str, columns: usize) -> String {
    let options =
        Options::new(columns).word_separator(WordSeparator::AsciiSpace).word_splitter(WordSplitter::NoHyphenation);
    let wrap = |line: &str| {
        let indent = " ".repeat(line.len() - line.trim_start_matches(' ').len() + 2);
        textwrap::fill(
            line,
            options.clone().wrap_algorithm(textwrap::WrapAlgorithm::FirstFit).subsequent_indent(&indent),
        )
    };
    text.split('\n').map(wrap).collect::<Vec<_>>().join("\n")
}
