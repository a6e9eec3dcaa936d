//! Colour. It is added everywhere, and dropped on the way out wherever it is not wanted.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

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
