//! What each line is, judged by itself.

use cucumber::gherkin::StepType;

use super::dialect::{Dialect, Heading};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Blank,
    Comment,
    /// Any line that starts with `@`.
    Tags,
    Heading(Heading),
    /// The length of the keyword, and its type.
    Step(usize, Option<StepType>),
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
    pub token: Token,
}

/// Fails with the line of a `# language:` that Gherkin does not have.
pub fn lex(text: &str) -> Result<(Vec<Line<'_>>, Dialect), usize> {
    let (mut lines, mut dialect, mut is_at_top) = (Vec::new(), Dialect::english(), true);
    for (raw, number) in text.lines().zip(1..) {
        let text = raw.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
        let line = Line { number, raw, text, token: token(text, &dialect) };
        is_at_top &= !line.is_significant();
        if is_at_top && let Some(language) = language_in(text) {
            dialect = Dialect::of(language).ok_or(number)?;
        }
        lines.push(line);
    }
    Ok((lines, dialect))
}

fn token(text: &str, dialect: &Dialect) -> Token {
    match text.bytes().next() {
        None => Token::Blank,
        Some(b'|') => Token::Row,
        Some(b'#') => Token::Comment,
        Some(b'@') => Token::Tags,
        _ if fence_of(text).is_some_and(|fence| !text[fence.len()..].contains(&fence[..1])) => Token::Fence,
        _ => {
            let heading = text.split_once(':').and_then(|(keyword, _)| dialect.heading(keyword)?.heading());
            let step = || dialect.step(text).map(|(length, ty)| Token::Step(length, ty));
            heading.map(Token::Heading).or_else(step).unwrap_or(Token::Prose)
        }
    }
}

pub fn language_in(comment: &str) -> Option<&str> {
    let (key, language) = comment.strip_prefix('#')?.split_once(':')?;
    (key.trim() == "language").then(|| language.trim())
}

impl Line<'_> {
    pub fn is_significant(&self) -> bool {
        !matches!(self.token, Token::Blank | Token::Comment)
    }

    pub fn indentation(&self) -> usize {
        self.raw.len() - self.raw.trim_start_matches([' ', '\t']).len()
    }

    /// The tags without their `@`, or the first word that is not a tag.
    pub fn tags(&self) -> Result<Vec<String>, &str> {
        let mut tags = Vec::new();
        for word in self.text.split_whitespace().take_while(|word| !word.starts_with('#')) {
            let names = word.strip_prefix('@').filter(|names| !names.is_empty() && !names.ends_with([',', ';', '@']));
            tags.extend(names.ok_or(word)?.split('@').map(str::to_owned));
        }
        Ok(tags)
    }

    /// The cells of a table row, or `None` if it is not closed.
    pub fn cells(&self) -> Option<Vec<String>> {
        let (mut cells, mut cell, mut chars) = (Vec::new(), String::new(), self.text[1..].chars());
        while let Some(c) = chars.next() {
            match c {
                '|' => cells.push(std::mem::take(&mut cell).trim_matches([' ', '\t']).to_owned()),
                '\\' => match chars.next()? {
                    'n' => cell.push('\n'),
                    escaped @ ('|' | '\\') => cell.push(escaped),
                    other => cell.extend(['\\', other]),
                },
                _ => cell.push(c),
            }
        }
        (cell.is_empty() || cell.trim_start().starts_with('#')).then_some(cells)
    }

    /// The `|---|` under the header of a Markdown table. A lone `| - |` is data.
    pub fn is_markdown_rule(&self) -> bool {
        let is_ruled = |cell: &str| cell.contains('-') && cell.trim().chars().all(|c| "-:".contains(c));
        let mut cells = self.text.trim_matches('|').split('|');
        self.token == Token::Row && cells.all(is_ruled) && !self.text.contains(" - ")
    }
}

/// The three or more quotes or backticks that a line starts with.
pub fn fence_of(text: &str) -> Option<&str> {
    let mark = text.chars().next().filter(|mark| ['"', '`'].contains(mark))?;
    Some(&text[..text.len() - text.trim_start_matches(mark).len()]).filter(|fence| fence.len() >= 3)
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
