//! Finds the feature files that the command line names.

use std::{
    collections::{HashMap, HashSet},
    fs, io,
    path::{Path, PathBuf},
};

use super::{Diagnostic, Options};

#[derive(Default)]
pub struct Files {
    /// Each file once, in the order named.
    pub paths: Vec<PathBuf>,
    /// The lines named in each file. `None` stands for all of it.
    pub lines: HashMap<PathBuf, Vec<Option<usize>>>,
    pub errors: Vec<Diagnostic>,
}

impl Files {
    pub fn named_by(options: &Options) -> Self {
        let mut targets: Vec<_> = options.filters.iter().flat_map(|filter| Target::parse(filter)).collect();
        if targets.is_empty() {
            targets.push(Target { path: "features".into(), line: None });
        }
        Self::under(&targets)
    }

    pub fn under(targets: &[Target]) -> Self {
        let (mut files, mut first_named) = (Self::default(), HashMap::new());
        for target in targets {
            for path in find(target, &mut files.errors) {
                let path = first_named.entry(path.canonicalize().unwrap_or(path.clone())).or_insert_with(|| {
                    files.paths.push(path.clone());
                    path
                });
                files.lines.entry(path.clone()).or_default().push(target.line);
            }
        }
        files
    }
}

/// A file or folder, or one line of a file.
pub struct Target {
    pub path: PathBuf,
    pub line: Option<usize>,
}

impl Target {
    /// Those of a `PATH[:LINE]...` argument. There are none if it is a bare word, which filters by name instead.
    pub fn parse(argument: &str) -> Vec<Self> {
        let (mut path, mut lines) = (argument, Vec::new());
        // `goose::63` is a test's name.
        while let Some((rest, line)) = path.rsplit_once(':').filter(|(rest, _)| !rest.ends_with(':'))
            && let Ok(line) = line.parse()
            && !Path::new(path).exists()
        {
            path = rest;
            lines.push(Some(line));
        }
        let is_path = path.contains(['/', '\\', '.']) || path == "features" || Path::new(path).is_file();
        let holds_features =
            || fs::read_dir(path).into_iter().flatten().flatten().any(|entry| is_feature(&entry.path()));
        if lines.is_empty() && (is_path || holds_features()) {
            lines.push(None);
        }
        lines.into_iter().rev().map(|line| Self { path: path.into(), line }).collect()
    }
}

/// The files under one target, in order of name.
fn find(target: &Target, errors: &mut Vec<Diagnostic>) -> Vec<PathBuf> {
    let mut found = Vec::new();
    match fs::metadata(&target.path) {
        Ok(entry) if !entry.is_dir() => found.push(target.path.clone()),
        Ok(_) if target.line.is_some() => {
            errors.push(Diagnostic::of_selection(&target.path, 0, "a folder has no lines"))
        }
        Ok(_) => {
            walk(&target.path, &mut HashSet::new(), &mut found, errors);
            if found.is_empty() {
                errors.push(Diagnostic::of_selection(&target.path, 0, "there is no .feature file in this folder"));
            }
        }
        Err(error) => errors.push(Diagnostic::of_selection(&target.path, 0, error.to_string())),
    }
    found
}

fn walk(folder: &Path, visited: &mut HashSet<PathBuf>, found: &mut Vec<PathBuf>, errors: &mut Vec<Diagnostic>) {
    if folder.canonicalize().is_ok_and(|real| !visited.insert(real)) {
        return;
    }
    let listed =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>());
    let mut paths: Vec<PathBuf> = listed.unwrap_or_else(|error| {
        errors.push(Diagnostic::new(folder, 0, format!("cannot be read: {error}")));
        Vec::new()
    });
    paths.sort();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if name.starts_with('.') {
            continue;
        } else if path.is_dir() {
            walk(&path, visited, found, errors);
        } else if is_feature(&path) {
            found.push(path);
        } else if name.ends_with(".feature.md") {
            errors.push(Diagnostic::new(&path, 1, "Gherkin in Markdown would not run: make this a .feature file"));
        } else if is_misnamed(&name) {
            errors.push(Diagnostic::new(&path, 1, "this file would not run: end its name in .feature"));
        }
    }
}

fn is_feature(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("feature"))
}

/// `damage.feature.txt` or `damage.featrue`, but not an editor's backup.
fn is_misnamed(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_near = extension.chars().all(char::is_alphabetic) && strsim::damerau_levenshtein(extension, "feature") <= 2;
    is_near || name.ends_with(".feature.txt")
}
