//! Runs cases on cucumber's own runner, and runs those that luck had a hand in again with other luck.

use std::{
    any::Any,
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    panic::AssertUnwindSafe,
    rc::Rc,
    time::Instant,
};

use cucumber::{
    event::{self, ScenarioFinished, StepError},
    gherkin::{Feature, LineCol, Scenario, Step, StepType},
    runner::{self, Runner as _},
    step::Collection,
};
use futures::{
    FutureExt as _, StreamExt as _,
    future::{self, LocalBoxFuture},
    stream::{self, LocalBoxStream},
};

use super::{
    Case, Options, Outcome, Plan, Status, Vocabulary, Writer,
    language::internals::WorldInventory,
    picture::{self, Draw, Drawing},
};

/// cucumber's runner rescans its queue after each scenario, so it is given at most this many at once.
const BATCH: usize = 50;
/// A scenario that has drawn any luck runs on seed 0, and then on this many more.
const RERUNS: u64 = 200;

/// What the runner needs of a World, before and after a scenario.
pub trait Hooks: WorldInventory {
    /// For all that the scenario leaves to luck.
    fn set_seed(&mut self, seed: u64);
    fn has_drawn(&self) -> bool;
    /// The reason, if the last action was refused and no check has expected that.
    fn unexpected_refusal(&self) -> Option<&str>;
    /// Runs if every step has passed. A panic fails the scenario.
    fn after_last_step(&mut self, first_line: usize) -> LocalBoxFuture<'_, ()>;
}

type See<W> = Rc<dyn Fn(&mut W)>;
type Review = Box<dyn Fn(&mut Outcome)>;
type Around<W> = Rc<dyn Fn(&mut W, &Scenario) -> Review>;

pub struct Runner<'a, W> {
    vocabulary: &'a Vocabulary,
    options: &'a Options,
    around: Option<Around<W>>,
    draw: Option<Draw<W>>,
}

/// A case as a plain scenario, with its Backgrounds and its row written out.
#[derive(Clone)]
pub struct Script {
    /// Each has the keyword of its definition.
    steps: Vec<Step>,
    definitions: Vec<usize>,
    tags: Vec<String>,
    first_line: usize,
    first_when: Option<usize>,
    seed: u64,
}

/// One script under way.
#[derive(Default)]
struct Run {
    /// Each step's keyword.
    kinds: Vec<StepType>,
    steps_passed: usize,
    since: Option<Instant>,
    review: Option<Review>,
    failure: Option<String>,
    unexpected_refusal: Option<String>,
    has_drawn: bool,
}

impl<'a, W: Hooks> Runner<'a, W> {
    pub fn new(vocabulary: &'a Vocabulary, options: &'a Options) -> Self {
        Self { vocabulary, options, around: None, draw: None }
    }

    /// The hook is given each new World with its scenario, as it runs. What it returns has the last word on the outcome.
    pub fn around(self, hook: impl Fn(&mut W, &Scenario) -> Review + 'static) -> Self {
        Self { around: Some(Rc::new(hook)), ..self }
    }

    /// Each outcome then comes with pictures of its game.
    pub fn drawing_with(self, draw: Option<Draw<W>>) -> Self {
        Self { draw, ..self }
    }

    /// Runs all that can run, and gives the writer each outcome in order.
    pub async fn run<'p>(&self, plan: &'p Plan<'p>, writer: &mut Writer<'p>) {
        for batch in plan.cases.chunks(if self.options.fail_fast { 1 } else { BATCH }) {
            let skipped: Vec<_> = batch.iter().map(|case| self.reason_to_skip(case, plan, writer)).collect();
            let to_run = batch.iter().zip(&skipped).filter(|(_, skipped)| skipped.is_none());
            let mut outcomes = self.outcomes(to_run.map(|(case, _)| self.script(case)).collect()).await.into_iter();
            for (case, skipped) in batch.iter().zip(skipped) {
                writer.add(case, skipped.or_else(|| outcomes.next()).expect("each script has an outcome"));
            }
        }
    }

    /// The outcome of a case that is not to be run.
    pub fn reason_to_skip(&self, case: &Case, plan: &Plan, writer: &Writer) -> Option<Outcome> {
        let unfinished = if plan.unfinished.is_empty() { None } else { plan.unfinished.get(&case.test_name()) };
        let stopped = (self.options.fail_fast && writer.has_failed()).then_some("an earlier scenario failed");
        let ignored = self.options.dry_run.then_some("a dry run").or(stopped);
        let pending = unfinished.map(|reason| Outcome::new(Status::Pending, reason));
        pending.or(ignored.map(|reason| Outcome::new(Status::Ignored, reason)))
    }

    /// The case must have been bound by a plan.
    pub fn script(&self, case: &Case) -> Script {
        let definitions: Vec<_> = case.bindings.iter().map(|binding| binding.definition).collect();
        let typed = |(step, id): (Step, &usize)| Step { ty: self.vocabulary.definitions[*id].keyword, ..step };
        let written = case.steps();
        let first_when = written.iter().position(|step| step.ty == StepType::When);
        let steps = written.into_iter().zip(&definitions).map(typed).collect();
        let (tags, first_line) = (case.tags().cloned().collect(), case.scenario.position.line);
        Script { steps, definitions, tags, first_line, first_when, seed: 0 }
    }

    /// In order. A script passes only if it does whatever the luck.
    pub async fn outcomes(&self, scripts: Vec<Script>) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for (script, outcome) in scripts.iter().zip(self.once(&scripts).await) {
            let mut outcome = if outcome.has_drawn { self.with_other_luck(script, outcome).await } else { outcome };
            if let Some(draw) = self.draw {
                outcome.pictures = picture::of(self, draw, script, &outcome).await;
            }
            outcomes.push(outcome);
        }
        outcomes
    }

    /// In order, each on its own seed.
    pub async fn once(&self, scripts: &[Script]) -> Vec<Outcome> {
        let outcomes: BTreeMap<_, _> = self.play(scripts, 1, Rc::new(|_| ())).collect().await;
        outcomes.into_values().collect()
    }

    /// How each script leaves its World, whether or not it passes.
    pub async fn look(&self, scripts: &[Script], draw: Draw<W>) -> Vec<Option<Drawing>> {
        let drawings = Rc::new(RefCell::new(Vec::new()));
        let seen = drawings.clone();
        self.play(scripts, 1, Rc::new(move |world| seen.borrow_mut().push(draw(world)))).count().await;
        drawings.take()
    }

    /// Runs each case once. The outcomes come as they are known, each with its case's place.
    pub fn start(&self, cases: &[&Case], concurrency: usize) -> LocalBoxStream<'static, (usize, Outcome)> {
        let scripts: Vec<_> = cases.iter().map(|case| self.script(case)).collect();
        self.play(&scripts, concurrency, Rc::new(|_| ()))
    }

    /// The first outcome, unless another seed gives another result.
    async fn with_other_luck(&self, script: &Script, first: Outcome) -> Outcome {
        let seeds: Vec<_> = (1..=RERUNS).collect();
        for seeds in seeds.chunks(BATCH) {
            let scripts: Vec<_> = seeds.iter().map(|seed| script.on_seed(*seed)).collect();
            if let Some(other) = self.once(&scripts).await.into_iter().find(|other| other.status != first.status) {
                let failure = if first.status == Status::Failed { first } else { other };
                let cause =
                    "luck would decide this: it depends on a die, a fleet, a deck or a move that no step states";
                return Outcome { message: format!("{cause}. With some luck:\n{}", failure.message), ..failure };
            }
        }
        first
    }

    /// For each script as it ends, its place and its outcome. `see` has the last look at each World.
    fn play(&self, scripts: &[Script], concurrency: usize, see: See<W>) -> LocalBoxStream<'static, (usize, Outcome)> {
        let mut feature = Feature::builder().keyword(String::new()).name(String::new()).build();
        // A scenario's line is its place, which is how the hooks and the events find its run.
        feature.scenarios.extend(scripts.iter().enumerate().map(|(line, script)| {
            let blank = Scenario::builder().keyword(String::new()).name(String::new()).tags(script.tags.clone());
            blank.steps(script.steps.clone()).position(LineCol { line, col: 1 }).build()
        }));
        let run_of =
            |script: &Script| Run { kinds: script.steps.iter().map(|step| step.ty).collect(), ..Run::default() };
        let runs: Rc<[_]> = scripts.iter().map(run_of).map(RefCell::new).collect();
        let (seeds, first_lines): (Vec<_>, Vec<_>) = scripts.iter().map(|it| (it.seed, it.first_line)).unzip();
        let (starting, ending, around) = (runs.clone(), runs.clone(), self.around.clone());

        let runner = runner::Basic::default()
            .steps(self.collection(scripts))
            .max_concurrent_scenarios(concurrency)
            // No @retry tag may turn a flaky scenario green.
            .retry_options(|_, _, _, _| None)
            .before(move |_, _, scenario, world: &mut W| {
                let mut run = starting[scenario.position.line].borrow_mut();
                world.set_seed(seeds[scenario.position.line]);
                (run.since, run.review) = (Some(Instant::now()), around.as_ref().map(|hook| hook(world, scenario)));
                future::ready(()).boxed_local()
            })
            .after(move |_, _, scenario, finished, world| {
                let (runs, place, failure) = (ending.clone(), scenario.position.line, failure_in(finished));
                let (world, first_line) = (world.expect("the World was made"), first_lines[place]);
                see(world);
                async move {
                    let failure = match failure {
                        None => {
                            AssertUnwindSafe(world.after_last_step(first_line)).catch_unwind().await.err().map(text)
                        }
                        failure => failure,
                    };
                    let mut run = runs[place].borrow_mut();
                    (run.failure, run.has_drawn) = (failure, world.has_drawn());
                    run.unexpected_refusal = world.unexpected_refusal().map(str::to_owned);
                }
                .boxed_local()
            });

        let events = runner.run(stream::iter([Ok(feature)]), runner::basic::Cli::default());
        let endings = events.filter_map(move |event| future::ready(event.ok().and_then(|it| follow(&it.value, &runs))));
        endings.boxed_local()
    }

    /// Just the definitions that these scripts use. Cucumber tries every one it has on every step, so fewer is faster.
    fn collection(&self, scripts: &[Script]) -> Collection<W> {
        let used: BTreeSet<_> = scripts.iter().flat_map(|script| &script.definitions).collect();
        used.into_iter().map(|id| &self.vocabulary.definitions[*id]).fold(Collection::new(), |steps, definition| {
            let add = match definition.keyword {
                StepType::Given => Collection::given,
                StepType::When => Collection::when,
                StepType::Then => Collection::then,
            };
            add(steps, Some(definition.location), definition.regex().clone(), definition.function())
        })
    }
}

impl Script {
    pub fn on_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// Its set-up, if it has one and a When among the steps up to `reached`.
    pub fn before_its_first_when(&self, reached: usize) -> Option<Self> {
        self.first_when.filter(|at| (1..=reached).contains(at)).map(|at| self.with_steps(&self.steps[..at]))
    }

    /// The same up to where these steps end, with their words. Each must match the definition that it did before.
    pub fn with_steps(&self, steps: &[Step]) -> Self {
        let steps = steps.iter().zip(&self.steps).map(|(new, old)| Step { ty: old.ty, ..new.clone() }).collect();
        Self { steps, ..self.clone() }
    }
}

/// Counts the steps that pass, and returns what `play` does if the event ends a scenario.
fn follow<W>(event: &event::Cucumber<W>, runs: &[RefCell<Run>]) -> Option<(usize, Outcome)> {
    let event::Cucumber::Feature(_, event::Feature::Scenario(scenario, event)) = event else { return None };
    let mut run = runs[scenario.position.line].borrow_mut();
    run.steps_passed += usize::from(matches!(event.event, event::Scenario::Step(_, event::Step::Passed(..))));
    matches!(event.event, event::Scenario::Finished).then(|| (scenario.position.line, run.outcome()))
}

impl Run {
    fn outcome(&self) -> Outcome {
        let mut outcome = Outcome::new(Status::Passed, "");
        if let Some(failure) = &self.failure {
            let (at, message) = self.blame(failure);
            outcome = Outcome { failed_step: Some(at), ..Outcome::new(Status::Failed, &message) };
        }
        outcome.has_drawn = self.has_drawn;
        outcome.took = self.since.map(|since| since.elapsed()).unwrap_or_default();
        self.review.iter().for_each(|review| review(&mut outcome));
        outcome
    }

    /// A refusal that nothing expects is found only by a later step, and is the fault of the action that met it.
    fn blame(&self, failure: &str) -> (usize, String) {
        let stopped_at = self.steps_passed.min(self.kinds.len() - 1);
        let action = self.kinds[..self.steps_passed].iter().rposition(|kind| *kind == StepType::When);
        match action.zip(self.unexpected_refusal.as_ref()) {
            Some((_, reason)) if self.kinds.get(self.steps_passed) == Some(&StepType::Then) => {
                let told =
                    if failure.contains(reason) { "" } else { &format!("\nThe action before was refused: {reason}") };
                (stopped_at, format!("{failure}{told}"))
            }
            Some((action, reason)) => {
                (action, format!("this was refused, and the scenario does not expect that: {reason}"))
            }
            None => (stopped_at, failure.to_owned()),
        }
    }
}

fn failure_in(ending: &ScenarioFinished) -> Option<String> {
    match ending {
        ScenarioFinished::StepPassed => None,
        ScenarioFinished::StepFailed(.., StepError::Panic(panic)) | ScenarioFinished::BeforeHookFailed(panic) => {
            Some(text(&**panic))
        }
        // The plan rules this out. Should it slip through, it still fails.
        _ => Some("the step has no single definition".to_owned()),
    }
}

fn text(panic: impl std::ops::Deref<Target = dyn Any + Send>) -> String {
    let message = panic.downcast_ref::<String>().map(String::as_str);
    message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("the step panicked").to_owned()
}
