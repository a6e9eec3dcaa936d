//! Steps for a dialogue with any game's console, with its luck stated by the scenario.

mod command;
mod deck;
mod luck;
mod terminal;

use clap::Parser;
use rulebook::console::Launch;

use super::{dialogue::should_respond, prelude::*};
use crate::drivers::{Driver as _, Local, battleship::Battle, command::arguments, higher_lower::Quiz};

#[derive(Parser)]
struct CommandLine {
    #[command(subcommand)]
    launch: Launch,
}

fn launch<'a>(arguments: impl Iterator<Item = &'a str>) -> Launch {
    CommandLine::try_parse_from(["rulebook"].into_iter().chain(arguments))
        .unwrap_or_else(|error| panic!("{error}"))
        .launch
}

#[when(expr = "the user starts {string}")]
fn starts(world: &mut World, command: String) {
    let scene = &world.scene.clone();
    world.start(match launch(arguments(&command)) {
        Launch::Goose(play) => Game::Goose(Local::launch(scene, &play.setup)),
        Launch::Race(play) => Game::Race(Local::launch(scene, &play.setup)),
        Launch::Battleship(play) => Game::Battleship(Battle::new(*Local::launch(scene, &play.setup))),
        Launch::Survivors(play) => Game::Survivors(Local::launch(scene, &play.setup)),
        Launch::HigherLower(play) => Game::HigherLower(Quiz::new(*Local::launch(scene, &play.setup))),
    });
}

/// Types a shot at each.
#[when(expr = "the user fires at {squares}")]
async fn fires(world: &mut World, squares: Squares) {
    for square in squares.iter() {
        world.battle().type_line(&format!("fire {square}")).await;
    }
}

#[then("the system should respond:")]
fn should_respond_with_lines(world: &mut World, step: &Step) {
    should_respond(world, Text(doc_string(step)));
}

#[then("the screen should be wiped before play goes on")]
fn should_be_wiped(world: &mut World) {
    assert!(world.battle().is_wiping_the_screen(), "the screen stays as it is");
}

#[then("the system should wait for a command")]
fn should_wait(world: &mut World) {
    world.game();
    assert_is(None, world.scene.reply());
}
