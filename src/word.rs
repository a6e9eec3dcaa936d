//! Reads one of a game's own words, such as a ship or a skill.

use std::fmt::Display;

/// The text is none of the words that may stand there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found} is not one of {expected}")]
pub struct UnknownWord {
    found: String,
    expected: String,
}

/// The one of `all` that is spelled like this, in any case.
pub(crate) fn one_of<T: Copy + Display>(all: &[T], text: &str) -> Result<T, UnknownWord> {
    all.iter().copied().find(|one| one.to_string().eq_ignore_ascii_case(text)).ok_or_else(|| UnknownWord {
        found: text.to_owned(),
        expected: all.iter().map(T::to_string).collect::<Vec<_>>().join(", "),
    })
}
