//! The Goose game. Its kata is a dialogue, so it is played by typing, wherever it runs.

use async_trait::async_trait;
use rand::RngExt as _;
use rulebook::{
    console::{self, Chance, Console, goose::Goose, plain},
    goose::{Game, Player, Turn},
    is_same_name,
};

use super::{Driver, Refusal};
use crate::world::Luck;

#[async_trait(?Send)]
pub trait GooseDriver: Driver {
    /// The game, for a Given to set up.
    fn position(&mut self) -> &mut Game;
    /// Returns the reply.
    async fn type_line(&mut self, line: &str) -> Result<String, Refusal>;
    /// Has the game throw its own dice, for this many moves.
    async fn throw_dice(&mut self, moves: usize) -> Vec<[u32; 2]>;

    /// In order of joining.
    async fn players(&mut self) -> Vec<String>;
    async fn space(&mut self, name: &str) -> u8;
    async fn has_moved(&mut self, name: &str) -> bool;
    async fn winner(&mut self) -> Option<String>;

    /// Only our own game tells it.
    fn last_turn(&self) -> Option<&Turn> {
        None
    }

    /// Any last check, after a scenario whose steps have passed.
    async fn finish(&mut self) {}
}

pub struct OurGoose {
    console: Goose,
    luck: Luck,
    /// Whoever has taken a turn, or has been sent to another space.
    moved: Vec<String>,
}

impl OurGoose {
    pub fn new(luck: &Luck) -> Self {
        Self { console: Goose::new(Game::default()), luck: luck.clone(), moved: Vec::new() }
    }

    fn player(&self, name: &str) -> &Player {
        self.console.game.player(name).unwrap_or_else(|refusal| panic!("{refusal}"))
    }
}

#[async_trait(?Send)]
impl GooseDriver for OurGoose {
    fn position(&mut self) -> &mut Game {
        &mut self.console.game
    }

    async fn type_line(&mut self, line: &str) -> Result<String, Refusal> {
        let before = self.console.game.players().to_vec();
        let reply = type_at(&mut self.console, line, &mut self.luck);
        let elsewhere = before.into_iter().filter(|player| !self.console.game.players().contains(player));
        let mover = self.console.last_turn.iter().map(|turn| turn.player.clone());
        self.moved.extend(elsewhere.chain(mover).map(|player| player.name));
        reply
    }

    async fn throw_dice(&mut self, moves: usize) -> Vec<[u32; 2]> {
        let mut chance = console::Luck::new(Some(self.luck.for_a_sample(moves).random()));
        let throw = |_| {
            let mut alone = Goose::new(Game::default());
            alone.game.add_player("Pippo").expect("the name is free");
            alone.reply("move Pippo", &mut chance).expect("the move is allowed");
            alone.last_turn.expect("Pippo has moved").dice.map(|die| die.pips().into())
        };
        (0..moves).map(throw).collect()
    }

    async fn players(&mut self) -> Vec<String> {
        self.console.game.players().iter().map(|player| player.name.clone()).collect()
    }

    async fn space(&mut self, name: &str) -> u8 {
        self.player(name).space
    }

    async fn has_moved(&mut self, name: &str) -> bool {
        let player = self.player(name);
        self.moved.iter().any(|moved| is_same_name(moved, &player.name))
    }

    async fn winner(&mut self) -> Option<String> {
        self.console.game.winner().map(|player| player.name.clone())
    }

    fn last_turn(&self) -> Option<&Turn> {
        self.console.last_turn.as_ref()
    }
}

#[async_trait(?Send)]
impl Driver for OurGoose {
    async fn snapshot(&mut self) -> String {
        format!("{:?}", self.console.game)
    }

    async fn is_over(&mut self) -> bool {
        self.console.game.winner().is_some()
    }
}

/// Types a line at a console, and returns its reply without colours.
pub fn type_at(console: &mut dyn Console, line: &str, chance: &mut dyn Chance) -> Result<String, Refusal> {
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(plain(&console.reply(&line, chance)?.text))
}
