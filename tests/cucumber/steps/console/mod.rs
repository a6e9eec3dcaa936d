//! Steps for a dialogue with any game's console, with its luck stated by the scenario.

mod command;
mod deck;

use std::any::Any;

use clap::Parser;
use cucumber::{gherkin::Step, given, then, when};
use rulebook::console::{Console, Goose, Launch, Next, Reply, plain};

use super::{
    World,
    parameters::{List, Text},
    tables::{assert_is, assert_same, doc_string},
};

#[derive(Debug, Default)]
pub struct State {
    pub game: Option<Box<dyn Console>>,
    reply: Option<Reply>,
    command: command::State,
    deck: Option<rulebook::higher_lower::Deck>,
}

#[derive(Parser)]
struct CommandLine {
    #[command(subcommand)]
    launch: Launch,
}

impl World {
    fn reply(&self) -> &Reply {
        self.console.reply.as_ref().expect("the system has said nothing")
    }
}

/// The arguments of a command line such as `rulebook goose --plain`.
fn arguments(command: &str) -> impl Iterator<Item = &str> {
    let mut words = command.split_whitespace();
    assert!(words.next() == Some("rulebook"), "the command must start with rulebook");
    words
}

#[given(expr = "the user starts {text}")]
#[when(expr = "the user starts {text}")]
fn starts(world: &mut World, command: Text) {
    let parsed = CommandLine::try_parse_from(["rulebook"].into_iter().chain(arguments(&command)));
    let launch = parsed.unwrap_or_else(|error| panic!("{error}")).launch;
    let (game, opening) = launch.open(&mut *world.chance).unwrap_or_else(|problem| panic!("{problem}"));
    (world.console.game, world.console.reply) = (Some(game), opening);
}

#[given(expr = "the user writes {text}")]
#[when(expr = "the user writes {text}")]
async fn writes(world: &mut World, line: Text) {
    let game = world.console.game.as_mut().expect("no game has been started at the console");
    let (before, rolled) = (format!("{game:?}"), world.chance.rolled.len());
    let goose = (&**game as &dyn Any).downcast_ref::<Goose>().cloned();
    let answer = game.reply(&line.split_whitespace().collect::<Vec<_>>().join(" "), &mut *world.chance);
    world.last.note(answer.as_ref().err().map(|refusal| plain(&refusal.to_string())), format!("{game:?}") != before);
    world.console.reply =
        Some(answer.unwrap_or_else(|refusal| Reply { text: refusal.to_string(), ..Reply::default() }));
    if let (Some(driver), Some(Goose(before))) = (&mut world.against, goose) {
        driver.write(&before, &line, &world.chance.rolled[rolled..]).await;
    }
}

#[when(expr = "the user fires at {list}")]
async fn fires(world: &mut World, squares: List) {
    for square in squares.iter() {
        writes(world, Text(format!("fire {square}"))).await;
    }
}

#[then(expr = "the system responds {text}")]
fn responds(world: &mut World, reply: Text) {
    match &mut world.against {
        Some(driver) => driver.expect(&reply),
        None => assert_same(&reply, &plain(&world.reply().text)),
    }
    world.last.acknowledge();
}

#[then("the system responds:")]
fn responds_with_lines(world: &mut World, step: &Step) {
    responds(world, Text(doc_string(step).to_owned()));
}

#[then("the screen is wiped before play goes on")]
fn wiped(world: &mut World) {
    assert_is(Next::Wipe, world.reply().next);
}

#[then("the system waits for a command")]
fn waits(world: &mut World) {
    assert!(world.console.game.is_some(), "no game has been started at the console");
    assert_is(None, world.console.reply.as_ref().map(|reply| &reply.text));
}
