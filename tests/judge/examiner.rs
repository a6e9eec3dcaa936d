//! Puts the selected scenarios to one program, and fills in its scorecard.

use std::{cell::RefCell, collections::VecDeque, path::Path, rc::Rc};

use futures::{Stream, StreamExt as _};

use super::{
    exercise::{Exercise, Solution},
    note,
    scorecard::Scorecard,
    solution::{Blame, Brief, Launcher, Log, Unfit, higher_lower, part_of},
    verdict::{BLOCKED, Finding, GIVEN_UP, WORDING},
};
use crate::{
    harness::{Case, Options, Outcome, Plan, Runner, Status, Writer},
    program,
    world::World,
};

/// Once this many scenarios have hung even when tried alone, the rest are not waited for. Advice has a count of its own.
const MOST_HANGS: usize = 3;
/// Second tries go in waves of this many for each thread, since what one wave confirms may spare the next.
const WAVE: usize = 2;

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
    /// What is known of the scenario that has just ended.
    ended: Rc<RefCell<Option<(Log, Brief)>>>,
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
        let (solution, ended) = (seated.clone(), Rc::new(RefCell::new(None)));
        let latest = ended.clone();
        let runner = runner.around(move |world, scenario| {
            let (log, brief) = (Log::default(), Brief::new(scenario, manner.is_strict));
            solution.borrow().as_ref().expect("a program is seated").seat(world, brief.clone(), log.clone());
            let latest = latest.clone();
            Box::new(move |_| drop(latest.replace(Some((log.clone(), brief.clone())))))
        });
        let blank = Scorecard::blank(exercise, &plan.cases, manner.is_strict);
        Self { exercise, writer, blank, manner, runner, plan, seated, ended }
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
                card.notes = solution.notes();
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
            let mut findings: Vec<_> = batch.iter().map(|case| skipped(case).map(Finding::from)).collect();
            let places: Vec<_> = (0..batch.len()).filter(|at| findings[*at].is_none()).collect();
            let cases: Vec<_> = places.iter().map(|at| &batch[*at]).collect();
            let (mut finished, mut recorded) = (self.start(&cases), 0);
            while let Some((at, finding)) = finished.next().await {
                findings[places[at]] = Some(finding);
                while let Some(finding) = findings.get_mut(recorded).and_then(|it| it.take_if(|it| !it.is_in_doubt)) {
                    self.record(&mut card, &batch[recorded], finding);
                    recorded += 1;
                }
            }
            let mut rest: VecDeque<_> = batch[recorded..].iter().zip(findings.into_iter().flatten()).collect();
            launcher.is_second_try.set(true);
            while let Some((case, mut finding)) = rest.pop_front() {
                if !deserves_another_try(&card, &finding) {
                    self.record(&mut card, case, finding);
                } else if finding.is_silent() {
                    let hangs = &mut hangs[usize::from(finding.outcome.status == Status::Advice)];
                    finding = self.try_again_alone(case, *hangs).await;
                    *hangs += usize::from(finding.is_silent());
                    self.record(&mut card, case, finding);
                } else {
                    rest.push_front((case, finding));
                    let wave = rest.iter_mut().filter(|(_, it)| deserves_another_try(&card, it) && !it.is_silent());
                    self.try_again(wave.take(WAVE * self.manner.concurrency).collect()).await;
                }
            }
            launcher.is_second_try.set(false);
        }
        card
    }

    /// The findings come as they are known, each with its case's place.
    fn start(&self, cases: &[&Case]) -> impl Stream<Item = (usize, Finding)> + Unpin + use<> {
        let ended = self.ended.clone();
        self.runner.start(cases, self.manner.concurrency).map(move |(at, outcome)| {
            let (log, brief) = ended.take().expect("the hook has just run");
            (at, Finding::new(&log, &brief, outcome))
        })
    }

    async fn try_again(&self, mut wave: Vec<&mut (&Case<'_>, Finding)>) {
        let mut finished = self.start(&wave.iter().map(|(case, _)| *case).collect::<Vec<_>>());
        while let Some((at, finding)) = finished.next().await {
            wave[at].1 = Finding { is_in_doubt: finding.is_silent(), ..finding };
        }
    }

    async fn try_again_alone(&self, case: &Case<'_>, hangs: usize) -> Finding {
        if hangs >= MOST_HANGS {
            let outcome = Outcome::new(Status::NotApplicable, "it met silence too, and was not tried again");
            return Outcome { label: Some(GIVEN_UP), ..outcome }.into();
        }
        note(&format!("No answer in time. Trying again alone, with more patience: {}", case.title()));
        let (_, mut finding) = self.start(&[case]).collect::<Vec<_>>().await.remove(0);
        if finding.is_silent() {
            finding.outcome.message.insert_str(0, "it hung, also when tried again alone\n");
        }
        finding
    }

    /// A fault counts against the line whose rule it breaks, whichever scenario has met it.
    fn record(&mut self, card: &mut Scorecard<'a>, case: &'a Case<'a>, finding: Finding) {
        let blamed = blamed_part(card, &finding);
        let Finding { mut outcome, stray, .. } = finding;
        let title = |part: usize| format!("{part}. {}", self.exercise.parts[part - 1]);
        let mut fault = stray.map(|stray| (higher_lower::MAIN_FLOW, stray));
        if let Some(part) = blamed {
            let reason = format!("it was stopped by a fault in {}\n{}", title(part), outcome.message);
            let withheld = Outcome { label: Some(BLOCKED), ..Outcome::new(Status::NotApplicable, &reason) };
            fault = fault.or(Some((part, std::mem::replace(&mut outcome, withheld))));
        }
        let own = part_of(case.tags());
        card.add(own, case, &outcome);
        let is_news = |part| card.lines.iter().any(|it| it.part == Some(part) && it.size > 0) && !fails(card, part);
        if let Some((part, mut fault)) = fault.filter(|(part, _)| own.is_some() && is_news(*part)) {
            fault.message.insert_str(0, &format!("this counts against {}\n", title(part)));
            card.add(Some(part), case, &fault);
            outcome = if outcome.status == Status::Failed { outcome } else { fault };
        }
        if self.manner.is_reported {
            self.writer.add(case, outcome);
        }
    }
}

/// Whether a line has failed on more than its wording.
fn fails(card: &Scorecard, part: usize) -> bool {
    card.with(Status::Failed).any(|mark| mark.part == Some(part) && mark.outcome.label != Some(WORDING))
}

fn blamed_part(card: &Scorecard, finding: &Finding) -> Option<usize> {
    let fails_alike = |part| {
        card.with(Status::Failed).any(|mark| mark.part == Some(part) && mark.outcome.label == finding.outcome.label)
    };
    finding.blame.filter(|blame| matches!(blame, Blame::Sure(_)) || fails_alike(blame.part())).map(Blame::part)
}

/// A fault that has been seen twice already needs no more proof.
fn deserves_another_try(card: &Scorecard, finding: &Finding) -> bool {
    let only_a_stray = (finding.outcome.status == Status::Passed).then_some(higher_lower::MAIN_FLOW);
    finding.is_in_doubt && !blamed_part(card, finding).or(only_a_stray).is_some_and(|part| fails(card, part))
}
