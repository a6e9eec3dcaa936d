//! What someone has typed, and the place in a feature file that it is for.

use std::{
    fs,
    hash::{DefaultHasher, Hasher as _},
    path::PathBuf,
};

use cucumber::gherkin::Rule;
use serde::{Deserialize, Serialize};

use crate::harness::{
    Diagnostic, Vocabulary, edits,
    parser::{self, Document, grammar, lexer::with_plain_spaces},
};

const MOST_CHARACTERS: usize = 20_000;
const MOST_LINES: usize = 300;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Draft {
    pub file: PathBuf,
    /// The title of the Rule that it goes under, if any.
    pub rule: Option<String>,
    /// Where that Rule was last seen. Of several with one title, the nearest is meant.
    pub line: usize,
    /// It goes at the end of the file.
    pub is_new_rule: bool,
    /// The line of a scenario to start from.
    pub copy: Option<usize>,
    pub text: String,
    /// That of the file when the draft was last tried.
    pub version: String,
    /// Also remove the `@wip` tags that the draft makes needless.
    pub untag: bool,
}

/// A feature file as it is on disk.
pub struct Source {
    pub version: String,
    pub text: String,
    pub document: Document,
}

pub fn too_long() -> String {
    format!("A draft holds at most {MOST_CHARACTERS} characters and {MOST_LINES} lines.")
}

pub fn version_of(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}

impl Draft {
    pub fn check_size(&self) -> Result<(), String> {
        let fits = self.text.chars().count() <= MOST_CHARACTERS && self.lines()?.len() <= MOST_LINES;
        fits.then_some(()).ok_or_else(too_long)
    }

    /// As the parser would read them from a file.
    pub fn lines(&self) -> Result<Vec<String>, String> {
        let text = with_plain_spaces(self.text.replace("\r\n", "\n").replace('\r', "\n"));
        match text.find(|c: char| c.is_control() && !['\n', '\t'].contains(&c)) {
            Some(at) => {
                Err(format!("Line {} holds a control character. Type it anew.", text[..at].split('\n').count()))
            }
            None => Ok(text.trim_end().lines().map(str::to_owned).collect()),
        }
    }
}

impl Source {
    pub fn of(draft: &Draft, vocabulary: &Vocabulary) -> Result<Self, String> {
        let broken = |error: &Diagnostic| format!("The file has a problem, which must be mended first: {error}");
        // Should the file change between the two readings, the version is out of date and nothing is saved.
        let version = version_of(&fs::read(&draft.file).unwrap_or_default());
        let text = parser::read(&draft.file, &mut Vec::new()).map_err(|error| broken(&error))?;
        let mut errors = Vec::new();
        let document = grammar::parse(&draft.file, &text, vocabulary, &mut errors).filter(|_| errors.is_empty());
        Ok(Self { version, document: document.ok_or_else(|| broken(&errors[0]))?, text })
    }

    pub fn rule_of(&self, draft: &Draft) -> Result<Option<&Rule>, String> {
        let Some(title) = &draft.rule else { return Ok(None) };
        let namesakes = self.document.feature.rules.iter().filter(|rule| rule.name == *title);
        let gone = || format!("The rule “{title}” is no longer in the file. Copy the draft to another.");
        namesakes.min_by_key(|rule| rule.position.line.abs_diff(draft.line)).map(Some).ok_or_else(gone)
    }

    /// The line after which the draft goes.
    pub fn place_of(&self, draft: &Draft) -> Result<usize, String> {
        let start = self.rule_of(draft)?.map_or(0, |rule| rule.position.line);
        let mut rules = self.document.feature.rules.iter().map(|rule| rule.position.line);
        Ok(self.last_line_above(rules.find(|line| *line > start && !draft.is_new_rule)))
    }

    /// Where the text above a heading ends, or else the file's. A comment belongs to the lines that it touches.
    pub fn last_line_above(&self, heading: Option<usize>) -> usize {
        let start = heading.map(|line| self.document.tag_lines(line).first().copied().unwrap_or(line));
        let above: Vec<_> = self.text.lines().map(str::trim).take(start.map_or(usize::MAX, |line| line - 1)).collect();
        let is_a_comment = |line: &str| line.starts_with('#');
        let end = above.iter().rposition(|line| !line.is_empty() && !is_a_comment(line)).map_or(0, |at| at + 1);
        let with_comments = end + above[end..].iter().take_while(|line| is_a_comment(line)).count();
        if heading.is_some() && with_comments == above.len() { end } else { with_comments }
    }

    /// Its text with these lines after that one.
    pub fn with(&self, after: usize, lines: &[String]) -> String {
        edits::inserted(&self.text, after, lines)
    }
}
