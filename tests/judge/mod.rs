//! `--against`: runs an exercise's features on somebody else's program, and says what each outcome means for it.

mod class;
mod examiner;
mod exercise;
mod flags;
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
use solution::Launcher;

use crate::{
    harness::{Diagnostic, Plan, Runner, Writer},
    world::World,
};

/// What the flags ask for, or what is wrong with them.
pub struct Judge(Result<Task, String>);

struct Task {
    exercise: &'static Exercise,
    launcher: Launcher,
    accounts: Option<PathBuf>,
    manner: Manner,
    class: Option<Class>,
    marks: Option<PathBuf>,
    pages: Option<Pages>,
}

impl Judge {
    pub async fn run<'a>(self, runner: Runner<'a, World>, plan: &'a Plan<'a>, mut writer: Writer<'a>) -> ExitCode {
        let task = match self.0 {
            Ok(task) => task,
            Err(cause) => return writer.refuse(&[problem(cause)]),
        };
        if plan.cases.iter().all(|case| runner.reason_to_skip(case, plan, &writer).is_some()) {
            runner.run(plan, &mut writer).await;
            return writer.finish(None, &[]);
        }
        let mut examiner = Examiner::new(task.exercise, task.manner, runner, plan, writer);
        let blank = examiner.blank.clone();
        let records = Records::new(&blank, task.marks.as_deref(), task.pages.as_ref());
        let problems = records.problems(task.class.as_ref(), &mut examiner.writer);
        if !problems.is_empty() {
            return examiner.writer.refuse(&problems);
        }
        note(&format!("Judging `{}` as {}", task.launcher.command, task.exercise.title));
        let Some(class) = &task.class else { return judge_one(&task, &records, examiner).await };
        let landmarks: Vec<_> = task.launcher.command.split([' ', '\'', '"']).collect();
        let examine = async |folder: &Path| {
            let launcher = Launcher { folder: Some(folder.to_owned()), ..task.launcher.clone() };
            let accounts = task.accounts.as_deref().map(|accounts| deck_of(folder, accounts));
            examiner.examine(&launcher, accounts.as_deref()).await
        };
        class.judge(&records, &landmarks, examine).await
    }
}

async fn judge_one(task: &Task, records: &Records<'_>, mut examiner: Examiner<'_>) -> ExitCode {
    let path = task.launcher.folder.clone().unwrap_or_default();
    let name = task.launcher.folder.as_deref().map_or(task.launcher.command.clone().into(), class::name_of);
    let student = Student { name, path, result: examiner.examine(&task.launcher, task.accounts.as_deref()).await };
    examiner.writer.subject = Some(format!("{}: {}", student.shown_name(), records.blank.title));
    let unsaved = records.save(&student).err();
    let problems = |own: Option<String>| own.map(problem).into_iter().chain(unsaved).collect::<Vec<_>>();
    match &student.result {
        Ok(card) => examiner.writer.finish(Some(&card.to_string()), &problems(card.objection())),
        Err(unfit) => examiner.writer.refuse(&problems(Some(unfit.to_string()))),
    }
}

/// A folder's own file of that name comes first, since its program plays with that one.
fn deck_of(folder: &Path, accounts: &Path) -> PathBuf {
    Some(folder.join(accounts)).filter(|own| own.is_file()).unwrap_or_else(|| accounts.to_owned())
}

fn problem(cause: String) -> Diagnostic {
    Diagnostic::new("--against", 0, cause)
}

fn note(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}
