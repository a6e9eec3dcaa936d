//! Something wrong in a file, and where.

use std::{fmt, path::Path};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    pub path: String,
    /// 0 stands for the file as a whole.
    pub line: usize,
    pub cause: String,
    /// The command line asks for what is not there, which says nothing of the features.
    pub is_of_selection: bool,
}

impl Diagnostic {
    pub fn new(path: impl AsRef<Path>, line: usize, cause: impl Into<String>) -> Self {
        Self { path: path.as_ref().display().to_string(), line, cause: cause.into(), is_of_selection: false }
    }

    pub fn of_selection(path: impl AsRef<Path>, line: usize, cause: impl Into<String>) -> Self {
        Self { is_of_selection: true, ..Self::new(path, line, cause) }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}: {}", self.path, self.cause),
            line => write!(f, "{}:{line}: {}", self.path, self.cause),
        }
    }
}
