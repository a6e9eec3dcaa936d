//! The command line: this runner's own flags, and those that cargo and nextest pass to any test.

use std::{num::NonZeroUsize, path::PathBuf};

use clap::{ColorChoice, Parser};
use cucumber::{codegen::Regex, gherkin::tagexpr::TagOperation};

const PATIENCE: u64 = 10;

/// Runs the specification. Paths, words, tags and names narrow each other down.
#[derive(Parser)]
#[command(name = "cucumber", bin_name = "cargo test --test cucumber --", args_override_self = true)]
pub struct Options {
    /// A feature file or folder (default: features), or a word in the names of the tests to run
    #[arg(value_name = "WORD | PATH[:LINE]")]
    pub filters: Vec<String>,
    /// Only scenarios with these tags, such as "@source and not @browser"
    #[arg(long, short, value_name = "EXPR", value_parser = tag_expression)]
    pub tags: Vec<TagOperation>,
    /// Only scenarios whose title matches
    #[arg(long, short, value_name = "REGEX")]
    pub name: Vec<Regex>,
    /// Leave out the tests with this word in their name
    #[arg(long, value_name = "WORD")]
    pub skip: Vec<String>,
    /// A word must be the whole test name
    #[arg(long)]
    pub exact: bool,
    /// Run only the ignored scenarios
    #[arg(long, conflicts_with = "include_ignored")]
    pub ignored: bool,
    /// Run the ignored scenarios too
    #[arg(long)]
    pub include_ignored: bool,

    /// List the tests, and run nothing
    #[arg(long)]
    pub list: bool,
    /// List the steps with an example of each, and run nothing
    #[arg(long)]
    pub steps: bool,
    /// Check the files, and run nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Stop at the first failure
    #[arg(long)]
    pub fail_fast: bool,
    /// How many scenarios may be under way at once
    #[arg(long, value_name = "N", env = "RUST_TEST_THREADS")]
    pub test_threads: Option<NonZeroUsize>,

    /// Play the Goose features against this shell command, instead of our own game
    #[arg(long, value_name = "COMMAND")]
    pub against: Option<String>,
    /// A line that the command needs after the players are added, such as play
    #[arg(long, value_name = "LINE", requires = "against")]
    pub start_with: Option<String>,
    /// How long the command may take to start and answer; later replies get a fifth of it
    #[arg(long, value_name = "SECONDS", default_value_t = PATIENCE, value_parser = clap::value_parser!(u64).range(1..=600))]
    pub patience: u64,

    /// Print only failures and the summary
    #[arg(long, short)]
    quiet: bool,
    /// Print every step
    #[arg(long, short)]
    pub verbose: bool,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// Also write a JUnit report
    #[arg(long, value_name = "FILE", value_parser = report_path)]
    pub junit: Option<PathBuf>,
    /// Also write a Cucumber JSON report
    #[arg(long, value_name = "FILE", value_parser = report_path)]
    pub json: Option<PathBuf>,
    /// Also write the features and their results as one web page
    #[arg(long, value_name = "FILE", value_parser = report_path)]
    pub html: Option<PathBuf>,

    #[arg(long, hide = true, value_parser = ["pretty", "terse"])]
    format: Option<String>,
    /// Accepted and without effect: what a step prints is never captured
    #[arg(long, aliases = ["no-capture", "show-output", "test"])]
    nocapture: bool,
}

impl Options {
    pub fn is_quiet(&self) -> bool {
        self.quiet || self.format.as_deref() == Some("terse")
    }

    /// The flags that a rerun needs in order to test the same thing.
    pub fn to_repeat(&self) -> String {
        let patience = (self.patience != PATIENCE).then(|| self.patience.to_string());
        let flags = [("against", &self.against), ("start-with", &self.start_with), ("patience", &patience)];
        flags
            .iter()
            .filter_map(|(flag, value)| Some(format!(" --{flag} {}", super::print::quoted(value.as_ref()?))))
            .collect()
    }

    /// Whether nothing narrows the run down.
    pub fn is_full_run(&self) -> bool {
        let is_everything =
            self.filters.iter().all(|filter| filter.trim_start_matches("./").trim_end_matches('/') == "features");
        is_everything
            && self.tags.is_empty()
            && self.name.is_empty()
            && self.skip.is_empty()
            && !self.ignored
            && !self.list
            && self.against.is_none()
    }
}

fn tag_expression(text: &str) -> Result<TagOperation, &'static str> {
    text.trim().parse().map_err(|_| "write tags with their @, joined by and, or, not and brackets")
}

/// A forgotten file name must not turn the next argument, somebody's feature, into the report.
fn report_path(text: &str) -> Result<PathBuf, &'static str> {
    if text.to_lowercase().ends_with(".feature") {
        Err("a report would overwrite this feature file")
    } else {
        Ok(text.into())
    }
}
