//! The organizer's key, the players' tokens, and the races' codes.

use std::{
    fmt,
    fs::{self, OpenOptions},
    io::{self, Write},
    path::Path,
    str::FromStr,
};

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::console::Problem;

/// 128 bits from a cryptographic generator, written as 32 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Token([u8; 16]);

impl Token {
    pub fn random() -> Self {
        Self(rand::random())
    }
}

impl FromStr for Token {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_hex = text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let number = u128::from_str_radix(text, 16).ok().filter(|_| is_hex);
        number.map(|number| Self(number.to_be_bytes())).ok_or("expected 32 hex digits")
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Token> for String {
    fn from(token: Token) -> Self {
        format!("{:032x}", u128::from_be_bytes(token.0))
    }
}

/// A race's public name: four letters. With no vowels, they spell nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Code([u8; 4]);

impl Code {
    pub fn random() -> Self {
        Self(std::array::from_fn(|_| *b"BCDFGHJKLMNPQRSTVWXZ".choose(&mut rand::rng()).unwrap_or(&b'B')))
    }
}

impl TryFrom<String> for Code {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.to_ascii_uppercase().as_bytes().try_into().map(Self).map_err(|_| "expected four letters")
    }
}

impl From<Code> for String {
    fn from(code: Code) -> Self {
        code.to_string()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        String::from_utf8_lossy(&self.0).fmt(f)
    }
}

pub struct Key(String);

impl Key {
    /// The key given, or else the one kept in `folder`, which is made on first use.
    pub fn new(given: Option<String>, folder: &Path) -> Result<Self, Problem> {
        let path = folder.join("organizer.key");
        let key = given.map_or_else(|| kept_in(&path), Ok).map_err(|error| format!("{}: {error}", path.display()))?;
        if key.len() > 200 || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err("The organizer's key must be at most 200 ASCII characters, with no spaces".into());
        }
        Ok(Self(key))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// Takes as long for a near miss as for a wild one.
    pub fn opens(&self, attempt: &str) -> bool {
        let difference = self.0.bytes().zip(attempt.bytes()).fold(0, |difference, (a, b)| difference | (a ^ b));
        self.0.len() == attempt.len() && std::hint::black_box(difference) == 0
    }
}

fn kept_in(path: &Path) -> io::Result<String> {
    match fs::read_to_string(path) {
        Ok(key) if !key.trim().is_empty() => Ok(key.trim().to_owned()),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => {
            let (key, mut file) = (String::from(Token::random()), private_file().truncate(true).open(path)?);
            file.write_all(key.as_bytes())?;
            file.sync_all().map(|()| key)
        }
    }
}

/// Opens a file for writing, which only its owner can read if it has to be made.
pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).write(true);
    options
}
