//! What the files of the data folder have in common.

use std::{fmt::Display, fs::OpenOptions, io, path::Path};

/// Opens a file for writing, which only its owner can read if it has to be made.
pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).write(true);
    options
}

/// An error that names its file.
pub fn about(path: &Path, cause: impl Display) -> io::Error {
    io::Error::other(format!("{}: {cause}", path.display()))
}
