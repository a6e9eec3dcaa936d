//! What the files of the data folder have in common.

use std::{
    fmt::Display,
    fs::{File, OpenOptions},
    io,
    path::Path,
};

/// Opens a file for writing, which only its owner can read if it has to be made.
pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).write(true);
    options
}

/// Returns once what has been written is on the disk.
///
/// On macOS the standard library asks for `F_FULLFSYNC`, which a network folder may not support. It then gets the plain
/// `fsync`. No other error is tried again, since a second sync can succeed where the first has lost data.
pub fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        let errno = synced.as_ref().err().and_then(Errno::from_io_error);
        if errno.is_some_and(|errno| [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL].contains(&errno)) {
            return Ok(rustix::fs::fsync(file)?);
        }
    }
    synced
}

/// An error that names its file.
pub fn about(path: &Path, cause: impl Display) -> io::Error {
    io::Error::other(format!("{}: {cause}", path.display()))
}
