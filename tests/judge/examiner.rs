//! Puts the selected scenarios to one program, and fills in its scorecard.

use std::{cell::RefCell, path::Path, rc::Rc};

use futures::StreamExt as _;

use super::{
    exercise::{Exercise, Solution},
    note,
    scorecard::{PASS, Scorecard},
    solution::{Brief, Launcher, Log, Unfit, higher_lower},
    verdict::{self, SILENT},
};
use crate::{
    harness::{Case, Options, Outcome, Plan, Runner, Status, Writer},
    program,
    world::World,
};

/// A scenario that met silence is tried again alone, with this many times the patience.
const MORE_PATIENCE: u32 = 3;
/// Once this many have hung even then, the rest are not waited for. Advice has a count of its own.
const MOST_HANGS: usize = 3;

/// How the scenarios are run, whoever's program it is.
#[derive(Clone, Copy)]
pub struct Manner {
    pub is_strict: bool,
    concurrency: usize,
    stops_at_a_failure: bool,
    /// Whether the writer is told of each outcome.
    is_reported: bool,
}

pub struct Examiner<'a> {
    exercise: &'static Exercise,
    pub writer: Writer<'a>,
    /// Each program's starts as a copy of this.
    pub blank: Scorecard<'a>,
    manner: Manner,
    runner: Runner<'a, World>,
    plan: &'a Plan<'a>,
    seated: Rc<RefCell<Option<Solution>>>,
}

impl Manner {
    pub fn new(options: &Options, is_strict: bool, is_reported: bool) -> Self {
        // Another program is mostly waited for, so several fit on a core.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let concurrency = options.test_threads.map_or(4 * cores, usize::from);
        Self { is_strict, concurrency, stops_at_a_failure: options.fail_fast, is_reported }
    }
}

impl<'a> Examiner<'a> {
    pub fn new(
        exercise: &'static Exercise,
        manner: Manner,
        runner: Runner<'a, World>,
        plan: &'a Plan<'a>,
        writer: Writer<'a>,
    ) -> Self {
        program::adopt_orphans();
        let seated = Rc::new(RefCell::new(None::<Solution>));
        let solution = seated.clone();
        let runner = runner.around(move |world, scenario| {
            let (log, brief) = (Log::default(), Brief::new(scenario, manner.is_strict));
            solution.borrow().as_ref().expect("a program is seated").seat(world, brief.clone(), log.clone());
            Box::new(move |outcome| verdict::review(&log, &brief, outcome))
        });
        let blank = Scorecard::blank(exercise, &plan.cases, manner.is_strict);
        Self { exercise, writer, blank, manner, runner, plan, seated }
    }

    /// No process of the program's outlives this.
    pub async fn examine(&mut self, launcher: &Launcher, accounts: Option<&Path>) -> Result<Scorecard<'a>, Unfit> {
        let deck = accounts.map(higher_lower::accounts::open).transpose().map_err(|problem| {
            Unfit::new(format!("the deck cannot be used: {problem}"), "That is the file given with --accounts.")
        })?;
        let result = match self.exercise.probe(launcher, deck, &self.plan.cases, self.manner.concurrency).await {
            Ok(solution) => {
                self.seated.replace(Some(solution.clone()));
                let mut card = self.score(launcher).await;
                card.notes = solution.notes(|part| card.verdict(Some(part)).0 == PASS);
                card.shortfall = solution.shortfall();
                Ok(card)
            }
            Err(unfit) => Err(unfit),
        };
        program::kill_orphans();
        result
    }

    /// Records each outcome as soon as those before it are known.
    async fn score(&mut self, launcher: &Launcher) -> Scorecard<'a> {
        let (mut card, mut hangs, plan) = (self.blank.clone(), [0; 2], self.plan);
        for batch in plan.cases.chunks(if self.manner.stops_at_a_failure { 1 } else { usize::MAX }) {
            let unbuilt =
                |case: &Case| case.is_wip().then(|| Outcome::new(Status::Pending, "no solution is held to it"));
            let skipped = |case| unbuilt(case).or_else(|| self.runner.reason_to_skip(case, plan, &self.writer));
            let mut outcomes: Vec<_> = batch.iter().map(skipped).collect();
            let places: Vec<_> = (0..batch.len()).filter(|at| outcomes[*at].is_none()).collect();
            let cases: Vec<_> = places.iter().map(|at| &batch[*at]).collect();
            let (mut finished, mut recorded) = (self.runner.start(&cases, self.manner.concurrency), 0);
            while let Some((at, outcome)) = finished.next().await {
                outcomes[places[at]] = Some(outcome);
                while let Some(outcome) = outcomes.get_mut(recorded).and_then(|it| it.take_if(|it| !is_silent(it))) {
                    self.record(&mut card, &batch[recorded], outcome);
                    recorded += 1;
                }
            }
            // By now, a scenario that is tried again has the machine to itself.
            for (case, mut outcome) in batch[recorded..].iter().zip(outcomes.into_iter().flatten()) {
                if is_silent(&outcome) && card.part_that_explains(case, &outcome).is_none() {
                    let hangs = &mut hangs[usize::from(outcome.status == Status::Advice)];
                    outcome = self.try_again_alone(launcher, case, *hangs).await;
                    *hangs += usize::from(is_silent(&outcome));
                }
                self.record(&mut card, case, outcome);
            }
        }
        card
    }

    fn record(&mut self, card: &mut Scorecard<'a>, case: &'a Case<'a>, mut outcome: Outcome) {
        card.add(case, &mut outcome);
        if self.manner.is_reported {
            self.writer.add(case, outcome);
        }
    }

    async fn try_again_alone(&self, launcher: &Launcher, case: &Case<'_>, hangs: usize) -> Outcome {
        if hangs >= MOST_HANGS {
            return Outcome::new(Status::NotApplicable, "it met silence too, and was not tried again");
        }
        note(&format!("No answer in time. Trying again alone, with more patience: {}", case.title()));
        let usual = launcher.patience.get();
        launcher.patience.set(usual * MORE_PATIENCE);
        let (_, mut outcome) = self.runner.start(&[case], 1).collect::<Vec<_>>().await.remove(0);
        launcher.patience.set(usual);
        if is_silent(&outcome) {
            outcome.message = format!("it hung, also when tried again alone\n{}", outcome.message);
        }
        outcome
    }
}

fn is_silent(outcome: &Outcome) -> bool {
    outcome.label == Some(SILENT)
}
