//! `--each`: judges everybody's work in turn, and ends with one table.

mod marks;
mod pages;
mod records;
mod table;
mod work;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
};

pub use pages::Pages;
pub use records::Records;
use work::Work;

use super::{
    note,
    scorecard::{Count, FAIL, Line, Scorecard},
    solution::Unfit,
    verdict::SILENT,
};
use crate::harness::{Diagnostic, Status};

const HUNG: &str = "FAIL (hung)";

pub struct Class {
    /// In order of name.
    works: Vec<Work>,
}

pub struct Student<'a> {
    pub name: OsString,
    /// What they handed in.
    pub path: PathBuf,
    pub result: Result<Scorecard<'a>, Unfit>,
}

impl Class {
    /// `ours` are the files that the command line names, which are nobody's work.
    pub fn in_folder(folder: &Path, ours: &[PathBuf]) -> Result<Self, String> {
        Ok(Self { works: work::all_in(folder, ours)? })
    }

    /// All of it is one student's.
    pub fn of_one(folder: &Path) -> Self {
        Self { works: vec![Work::at(folder)] }
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.works.iter().map(|work| work.path.as_path())
    }

    pub fn names(&self) -> impl Iterator<Item = &OsString> {
        self.works.iter().map(|work| &work.name)
    }

    /// Each student's marks are saved at once, so a run that is interrupted loses none.
    ///
    /// `landmarks` are the names of files that would show where in a folder the work is.
    pub async fn judge<'a>(
        &self,
        records: &Records<'_>,
        landmarks: &[&str],
        mut examine: impl AsyncFnMut(&Path) -> Result<Scorecard<'a>, Unfit>,
    ) -> ExitCode {
        let (mut students, mut saved) = (Vec::new(), Ok(()));
        for (at, work) in self.works.iter().enumerate() {
            note(&format!("[{}/{}] {}", at + 1, self.works.len(), printable(&work.name.to_string_lossy())));
            let result = match work.check() {
                Ok(()) => examine(&work.path).await.map_err(|unfit| work.explain(unfit, landmarks)),
                Err(unfit) => Err(unfit),
            };
            let trouble = result.as_ref().map_or_else(|unfit| Some(unfit.to_string()), Scorecard::objection);
            trouble.iter().flat_map(|text| text.lines()).for_each(|line| note(&format!("    {line}")));
            students.push(Student { name: work.name.clone(), path: work.path.clone(), result });
            saved = records.save(&students[at]);
            if saved.is_err() {
                break;
            }
        }
        table::print(&records.blank.lines, &students);
        let saved = saved.and_then(|()| records.tidy(self)).inspect_err(|problem| note(&problem.to_string()));
        if saved.is_ok() && students.iter().all(Student::has_passed) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

impl Student<'_> {
    pub fn shown_name(&self) -> String {
        printable(&self.name.to_string_lossy())
    }

    /// The verdict on one line of the scorecard, or else why there is no scorecard.
    fn cell(&self, line: &Line) -> &'static str {
        let card = match &self.result {
            Ok(card) => card,
            Err(unfit) => return unfit.state,
        };
        let mut failures = card.with(Status::Failed).filter(|mark| mark.part == line.part);
        match card.verdict(line.part).0 {
            FAIL if failures.any(|mark| mark.outcome.label == Some(SILENT)) => HUNG,
            verdict => verdict,
        }
    }

    /// How many of a line's scenarios went right, and how many could have.
    fn count(&self, line: &Line) -> Count {
        let Ok(card) = &self.result else { return Count { right: 0, possible: line.size } };
        // A fault that another line's scenario has met costs one of this line's own.
        let Count { right, possible } = card.count(line.part);
        Count { right: right.saturating_sub(possible.saturating_sub(line.size)), possible: possible.min(line.size) }
    }

    /// A mark for part of a line must not take the place of the `earlier` one, for more of it.
    fn check_covers(&self, line: &Line, earlier: &str, file: &Path) -> Result<(), Diagnostic> {
        let Line { title, size, .. } = line;
        if *size == 0 || Count::parse(earlier).is_none_or(|earlier| earlier.possible <= *size) {
            return Ok(());
        }
        let cause = format!(
            "{} has {earlier} in {title}, and this run selects only {size} of those. \
             The marks are left as they were: select them all, or name another file",
            self.shown_name()
        );
        Err(Diagnostic::new(file, 0, cause))
    }

    fn total(&self, lines: &[Line]) -> Count {
        lines.iter().map(|line| self.count(line)).sum()
    }

    fn has_passed(&self) -> bool {
        self.result.as_ref().is_ok_and(|card| card.with(Status::Failed).next().is_none() && card.objection().is_none())
    }
}

/// That of whoever handed this in.
pub fn name_of(folder: &Path) -> OsString {
    Work::at(folder).name
}

fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}

/// The key that puts names in order.
fn in_order(name: &str) -> String {
    name.to_lowercase()
}
