//! `--against`: runs an exercise's features on somebody else's program, and says what each outcome means for it.

mod exercise;
mod scorecard;
pub mod solution;
mod verdict;

use std::{cell::Cell, io::Write as _, path::PathBuf, process::ExitCode, rc::Rc, time::Duration};

use exercise::Exercise;
use futures::StreamExt as _;
use scorecard::Scorecard;

use crate::{
    drivers::program,
    harness::{Case, Diagnostic, Options, Outcome, Plan, Runner, Status, Writer, quoted},
    judge::solution::{Launcher, Log},
    world::World,
};

const PATIENCE: u64 = 10;
/// A scenario that met silence is tried again alone, with this many times the patience.
const MORE_PATIENCE: u32 = 3;
/// Once this many have hung even then, the rest are not waited for.
const MOST_HANGS: usize = 3;

#[derive(clap::Args)]
pub struct Flags {
    /// Judge this shell command as a Goose solution, or as one of features/higher_lower or features/survivors
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// The folder to start the command in
    #[arg(long = "in", value_name = "DIR", requires = "against")]
    folder: Option<PathBuf>,
    /// The deck that a Higher Lower program plays with
    #[arg(long, value_name = "FILE.csv", requires = "against")]
    accounts: Option<PathBuf>,
    /// A line that the command needs before play begins, such as play
    #[arg(long, value_name = "LINE", requires = "against")]
    start_with: Option<String>,
    /// How long the command may take to start and answer; later replies get a fifth of it
    #[arg(long, value_name = "SECONDS", default_value_t = PATIENCE, value_parser = clap::value_parser!(u64).range(1..=600))]
    patience: u64,
}

pub struct Judge {
    exercise: &'static Exercise,
    launcher: Launcher,
    accounts: Option<PathBuf>,
    concurrency: usize,
}

impl Flags {
    /// With `--against`, also points the options at the exercise's features.
    pub fn judge(self, options: &mut Options) -> Option<Judge> {
        let shown = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let patience = (self.patience != PATIENCE).then(|| self.patience.to_string());
        let flags = [
            ("against", self.against.clone()),
            ("in", shown(&self.folder)),
            ("accounts", shown(&self.accounts)),
            ("start-with", self.start_with.clone()),
            ("patience", patience),
        ];
        options.rerun_flags =
            flags.into_iter().filter_map(|(flag, value)| Some(format!(" --{flag} {}", quoted(&value?)))).collect();
        let launcher = Launcher {
            command: self.against?,
            folder: self.folder,
            start_with: self.start_with,
            patience: Rc::new(Cell::new(Duration::from_secs(self.patience))),
            ..Launcher::default()
        };
        let exercise = Exercise::named_by(&options.filters);
        if !options.names_a_path() {
            options.filters.push(format!("features/{}", exercise.folder));
        }
        // Another program is mostly waited for, so several fit on a core.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let concurrency = options.test_threads.map_or(4 * cores, usize::from);
        Some(Judge { exercise, launcher, accounts: self.accounts, concurrency })
    }
}

impl Judge {
    pub async fn run<'a>(self, runner: Runner<'a, World>, plan: &'a Plan<'a>, mut writer: Writer<'a>) -> ExitCode {
        if plan.cases.iter().all(|case| runner.reason_to_skip(case, plan, &writer).is_some()) {
            runner.run(plan, &mut writer).await;
            return writer.finish(None, &[]);
        }
        program::adopt_orphans();
        note(&format!("Judging `{}` as {}", self.launcher.command, self.exercise.title));
        let exit = match self.exercise.probe(&self.launcher, self.accounts.as_deref(), &plan.cases).await {
            Err(cause) => writer.refuse(&[Diagnostic::new("--against", 0, cause)]),
            Ok(solution) => {
                let seated = solution.clone();
                let runner = runner.around(move |world, tags| {
                    let (log, tags) = (Log::default(), tags.to_vec());
                    seated.seat(world, &tags, log.clone());
                    Box::new(move |outcome| verdict::review(&log, &tags, outcome))
                });
                let card = self.score(&runner, plan, &mut writer).await;
                let errors =
                    Vec::from_iter(card.why_nothing_was_judged().map(|why| Diagnostic::new("--against", 0, why)));
                writer.finish(Some(&format!("{card}{}", solution.confidence())), &errors)
            }
        };
        program::kill_orphans();
        exit
    }

    /// Runs a file at a time, so that a scenario to be tried again can have the machine to itself.
    async fn score<'a>(&self, runner: &Runner<'a, World>, plan: &'a Plan<'a>, writer: &mut Writer<'a>) -> Scorecard {
        let (mut card, mut hangs) = (Scorecard::new(self.exercise), 0);
        for file in plan.cases.chunk_by(Case::is_in_file_of) {
            let unbuilt =
                |case: &Case| case.is_wip().then(|| Outcome::new(Status::Pending, "no solution is held to it"));
            let mut outcomes: Vec<_> =
                file.iter().map(|case| unbuilt(case).or_else(|| runner.reason_to_skip(case, plan, writer))).collect();
            let places: Vec<_> = (0..file.len()).filter(|at| outcomes[*at].is_none()).collect();
            let mut finished = runner.start(&places.iter().map(|at| &file[*at]).collect::<Vec<_>>(), self.concurrency);
            while let Some((at, outcome)) = finished.next().await {
                outcomes[places[at]] = Some(outcome);
            }
            for (case, mut outcome) in file.iter().zip(outcomes.into_iter().flatten()) {
                if outcome.label == Some(verdict::SILENT) && outcome.status == Status::Failed {
                    outcome = self.try_again_alone(runner, case, hangs).await;
                    hangs += usize::from(outcome.label == Some(verdict::SILENT));
                }
                card.add(case, &mut outcome);
                writer.add(case, outcome);
            }
        }
        card
    }

    async fn try_again_alone(&self, runner: &Runner<'_, World>, case: &Case<'_>, hangs: usize) -> Outcome {
        if hangs >= MOST_HANGS {
            return Outcome::new(Status::NotApplicable, "it met silence too, and was not tried again");
        }
        note(&format!("No answer in time. Trying again alone, with more patience: {}", case.title()));
        let usual = self.launcher.patience.get();
        self.launcher.patience.set(usual * MORE_PATIENCE);
        let (_, mut outcome) = runner.start(&[case], 1).collect::<Vec<_>>().await.remove(0);
        self.launcher.patience.set(usual);
        if outcome.label == Some(verdict::SILENT) {
            outcome.message = format!(
                "it hung, also when tried again alone. If it is only slow, raise --patience\n{}",
                outcome.message
            );
        }
        outcome
    }
}

fn note(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}
