//! Steps for the Goose game. Its dialogue uses the console's steps.

use std::{any::Any, collections::BTreeSet};

use cucumber::{given, then, when};
use rulebook::{
    console::{Console, Goose, Luck},
    goose::{Board, Game, START},
};

use super::{
    World,
    parameters::{Name, Number},
    tables::assert_is,
};
use crate::judge::Kind;

impl World {
    fn start_goose(&mut self, game: Game) {
        self.console.game = Some(Box::new(Goose(game)));
    }
}

fn goose(console: &mut Option<Box<dyn Console>>) -> &mut Goose {
    let console = console.as_deref_mut().and_then(|console| (console as &mut dyn Any).downcast_mut());
    console.expect("no game of Goose has been started")
}

#[given("a new game of Goose")]
fn new_game(world: &mut World) {
    world.start_goose(Game::default());
}

#[given("a new game of Goose on a plain board")]
fn plain_game(world: &mut World) {
    world.start_goose(Game::new(Board::Plain));
}

#[given("a new game of Goose without the prank")]
fn game_without_prank(world: &mut World) {
    world.start_goose(Game::default().without_prank());
}

#[given(expr = "{name} is on Start")]
fn put_on_start(world: &mut World, name: Name) {
    put_on_space(world, name, Number(START.into()));
}

#[given(expr = "{name} is on space {number}")]
#[when(expr = "{name} is put on space {number}")]
fn put_on_space(world: &mut World, name: Name, space: Number) {
    let space = u8::try_from(*space).expect("the track is not that long");
    world.last.attempt(&mut goose(&mut world.console.game).0, |game| game.add_player_on(&name, space));
}

#[when(expr = "the game throws the dice for {number} moves")]
async fn game_throws(world: &mut World, moves: Number) {
    if let Some(driver) = &mut world.against {
        return world.throws.extend(driver.throw_own_dice(moves.count()).await);
    }
    let mut luck = Luck::new(None);
    for _ in 0..*moves {
        let mut fresh = goose(&mut world.console.game).clone();
        fresh.0.add_player("Thrower").expect("the name is free");
        let reply = fresh.reply("move Thrower", &mut luck).expect("the move is allowed").text;
        let numbers = reply.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u32>().ok());
        world.throws.extend(numbers.collect::<Vec<_>>().first_chunk());
    }
}

#[then("each die has shown every face from 1 to 6, and not always the same as the other")]
fn every_face(world: &mut World) {
    let [first, second] = [0, 1].map(|die| world.throws.iter().map(|throw| throw[die]).collect::<BTreeSet<_>>());
    let complaint = match () {
        () if first != (1..=6).collect() || second != first => {
            format!("the first die showed {first:?}, and the second {second:?}")
        }
        () if world.throws.iter().all(|[first, second]| first == second) => "the two dice always matched".to_owned(),
        () => return,
    };
    match &world.against {
        Some(driver) => driver.fail(Kind::WrongMove, &format!("over many games like this one, {complaint}")),
        None => panic!("{complaint}"),
    }
}

#[then(expr = "{name} is on Start")]
fn is_on_start(world: &mut World, name: Name) {
    is_on_space(world, name, Number(START.into()));
}

#[then(expr = "{name} is on space {number}")]
fn is_on_space(world: &mut World, name: Name, space: Number) {
    world.last.assert_no_surprise();
    let player = goose(&mut world.console.game).0.player(&name).unwrap_or_else(|refusal| panic!("{refusal}"));
    assert_is(*space, player.space.into());
}
