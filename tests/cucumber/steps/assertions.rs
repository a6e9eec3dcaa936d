//! Assertions that say which side the scenario expected.

use std::fmt::{Debug, Display};

use cucumber::gherkin::Step;
use unicode_normalization::UnicodeNormalization as _;

use super::{arguments::rows, parameters::Should};
use crate::drivers::folded;

impl Should {
    /// `facts` say how things stand, for the failure.
    pub fn be_so(self, is_so: bool, facts: impl Display) {
        assert!(is_so == (self == Self::Yes), "in fact, {facts}");
    }

    pub fn equal<T: Debug + PartialEq>(self, expected: T, actual: T) {
        let not = if self == Self::Yes { "" } else { "anything but " };
        assert!((expected == actual) == (self == Self::Yes), "expected: {not}{expected:?}\n but got: {actual:?}");
    }

    /// Just these are there, in any order. Denied, none of them is.
    pub fn be_just(self, expected: &[impl Display], actual: &[impl Display]) {
        self.include(expected, actual);
        if self == Self::Yes {
            self.be_so(expected.len() == actual.len(), format_args!("the list is {:?}", shown(actual)));
        }
    }

    /// Each of these is there. Denied, none is. As in the games, capitals make no difference.
    pub fn include(self, expected: &[impl Display], actual: &[impl Display]) {
        let mut left: Vec<_> = shown(actual).iter().map(|one| folded(one)).collect();
        for wanted in shown(expected) {
            let found = left.iter().position(|one| *one == folded(&wanted)).map(|at| left.remove(at));
            self.be_so(found.is_some(), format_args!("the list is {:?}", shown(actual)));
        }
    }

    /// To be found, a phrase must start a word, and a name or number at its end must be whole: "Ann" is not in
    /// "MaryAnn" or "Annabel". To be absent, it must not be there at all, in any case.
    pub fn mention(self, phrase: &str, text: &str) {
        assert!(!phrase.is_empty(), "the text is empty, so this step would check nothing");
        let is_a_list = ["\" or \"", "\" nor \"", "\" and \"", "\", \""].iter().any(|gap| phrase.contains(gap));
        assert!(self == Self::Yes || !is_a_list, "deny one phrase in each step: this would look for all of it as one");
        let (phrase, text) = (composed(phrase), composed(text));
        let is_letter = |c: char| c.is_ascii_alphanumeric();
        let last_word = phrase.rsplit(|c| !is_letter(c)).next().unwrap_or_default();
        let ends_in_a_name = last_word.starts_with(|c: char| !c.is_lowercase());
        let is_whole = |at: usize| {
            let is_cut_at_start = phrase.starts_with(is_letter) && text[..at].ends_with(is_letter);
            let is_cut_at_end = ends_in_a_name && text[at + phrase.len()..].starts_with(is_letter);
            !is_cut_at_start && !is_cut_at_end
        };
        let is_found = match self {
            Self::Yes => text.match_indices(&phrase).any(|(at, _)| is_whole(at)),
            Self::Not => text.to_lowercase().contains(&phrase.to_lowercase()),
        };
        self.be_so(is_found, format_args!("the text is:\n{text}"));
    }
}

pub fn assert_is<T: Debug + PartialEq>(expected: T, actual: T) {
    Should::Yes.equal(expected, actual);
}

/// Like `assert_is`, but shows text the way a player would see it.
pub fn assert_same(expected: &str, actual: &str) {
    let hang = |text: &str| text.replace('\n', "\n          ");
    let is_same = expected == actual || composed(expected) == composed(actual);
    assert!(is_same, "expected: {}\n but got: {}", hang(expected), hang(actual));
}

pub fn assert_mentions(phrase: &str, text: &str) {
    Should::Yes.mention(phrase, text);
}

/// Asserts that the table under the step lists exactly the `actual` rows.
pub fn assert_rows<const N: usize>(step: &Step, columns: [&str; N], actual: impl IntoIterator<Item = [String; N]>) {
    let actual: Vec<_> = actual.into_iter().map(|row| row.join(" | ")).collect();
    let expected: Vec<_> = rows(step, columns).iter().map(|row| row.join(" | ")).collect();
    assert_same(&expected.join("\n"), &actual.join("\n"));
}

/// An accent may be saved as part of its letter or apart from it, and looks the same.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

fn shown(list: &[impl Display]) -> Vec<String> {
    list.iter().map(ToString::to_string).collect()
}
