//! Assertions that say which side the scenario expected.

use std::fmt::{Debug, Display};

use rulebook::is_same_name;
use unicode_normalization::UnicodeNormalization as _;

use super::parameters::Should;

impl Should {
    /// `facts` say how things stand, for the failure.
    pub fn be_so(self, is_so: bool, facts: impl Display) {
        assert!(is_so == (self == Self::Yes), "in fact, {facts}");
    }

    pub fn equal<T: Debug + PartialEq>(self, expected: T, actual: T) {
        let not = if self == Self::Yes { "" } else { "anything but " };
        assert!((expected == actual) == (self == Self::Yes), "expected: {not}{expected:?}\n but got: {actual:?}");
    }

    /// Each of these is there, as often as it is named. Denied, none is. Names compare as they do in the games.
    pub fn include(self, expected: &[impl Display], actual: &[impl Display]) {
        let actual: Vec<_> = actual.iter().map(ToString::to_string).collect();
        let mut left = actual.clone();
        for wanted in expected.iter().map(ToString::to_string) {
            let found = left.iter().position(|one| is_same_name(one, &wanted)).map(|at| left.remove(at));
            self.be_so(found.is_some(), format_args!("the list is {actual:?}"));
        }
    }
}

pub fn assert_is<T: Debug + PartialEq>(expected: T, actual: T) {
    Should::Yes.equal(expected, actual);
}

/// These and no others, in any order.
pub fn assert_just(expected: &[impl Display], actual: &[impl Display]) {
    Should::Yes.include(expected, actual);
    let actual: Vec<_> = actual.iter().map(ToString::to_string).collect();
    assert!(expected.len() == actual.len(), "in fact, the list is {actual:?}");
}

/// Like `assert_is`, but shows text the way a player would see it. How an accent was saved makes no difference.
pub fn assert_same(expected: &str, actual: &str) {
    let hang = |text: &str| text.replace('\n', "\n          ");
    let is_same = expected == actual || expected.nfc().eq(actual.nfc());
    assert!(is_same, "expected: {}\n but got: {}", hang(expected), hang(actual));
}

/// A misspelt name is never there, so a denial of it would always pass. `known` are the names that the scenario has.
pub fn assert_known(names: &[String], known: &[String]) {
    if let Some(stranger) = names.iter().find(|name| !is_among(name, known)) {
        panic!("{stranger} is none of {known:?}, so a check of that name would say nothing");
    }
}

pub fn is_among(name: &str, names: &[String]) -> bool {
    names.iter().any(|one| is_same_name(one, name))
}

/// The result of a set-up, which the rules must allow.
pub fn allowed<T>(set_up: Result<T, impl Into<crate::drivers::Refusal>>) -> T {
    set_up.unwrap_or_else(|refusal| panic!("the rules refuse this: {}", refusal.into().reason))
}
