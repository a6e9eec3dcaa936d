//! `--each`: judges every subfolder in turn, and ends with one table.

pub mod marks;
mod pages;
mod table;

use std::{
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
    process::ExitCode,
};

pub use pages::Pages;

use super::{
    Task,
    examiner::Examiner,
    note,
    scorecard::{FAIL, Scorecard},
    solution::{Launcher, Unfit},
    verdict::SILENT,
};
use crate::harness::Status;

const HUNG: &str = "FAIL (hung)";

pub struct Class {
    /// In order of name.
    folders: Vec<PathBuf>,
    pages: Option<Pages>,
}

pub struct Student<'a> {
    /// That of the folder.
    pub name: OsString,
    pub result: Result<Scorecard<'a>, Unfit>,
}

impl Class {
    pub fn in_folder(folder: &Path, pages: Option<Pages>) -> Result<Self, String> {
        let mut folders =
            visible_in(folder).map_err(|error| format!("{} cannot be read: {error}", folder.display()))?;
        folders.retain(|path| path.is_dir() && !pages.as_ref().is_some_and(|pages| pages.are_all_of(path)));
        folders.sort_by_cached_key(|path| (path.to_string_lossy().to_lowercase(), path.clone()));
        if folders.is_empty() {
            return Err(format!("{} has no subfolder. To judge the folder itself, use --in", folder.display()));
        }
        Ok(Self { folders, pages })
    }

    /// A folder's own file of that name comes first, since its program plays with that one.
    pub fn deck_of(folder: &Path, accounts: &Path) -> PathBuf {
        Some(folder.join(accounts)).filter(|own| own.is_file()).unwrap_or_else(|| accounts.to_owned())
    }

    pub fn has_a_deck(&self, accounts: &Path) -> bool {
        self.folders.iter().any(|folder| Self::deck_of(folder, accounts).is_file())
    }

    /// The files are written anew after each student, so a run that is interrupted leaves what it has.
    pub async fn judge(&self, task: &Task, examiner: &mut Examiner<'_>) -> Result<ExitCode, String> {
        let (blank, mut students) = (examiner.blank.clone(), Vec::new());
        let save = |students: &[Student]| {
            task.marks.iter().try_for_each(|path| marks::write(path, &blank.lines, students))?;
            self.pages.iter().try_for_each(|pages| pages.write(task, &blank.lines, students))
        };
        save(&students)?;
        note(&format!("Judging `{}` as {}, in each folder", task.launcher.command, task.exercise.title));
        for (at, folder) in self.folders.iter().enumerate() {
            let name = folder.file_name().unwrap_or_default().to_owned();
            note(&format!("[{}/{}] {}", at + 1, self.folders.len(), printable(&name.to_string_lossy())));
            let launcher = Launcher { folder: Some(folder.clone()), ..task.launcher.clone() };
            let accounts = task.accounts.as_deref().map(|accounts| Self::deck_of(folder, accounts));
            let result = match check_contents(folder) {
                Ok(()) => examiner.examine(&launcher, accounts.as_deref()).await,
                Err(unfit) => Err(unfit),
            };
            let trouble = result.as_ref().map_or_else(|unfit| Some(unfit.to_string()), Scorecard::objection);
            trouble.iter().flat_map(|text| text.lines()).for_each(|line| note(&format!("    {line}")));
            students.push(Student { name, result });
            save(&students)?;
        }
        table::print(&blank.lines, &students);
        Ok(if students.iter().all(Student::has_passed) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

impl Student<'_> {
    pub fn shown_name(&self) -> String {
        printable(&self.name.to_string_lossy())
    }

    /// The verdict on one line of the scorecard, or else why there is no scorecard.
    pub fn cell(&self, part: Option<usize>) -> &'static str {
        let card = match &self.result {
            Ok(card) => card,
            Err(unfit) => return unfit.state,
        };
        let has_hung = card.with(Status::Failed).any(|mark| mark.part == part && mark.outcome.label == Some(SILENT));
        match card.verdict(part).0 {
            FAIL if has_hung => HUNG,
            verdict => verdict,
        }
    }

    fn has_passed(&self) -> bool {
        self.result.as_ref().is_ok_and(|card| card.with(Status::Failed).next().is_none() && card.objection().is_none())
    }
}

fn check_contents(folder: &Path) -> Result<(), Unfit> {
    match fs::metadata(folder.join(".")).and_then(|_| visible_in(folder)) {
        Ok(entries) if entries.is_empty() => {
            Err(Unfit { state: "empty", ..Unfit::new("the folder is empty".into(), "") })
        }
        Ok(_) => Ok(()),
        Err(error) => Err(Unfit::new(format!("the folder cannot be read: {error}"), "")),
    }
}

/// Without what version control and archivers leave behind.
fn visible_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names: Vec<_> = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?;
    let is_visible = |name: &OsString| !name.to_string_lossy().starts_with('.') && name != "__MACOSX";
    Ok(names.into_iter().filter(is_visible).map(|name| folder.join(name)).collect())
}

fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}

fn write_file(path: &Path, content: &[u8]) -> Result<(), String> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, content));
    written.map_err(|error| format!("{} cannot be written: {error}", path.display()))
}
