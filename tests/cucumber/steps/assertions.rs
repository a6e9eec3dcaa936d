//! Assertions that say which side the scenario expected.

use std::fmt::{Debug, Display};

use cucumber::gherkin::Step;
use unicode_normalization::UnicodeNormalization as _;

use super::{
    arguments::rows,
    parameters::{Items, Number},
};
pub use crate::drivers::survivors::without_article;

/// What a step's verb says: that something is so, or that it is not.
#[derive(Clone, Copy)]
pub struct Claim {
    pub is_affirmed: bool,
}

impl Claim {
    pub fn in_words(words: &str) -> Self {
        Self { is_affirmed: !["not", "n't", "no longer"].iter().any(|negation| words.contains(negation)) }
    }

    /// The opposite claim, if `is_opposite`: to be dead is not to be alive.
    pub fn flipped_if(self, is_opposite: bool) -> Self {
        Self { is_affirmed: self.is_affirmed != is_opposite }
    }

    /// `facts` say how things stand, for the failure.
    pub fn that(self, is_so: bool, facts: impl Display) {
        assert!(is_so == self.is_affirmed, "in fact, {facts}");
    }

    pub fn equals<T: Debug + PartialEq>(self, expected: T, actual: T) {
        let not = if self.is_affirmed { "" } else { "anything but " };
        assert!((expected == actual) == self.is_affirmed, "expected: {not}{expected:?}\n but got: {actual:?}");
    }

    /// Like `equals`, except that not to have `a` thing is to have none.
    pub fn counts(self, expected: &Number, actual: usize) {
        if expected.is_indefinite && !self.is_affirmed {
            assert_is(0, actual);
        } else {
            self.equals(expected.count(), actual);
        }
    }

    /// Affirmed, the lists are the same. Denied, none of the items is there.
    pub fn lists(self, expected: &Items, actual: &[String]) {
        match expected.exactly() {
            [_, ..] if !self.is_affirmed => self.includes(expected, actual),
            items => self.equals(bare(items), bare(actual)),
        }
    }

    /// Affirmed, every item is there. Denied, none is. As in the games, capitals make no difference.
    pub fn includes(self, expected: &Items, actual: &[String]) {
        let mut left = bare(actual);
        for item in expected.iter() {
            let item = composed(without_article(item)).to_lowercase();
            let found = left.iter().position(|other| composed(other).to_lowercase() == item);
            self.that(found.map(|at| left.remove(at)).is_some(), format_args!("the list is {actual:?}"));
        }
    }

    pub fn mentions(self, phrase: &str, text: &str) {
        assert!(!phrase.is_empty(), "the text is empty, so this step would check nothing");
        self.that(composed(text).contains(&composed(phrase)), format_args!("the text is:\n{text}"));
    }
}

/// For a step whose words have no negation.
pub const AFFIRMED: Claim = Claim { is_affirmed: true };

pub fn assert_is<T: Debug + PartialEq>(expected: T, actual: T) {
    AFFIRMED.equals(expected, actual);
}

/// Like `assert_is`, but shows text the way a player would see it.
pub fn assert_same(expected: &str, actual: &str) {
    let hang = |text: &str| text.replace('\n', "\n          ");
    let is_same = expected == actual || composed(expected) == composed(actual);
    assert!(is_same, "expected: {}\n but got: {}", hang(expected), hang(actual));
}

/// An accent may be saved as part of its letter or apart from it, and looks the same.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Asserts that the table under the step lists exactly the `actual` rows.
pub fn assert_rows<const N: usize>(step: &Step, columns: [&str; N], actual: impl IntoIterator<Item = [String; N]>) {
    let actual: Vec<_> = actual.into_iter().map(|row| row.join(" | ")).collect();
    let expected: Vec<_> = rows(step, columns).iter().map(|row| row.join(" | ")).collect();
    assert_same(&expected.join("\n"), &actual.join("\n"));
}

fn bare(items: &[String]) -> Vec<&str> {
    items.iter().map(|item| without_article(item)).collect()
}
