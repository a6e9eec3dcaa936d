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

use class::{Class, Student, marks};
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
        let Some(class) = &task.class else { return judge_one(&task, examiner).await };
        class.judge(&task, &mut examiner).await.unwrap_or_else(|cause| {
            note(&cause);
            ExitCode::FAILURE
        })
    }
}

async fn judge_one(task: &Task, mut examiner: Examiner<'_>) -> ExitCode {
    note(&format!("Judging `{}` as {}", task.launcher.command, task.exercise.title));
    let folder = task.launcher.folder.as_ref().and_then(|folder| folder.canonicalize().ok());
    let name = folder.as_deref().and_then(Path::file_name).unwrap_or(task.launcher.command.as_ref()).to_owned();
    let student = [Student { name, result: examiner.examine(&task.launcher, task.accounts.as_deref()).await }];
    let unwritten = task.marks.as_ref().and_then(|path| marks::write(path, &examiner.blank.lines, &student).err());
    let problems = |own: Option<String>| own.into_iter().chain(unwritten).map(problem).collect::<Vec<_>>();
    match &student[0].result {
        Ok(card) => examiner.writer.finish(Some(&card.to_string()), &problems(card.objection())),
        Err(unfit) => examiner.writer.refuse(&problems(Some(unfit.to_string()))),
    }
}

fn problem(cause: String) -> Diagnostic {
    Diagnostic::new("--against", 0, cause)
}

fn note(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}
