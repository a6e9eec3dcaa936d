//! The judge's share of the command line.

use std::{cell::Cell, path::PathBuf, rc::Rc, time::Duration};

use super::{
    Judge, Task,
    class::{Class, Pages},
    deck_of,
    examiner::Manner,
    exercise::Exercise,
    solution::Launcher,
};
use crate::harness::{Options, quoted, report_path};

const PATIENCE: u64 = 10;

// A flag that says what is judged is a list, so that a second one can be refused and does not replace the first.
#[derive(clap::Args)]
pub struct Flags {
    /// Judge this shell command as a Goose solution, or as one of features/higher_lower or features/survivors
    #[arg(long, value_name = "COMMAND", group = "work")]
    against: Vec<String>,
    /// Mark a finished kit, of the game or the kata that PATH selects, in its own Cucumber
    #[arg(long, group = "work", requires = "place", conflicts_with_all = ["accounts", "strict", "start_with", "kit", "dry_run"])]
    against_kit: bool,
    /// The folder to start the command in, or that holds the kit
    #[arg(long = "in", group = "place", value_name = "DIR", requires = "work")]
    folder: Vec<PathBuf>,
    /// Judge every subfolder of this one in turn, and end with a table. With --html, each gets a page
    #[arg(long, group = "place", value_name = "DIR", requires = "work", conflicts_with_all = ["junit", "json"])]
    each: Vec<PathBuf>,
    /// Also keep the marks in a file for a spreadsheet, a row for each folder
    #[arg(long, value_name = "FILE.csv", requires = "work", value_parser = report_path)]
    marks: Option<PathBuf>,
    /// The deck that a Higher Lower program plays with
    #[arg(long, value_name = "FILE.csv", requires = "against")]
    accounts: Vec<PathBuf>,
    /// Let every selected scenario fail a solution, this project's own rulings too
    #[arg(long, requires = "against")]
    strict: bool,
    /// A line that the command needs before play begins, such as play
    #[arg(long, value_name = "LINE", requires = "against")]
    start_with: Option<String>,
    /// How long the command may take to start and answer; later replies get a fifth of it
    #[arg(long, value_name = "SECONDS", default_value_t = PATIENCE, value_parser = clap::value_parser!(u64).range(1..=600))]
    patience: u64,
}

impl Flags {
    /// With `--against`, also points the options at the exercise's features.
    pub fn judge(self, options: &mut Options) -> Option<Judge> {
        options.is_for_a_kit |= self.against_kit;
        (!self.against.is_empty() || self.against_kit).then(|| Judge(self.task(options)))
    }

    fn task(self, options: &mut Options) -> Result<Task, String> {
        options.rerun_flags = self.for_a_rerun();
        let (command, accounts) = (at_most_one("--against", self.against)?, at_most_one("--accounts", self.accounts)?);
        let exercise = command.as_ref().map(|_| exercise(options, accounts.is_some())).transpose()?;
        let folder = at_most_one("--in", self.folder)?;
        if let Some(folder) = folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(format!("there is no folder {} to judge", folder.display()));
        }
        let pages = options.html.as_deref().map(|path| Pages::at(path, command.clone()));
        let has_no_report = options.junit.is_none() && options.json.is_none();
        let class = match (at_most_one("--each", self.each)?, &folder, &pages) {
            (Some(each), ..) => {
                let pages = pages.iter().flatten().map(|pages| &pages.folder);
                let ours: Vec<_> = self.marks.iter().chain(&accounts).chain(pages).cloned().collect();
                Some(Class::in_folder(&each, &ours)?)
            }
            // One of a class is marked again.
            (_, Some(folder), Some(Ok(pages))) if pages.have_a_table() && has_no_report => Some(Class::of_one(folder)),
            _ => None,
        };
        // A class's pages take the place of the book.
        let pages = pages.filter(|_| class.is_some()).transpose()?;
        options.html.take_if(|_| pages.is_some());
        let has_no_deck = |(class, deck): &(&Class, &PathBuf)| !class.folders().any(|it| deck_of(it, deck).is_file());
        if let Some((_, deck)) = class.as_ref().zip(accounts.as_ref()).filter(has_no_deck) {
            return Err(format!("there is no {}, here or in any student's folder", deck.display()));
        }
        let launcher = Launcher {
            command: command.unwrap_or_default(),
            folder,
            start_with: self.start_with,
            patience: Rc::new(Cell::new(Duration::from_secs(self.patience))),
            ..Launcher::default()
        };
        let manner = Manner::new(options, self.strict, class.is_none());
        Ok(Task { exercise, launcher, accounts, manner, class, marks: self.marks, pages })
    }

    fn for_a_rerun(&self) -> String {
        let shown = |paths: &[PathBuf]| paths.first().map(|path| path.display().to_string());
        let flags = [
            ("against", self.against.first().cloned()),
            ("in", shown(&self.folder)),
            ("accounts", shown(&self.accounts)),
            ("start-with", self.start_with.clone()),
            ("patience", (self.patience != PATIENCE).then(|| self.patience.to_string())),
        ];
        let flags = flags.into_iter().filter_map(|(flag, value)| Some(format!(" --{flag} {}", quoted(&value?))));
        let switches = [(self.against_kit, " --against-kit"), (self.strict, " --strict")];
        flags.chain(switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag.to_owned())).collect()
    }
}

/// The one that the options name. They are pointed at its features.
fn exercise(options: &mut Options, has_a_deck: bool) -> Result<&'static Exercise, String> {
    let exercise = Exercise::named_by(&options.filters)?;
    options.filters.retain(|filter| filter.trim_start_matches("./").trim_end_matches('/') != "features");
    if !options.names_a_path() {
        options.filters.push(format!("features/{}", exercise.folder));
    }
    match (exercise.needs_a_deck(), has_a_deck) {
        (true, false) => Err("the judge must know the program's counts: give its deck with --accounts FILE.csv".into()),
        (false, true) => Err("--accounts is for Higher Lower: add features/higher_lower".into()),
        _ => Ok(exercise),
    }
}

fn at_most_one<T>(flag: &str, mut values: Vec<T>) -> Result<Option<T>, String> {
    match values.len() {
        0 | 1 => Ok(values.pop()),
        _ => Err(format!("{flag} is given more than once. To judge several folders in one run, use --each DIR once")),
    }
}
