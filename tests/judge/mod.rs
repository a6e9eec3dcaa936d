//! `--against`: runs an exercise's features on somebody else's program, and says what each outcome means for it.

mod examiner;
mod exercise;
mod flags;
mod scorecard;
pub mod solution;
mod verdict;

use std::{io::Write as _, path::PathBuf, process::ExitCode};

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
        let examiner = Examiner::new(task.exercise, task.manner, runner, plan, writer);
        judge_one(&task, examiner).await
    }
}

async fn judge_one(task: &Task, mut examiner: Examiner<'_>) -> ExitCode {
    note(&format!("Judging `{}` as {}", task.launcher.command, examiner.exercise.title));
    match examiner.examine(&task.launcher, task.accounts.as_deref()).await {
        Ok(card) => examiner.writer.finish(Some(&card.to_string()), &Vec::from_iter(card.objection().map(problem))),
        Err(unfit) => examiner.writer.refuse(&[problem(unfit.to_string())]),
    }
}

fn problem(cause: String) -> Diagnostic {
    Diagnostic::new("--against", 0, cause)
}

fn note(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}
