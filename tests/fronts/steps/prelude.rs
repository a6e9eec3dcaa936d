//! What a file of steps needs: the `{placeholders}` beside Cucumber's own, and readers for what stands under a step.

use std::{convert::Infallible, fmt::Debug, str::FromStr};

use cucumber::Parameter;
pub use cucumber::{gherkin::Step, given, then, when};
use derive_more::Deref;
use regex::{Regex, escape};
pub use rulebook::{Die, race::Choice};

#[derive(Parameter, Clone, Copy, PartialEq)]
#[param(name = "should", regex = "should not|should")]
pub enum Should {
    Yes,
    Not,
}

/// A player, whose name is in double quotes unless it is one word. Or `the organizer`, or `the projector`.
#[derive(Parameter, Deref)]
#[param(name = "name", regex = r#"the organizer|the projector|[A-Z][a-z]*|"[^"]*""#)]
pub struct Name(pub String);

/// `Ann, Bob and "Mary Jane"`.
#[derive(Parameter, Deref)]
#[param(name = "names", regex = r#"(?:[A-Z][a-z]*|"[^"]*")(?:(?:, | and )(?:[A-Z][a-z]*|"[^"]*"))*"#)]
pub struct Names(pub Vec<String>);

impl FromStr for Should {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(if text == "should" { Self::Yes } else { Self::Not })
    }
}

impl FromStr for Name {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.trim_start_matches("the ").trim_matches('"').to_owned()))
    }
}

impl FromStr for Names {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(list::<Name>(&text.replace(" and ", ", ")).map(|name| name.0).collect()))
    }
}

impl Should {
    /// `facts` say how things stand, for the failure.
    pub fn be_so(self, is_so: bool, facts: impl std::fmt::Display) {
        assert!(is_so == (self == Self::Yes), "in fact: {facts}");
    }

    /// To be found, a phrase must be whole words. To be absent, it must not be there at all, in any case.
    pub fn mention(self, phrase: &str, text: &str) {
        let pattern = match self {
            Self::Yes => format!(r"(?-u:\b{{start-half}}){}(?-u:\b{{end-half}})", escape(phrase)),
            Self::Not => format!("(?i){}", escape(phrase)),
        };
        assert!(!phrase.is_empty(), "the phrase is empty, so this step would check nothing");
        self.be_so(Regex::new(&pattern).expect("it is escaped").is_match(text), text);
    }
}

/// Shows text the way a player would see it.
pub fn assert_same(expected: &str, actual: &str) {
    assert!(expected == actual, "expected:\n{expected}\nbut got:\n{actual}");
}

/// The table under the step has these columns, and lists exactly the `actual` rows.
pub fn assert_rows<const N: usize>(step: &Step, columns: [&str; N], actual: impl IntoIterator<Item = [String; N]>) {
    let actual = [columns.map(str::to_owned)].into_iter().chain(actual).map(Vec::from);
    assert_eq!(table(step), actual.collect::<Vec<_>>());
}

/// With its header row.
pub fn table(step: &Step) -> &[Vec<String>] {
    &step.table.as_ref().expect("this step needs a table").rows
}

pub fn doc_string(step: &Step) -> &str {
    step.docstring.as_deref().expect("this step needs a doc string").trim_matches('\n')
}

pub fn parse<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap_or_else(|why| panic!("cannot read {text:?}: {why:?}"))
}

/// The values in `4, 2`.
pub fn list<T: FromStr<Err: Debug>>(text: &str) -> impl Iterator<Item = T> {
    text.split(", ").map(parse)
}
