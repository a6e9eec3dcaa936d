//! The one way to write a report or a kit. Nothing of the user's is replaced, and nothing is left half-written.

use std::{
    fs::{self, File},
    io::{self, Read as _, Write as _},
    path::{Component, Path, PathBuf},
    rc::Rc,
};

use super::Diagnostic;

/// A file that a run is to write.
#[derive(Clone)]
pub struct Output {
    pub path: PathBuf,
    /// Such as `a JUnit report`.
    kind: &'static str,
    is_of_that_kind: Rc<dyn Fn(&Path) -> bool>,
}

impl Output {
    pub fn new(path: &Path, kind: &'static str, is_of_that_kind: impl Fn(&Path) -> bool + 'static) -> Self {
        Self { path: path.to_owned(), kind, is_of_that_kind: Rc::new(is_of_that_kind) }
    }

    /// Whether it can be written in a run that writes all of these, itself included. This changes nothing.
    pub fn check(&self, all: &[Self]) -> Result<(), Diagnostic> {
        let path = resolved(&self.path);
        let overlaps = |other: &PathBuf| other.starts_with(&path) || path.starts_with(other);
        if is_a_stream(&self.path) {
            return Ok(());
        } else if all.iter().map(|other| resolved(&other.path)).filter(overlaps).count() > 1 {
            return Err(Diagnostic::new(&self.path, 0, "two reports would go here: give each a path of its own"));
        }
        self.check_what_is_there()?;
        let folder = path.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&path);
        tempfile::tempfile_in(folder).map(drop).map_err(|error| self.unwritable(&error))
    }

    pub fn write(&self, content: &[u8]) -> Result<(), Diagnostic> {
        if is_a_stream(&self.path) {
            return fs::write(&self.path, content).map_err(|error| self.unwritable(&error));
        }
        self.check_what_is_there()?;
        write_whole(&self.path, content).map_err(|error| self.unwritable(&error))
    }

    fn check_what_is_there(&self) -> Result<(), Diagnostic> {
        let path = resolved(&self.path);
        match fs::metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(error) => Err(self.unwritable(&error)),
            Ok(entry) if entry.is_dir() => Err(self.unwritable(&io::ErrorKind::IsADirectory.into())),
            Ok(entry) if entry.len() > 0 && !(self.is_of_that_kind)(&path) => {
                let cause = format!("the run would overwrite this file, which is not {}. Name another", self.kind);
                Err(Diagnostic::new(&self.path, 0, cause))
            }
            Ok(entry) if entry.permissions().readonly() => Err(self.unwritable(&io::Error::other("it is read-only"))),
            Ok(_) => Ok(()),
        }
    }

    fn unwritable(&self, error: &io::Error) -> Diagnostic {
        // tempfile adds the name of its own file, which means nothing to the user.
        let why = if error.get_ref().is_some() && error.kind() != io::ErrorKind::Other {
            error.kind().to_string()
        } else {
            error.to_string()
        };
        Diagnostic::new(&self.path, 0, format!("the report cannot be written: {why}"))
    }
}

/// Writes the new file beside the old one, and then puts it in its place. A link to the file stays a link.
pub fn write_whole(path: &Path, content: &[u8]) -> io::Result<()> {
    let path = resolved(path);
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // tempfile's own files can be read by their owner alone.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(content)?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|error| error.error)
}

/// Fills a new or empty folder with these files, or with none of them.
pub fn write_folder<'a>(folder: &Path, files: impl IntoIterator<Item = (&'a String, &'a String)>) -> io::Result<()> {
    let folder = resolved(folder);
    if folder.exists() && fs::read_dir(&folder)?.next().is_some() {
        return Err(io::Error::other("this folder is not empty"));
    }
    let draft = tempfile::tempdir_in(folder.ancestors().find(|folder| folder.exists()).unwrap_or(&folder))?;
    for (name, text) in files {
        write_whole(&draft.path().join(name), text.as_bytes())?;
    }
    // The folder itself is not replaced, since somebody's shell may stand in it.
    fs::create_dir_all(&folder)?;
    let entries = fs::read_dir(draft.path())?.collect::<io::Result<Vec<_>>>()?;
    entries.iter().try_for_each(|entry| fs::rename(entry.path(), folder.join(entry.file_name())))
}

/// Enough of a file's start to tell what it is.
pub fn start_of(path: &Path) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(16_384).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// One spelling for all that lead to the same place, whether or not anything is there yet.
pub fn resolved(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            Component::Normal(name) => {
                let linked = fs::read_link(real.join(name)).map_or(real.join(name), |target| real.join(target));
                real = linked.canonicalize().unwrap_or(linked);
            }
            root => real.push(root),
        }
    }
    real
}

/// Such as `/dev/stdout`, which holds nothing that could be lost.
fn is_a_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|entry| !entry.is_file() && !entry.is_dir())
}
