//! The places in the book that a link can lead to.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use crate::harness::{
    Case, Results,
    cases::{module_of, slug},
    outcome::by_file,
};

/// The ids of the page's own parts. Any other has an underscore, which no id made of a title has.
const RESERVED: [&str; 12] =
    ["alone", "contents", "failed", "filters", "found", "front", "menu", "only", "pending", "rules", "search", "tag"];

pub struct Anchors {
    /// Each id, with how often it has been asked for.
    taken: HashMap<String, usize>,
    /// By the file as it was named, and the line of a Feature, Rule or Scenario.
    ids: HashMap<(PathBuf, usize), String>,
    files: Vec<File>,
}

struct File {
    real_path: PathBuf,
    /// The slug of each title with its id, the Feature's first.
    titles: Vec<(String, String)>,
}

impl Anchors {
    pub fn of(results: &Results) -> Self {
        let taken = RESERVED.map(|id| (id.to_owned(), 1)).into();
        let mut anchors = Self { taken, ids: HashMap::new(), files: Vec::new() };
        for results in by_file(results) {
            let document = results[0].0.document;
            let (path, feature, module) = (&document.path, &document.feature, module_of(&document.path));
            let mut titles = vec![(slug(&feature.name), anchors.unique(&module))];
            anchors.ids.insert((path.clone(), feature.position.line), titles[0].1.clone());
            for (case, _) in results {
                let rule = case.rule.map(|rule| (rule.position.line, &rule.name));
                for (line, title) in rule.into_iter().chain([(case.scenario.position.line, &case.scenario.name)]) {
                    if !anchors.ids.contains_key(&(path.clone(), line)) {
                        let id = anchors.unique(&format!("{module} {title}"));
                        titles.push((slug(title), id.clone()));
                        anchors.ids.insert((path.clone(), line), id);
                    }
                }
            }
            anchors.files.push(File { real_path: path.canonicalize().unwrap_or(path.clone()), titles });
        }
        anchors
    }

    /// A new id, made of words so that a link to it outlives edits elsewhere.
    pub fn unique(&mut self, words: &str) -> String {
        let mut id = slug(words).replace('_', "-");
        loop {
            let uses = self.taken.entry(id.clone()).or_default();
            *uses += 1;
            if *uses == 1 {
                return id;
            }
            id = format!("{id}-{uses}");
        }
    }

    pub fn has(&self, id: &str) -> bool {
        self.taken.contains_key(id)
    }

    /// That of the heading on this line of a case's file.
    pub fn at(&self, case: &Case, line: usize) -> &str {
        &self.ids[&(case.document.path.clone(), line)]
    }

    /// That of a title in a file. Failing that, of the file itself, or of the first file in a folder.
    pub fn find(&self, path: &Path, title: &str) -> Option<&str> {
        let (path, title) = (path.canonicalize().ok()?, slug(title));
        let titles = &self.files.iter().find(|file| file.real_path.starts_with(&path))?.titles;
        Some(&titles.iter().find(|(own, _)| *own == title && !title.is_empty()).unwrap_or(&titles[0]).1)
    }
}
