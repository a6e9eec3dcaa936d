//! The organizer's key.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use super::file::{about, private_file, sync};
use crate::online::hall::Token;

pub struct Key(String);

impl Key {
    /// The key given, or else the one kept in `folder`, which is made on first use.
    pub fn new(given: Option<String>, folder: &Path) -> io::Result<Self> {
        let path = folder.join("organizer.key");
        let key = given.map_or_else(|| kept_in(&path), Ok).map_err(|error| about(&path, error))?;
        if key.len() > 200 || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(io::Error::other("The organizer's key must be at most 200 ASCII characters, with no spaces"));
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
            let key = String::from(Token::random());
            let mut file = private_file().truncate(true).open(path)?;
            file.write_all(key.as_bytes())?;
            sync(&file).map(|()| key)
        }
    }
}
