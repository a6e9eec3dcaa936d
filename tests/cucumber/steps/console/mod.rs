//! Steps for a dialogue with any game's console, with its luck stated by the scenario.

pub(super) mod command;
mod deck;
mod slips;
mod terminal;

use clap::Parser;
use rulebook::console::Launch;

use super::{prelude::*, shared::reply};
use crate::drivers::{Local, command::arguments};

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

#[when(expr = "the user( has) starts/started {text}")]
fn starts(world: &mut World, command: Text) {
    let scene = &world.scene.clone();
    match launch(arguments(&command)) {
        Launch::Goose(play) => world.start("goose", Game::Goose(Local::launch(scene, &play.setup))),
        Launch::Race(play) => world.start("race", Game::Race(Local::launch(scene, &play.setup))),
        Launch::Battleship(play) => world.start("battleship", Game::Battleship(Local::launch(scene, &play.setup))),
        Launch::Survivors(play) => world.start("survivors", Game::Survivors(Local::launch(scene, &play.setup))),
        Launch::HigherLower(play) => world.start("higher_lower", Game::HigherLower(Local::launch(scene, &play.setup))),
    }
}

#[when(expr = "the user( has) writes/wrote/written/types/typed {text}( again)")]
async fn writes(world: &mut World, line: Text) {
    world.driver(None).type_line(&line).await;
}

#[when(expr = "the user fires at {list}")]
async fn fires(world: &mut World, squares: List) {
    for square in squares.iter() {
        world.driver(Some("battleship")).type_line(&format!("fire {square}")).await;
    }
}

#[then(expr = "the system/game responds/replies (with ){text}")]
#[then(expr = "the reply/response is {text}")]
fn responds(world: &mut World, expected: Text) {
    assert_same(&expected, &reply(world));
    world.scene.mark_reply_checked();
}

#[then(expr = "the system responds( with):")]
fn responds_with_lines(world: &mut World, step: &Step) {
    responds(world, Text(doc_string(step)));
}

#[then("the screen is wiped before play goes on")]
fn wiped(world: &mut World) {
    assert!(world.battle().is_wiping_the_screen(), "the screen stays as it is");
}

#[then("the system waits for a command")]
fn waits(world: &mut World) {
    world.driver(None);
    assert_is(None, world.scene.reply());
}
