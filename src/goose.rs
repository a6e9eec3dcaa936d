//! The Goose game. Specified in `features/goose/`.
//!
//! ```
//! use rulebook::{Die, goose::{Game, Leg}};
//!
//! let mut game = Game::default();
//! game.add_player("Pippo")?;
//!
//! let turn = game.play("Pippo", [Die::new(4)?, Die::new(2)?])?;
//! assert_eq!(turn.legs, [Leg::Throw(6), Leg::Bridge(12)]);
//! assert_eq!(game.player("Pippo")?.space, 12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::BTreeMap;

use crate::{BadName, Die, name};

/// Where every player begins.
pub const START: u8 = 0;
/// The space that wins.
pub const LAST: u8 = 63;

const BRIDGE: u8 = 6;
const BEYOND_THE_BRIDGE: u8 = 12;
const GEESE: [u8; 6] = [5, 9, 14, 18, 23, 27];

/// Which special spaces are in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Board {
    /// With The Bridge and the geese.
    #[default]
    Full,
    /// With neither.
    Plain,
}

/// What is drawn on a special space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Picture {
    /// Jump to 12.
    Bridge,
    /// Move again.
    Goose,
}

impl Board {
    /// The picture on a space, if it has one.
    pub fn picture(self, space: u8) -> Option<Picture> {
        match self {
            Self::Full if space == BRIDGE => Some(Picture::Bridge),
            Self::Full if GEESE.contains(&space) => Some(Picture::Goose),
            _ => None,
        }
    }
}

/// A player and their place on the track.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// The name, as first typed.
    pub name: String,
    /// From [`START`] to [`LAST`].
    pub space: u8,
}

/// One stretch of a move, with the space that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Leg {
    /// Forward by the dice, as far as the track goes.
    Throw(u8),
    /// Over The Bridge.
    Bridge(u8),
    /// Onward from a goose.
    Goose(u8),
    /// Back from the last space.
    Bounce(u8),
}

/// What happened in one turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The mover, as they stand afterwards.
    pub player: Player,
    /// What was thrown.
    pub dice: [Die; 2],
    /// Where the turn began.
    pub from: u8,
    /// The way they went.
    pub legs: Vec<Leg>,
    /// The name of whoever was sent back to `from`.
    pub pranked: Option<String>,
}

/// Why the game did not allow something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum Refusal {
    #[error(transparent)]
    BadName(#[from] BadName),
    #[error("{0}: already existing player")]
    NameTaken(String),
    #[error("{0}: no such player")]
    UnknownPlayer(String),
    #[error("No turn could leave a player on {0}")]
    ImpossibleSpace(u8),
    #[error("{0} has won")]
    Won(String),
}

/// One game. The default has the full board and the prank.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Game {
    board: Board,
    no_prank: bool,
    players: Vec<Player>,
    by_name: BTreeMap<String, usize>,
}

impl Game {
    /// A game on this board, with the prank and no players.
    pub fn new(board: Board) -> Self {
        Self { board, ..Self::default() }
    }

    /// The same game, in which players may share a space.
    pub fn without_prank(self) -> Self {
        Self { no_prank: true, ..self }
    }

    /// Puts a new player on Start.
    pub fn add_player(&mut self, name: &str) -> Result<(), Refusal> {
        self.add_player_on(name, START)
    }

    /// Puts a new player where a turn could have left them, to pick up a game half-way.
    pub fn add_player_on(&mut self, name: &str, space: u8) -> Result<(), Refusal> {
        let name = name::checked(name)?;
        if let Ok(other) = self.player(&name) {
            return Err(Refusal::NameTaken(other.name.clone()));
        }
        if space == LAST || !self.can_stand_on(space) {
            return Err(Refusal::ImpossibleSpace(space));
        }
        self.by_name.insert(name::key(&name), self.players.len());
        self.players.push(Player { name, space });
        Ok(())
    }

    /// Puts a player where a turn could have left them. On the last space, they have won.
    pub fn place(&mut self, name: &str, space: u8) -> Result<(), Refusal> {
        let player = self.place_of(name)?;
        // Lifted off the board, they are not in their own way.
        let before = std::mem::replace(&mut self.players[player].space, START);
        let is_possible = self.can_stand_on(space);
        self.players[player].space = if is_possible { space } else { before };
        is_possible.then_some(()).ok_or(Refusal::ImpossibleSpace(space))
    }

    /// Plays one turn with the dice given.
    pub fn play(&mut self, name: &str, dice: [Die; 2]) -> Result<Turn, Refusal> {
        let (mover, turn) = (self.place_of(name)?, self.preview(name, dice)?);
        if let Some(other) = &turn.pranked {
            let other = self.place_of(other)?;
            self.players[other].space = turn.from;
        }
        self.players[mover].space = turn.player.space;
        Ok(turn)
    }

    /// What that turn would be, without playing it.
    pub fn preview(&self, name: &str, dice: [Die; 2]) -> Result<Turn, Refusal> {
        let mover = self.place_of(name)?;
        if let Some(winner) = self.winner() {
            return Err(Refusal::Won(winner.name.clone()));
        }
        let Player { name, space: from } = self.players[mover].clone();
        let (legs, space) = self.route(from, dice[0].pips() + dice[1].pips());
        let pranked =
            self.prankable_on(space).filter(|other| *other != mover).map(|other| self.players[other].name.clone());
        Ok(Turn { player: Player { name, space }, dice, from, legs, pranked })
    }

    /// Puts every player back on Start.
    pub fn restart(&mut self) {
        self.players.iter_mut().for_each(|player| player.space = START);
    }

    /// The board being played on.
    pub fn board(&self) -> Board {
        self.board
    }

    /// Whether landing on a player sends them back.
    pub fn has_prank(&self) -> bool {
        !self.no_prank
    }

    /// Every player, in order of joining.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The player of this name, ignoring case.
    pub fn player(&self, name: &str) -> Result<&Player, Refusal> {
        Ok(&self.players[self.place_of(name)?])
    }

    /// The player on the last space.
    pub fn winner(&self) -> Option<&Player> {
        self.players.iter().find(|player| player.space == LAST)
    }

    /// The legs of a move, and the space where it ends.
    fn route(&self, from: u8, throw: u8) -> (Vec<Leg>, u8) {
        let mut space = from + throw;
        if space > LAST {
            let back = LAST - (space - LAST);
            return (vec![Leg::Throw(LAST), Leg::Bounce(back)], back);
        }
        let mut legs = vec![Leg::Throw(space)];
        while let Some(picture) = self.board.picture(space) {
            match picture {
                Picture::Bridge => {
                    space = BEYOND_THE_BRIDGE;
                    legs.push(Leg::Bridge(space));
                }
                Picture::Goose => {
                    space += throw;
                    legs.push(Leg::Goose(space));
                }
            }
        }
        (legs, space)
    }

    fn can_stand_on(&self, space: u8) -> bool {
        let is_taken = if space == LAST { self.winner().is_some() } else { self.prankable_on(space).is_some() };
        space <= LAST && self.board.picture(space).is_none() && !is_taken
    }

    fn prankable_on(&self, space: u8) -> Option<usize> {
        self.players.iter().position(|player| player.space == space).filter(|_| self.has_prank() && space != START)
    }

    fn place_of(&self, name: &str) -> Result<usize, Refusal> {
        self.by_name.get(&name::key(name)).copied().ok_or_else(|| Refusal::UnknownPlayer(name.to_owned()))
    }
}
