//! What is in a class's folder, as students really hand it in.

use std::{
    collections::HashSet,
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
};

use super::{in_order, marks, pages};
use crate::{harness::output::resolved, judge::solution::Unfit};

const ARCHIVES: [&str; 8] = ["zip", "7z", "rar", "tar", "tgz", "gz", "bz2", "xz"];
/// What file managers and archivers leave behind, beside hidden files.
const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// One student's folder, or the loose file that stands in its place.
pub struct Work {
    pub name: OsString,
    pub path: PathBuf,
}

/// In order of name. A file counts only if no folder has its name, as the one that it was unpacked into has.
pub fn all_in(folder: &Path, ours: &[PathBuf]) -> Result<Vec<Work>, String> {
    let mut paths = visible_in(folder).map_err(|error| format!("{} cannot be read: {error}", folder.display()))?;
    let ours: Vec<_> = ours.iter().map(|path| resolved(path)).collect();
    paths.retain(|path| !is_ours(path, &ours, 3));
    if !paths.iter().any(|path| path.is_dir() || is_an_archive(path)) {
        return Err(format!("{} has no subfolder. To judge the folder itself, use --in", folder.display()));
    }
    let mut works: Vec<_> = paths.iter().map(|path| Work::at(path)).collect();
    works.sort_by_cached_key(|work| (in_order(&work.name.to_string_lossy()), !work.path.is_dir(), work.path.clone()));
    let mut names = HashSet::new();
    works.retain(|work| names.insert(work.name.clone()));
    Ok(works)
}

impl Work {
    pub fn at(path: &Path) -> Self {
        let whole = if path.file_name().is_some() { path.to_owned() } else { resolved(path) };
        let mut name = PathBuf::from(whole.file_name().unwrap_or(path.as_os_str()));
        // Such as `ann.py` or `ann.tar.gz`.
        while !path.is_dir() && name.set_extension("") && is_an_archive(&name) {}
        Self { name: name.into(), path: path.to_owned() }
    }

    /// Whether there is anything to run.
    pub fn check(&self) -> Result<(), Unfit> {
        let unfit = |state, why: String| Err(Unfit { state, ..Unfit::new(why, "") });
        let entries = if self.path.is_file() { Ok(vec![self.path.clone()]) } else { visible_in(&self.path) };
        let folder = self.name.display();
        match entries.as_deref() {
            Err(error) => Err(Unfit::new(format!("the folder cannot be read: {error}"), "")),
            Ok([]) => unfit("empty", "the folder is empty".into()),
            Ok([file]) if is_an_archive(file) => {
                unfit("unpack it", format!("{} is an archive. Unpack it into the folder {folder}", shown_name(file)))
            }
            Ok([file]) if *file == self.path => unfit(
                "put it in a folder",
                format!("{} is a loose file. Put it in a folder {folder}", shown_name(file)),
            ),
            Ok(_) => Ok(()),
        }
    }

    /// Adds the likely cause, if one of these files is in a subfolder and none is in the folder itself.
    pub fn explain(&self, unfit: Unfit, landmarks: &[&str]) -> Unfit {
        let has_one = |folder: &Path| landmarks.iter().any(|name| is_below(name) && folder.join(name).is_file());
        let inner = visible_in(&self.path).unwrap_or_default().into_iter().find(|inner| has_one(inner));
        let Some(inner) = inner.filter(|_| !has_one(&self.path)) else { return unfit };
        let why =
            format!("the work is one folder too deep. Move what is in {} up by one\n{}", shown_name(&inner), unfit.why);
        Unfit { state: "one folder too deep", ..Unfit::new(why, "") }
    }
}

/// Whether this is a file that we are given or have written, or a folder of nothing else, down to this depth.
fn is_ours(path: &Path, ours: &[PathBuf], depth: usize) -> bool {
    let real = resolved(path);
    if path.is_file() {
        return ours.contains(&real) || marks::is_a_marks_file(path) || pages::is_a_page(path);
    }
    match visible_in(path).as_deref() {
        Ok([]) => ours.iter().any(|own| own.starts_with(&real)),
        Ok(entries) => depth > 0 && entries.iter().all(|entry| is_ours(entry, ours, depth - 1)),
        Err(_) => false,
    }
}

fn visible_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<_> = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    // Office keeps a file `~$NAME` beside one that is open.
    paths.retain(|path| {
        let name = shown_name(path);
        !name.starts_with('.') && !name.starts_with("~$") && !LITTER.contains(&name.as_str())
    });
    paths.sort();
    Ok(paths)
}

fn is_an_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ARCHIVES.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

fn is_below(name: &str) -> bool {
    Path::new(name).is_relative() && !name.starts_with("..")
}

fn shown_name(path: &Path) -> String {
    super::printable(&path.file_name().unwrap_or_default().to_string_lossy())
}
