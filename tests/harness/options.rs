//! The command line: this runner's own flags, and those that cargo and nextest pass to any test.

use std::{env, num::NonZeroUsize, path::PathBuf};

use clap::{Args, ColorChoice, ValueEnum};
use cucumber::gherkin::tagexpr::TagOperation;
use regex::Regex;

use super::files::Target;

pub const TAGS_VARIABLE: &str = "CUCUMBER_FILTER_TAGS";

#[derive(Args)]
pub struct Options {
    /// A feature file or folder (default: features), or a word in the names of the tests to run
    #[arg(value_name = "WORD | PATH[:LINE]")]
    pub filters: Vec<String>,
    /// Only scenarios with these tags, such as "@source and not @browser" [default: $CUCUMBER_FILTER_TAGS]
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
    /// Accepted and without effect: no scenario is ignored
    #[arg(long)]
    include_ignored: bool,

    /// List the tests, and run nothing
    #[arg(long)]
    pub list: bool,
    /// List the steps with an example of each, and run nothing
    #[arg(long)]
    pub steps: bool,
    /// Check the files, and run nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Apply the suggestions that are certain to the selected files, and run nothing
    #[arg(long, conflicts_with_all = ["list", "steps", "dry_run"])]
    pub fix: bool,
    /// Stop at the first failure
    #[arg(long)]
    pub fail_fast: bool,
    /// How many scenarios may be under way at once
    #[arg(long, value_name = "N", env = "RUST_TEST_THREADS")]
    pub test_threads: Option<NonZeroUsize>,

    /// Print only failures and the summary
    #[arg(long, short)]
    quiet: bool,
    /// Print every step; with --steps, print the expressions too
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

    /// With json, print libtest's events, as an IDE's test runner expects
    #[arg(long, default_value = "pretty")]
    pub format: Format,
    /// Print how long each scenario took
    #[arg(long)]
    pub report_time: bool,
    /// Accepted and without effect: what a step prints is never captured
    #[arg(long, aliases = ["no-capture", "show-output", "test"])]
    nocapture: bool,
    #[arg(short = 'Z', hide = true, value_parser = ["unstable-options"])]
    unstable: Option<String>,

    /// The caller's own flags, which a rerun needs in order to test the same thing.
    #[arg(skip)]
    pub rerun_flags: String,
    /// The features are to be handed out or marked, so they may be of a kata that has no steps here.
    #[arg(skip)]
    pub is_for_a_kit: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Pretty,
    Terse,
    Json,
}

impl Options {
    pub fn is_quiet(&self) -> bool {
        self.quiet || self.format == Format::Terse
    }

    /// The filters that are not paths.
    pub fn words(&self) -> Vec<&str> {
        self.filters.iter().filter(|filter| Target::parse(filter).is_empty()).map(String::as_str).collect()
    }

    pub fn names_a_path(&self) -> bool {
        self.words().len() < self.filters.len()
    }

    /// The tag expression in the environment, unless `--tags` overrides it.
    pub fn default_tags(&self) -> Option<String> {
        env::var(TAGS_VARIABLE).ok().filter(|text| self.tags.is_empty() && !text.trim().is_empty())
    }

    /// nextest knows no pending test, so it is told that they are ignored. This is how it lists or runs those.
    pub fn is_pending_ignored(&self) -> bool {
        self.ignored && (self.list || self.exact)
    }
}

/// An argument as this system's shell needs it.
pub fn quoted(argument: &str) -> String {
    if argument.chars().all(|c| c.is_alphanumeric() || "/._-:".contains(c)) {
        argument.to_owned()
    } else if cfg!(windows) {
        format!("\"{}\"", argument.replace('"', "\\\""))
    } else {
        format!("'{}'", argument.replace('\'', r"'\''"))
    }
}

pub fn tag_expression(text: &str) -> Result<TagOperation, &'static str> {
    text.trim().parse().map_err(|_| "write tags with their @, joined by and, or, not and brackets")
}

/// A forgotten file name must not turn the next argument, somebody's feature, into the report.
pub fn report_path(text: &str) -> Result<PathBuf, &'static str> {
    if text.to_lowercase().ends_with(".feature") {
        Err("a report would overwrite this feature file")
    } else {
        Ok(text.into())
    }
}
