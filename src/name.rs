//! What every game accepts as a name, and when two names are the same.

use unicode_normalization::UnicodeNormalization as _;

const LONGEST: usize = 40;

/// Why some text cannot be a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadName {
    /// There is nothing that shows.
    #[error("A name cannot be empty")]
    Empty,
    /// It has more than 40 characters.
    #[error("A name has at most {LONGEST} characters")]
    TooLong,
    /// It holds a control code, a zero-width space or a change of writing direction.
    #[error("A name cannot hold invisible characters")]
    Invisible,
}

/// The name as it is shown: as typed, with its spacing tidied.
pub(crate) fn checked(typed: &str) -> Result<String, BadName> {
    let name = single_spaced(typed);
    if name.chars().all(|c| c == ' ' || is_modifier(c)) {
        Err(BadName::Empty)
    } else if name.nfc().count() > LONGEST {
        Err(BadName::TooLong)
    } else if name.chars().any(is_invisible) {
        Err(BadName::Invisible)
    } else {
        Ok(name)
    }
}

/// Whether every game takes these for one name. Case, spacing and how an accent or apostrophe is typed do not count.
pub fn is_same_name(one: &str, other: &str) -> bool {
    key(one) == key(other)
}

/// Two names are the same when their keys are equal.
pub(crate) fn key(name: &str) -> String {
    if name.is_ascii() {
        return single_spaced(name).to_ascii_lowercase();
    }
    let shown: String = name.nfd().filter(|c| !is_modifier(*c)).collect();
    // Upper case first, so that "Groß" meets "GROSS".
    single_spaced(&shown).replace(['’', '‘', 'ʼ'], "'").to_uppercase().to_lowercase().nfc().collect()
}

pub(crate) fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The joiners, variation selectors and tags that emoji, flags and some scripts need.
/// They are allowed, but they do not show by themselves, so they make no name different.
fn is_modifier(c: char) -> bool {
    matches!(c, '\u{34f}' | '\u{180b}'..='\u{180f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0020}'..='\u{e01ef}')
}

/// The control codes, the blank Braille pattern, and the rest of what Unicode says to draw as nothing.
fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{ad}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{200b}' | '\u{200e}' | '\u{200f}'
            | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}'
            | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e001f}' | '\u{e01f0}'..='\u{e0fff}')
}
