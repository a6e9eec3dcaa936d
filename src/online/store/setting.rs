//! A line of text that outlasts a restart.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// A preference kept in a file of the data folder. Losing it costs no race, so it is not synced.
pub struct Setting(PathBuf);

impl Setting {
    pub fn new(folder: &Path, name: &str) -> Self {
        Self(folder.join(name))
    }

    pub fn get(&self) -> Option<String> {
        fs::read_to_string(&self.0).ok().map(|text| text.trim().to_owned())
    }

    pub fn set(&self, text: &str) -> io::Result<()> {
        fs::write(&self.0, text)
    }
}
