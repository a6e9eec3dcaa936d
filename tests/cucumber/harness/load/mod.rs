//! From a path to a parsed feature, with nothing lost on the way.
//!
//! The gherkin crate reads any line that it does not recognise as description, and rescans all
//! earlier lines at each new one. So `sieve` first sorts the lines and sets the prose aside, and
//! `parse` hands the crate the rest, a page at a time.

mod files;
mod line;
mod parse;
mod sieve;
mod slips;

use std::{collections::HashMap, fmt, fs::File, io::Read, path::Path};

use cucumber::gherkin::{Examples, Feature, Rule, Scenario};
pub use files::{Target, find};
pub use line::straightened;

use super::vocabulary::Vocabulary;

const LARGEST_FILE: u64 = 64_000_000;
const MOST_LINES: usize = 1_000_000;

/// Something wrong, and where. Line 0 stands for the file as a whole.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub path: String,
    pub line: usize,
    pub cause: String,
}

/// A line number and what is wrong there, within one file.
pub type Fault = (usize, String);

impl Problem {
    pub fn new(path: &Path, (line, cause): Fault) -> Self {
        Self { path: path.display().to_string(), line, cause }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}: {}", self.path, self.cause),
            line => write!(f, "{}:{line}: {}", self.path, self.cause),
        }
    }
}

/// One feature file, with true line numbers throughout.
pub struct Document {
    pub feature: Feature,
    /// The line of each row of a table, header first, by the line of the heading or step above it.
    row_lines: HashMap<usize, Vec<usize>>,
}

impl Document {
    /// Reads as much of a file as makes sense, and adds what is wrong with it to `faults`.
    pub fn load(path: &Path, vocabulary: &Vocabulary, faults: &mut Vec<Fault>) -> Option<Self> {
        let text = read(path).map_err(|fault| faults.push(fault)).ok()?;
        let sifted = sieve::sift(&text, vocabulary, faults);
        let mut feature = parse::parse(&sifted, vocabulary).map_err(|fault| faults.push(fault)).ok()?;
        feature.path = Some(path.to_owned());
        let lines = |(owner, rows): (usize, Vec<sieve::Kept>)| (owner, rows.iter().map(|row| row.number).collect());
        Some(Self { feature, row_lines: sifted.tables.into_iter().map(lines).collect() })
    }

    pub fn path(&self) -> &Path {
        self.feature.path.as_deref().expect("set on loading")
    }

    /// Every scenario and outline, in order, with the rule it is under.
    pub fn scenarios(&self) -> impl Iterator<Item = (Option<&Rule>, &Scenario)> {
        let ruled = self.feature.rules.iter().flat_map(|rule| rule.scenarios.iter().map(move |one| (Some(rule), one)));
        self.feature.scenarios.iter().map(|one| (None, one)).chain(ruled)
    }

    /// The rows of an Examples table with their lines, header first.
    pub fn rows<'a>(&'a self, examples: &'a Examples) -> impl Iterator<Item = (usize, &'a [String])> {
        let lines = self.row_lines.get(&examples.position.line).into_iter().flatten().copied();
        lines.zip(examples.table.iter().flat_map(|table| &table.rows).map(Vec::as_slice))
    }
}

fn read(path: &Path) -> Result<String, Fault> {
    let too_large =
        || (1, format!("a feature file holds at most {} MB and {MOST_LINES} lines", LARGEST_FILE / 1_000_000));
    let unreadable = |error| (0, format!("cannot be read: {error}"));
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)).map_err(unreadable)?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(too_large());
    }
    let text = rulebook::console::decode(&bytes).map_err(|(line, cause)| (line, cause.to_owned()))?;
    if text.lines().nth(MOST_LINES).is_some() { Err(too_large()) } else { Ok(line::with_plain_spaces(text)) }
}
