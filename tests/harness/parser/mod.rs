//! From paths to features, in the gherkin crate's types, with no line lost on the way.
//!
//! That crate's own parser reads whatever it does not recognise as description, and takes quadratic time.
//! So `lexer` and `grammar` do the reading, and `slips` and `spelling` catch what was meant to be Gherkin.

pub mod dialect;
pub mod grammar;
pub mod lexer;
mod slips;
mod spelling;

use std::{
    collections::{HashMap, HashSet},
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use cucumber::gherkin::{Examples, Feature, Rule, Scenario, StepType};
use dialect::{Dialect, Keyword, Meaning};
pub use lexer::straightened;
use rulebook::console::{Decoded, decode};

use super::{Diagnostic, Options, Vocabulary, files::Files};

const LARGEST_FILE: u64 = 64_000_000;
const MOST_LINES: usize = 1_000_000;

/// The feature files that the command line names.
pub struct Specification {
    pub documents: Vec<Document>,
    /// What could not be found or read. Any of these stops the run.
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// The lines that were asked for in each file. `None` stands for all of it.
    pub lines: HashMap<PathBuf, Vec<Option<usize>>>,
}

pub struct Document {
    pub path: PathBuf,
    pub feature: Feature,
    /// False if a line could not be read, so that a part may be missing.
    pub is_whole: bool,
    pub dialect: Dialect,
    /// The line of each tag of a heading, by the line of that heading.
    tag_lines: HashMap<usize, Vec<usize>>,
    /// The line of each row of an Examples table, header first, by the line of its heading.
    row_lines: HashMap<usize, Vec<usize>>,
    /// The lines of the steps that start with `And`, `But` or `*`, and so have no type of their own.
    pub untyped_steps: HashSet<usize>,
    /// What follows a doc string's opening fence, such as `json`, by the line of its step.
    pub media_types: HashMap<usize, String>,
    /// By their lines.
    comments: HashMap<usize, String>,
}

impl Specification {
    pub fn parse(options: &Options, vocabulary: &Vocabulary) -> Self {
        Self::parse_files(Files::named_by(options), vocabulary)
    }

    pub(super) fn parse_files(Files { paths, lines, mut errors }: Files, vocabulary: &Vocabulary) -> Self {
        let (mut documents, mut warnings) = (Vec::new(), Vec::new());
        for path in paths {
            match read(&path, &mut warnings) {
                Ok(text) => documents.extend(grammar::parse(&path, &text, vocabulary, &mut errors)),
                Err(error) => errors.push(error),
            }
        }
        Self { documents, errors, warnings, lines }
    }
}

impl Document {
    /// Every scenario and outline, in order, with the rule it is under.
    pub fn scenarios(&self) -> impl Iterator<Item = (Option<&Rule>, &Scenario)> {
        let ruled = self.feature.rules.iter().flat_map(|rule| rule.scenarios.iter().map(move |one| (Some(rule), one)));
        self.feature.scenarios.iter().map(|one| (None, one)).chain(ruled)
    }

    /// How this file's language spells a step's keyword, with the space after it if it takes one. `None` is And.
    pub fn keyword(&self, ty: Option<StepType>) -> &str {
        self.dialect.spelling(match ty {
            Some(StepType::Given) => Meaning::Given,
            Some(StepType::When) => Meaning::When,
            Some(StepType::Then) => Meaning::Then,
            None => Meaning::And,
        })
    }

    pub fn scenario_keyword(&self, is_an_outline: bool) -> &str {
        self.dialect.spelling(if is_an_outline { Meaning::Outline } else { Meaning::Scenario })
    }

    /// Its code, unless it is English.
    pub fn language(&self) -> Option<&str> {
        Some(self.dialect.language).filter(|language| *language != "en")
    }

    /// Whether another parser might take this line of a description for Gherkin.
    ///
    /// The gherkin crate wants no colon after a heading's keyword, and behave ignores the case of a step's.
    pub fn looks_like_gherkin(&self, line: &str, is_above_steps: bool) -> bool {
        let line = line.trim_start();
        let starts_it = |keyword: Keyword| match keyword.meaning.heading() {
            Some(_) => line.starts_with(keyword.text),
            None => is_above_steps && line.to_lowercase().starts_with(&keyword.text.trim_end().to_lowercase()),
        };
        line.starts_with(['@', '#'])
            || (is_above_steps && line.starts_with(['*', '|']))
            || self.dialect.keywords().any(starts_it)
    }

    /// Those that stand right above this line.
    pub fn comments_above(&self, line: usize) -> impl Iterator<Item = &String> {
        let count = (1..line).rev().take_while(|above| self.comments.contains_key(above)).count();
        (line - count..line).map(|above| &self.comments[&above])
    }

    pub fn is_outline(&self, scenario: &Scenario) -> bool {
        self.dialect.heading(&scenario.keyword) == Some(Meaning::Outline)
    }

    /// The line of each tag of the heading on this line.
    pub fn tag_lines(&self, heading: usize) -> &[usize] {
        self.tag_lines.get(&heading).map_or(&[], Vec::as_slice)
    }

    /// The rows of an Examples table with their lines, header first.
    pub fn rows<'a>(&'a self, examples: &'a Examples) -> impl Iterator<Item = (usize, &'a [String])> {
        let lines = self.row_lines.get(&examples.position.line).into_iter().flatten().copied();
        lines.zip(examples.table.iter().flat_map(|table| &table.rows).map(Vec::as_slice))
    }
}

pub fn read(path: &Path, warnings: &mut Vec<Diagnostic>) -> Result<String, Diagnostic> {
    let limit = format!("a feature file holds at most {} MB and {MOST_LINES} lines", LARGEST_FILE / 1_000_000);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| Diagnostic::new(path, 0, format!("cannot be read: {error}")))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(Diagnostic::new(path, 1, limit));
    }
    let Decoded { text, note, .. } = decode(&bytes).map_err(|(line, cause)| Diagnostic::new(path, line, cause))?;
    warnings.extend(note.map(|note| Diagnostic::new(path, 0, note)));
    if text.lines().nth(MOST_LINES).is_some() {
        return Err(Diagnostic::new(path, 1, limit));
    }
    Ok(lexer::with_plain_spaces(text))
}
