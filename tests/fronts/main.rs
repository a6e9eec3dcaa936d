//! The console and the race server, tested from outside. See the README beside this file.

mod drivers;
mod plain;
mod steps;

use std::{path::Path, process::ExitCode};

use clap::{CommandFactory as _, FromArgMatches as _};
use cucumber::{
    Parser as _, World, WriterExt as _,
    codegen::WorldInventory,
    gherkin::{Feature, Rule, Scenario, StepType},
    parser,
    writer::{self, Coloring, Stats, out::WritableString},
};
use drivers::{Front, console::Console, online::Online, program};
use futures::{FutureExt as _, StreamExt as _};
use libtest_mimic::{Arguments, Completion, Failed, Trial};

/// Each tag that needs more than Rust, and why a test that has it is ignored. A phone's page needs a browser too.
const NEEDS: &[(&str, &str)] = &[
    ("phone", "needs Chromium and chromedriver"),
    ("browser", "needs Chromium and chromedriver"),
    #[cfg(not(unix))]
    ("unix", "needs a Unix shell"),
];

pub struct Test {
    name: String,
    tags: Vec<String>,
    run: Box<dyn FnOnce() -> Result<(), Failed> + Send>,
}

fn main() -> ExitCode {
    std::thread::spawn(|| block_on(program::stop_all_on_interrupt()));
    // Unlike libtest, libtest-mimic takes one filter and one spelling of this flag.
    let command = Arguments::command().mut_arg("filter", |filter| filter.num_args(1..));
    let matches = command.mut_arg("nocapture", |flag| flag.alias("no-capture")).get_matches();
    let mut arguments = Arguments::from_arg_matches(&matches).expect("they have been parsed");
    let filters: Vec<&String> = matches.get_many("filter").into_iter().flatten().collect();

    let tests = [scenarios::<Console>("console"), scenarios::<Online>("online"), plain::all()];
    let runs_ignored = arguments.ignored || arguments.include_ignored;
    let mut trials: Vec<_> = tests.into_iter().flatten().map(|test| test.into_trial(runs_ignored)).collect();
    if filters.len() > 1 {
        let selects = |filter: &String, trial: &Trial| {
            !Arguments { filter: Some(filter.clone()), ..arguments.clone() }.is_filtered_out(trial)
        };
        trials.retain(|trial| filters.iter().any(|filter| selects(filter, trial)));
        arguments.filter = None;
    }
    libtest_mimic::run(&arguments, trials).exit_code()
}

impl Test {
    fn into_trial(self, runs_ignored: bool) -> Trial {
        let Some((tag, reason)) = NEEDS.iter().find(|(tag, _)| self.tags.iter().any(|own| own == tag)) else {
            return Trial::test(self.name, self.run);
        };
        let trial = match runs_ignored {
            true => Trial::test(self.name, self.run).with_ignored_flag(true),
            // Only a test that ignores itself can give a reason.
            false => Trial::ignorable_test(self.name, move || Ok(Completion::ignored_with(reason))),
        };
        trial.with_kind(*tag)
    }
}

/// A test for each scenario, and each row of examples, in one folder of `features/`.
fn scenarios<W: Front + WorldInventory>(folder: &str) -> Vec<Test> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fronts/features").join(folder);
    let mut tests = Vec::new();
    for feature in block_on(parser::Basic::new().parse(path, Default::default()).collect::<Vec<_>>()) {
        let feature = feature.unwrap_or_else(|error| panic!("{error:?}"));
        let in_rules = feature.rules.iter().flat_map(|rule| rule.scenarios.iter().map(move |one| (Some(rule), one)));
        let all = feature.scenarios.iter().map(|scenario| (None, scenario)).chain(in_rules);
        tests.extend(all.map(|(rule, scenario)| test_of::<W>(folder, &feature, rule, scenario)));
    }
    tests
}

fn test_of<W: Front + WorldInventory>(folder: &str, feature: &Feature, rule: Option<&Rule>, one: &Scenario) -> Test {
    let (path, line) = (feature.path.clone().expect("it was read from a file"), one.position.line);
    let file = path.file_name().unwrap_or_default().display();
    assert!(one.steps.iter().any(|step| step.ty == StepType::Then), "{file}:{line}: this scenario checks nothing");
    let tags = feature.tags.iter().chain(rule.into_iter().flat_map(|rule| &rule.tags)).chain(&one.tags);
    Test {
        name: format!("{folder}/{file}:{line} {}", one.name),
        tags: tags.cloned().collect(),
        run: Box::new(move || block_on(run::<W>(&path, line))),
    }
}

/// Runs the scenario on this line. Its report is shown only if it fails.
async fn run<W: Front + WorldInventory>(path: &Path, line: usize) -> Result<(), Failed> {
    let report = writer::Basic::raw(WritableString(String::new()), Coloring::Never, 0).summarized().assert_normalized();
    let report = <W as World>::cucumber()
        .after(|_, _, _, finished, world| {
            let has_passed = matches!(finished, cucumber::event::ScenarioFinished::StepPassed);
            async move {
                if let Some(world) = world.filter(|_| has_passed) {
                    world.finish().await;
                }
            }
            .boxed_local()
        })
        .with_writer(report)
        .fail_on_skipped()
        .with_default_cli()
        .filter_run(path, move |_, _, scenario| scenario.position.line == line)
        .await;
    let has_passed = !Stats::<W>::execution_has_failed(&report) && Stats::<W>::passed_steps(&report) > 0;
    if has_passed { Ok(()) } else { Err(report.as_str().into()) }
}

fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime").block_on(future)
}
