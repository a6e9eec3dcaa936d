//! `--against` and `--against-kit`: run features on somebody else's work, and say what each outcome means for it.

mod class;
mod examiner;
mod exercise;
mod flags;
mod kit;
mod scorecard;
pub mod solution;
mod verdict;

use std::{
    io::Write as _,
    path::{Path, PathBuf},
    process::ExitCode,
};

use class::{Class, Pages, Records, Student};
use examiner::{Examiner, Manner};
use exercise::Exercise;
pub use flags::Flags;
use kit::Marker;
use scorecard::Scorecard;
use solution::{Launcher, Unfit};

use crate::{
    harness::{Diagnostic, Plan, Runner, Vocabulary, Writer, kit::Handout},
    world::World,
};

/// What the flags ask for, or what is wrong with them.
pub struct Judge(Result<Task, String>);

struct Task {
    /// A kit has none.
    exercise: Option<&'static Exercise>,
    launcher: Launcher,
    accounts: Option<PathBuf>,
    manner: Manner,
    class: Option<Class>,
    marks: Option<PathBuf>,
    pages: Option<Pages>,
}

impl Judge {
    pub async fn run<'a>(
        self,
        runner: Runner<'a, World>,
        plan: &'a Plan<'a>,
        vocabulary: &'a Vocabulary,
        writer: Writer<'a>,
    ) -> ExitCode {
        match &self.0 {
            Ok(task @ Task { exercise: Some(exercise), .. }) => {
                task.judge_programs(exercise, runner, plan, writer).await
            }
            Ok(task) => task.mark_kits(runner, plan, vocabulary, writer).await,
            Err(cause) => writer.refuse(&[Diagnostic::new("--against", 0, cause)]),
        }
    }
}

impl Task {
    async fn judge_programs<'a>(
        &self,
        exercise: &'static Exercise,
        runner: Runner<'a, World>,
        plan: &'a Plan<'a>,
        mut writer: Writer<'a>,
    ) -> ExitCode {
        if plan.cases.iter().all(|case| runner.reason_to_skip(case, plan, &writer).is_some()) {
            runner.run(plan, &mut writer).await;
            return writer.finish(None, &[]);
        }
        let mut examiner = Examiner::new(exercise, self.manner, runner, plan, writer);
        let blank = examiner.blank.clone();
        let records = match self.records(&blank, &mut examiner.writer) {
            Ok(records) => records,
            Err(problems) => return examiner.writer.refuse(&problems),
        };
        note(&format!("Judging `{}` as {}", self.launcher.command, blank.title));
        let Some(class) = &self.class else {
            let result = examiner.examine(&self.launcher, self.accounts.as_deref()).await;
            return self.finish_one(result, &records, examiner.writer);
        };
        let landmarks: Vec<_> = self.launcher.command.split([' ', '\'', '"']).collect();
        let examine = async |folder: &Path| {
            let launcher = Launcher { folder: Some(folder.to_owned()), ..self.launcher.clone() };
            let accounts = self.accounts.as_deref().map(|accounts| deck_of(folder, accounts));
            examiner.examine(&launcher, accounts.as_deref()).await
        };
        class.judge(&records, &landmarks, examine).await
    }

    async fn mark_kits<'a>(
        &self,
        runner: Runner<'a, World>,
        plan: &'a Plan<'a>,
        vocabulary: &Vocabulary,
        mut writer: Writer<'a>,
    ) -> ExitCode {
        let handout = match Handout::of(&plan.cases, vocabulary, "--against-kit") {
            Ok(handout) => handout,
            Err(problem) => return writer.refuse(&[problem]),
        };
        let blank = Scorecard::of_a_kit(&handout);
        let records = match self.records(&blank, &mut writer) {
            Ok(records) => records,
            Err(problems) => return writer.refuse(&problems),
        };
        note(&format!("Marking kits of {}", blank.title));
        let folders = self.class.iter().flat_map(Class::folders).chain(self.launcher.folder.as_deref());
        let mut marker = match Marker::new(&handout, folders, self.launcher.patience.get(), vocabulary, &runner).await {
            Ok(marker) => marker,
            Err(cause) => return writer.refuse(&[Diagnostic::of_selection("--against-kit", 0, cause)]),
        };
        let Some(class) = &self.class else {
            let result = marker.examine(self.launcher.folder.as_deref().expect("--in is required"), &blank).await;
            result.iter().flat_map(|card| &card.marks).for_each(|mark| writer.record(mark.case, mark.outcome.clone()));
            return self.finish_one(result, &records, writer);
        };
        class.judge(&records, &kit::LANDMARKS, async |folder| marker.examine(folder, &blank).await).await
    }

    fn records<'a>(&'a self, blank: &'a Scorecard, writer: &mut Writer) -> Result<Records<'a>, Vec<Diagnostic>> {
        let records = Records::new(blank, self.marks.as_deref(), self.pages.as_ref());
        let problems = records.problems(self.class.as_ref(), writer);
        if problems.is_empty() { Ok(records) } else { Err(problems) }
    }

    fn finish_one(&self, result: Result<Scorecard, Unfit>, records: &Records, mut writer: Writer) -> ExitCode {
        let name = self.launcher.folder.as_deref().map_or(self.launcher.command.clone().into(), class::name_of);
        let student = Student { name, path: self.launcher.folder.clone().unwrap_or_default(), result };
        writer.subject = Some(format!("{}: {}", student.shown_name(), records.blank.title));
        let unsaved = records.save(&student).err();
        let flag = if self.exercise.is_some() { "--against" } else { "--against-kit" };
        let problems =
            |own: Option<String>| Vec::from_iter(own.map(|it| Diagnostic::new(flag, 0, it)).into_iter().chain(unsaved));
        match &student.result {
            Ok(card) => writer.finish(Some(&card.to_string()), &problems(card.objection())),
            Err(unfit) => writer.refuse(&problems(Some(unfit.to_string()))),
        }
    }
}

/// A folder's own file of that name comes first, since its program plays with that one.
fn deck_of(folder: &Path, accounts: &Path) -> PathBuf {
    Some(folder.join(accounts)).filter(|own| own.is_file()).unwrap_or_else(|| accounts.to_owned())
}

fn note(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}
