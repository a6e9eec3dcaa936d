//! What one line is, judged by itself.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Feature,
    Rule,
    Background,
    Scenario,
    Examples,
}

pub const HEADINGS: [(&str, Heading); 11] = [
    ("Feature", Heading::Feature),
    ("Ability", Heading::Feature),
    ("Business Need", Heading::Feature),
    ("Rule", Heading::Rule),
    ("Background", Heading::Background),
    ("Scenario Outline", Heading::Scenario),
    ("Scenario Template", Heading::Scenario),
    ("Scenario", Heading::Scenario),
    ("Examples", Heading::Examples),
    ("Example", Heading::Scenario),
    ("Scenarios", Heading::Examples),
];

const STEP_KEYWORDS: [&str; 6] = ["Given", "When", "Then", "And", "But", "*"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Comment,
    Tags,
    Heading(Heading),
    Step,
    Row,
    /// The `"""` or three backticks around a doc string.
    Fence,
    Prose,
}

pub struct Line<'a> {
    pub number: usize,
    pub raw: &'a str,
    /// Without the indentation.
    pub text: &'a str,
    pub kind: Kind,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, raw: &'a str) -> Self {
        let text = raw.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
        let kind = match text.as_bytes() {
            [] => Kind::Blank,
            [b'|', ..] => Kind::Row,
            [b'#', ..] => Kind::Comment,
            [b'"' | b'`', ..] if fence_of(text).is_some_and(|fence| !text[fence.len()..].contains(&fence[..1])) => {
                Kind::Fence
            }
            [b'@', ..] if uncommented(text).split_whitespace().all(|tag| tag.len() > 1 && tag.starts_with('@')) => {
                Kind::Tags
            }
            _ if text.split_once([' ', '\t']).is_some_and(|(word, _)| STEP_KEYWORDS.contains(&word)) => Kind::Step,
            _ => {
                let keyword = text.split_once(':').map(|(keyword, _)| keyword);
                HEADINGS
                    .iter()
                    .find(|(known, _)| Some(*known) == keyword)
                    .map_or(Kind::Prose, |found| Kind::Heading(found.1))
            }
        };
        Self { number, raw, text, kind }
    }

    pub fn is_significant(&self) -> bool {
        !matches!(self.kind, Kind::Blank | Kind::Comment)
    }
}

/// The three or more quotes or backticks that a line starts with.
pub fn fence_of(text: &str) -> Option<&str> {
    let mark = text.chars().next().filter(|mark| ['"', '`'].contains(mark))?;
    Some(&text[..text.len() - text.trim_start_matches(mark).len()]).filter(|fence| fence.len() >= 3)
}

/// A line of tags without the comment that may follow them.
pub fn uncommented(tags: &str) -> &str {
    tags.split(" #").next().unwrap_or(tags)
}

/// A table row as the gherkin crate accepts it, and its number of cells. `None` if it is not closed.
pub fn closed_row(row: &str) -> Option<(Cow<'_, str>, usize)> {
    let (cells, after) = row.split_at(row.rfind('|')? + 1);
    if !(after.is_empty() || after.trim_start().starts_with('#')) {
        return None;
    }
    if !cells.contains('\\') {
        return Some((cells.into(), cells.matches('|').count() - 1)).filter(|(_, count)| *count > 0);
    }
    // Gherkin keeps a backslash that escapes nothing. The crate needs it doubled.
    let (mut escaped, mut pipes, mut is_closed, mut chars) = (String::new(), 0, false, cells.chars().peekable());
    while let Some(c) = chars.next() {
        escaped.push(c);
        is_closed = c == '|';
        pipes += usize::from(is_closed);
        if c == '\\' {
            escaped.push(chars.next_if(|next| "|\\n".contains(*next)).unwrap_or('\\'));
        }
    }
    is_closed.then(|| (escaped.into(), pipes - 1))
}

/// Web pages indent with no-break spaces and their like.
pub fn with_plain_spaces(text: String) -> String {
    if text.is_ascii() { text } else { text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ") }
}

/// A step without a word processor's curly quotes or doubled spaces.
///
/// Whatever stands between straight double quotes was typed on purpose, and is left alone.
pub fn straightened(step: String) -> String {
    if step.is_ascii() && !step.contains("  ") && !step.contains('\t') {
        return step;
    }
    let straighten = |text: &str| {
        let mut text =
            text.replace(['‘', '’'], "'").replace(['“', '”', '„'], "\"").replace('\t', " ").replace(is_invisible, "");
        while text.contains("  ") {
            text = text.replace("  ", " ");
        }
        text
    };
    match (step.find('"'), step.rfind('"')) {
        (Some(open), Some(close)) => straighten(&step[..open]) + &step[open..close] + &straighten(&step[close..]),
        _ => straighten(&step),
    }
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}
