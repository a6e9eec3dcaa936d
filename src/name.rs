//! What every game accepts as a name, and when two names are the same.

const LONGEST: usize = 40;
/// Emoji and Persian need these, so they are allowed. They do not show, so they make no name different.
const JOINERS: [char; 3] = ['\u{200c}', '\u{200d}', '\u{fe0f}'];

/// Why some text cannot be a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadName {
    /// There is nothing but spaces.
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
    if key(&name).is_empty() {
        Err(BadName::Empty)
    } else if name.chars().count() > LONGEST {
        Err(BadName::TooLong)
    } else if name.chars().any(is_invisible) {
        Err(BadName::Invisible)
    } else {
        Ok(name)
    }
}

/// Two names are the same when their keys are equal.
pub(crate) fn key(name: &str) -> String {
    // Upper case first, so that "Groß" meets "GROSS".
    single_spaced(&name.replace(JOINERS, "")).to_uppercase().to_lowercase()
}

/// Where `wanted` stands among `names`.
pub(crate) fn place_among<'a>(mut names: impl Iterator<Item = &'a str>, wanted: &str) -> Option<usize> {
    let wanted = key(wanted);
    names.position(|name| key(name) == wanted)
}

pub(crate) fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2800}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{3164}' | '\u{feff}')
}
