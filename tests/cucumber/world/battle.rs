//! A game of Battleship in which a scenario may speak of one player's shots only.
//!
//! The other player then misses in between. Luck picks where, among the squares that no step has them fire at.

use std::ops::{Deref, DerefMut};

use rand::RngExt as _;
use rulebook::battleship::{Answer, Fleet, Game, Player, Refusal, Ship, Square};

use super::Luck;

#[derive(Clone)]
pub struct Battle {
    game: Game,
    luck: Luck,
    unnamed_misses: Vec<(Player, Square)>,
    /// A Given has listed one player's shots, and has not said whether the other has answered the last.
    pub is_turn_open: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub by: Player,
    pub at: Square,
    pub answer: Answer,
}

impl Battle {
    pub fn new(luck: &Luck) -> Self {
        Self { game: Game::default(), luck: luck.clone(), unnamed_misses: Vec::new(), is_turn_open: false }
    }

    pub fn fleet(&self, owner: Player) -> &Fleet {
        self.game.lower_grid(owner).fleet()
    }

    pub fn shoot(&mut self, by: Player, at: Square) -> Result<Shot, Refusal> {
        Ok(Shot { by, at, answer: self.game.fire(by, at)? })
    }

    /// If it is the other player's turn, they miss.
    pub fn give_turn_to(&mut self, player: Player) -> Result<(), Refusal> {
        if self.game.turn() == Some(player.other()) {
            let at = self.any_fresh_square(player.other(), false);
            self.game.fire(player.other(), at)?;
            self.unnamed_misses.push((player.other(), at));
        }
        self.is_turn_open = false;
        Ok(())
    }

    /// Fires at each of the ship's squares that is not hit yet, and returns the last shot.
    pub fn sink(&mut self, by: Player, ship: Ship) -> Result<Shot, Refusal> {
        let mut last_shot = Err(Refusal::FleetsNotReady);
        assert!(self.game.upper_grid(by).afloat().contains(&ship), "the {ship} is sunk already");
        for at in self.fleet(by.other()).squares(ship).to_vec() {
            if self.game.upper_grid(by).peg(at).is_none() {
                self.give_turn_to(by)?;
                last_shot = Ok(self.shoot(by, at)?);
            }
        }
        last_shot
    }

    /// A step is about to have this player fire here. If one of their unnamed misses is in the way, it goes elsewhere.
    pub fn keep_free(&mut self, player: Player, at: Square) {
        let Some(miss) = self.unnamed_misses.iter().position(|miss| *miss == (player, at)) else { return };
        let elsewhere = self.any_fresh_square(player, false);
        let mut replay = Game::default();
        Player::ALL.into_iter().for_each(|owner| replay.deploy(owner, self.fleet(owner).clone()).expect("it is new"));
        while let Some(by) = replay.turn()
            && let Some(&(square, _)) = self.game.upper_grid(by).shots().get(replay.upper_grid(by).shots().len())
        {
            replay.fire(by, if (by, square) == (player, at) { elsewhere } else { square }).expect("it was allowed");
        }
        (self.game, self.unnamed_misses[miss].1) = (replay, elsewhere);
    }

    /// One that this player has not fired at, and where the enemy has a ship, or has none.
    pub fn any_fresh_square(&self, by: Player, has_a_ship: bool) -> Square {
        let draw = || self.luck.draw(|rng| Square::new(rng.random_range(0..10), rng.random_range(0..10)));
        let is_fresh = |at: &Square| self.game.upper_grid(by).peg(*at).is_none();
        let will_do = |at: &Square| is_fresh(at) && self.fleet(by.other()).ship_at(*at).is_some() == has_a_ship;
        std::iter::from_fn(draw).take(10_000).find(will_do).expect("no such square is left to fire at")
    }
}

impl PartialEq for Battle {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game
    }
}

impl Deref for Battle {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Battle {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}
