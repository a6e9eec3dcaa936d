//! Runs cases on cucumber's runner, to which it adds a hook before each step.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
    time::Instant,
};

use cucumber::{
    event::{self, ScenarioFinished, StepError},
    gherkin::{Feature, LineCol, Scenario, Step, StepType},
    runner::{self, Runner as _},
    step::{Collection, Context},
};
use futures::{FutureExt as _, StreamExt as _, future::LocalBoxFuture, stream};

use super::{Case, Options, Outcome, Plan, Status, Vocabulary, Writer, language::internals::WorldInventory};

/// cucumber's runner rescans its queue after each scenario, so it is given at most this many at once.
const BATCH: usize = 64;

/// What a hook is told of a step.
#[derive(Clone, Copy)]
pub struct StepInfo {
    /// As written, or as `And`, `But` or `*` imply.
    pub keyword: StepType,
    /// That of its definition, which differs where an action serves as a Given.
    pub kind: StepType,
    pub is_in_background: bool,
    definition: usize,
}

type BeforeStep<W> = for<'a> fn(&'a mut W, StepInfo) -> LocalBoxFuture<'a, ()>;
type AfterLastStep<W> = for<'a> fn(&'a mut W) -> LocalBoxFuture<'a, ()>;
type After<W> = fn(&W, &mut Outcome);
type Review = Box<dyn Fn(&mut Outcome)>;
type Around<W> = Rc<dyn Fn(&mut W, &Scenario) -> Review>;

pub struct Runner<'a, W> {
    vocabulary: &'a Vocabulary,
    options: &'a Options,
    hooks: Hooks<W>,
}

struct Hooks<W> {
    functions: Rc<[cucumber::Step<W>]>,
    around: Option<Around<W>>,
    before_step: Option<BeforeStep<W>>,
    after_last_step: Option<AfterLastStep<W>>,
    after: Option<After<W>>,
}

impl<'a, W: WorldInventory> Runner<'a, W> {
    pub fn new(vocabulary: &'a Vocabulary, options: &'a Options) -> Self {
        let functions = vocabulary.definitions.iter().map(|definition| definition.function()).collect();
        let hooks = Hooks { functions, around: None, before_step: None, after_last_step: None, after: None };
        Self { vocabulary, options, hooks }
    }

    /// The hook is given each new World with its scenario, as it runs. What it returns has the last word on the outcome.
    pub fn around(mut self, hook: impl Fn(&mut W, &Scenario) -> Review + 'static) -> Self {
        self.hooks.around = Some(Rc::new(hook));
        self
    }

    /// A panic in the hook fails the step.
    pub fn before_step(mut self, hook: BeforeStep<W>) -> Self {
        self.hooks.before_step = Some(hook);
        self
    }

    /// The hook runs if every step has passed. A panic in it fails the last one.
    pub fn after_last_step(mut self, hook: AfterLastStep<W>) -> Self {
        self.hooks.after_last_step = Some(hook);
        self
    }

    /// The hook may change the outcome.
    pub fn after(mut self, hook: After<W>) -> Self {
        self.hooks.after = Some(hook);
        self
    }

    /// Runs all that can run, and gives the writer each outcome as soon as those before it are known.
    pub async fn run<'p>(&self, plan: &'p Plan<'p>, writer: &mut Writer<'p>) {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let concurrency = self.options.test_threads.map_or(cores, usize::from);
        for batch in plan.cases.chunks(if self.options.fail_fast { 1 } else { BATCH }) {
            let mut outcomes: Vec<_> = batch.iter().map(|case| self.reason_to_skip(case, plan, writer)).collect();
            let places: Vec<_> = (0..batch.len()).filter(|at| outcomes[*at].is_none()).collect();
            let mut written = 0;
            let mut write = |outcomes: &mut [Option<Outcome>]| {
                while let Some(outcome) = outcomes.get_mut(written).and_then(Option::take) {
                    writer.add(&batch[written], outcome);
                    written += 1;
                }
            };
            let cases: Vec<_> = places.iter().map(|at| &batch[*at]).collect();
            let mut finished = self.start(&cases, concurrency);
            while let Some((at, outcome)) = finished.next().await {
                outcomes[places[at]] = Some(outcome);
                write(&mut outcomes);
            }
            write(&mut outcomes);
        }
    }

    /// The outcome of a case that is not to be run.
    pub fn reason_to_skip(&self, case: &Case, plan: &Plan, writer: &Writer) -> Option<Outcome> {
        let unfinished = if plan.unfinished.is_empty() { None } else { plan.unfinished.get(&case.test_name()) };
        let stopped = (self.options.fail_fast && writer.has_failed()).then_some("an earlier scenario failed");
        let ignored = self.options.reason_to_ignore(case).or(self.options.dry_run.then_some("a dry run")).or(stopped);
        let pending = unfinished.map(|reason| Outcome::new(Status::Pending, reason));
        pending.or(ignored.map(|reason| Outcome::new(Status::Ignored, reason)))
    }

    /// The outcomes as they come, each with its case's place.
    pub fn start(&self, cases: &[&Case], concurrency: usize) -> stream::LocalBoxStream<'static, (usize, Outcome)> {
        let mut feature = Feature::builder().keyword(String::new()).name(String::new()).build();
        let (mut scripts, mut used) = (BTreeMap::new(), BTreeSet::new());
        for (place, case) in cases.iter().enumerate() {
            let (scenario, script) = self.expand(case, place);
            used.extend(script.iter().map(|step| step.definition));
            feature.scenarios.push(scenario);
            scripts.insert(place, script);
        }
        let (scripts, hooks) = (RefCell::new(scripts), Rc::new(self.hooks.clone()));
        let outcomes = Rc::new(RefCell::new(BTreeMap::new()));
        let finished = outcomes.clone();
        let runner = runner::Basic::default()
            .steps(self.collection(used))
            .max_concurrent_scenarios(concurrency)
            // No @retry tag may turn a flaky scenario green.
            .retry_options(|_, _, _, _| None)
            .before(move |_, _, scenario, run: &mut Box<Run<W>>| {
                run.script = scripts.borrow_mut().remove(&scenario.position.line).expect("a scenario runs once");
                run.review = hooks.around.as_ref().map(|hook| hook(&mut run.world, scenario));
                run.hooks = Some(hooks.clone());
                async {}.boxed_local()
            })
            .after(move |_, _, scenario, ending, run: Option<&mut Box<Run<W>>>| {
                let outcome = run.expect("the World was made").outcome(ending);
                outcomes.borrow_mut().insert(scenario.position.line, outcome);
                async {}.boxed_local()
            });
        let events = runner.run(stream::iter([Ok(feature)]), runner::basic::Cli::default());
        let outcomes = events.filter_map(move |event| {
            let place = event.ok().and_then(|event| place_if_finished(&event.value));
            let outcome = |place| (place, finished.borrow_mut().remove(&place).expect("the after hook has run"));
            std::future::ready(place.map(outcome))
        });
        outcomes.boxed_local()
    }

    /// A case as a plain scenario, whose line is its place in the batch.
    fn expand(&self, case: &Case, place: usize) -> (Scenario, Vec<StepInfo>) {
        let (mut steps, mut script) = (Vec::new(), Vec::<StepInfo>::new());
        for (step, binding) in case.steps().into_iter().zip(&case.bindings) {
            let (keyword, definition) = (binding.keyword, binding.definition);
            let kind = self.vocabulary.definitions[definition].keyword;
            script.push(StepInfo { keyword, kind, is_in_background: case.is_in_background(&step), definition });
            steps.push(Step { ty: kind, ..step });
        }
        let blank = Scenario::builder().keyword(String::new()).name(String::new()).tags(case.tags().cloned().collect());
        (blank.steps(steps).position(LineCol { line: place, col: 1 }).build(), script)
    }

    /// Just these definitions. Cucumber tries every one it has on every step, so fewer is faster.
    fn collection(&self, ids: BTreeSet<usize>) -> Collection<Box<Run<W>>> {
        ids.into_iter().map(|id| &self.vocabulary.definitions[id]).fold(Collection::new(), |steps, definition| {
            let add = match definition.keyword {
                StepType::Given => Collection::given,
                StepType::When => Collection::when,
                StepType::Then => Collection::then,
            };
            add(steps, Some(definition.location), definition.regex().clone(), |run: &mut Box<Run<W>>, context| {
                run.step(context).boxed_local()
            })
        })
    }
}

fn place_if_finished<W>(event: &event::Cucumber<W>) -> Option<usize> {
    let event::Cucumber::Feature(_, event::Feature::Scenario(scenario, event)) = event else { return None };
    matches!(event.event, event::Scenario::Finished).then_some(scenario.position.line)
}

/// One scenario under way. It is boxed, because cucumber moves its World many times in each step.
struct Run<W> {
    world: W,
    hooks: Option<Rc<Hooks<W>>>,
    review: Option<Review>,
    script: Vec<StepInfo>,
    steps_passed: usize,
    since: Instant,
}

impl<W: cucumber::World> cucumber::World for Box<Run<W>> {
    type Error = W::Error;

    async fn new() -> Result<Self, W::Error> {
        // Boxed, because cucumber keeps room for this future in that of every step.
        let world = Box::pin(W::new()).await?;
        Ok(Box::new(Run {
            world,
            hooks: None,
            review: None,
            script: Vec::new(),
            steps_passed: 0,
            since: Instant::now(),
        }))
    }
}

impl<W> Run<W> {
    async fn step(&mut self, context: Context) {
        let hooks = self.hooks.as_ref().expect("the before hook has run");
        let (step, following) = self.script[self.steps_passed..].split_first().expect("the step is in the script");
        if let Some(hook) = hooks.before_step {
            hook(&mut self.world, *step).await;
        }
        hooks.functions[step.definition](&mut self.world, context).await;
        if let Some(hook) = hooks.after_last_step.filter(|_| following.is_empty()) {
            hook(&mut self.world).await;
        }
        self.steps_passed += 1;
    }

    fn outcome(&self, ending: &ScenarioFinished) -> Outcome {
        let failure = match ending {
            ScenarioFinished::StepPassed => None,
            ScenarioFinished::StepFailed(.., StepError::Panic(panic)) | ScenarioFinished::BeforeHookFailed(panic) => {
                let message = panic.downcast_ref::<String>().map(String::as_str);
                Some(message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("the step panicked"))
            }
            // The plan rules this out. Should it slip through, it still fails.
            _ => Some("the step has no single definition"),
        };
        let mut outcome =
            failure.map_or(Outcome::new(Status::Passed, ""), |message| Outcome::new(Status::Failed, message));
        outcome.failed_step = failure.map(|_| self.steps_passed).filter(|at| *at < self.script.len());
        outcome.took = self.since.elapsed();
        self.hooks.iter().flat_map(|hooks| hooks.after).for_each(|hook| hook(&self.world, &mut outcome));
        self.review.iter().for_each(|review| review(&mut outcome));
        outcome
    }
}

impl<W> Clone for Hooks<W> {
    fn clone(&self) -> Self {
        Self { functions: self.functions.clone(), around: self.around.clone(), ..*self }
    }
}
