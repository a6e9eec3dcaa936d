//! Runs the specification in `features/`. This file only wires the steps to the harness and the judge.
//! `stock.rs` runs the same steps with neither. See `docs/maintaining.md`.

#[path = "../boards/mod.rs"]
mod boards;
mod drivers;
#[path = "../harness/mod.rs"]
mod harness;
#[path = "../judge/mod.rs"]
mod judge;
#[path = "../support/program.rs"]
mod program;
mod steps;
mod world;

use std::process::ExitCode;

use clap::Parser as _;
use futures::{FutureExt as _, future::LocalBoxFuture};
use harness::{Chapter, Options, Plan, Runner, Specification, StepFile, Vocabulary, Writer};
use world::World;

/// In reading order. Each is a file or folder of steps, and for a game also a folder of features.
const CHAPTERS: &[Chapter] = &[
    Chapter::game("goose", "The Goose game", "A traditional game, made a kata by Matteo Vaccari"),
    Chapter::game("race", "Emerson's car race", "Invented by Emerson Mills, and specified by Terry Yin"),
    Chapter::game("battleship", "Battleship", "A traditional game, specified by Michael Villis"),
    Chapter::game("survivors", "Zombie Survivor", "Steve Smith's kata, in the version from TDD Buddy"),
    Chapter::game("higher_lower", "Higher Lower", "After a use case by Jens Tirsvad Nielsen"),
    Chapter::shared("dialogue", "Typing", &["goose"]),
    Chapter::shared("dice", "Dice", &["goose", "race"]),
    Chapter::shared("winning", "Winning", &["goose", "race", "battleship"]),
    Chapter::shared("shared", "In every game", &["goose", "race", "battleship", "survivors", "higher_lower"]),
];

static STEP_FILES: &[StepFile] = step_files![
    "battleship.rs",
    "dialogue.rs",
    "dice.rs",
    "goose.rs",
    "higher_lower.rs",
    "parameters.rs",
    "race.rs",
    "race/hindsight.rs",
    "recordings.rs",
    "shared.rs",
    "sources/battleship.rs",
    "sources/race.rs",
    "survivors.rs",
    "survivors/history.rs",
    "survivors/skills.rs",
    "winning.rs",
];

const GRAMMAR: &str = "\
Put in your own names and values. A name is one word with a capital, or anything in double quotes.
A When may also serve as a Given. Where a Then says should, it can mostly say should not.";

/// Runs the specification. Paths, words, tags and names narrow each other down.
#[derive(clap::Parser)]
#[command(name = "cucumber", bin_name = "cargo test --test cucumber --", args_override_self = true)]
struct Cli {
    #[command(flatten)]
    options: Options,
    /// Also spoil each value of each check, and report those that make no difference
    #[arg(long, conflicts_with_all = ["against", "dry_run"])]
    spoil: bool,
    #[command(flatten)]
    judging: judge::Flags,
    #[command(flatten)]
    kit: harness::kit::Flags,
    #[command(flatten)]
    live: harness::serve::Flags,
}

#[tokio::main(worker_threads = 1)]
async fn main() -> ExitCode {
    tokio::spawn(program::stop_all_on_interrupt());
    let Cli { mut options, spoil, judging, kit, live } = Cli::parse();
    options.is_for_a_kit = kit.is_asked_for();
    let judge = judging.judge(&mut options);

    let vocabulary = Vocabulary::of::<World>(CHAPTERS, STEP_FILES);
    if live.serve {
        return live.run::<World>(&vocabulary, &options, GRAMMAR, boards::draw).await;
    }
    let specification = Specification::parse(&options, &vocabulary);
    let plan = Plan::new(&specification, &vocabulary, &options);
    let is_for_a_book = options.html.is_some() && judge.is_none();
    let runner = Runner::<World>::new(&vocabulary, &options).drawing_with(is_for_a_book.then_some(boards::draw));
    let mut writer = Writer::new(&options, &vocabulary, GRAMMAR);

    if options.fix {
        return harness::fix(&specification, &plan, &vocabulary);
    }
    if let Some(answered) = kit.write(&plan, &vocabulary, &writer).or_else(|| writer.begin(&plan)) {
        return answered;
    }
    if let Some(judge) = judge {
        return judge.run(runner, &plan, &vocabulary, writer).await;
    }
    if spoil {
        return harness::spoil::check(&plan, &vocabulary, &runner, writer).await;
    }
    runner.run(&plan, &mut writer).await;
    writer.finish(None, &[])
}

impl harness::Hooks for World {
    fn set_seed(&mut self, seed: u64) {
        self.luck.set_seed(seed);
    }

    fn has_drawn(&self) -> bool {
        self.luck.has_drawn()
    }

    fn unexpected_refusal(&self) -> Option<&str> {
        self.game.as_ref()?.last_action().unexpected_refusal()
    }

    fn after_last_step(&mut self, first_line: usize) -> LocalBoxFuture<'_, ()> {
        self.finish(first_line).boxed_local()
    }
}
