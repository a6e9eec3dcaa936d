//! Runs the specification in `features/`: features → steps → drivers → the games. See `docs/maintaining.md`.

// cucumber-rs with one function swapped, so that a new step compiles in seconds. See `harness/internals.rs`.
extern crate cucumber as cucumber_rs;
extern crate self as cucumber;
pub use harness::internals::facade::*;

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
use harness::{Options, Plan, Specification, Vocabulary};

/// Runs the specification. Paths, words, tags and names narrow each other down.
#[derive(clap::Parser)]
#[command(name = "cucumber", bin_name = "cargo test --test cucumber --", args_override_self = true)]
struct Cli {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    judging: judge::Flags,
}

#[tokio::main(worker_threads = 1)]
async fn main() -> ExitCode {
    tokio::spawn(drivers::program::stop_all_on_interrupt());
    let Cli { mut options, judging } = Cli::parse();
    options.ignored_tags = steps::IGNORED_TAGS;
    let judge = judging.judge(&mut options);

    let vocabulary = Vocabulary::of::<world::World>(steps::CHAPTERS);
    let specification = Specification::parse(&options, &vocabulary);
    let plan = Plan::new(&specification, &vocabulary, &options);
    let runner = harness::Runner::<world::World>::new(&vocabulary, &options)
        .before(|world, _tags, steps| world.begin(steps))
        .before_step(|world, step, following| world.begin_step(step, following).boxed_local())
        .after_last_step(|world| world.check_loose_ends().boxed_local())
        .after(|world, _tags, outcome| world.explain(outcome));
    let mut writer = harness::Writer::new(&options, &vocabulary, steps::GRAMMAR);

    if let Some(answered) = writer.begin(&plan) {
        return answered;
    }
    if let Some(judge) = judge {
        return judge.run(runner, &plan, writer).await;
    }
    runner.run(&plan, &mut writer).await;
    writer.finish(None, &[])
}
