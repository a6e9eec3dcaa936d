//! What the server knows and does: it keeps the book up with the files, and saves drafts into them.

use std::{
    cell::{Cell, RefCell},
    convert::Infallible,
    env, fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use serde_json::{Value, json};
use tokio::{sync::Mutex, time::sleep};

use super::{
    draft::{Draft, version_of},
    jobs::Job,
    trial::Saving,
    worker::Worker,
};
use crate::harness::{
    Options, edits,
    files::{Files, Target},
    options::TAGS_VARIABLE,
};

const DRAFT_LIMIT: Duration = Duration::from_secs(5);
const BOOK_LIMIT: Duration = Duration::from_secs(120);
/// How often the files are looked at.
const PULSE: Duration = Duration::from_millis(200);
/// Where the rules and the steps are. Cargo runs a test in the package's root.
const SOURCES: [&str; 2] = ["src", "tests"];

/// Each file with its length and its time.
type Stamps = Vec<(PathBuf, Option<(u64, SystemTime)>)>;

pub struct Site<'a> {
    options: &'a Options,
    /// The real paths of the files and folders that it was started on.
    roots: Vec<PathBuf>,
    sources: Stamps,
    page: RefCell<String>,
    /// Tells one page from another.
    edition: Cell<u32>,
    is_running: Cell<bool>,
    /// Why the latest run has no results.
    fault: RefCell<Option<String>>,
    /// A draft never waits for the book.
    for_the_book: Mutex<Worker>,
    for_drafts: Mutex<Worker>,
}

impl<'a> Site<'a> {
    /// It can be read at once, though nothing has been run.
    pub async fn open(options: &'a Options) -> Result<Self, String> {
        let named = options.filters.iter().flat_map(|filter| Target::parse(filter)).map(|target| target.path);
        let roots = named.chain((!options.names_a_path()).then(|| "features".into()));
        let roots = roots.chain(Files::named_by(options).paths).flat_map(|path| path.canonicalize()).collect();
        let (mut for_the_book, mut for_drafts) = (Worker::new()?, Worker::new()?);
        for_the_book.command.args(env::args_os().skip(1));
        // A draft runs whatever the book is narrowed to.
        for_drafts.command.arg("--serve").env_remove(TAGS_VARIABLE);
        let site = Self {
            options,
            roots,
            sources: sources(),
            page: RefCell::default(),
            edition: Cell::new(0),
            is_running: Cell::new(true),
            fault: RefCell::default(),
            for_the_book: Mutex::new(for_the_book),
            for_drafts: Mutex::new(for_drafts),
        };
        site.publish(true).await.map(|()| site)
    }

    pub fn page(&self) -> String {
        self.page.borrow().clone()
    }

    pub fn state(&self) -> Value {
        json!({
            "edition": self.edition.get(),
            "is_running": self.is_running.get(),
            "fault": *self.fault.borrow(),
            "needs_restart": sources() != self.sources,
        })
    }

    /// Runs the features now, and again whenever a file changes.
    pub async fn follow(&self) -> Infallible {
        loop {
            let seen = self.features();
            let changed = async || {
                while self.features() == seen {
                    sleep(PULSE).await;
                }
            };
            // A long run gives way to a change, which may be what mends it. A short one ends, to keep its results.
            let overtaken = async {
                sleep(BOOK_LIMIT / 4).await;
                changed().await;
            };
            self.is_running.set(true);
            let fault = tokio::select! { done = self.publish(false) => done.err(), () = overtaken => continue };
            if fault.is_some() {
                // No result may outlive the text that it was for.
                let _ = self.publish(true).await;
            }
            self.fault.replace(fault.map(|cause| format!("The features were not run. {cause}")));
            self.is_running.set(false);
            changed().await;
        }
    }

    async fn publish(&self, is_dry: bool) -> Result<(), String> {
        let edition = self.edition.get() + 1;
        let page = self.for_the_book.lock().await.ask(&Job::Book { edition, is_dry }, BOOK_LIMIT).await?;
        self.page.replace(page.as_str().unwrap_or_default().to_owned());
        self.edition.set(edition);
        Ok(())
    }

    fn features(&self) -> Stamps {
        let Files { paths, errors, .. } = Files::named_by(self.options);
        paths.into_iter().chain(errors.into_iter().map(|error| error.path.into())).map(stamped).collect()
    }

    /// What the editor needs in order to start on a draft.
    pub async fn begin(&self, draft: Draft) -> Result<Value, String> {
        self.check(&draft)?;
        self.for_drafts.lock().await.ask(&Job::Open(draft), BOOK_LIMIT).await
    }

    pub async fn try_out(&self, draft: Draft) -> Result<Value, String> {
        self.check(&draft)?;
        self.for_drafts.lock().await.ask(&Job::Try(draft), DRAFT_LIMIT).await
    }

    /// It is tried once more, so that what is saved never rests on the page's word.
    pub async fn save(&self, draft: Draft) -> Result<Value, String> {
        let mut trial = self.try_out(draft.clone()).await?;
        let old = fs::read(&draft.file).map_err(|error| format!("The file cannot be read: {error}."))?;
        if version_of(&old) != draft.version || trial["version"] != *draft.version {
            return Err("The file has changed on disk. Look at the result again, and then save.".into());
        }
        let saving: Result<Saving, String> = serde_json::from_value(trial["saving"].take()).expect("our own answer");
        let Saving { after, lines, is_wip, finishes } = saving?;
        let untagging = finishes.filter(|_| draft.untag).map(|it| it.untagging).unwrap_or_default();
        let after = after - untagging.range(..=after).filter(|(_, lines)| lines.is_empty()).count();
        edits::rewrite(&draft.file, &old, &|text| edits::inserted(&edits::edited(text, &untagging), after, &lines))
            .map_err(|why| format!("The file is left as it was: {why}."))?;
        Ok(json!({ "line": after + 2, "is_wip": is_wip }))
    }

    fn check(&self, draft: &Draft) -> Result<(), String> {
        let is_ours = |real: PathBuf| {
            real.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("feature"))
                && self.roots.iter().any(|root| real.starts_with(root))
        };
        if Files::named_by(self.options).paths.contains(&draft.file) && draft.file.canonicalize().is_ok_and(is_ours) {
            draft.check_size()
        } else {
            Err(format!("{} is not among the feature files of this book.", draft.file.display()))
        }
    }
}

fn sources() -> Stamps {
    let (mut folders, mut stamps) = (SOURCES.map(PathBuf::from).to_vec(), Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
            } else if is_rust(&entry.path()) {
                stamps.push(stamped(entry.path()));
            }
        }
    }
    stamps.sort();
    stamps
}

/// An editor's lock file starts with a dot.
fn is_rust(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.ends_with(".rs") && !name.starts_with('.')
}

fn stamped(path: PathBuf) -> (PathBuf, Option<(u64, SystemTime)>) {
    let stamp = fs::metadata(&path).and_then(|file| Ok((file.len(), file.modified()?))).ok();
    (path, stamp)
}
