//! What `--record` writes, beside the dialogue and the dice. People keep recordings, so none of these may go.

use clap::Parser;
use rulebook::console::{Console, Launch, Setup, plain};

use super::{battleship::drawn_fleet, deck_table::accounts, dialogue::should_respond, prelude::*};
use crate::world::{Draw, Luck};

#[derive(Parser)]
struct CommandLine {
    #[command(subcommand)]
    launch: Launch,
}

/// The game has started, and has said nothing.
struct Silence;

#[given(regex = r#"^the user starts "(rulebook [^"]*)"$"#)]
#[when(regex = r#"^the user starts "(rulebook [^"]*)"$"#)]
fn starts(world: &mut World, command: String) {
    let luck = world.luck.clone();
    let console: Box<dyn Console> = match allowed(CommandLine::try_parse_from(command.split_whitespace())).launch {
        // The Goose game's own steps type too, so they may carry on from a recording.
        Launch::Goose(play) => {
            let goose = world.goose();
            goose.last_action.assert_none_yet();
            *goose.position() = open(&play.setup, luck).game;
            return goose.last_action.record(Ok::<_, String>(Silence), true);
        }
        Launch::Race(play) => open(&play.setup, luck),
        Launch::Battleship(play) => open(&play.setup, luck),
        Launch::Survivors(play) => open(&play.setup, luck),
        Launch::HigherLower(play) => open(&play.setup, luck),
    };
    let mut session = Session::new(console);
    match session.opening() {
        Some(reply) => session.last_action.record(Ok::<_, String>(plain(&reply.text)), true),
        None => session.last_action.record(Ok::<_, String>(Silence), true),
    }
    world.start(Game::Console(session));
}

#[given("the next random fleet will be:")]
fn fleet_will_be(world: &mut World, step: &Step) {
    world.luck.state(Draw::Fleet(drawn_fleet(step)), step.position.line);
}

#[given(regex = r"^the computer will fire at ([A-Z][0-9]+(?:, [A-Z][0-9]+)*)$")]
fn computer_will_fire(world: &mut World, squares: Squares, step: &Step) {
    squares.iter().for_each(|square| world.luck.state(Draw::Shot(*square), step.position.line));
}

#[given("the shuffled deck will be:")]
fn deck_will_be(world: &mut World, step: &Step) {
    world.luck.state(Draw::Deck(accounts(step)), step.position.line);
}

#[then(regex = r#"^the system responds (".*")$"#)]
fn responds(world: &mut World, expected: Text) {
    should_respond(world, expected);
}

#[then("the system should respond:")]
#[then("the system responds:")]
fn responds_with_lines(world: &mut World, step: &Step) {
    should_respond(world, Text(doc_string(step)));
}

#[then("the system should wait for a command")]
#[then("the system waits for a command")]
fn waits(world: &mut World) {
    world.game().last_action().outcome::<Silence>("start of a game that says nothing at first");
}

fn open<S: Setup>(setup: &S, mut luck: Luck) -> Box<S::Game> {
    Box::new(allowed(setup.open(&mut luck)))
}
