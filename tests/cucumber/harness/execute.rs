//! Runs cases on cucumber's runner, and turns its events into outcomes and its own summary.

use std::{collections::HashMap, time::Instant};

use cucumber::{
    Event, Runner as _, Writer, cli,
    event::{self, Cucumber, Hook, ScenarioFinished, Source, StepError},
    gherkin::{Feature, LineCol, Rule, Scenario},
    parser, runner,
    step::Collection,
    writer::{self, Summarize},
};
use futures::{FutureExt as _, StreamExt as _, stream};

use super::{
    cases::Case,
    outcome::{Outcome, Status},
    scorecard::kata_feature,
};
use crate::{
    judge::{Driver, Finding, Kind, Launcher},
    steps::World,
};

/// The runner rescans its queue after each scenario, so it is given at most this many at once.
pub const BATCH: usize = 64;

pub struct Executor {
    summary: Summarize<SummaryText>,
    concurrency: usize,
    against: Option<Launcher>,
    /// The file of the batch before, and the last rule counted in it.
    counted: Option<(Source<Feature>, usize)>,
}

/// A scenario under way.
struct Running {
    since: Instant,
    steps_passed: usize,
    /// The latest step's result. It is held back, since a loose end found afterwards fails that step.
    held: Option<(Source<cucumber::gherkin::Step>, event::Step<World>)>,
}

impl Executor {
    pub fn new(concurrency: usize, against: Option<Launcher>) -> Self {
        Self { summary: Summarize::new(SummaryText::default()), concurrency, against, counted: None }
    }

    /// Runs cases of one file, and tells `done` each one's place in the batch and its outcome.
    pub async fn run(&mut self, batch: &[&Case<'_>], steps: Collection<World>, mut done: impl FnMut(usize, Outcome)) {
        let against = self.against.clone();
        let dialogues: Vec<_> =
            batch.iter().filter(|case| against.is_some() && case.has_tag("source")).map(|case| case.line()).collect();
        let runner = runner::Basic::default()
            .steps(steps)
            .max_concurrent_scenarios(self.concurrency)
            // No @retry tag may turn a flaky scenario green.
            .retry_options(|_, _, _, _| None)
            .before(move |_, _, scenario, world: &mut World| {
                let is_dialogue = dialogues.contains(&scenario.position.line);
                world.against = against.clone().map(|launcher| Box::new(Driver::new(launcher, is_dialogue)));
                async {}.boxed_local()
            })
            .after(|_, _, _, finished, world: Option<&mut World>| match (finished, world) {
                (ScenarioFinished::StepPassed, Some(world)) => world.finish().boxed_local(),
                _ => async {}.boxed_local(),
            });
        let mut events = runner.run(stream::iter([Ok(expanded(batch))]), runner::basic::Cli::default());
        let mut running = HashMap::new();
        while let Some(event) = events.next().await {
            let Ok(Cucumber::Feature(feature, event)) = event.map(Event::into_inner) else { continue };
            let (scenario, event) = match event {
                event::Feature::Scenario(scenario, event)
                | event::Feature::Rule(_, event::Rule::Scenario(scenario, event)) => (scenario, event.event),
                other => {
                    self.count_once(feature, other).await;
                    continue;
                }
            };
            let line = scenario.position.line;
            let state =
                running.entry(line).or_insert_with(|| Running { since: Instant::now(), steps_passed: 0, held: None });
            match event {
                event::Scenario::Step(_, event::Step::Started) => {}
                event::Scenario::Step(step, result) => {
                    if let Some((step, passed)) = state.held.replace((step, result)) {
                        state.steps_passed += 1;
                        self.count(&feature, &scenario, event::Scenario::Step(step, passed)).await;
                    }
                }
                event::Scenario::Hook(_, Hook::Failed(_, panic)) => {
                    let (_, result) = state.held.as_mut().expect("a scenario has steps");
                    *result = event::Step::Failed(None, None, None, StepError::Panic(panic));
                }
                event::Scenario::Finished => {
                    let Running { since, steps_passed, held } = running.remove(&line).expect("it has started");
                    let (step, mut result) = held.expect("a scenario has steps");
                    let place = batch.binary_search_by_key(&line, |case| case.line()).expect("it is of this batch");
                    let is_advice = self.against.is_some() && kata_feature(batch[place]).is_none();
                    let (status, kind, message) = judge(&mut result, is_advice);
                    self.count(&feature, &scenario, event::Scenario::Step(step, result)).await;
                    self.count(&feature, &scenario, event::Scenario::Finished).await;
                    let steps_passed = steps_passed + usize::from(status == Status::Passed);
                    done(place, Outcome { status, steps_passed, message, took: since.elapsed(), kind });
                }
                _ => {}
            }
        }
    }

    /// Cucumber's own summary of all the batches.
    pub async fn summary(mut self) -> String {
        self.tell(Cucumber::Finished).await;
        self.summary.inner_writer().0.clone()
    }

    /// A feature or rule that spans batches starts in each of them, but counts once.
    async fn count_once(&mut self, feature: Source<Feature>, event: event::Feature<World>) {
        match (&event, &mut self.counted) {
            (event::Feature::Started, counted)
                if counted.as_ref().is_none_or(|(last, _)| last.path != feature.path) =>
            {
                *counted = Some((feature.clone(), 0))
            }
            (event::Feature::Rule(rule, event::Rule::Started), Some((_, last))) if rule.position.line > *last => {
                *last = rule.position.line
            }
            _ => return,
        }
        self.tell(Cucumber::Feature(feature, event)).await;
    }

    async fn count(&mut self, feature: &Source<Feature>, scenario: &Source<Scenario>, event: event::Scenario<World>) {
        self.tell(Cucumber::Feature(
            feature.clone(),
            event::Feature::Scenario(scenario.clone(), event.with_retries(None)),
        ))
        .await;
    }

    async fn tell(&mut self, event: Cucumber<World>) {
        self.summary.handle_event(Ok(Event::new(event)), &cli::Empty).await;
    }
}

/// What a scenario's last step means for it. The step is changed to what the summary should count.
fn judge(result: &mut event::Step<World>, is_advice: bool) -> (Status, Option<Kind>, String) {
    let panic = match result {
        event::Step::Passed(..) => return (Status::Passed, None, String::new()),
        event::Step::Failed(.., StepError::Panic(panic)) => panic.clone(),
        // The checks before the run rule these out. Should one slip through, it still fails.
        other => {
            *other = event::Step::Failed(None, None, None, StepError::NotFound);
            return (Status::Failed, None, "the step has no single definition".to_owned());
        }
    };
    let Some(Finding { kind, message }) = panic.downcast_ref() else {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        return (Status::Failed, None, message.unwrap_or("the step panicked").to_owned());
    };
    let status = match kind {
        Kind::NotApplicable => Status::NotApplicable,
        _ if is_advice => Status::Advice,
        _ => Status::Failed,
    };
    if status != Status::Failed {
        *result = event::Step::Skipped;
    }
    (status, Some(*kind), message.clone())
}

/// The batch as a feature of plain scenarios, with no table of examples to copy around.
fn expanded(batch: &[&Case]) -> Feature {
    let path = Some(batch[0].document.path().to_owned());
    let mut feature = Feature { path, ..Feature::builder().keyword(String::new()).name(String::new()).build() };
    for case in batch {
        let scenario = Scenario {
            keyword: String::new(),
            name: String::new(),
            description: None,
            steps: case.steps(),
            examples: Vec::new(),
            tags: Vec::new(),
            span: case.scenario.span,
            position: LineCol { line: case.line(), col: 1 },
        };
        match (case.rule, feature.rules.last_mut()) {
            (None, _) => feature.scenarios.push(scenario),
            (Some(rule), Some(last)) if last.position == rule.position => last.scenarios.push(scenario),
            (Some(rule), _) => {
                let blank = Rule::builder().keyword(String::new()).name(String::new());
                feature.rules.push(blank.position(rule.position).scenarios(vec![scenario]).build());
            }
        }
    }
    feature
}

/// A writer that keeps the summary, so that it can be printed last, and drops all else.
#[derive(Default)]
struct SummaryText(String);

impl Writer<World> for SummaryText {
    type Cli = cli::Empty;

    async fn handle_event(&mut self, _: parser::Result<Event<Cucumber<World>>>, _: &cli::Empty) {}
}

impl writer::Arbitrary<World, String> for SummaryText {
    async fn write(&mut self, text: String) {
        self.0 = text;
    }
}

impl writer::NonTransforming for SummaryText {}
