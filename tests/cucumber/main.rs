//! Runs the specification in `features/`: features → steps → drivers → the games. See `docs/maintaining.md`.

mod drivers;
#[path = "../harness/mod.rs"]
mod harness;
#[path = "../judge/mod.rs"]
mod judge;
mod steps;
mod world;

use std::process::ExitCode;

use clap::Parser as _;
use futures::FutureExt as _;
use harness::{Options, Plan, Runner, Specification, Vocabulary, Writer};
use world::World;

static STEP_FILES: &[harness::StepFile] = step_files![
    "../../fronts/steps/console/command.rs",
    "../../fronts/steps/console/deck.rs",
    "../../fronts/steps/console/luck.rs",
    "../../fronts/steps/console/mod.rs",
    "../../fronts/steps/console/terminal.rs",
    "../../fronts/steps/online/browser.rs",
    "../../fronts/steps/online/debrief.rs",
    "../../fronts/steps/online/hosting.rs",
    "../../fronts/steps/online/organizer.rs",
    "../../fronts/steps/online/players.rs",
    "../../fronts/steps/online/requests.rs",
    "../../fronts/steps/online/screens.rs",
    "../../fronts/steps/online/venue.rs",
    "battleship.rs",
    "dialogue.rs",
    "goose.rs",
    "higher_lower.rs",
    "parameters.rs",
    "race.rs",
    "race/hindsight.rs",
    "racing.rs",
    "shared.rs",
    "sources/battleship.rs",
    "sources/race.rs",
    "survivors.rs",
    "survivors/history.rs",
    "winning.rs",
];

/// Runs the specification. Paths, words, tags and names narrow each other down.
#[derive(clap::Parser)]
#[command(name = "cucumber", bin_name = "cargo test --test cucumber --", args_override_self = true)]
struct Cli {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    judging: judge::Flags,
    #[command(flatten)]
    kit: harness::kit::Flags,
}

#[tokio::main(worker_threads = 1)]
async fn main() -> ExitCode {
    tokio::spawn(drivers::program::stop_all_on_interrupt());
    let Cli { mut options, judging, kit } = Cli::parse();
    options.ignored_tags = steps::IGNORED_TAGS;
    let judge = judging.judge(&mut options);

    let vocabulary = Vocabulary::of::<World>(steps::CHAPTERS, STEP_FILES);
    let specification = Specification::parse(&options, &vocabulary);
    let plan = Plan::new(&specification, &vocabulary, &options);
    let runner = Runner::<World>::new(&vocabulary, &options)
        .before_step(|world, step| world.begin_step(step).boxed_local())
        .after_last_step(|world| world.check_loose_ends().boxed_local())
        .after(World::explain);
    let mut writer = Writer::new(&options, &vocabulary, steps::GRAMMAR);

    if options.fix {
        return harness::fix(&specification, &plan, &vocabulary);
    }
    if let Some(answered) = kit.write(&plan, &vocabulary, &writer).or_else(|| writer.begin(&plan)) {
        return answered;
    }
    if let Some(judge) = judge {
        return judge.run(runner, &plan, writer).await;
    }
    runner.run(&plan, &mut writer).await;
    writer.finish(None, &[])
}
