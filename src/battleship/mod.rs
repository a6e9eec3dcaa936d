//! Battleship. Specified in `features/battleship/`.
//!
//! ```
//! use rulebook::battleship::{Answer, Direction, Fleet, Game, Peg, Player, Ship};
//!
//! let mut game = Game::default();
//! game.deploy(Player::One, Fleet::random(&mut rulebook::rand::rng()))?;
//! for (ship, row) in Ship::ALL.into_iter().zip(["A1", "B1", "C1", "D1", "E1"]) {
//!     game.place(Player::Two, ship, row.parse()?, Direction::Across)?;
//! }
//!
//! let square = "E2".parse()?;
//! assert_eq!(game.fire(Player::One, square)?, Answer::Hit);
//! assert_eq!(game.upper_grid(Player::One).peg(square), Some(Peg::Red));
//! assert_eq!(game.turn(), Some(Player::Two));
//! # Ok::<(), rulebook::battleship::Refusal>(())
//! ```

mod fleet;
mod grid;
mod opponent;
mod square;

pub use fleet::{Fleet, Ship};
pub use grid::{Answer, LowerGrid, Peg, UpperGrid};
pub use opponent::aim;
pub use square::{Direction, Square};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Fires first.
    One,
    /// Fires second.
    Two,
}

impl Player {
    /// Both players, in the order that they fire.
    pub const ALL: [Self; 2] = [Self::One, Self::Two];

    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

/// Why the game did not allow something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum Refusal {
    #[error("{0} is not on the grid, which is A1 to J10")]
    OffTheGrid(String),
    #[error("The {0} would hang off the grid")]
    Overhang(Ship),
    #[error("The {0} would overlap the {1}")]
    Overlap(Ship, Ship),
    #[error("Ships cannot move once firing has started")]
    FiringHasStarted,
    #[error("Both fleets must be placed before firing")]
    FleetsNotReady,
    #[error("It is not your turn")]
    OutOfTurn,
    #[error("You have already fired at {0}")]
    Repeated(Square),
    #[error("The battle is over")]
    Over,
}

/// One battle, from empty grids to the winning shot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Game {
    fleets: [Fleet; 2],
    shots: [UpperGrid; 2],
}

impl Game {
    /// Places one of a player's ships, or moves it.
    pub fn place(&mut self, player: Player, ship: Ship, at: Square, direction: Direction) -> Result<(), Refusal> {
        self.movable_fleet(player)?.place(ship, at, direction)
    }

    /// Replaces a player's whole fleet.
    pub fn deploy(&mut self, player: Player, fleet: Fleet) -> Result<(), Refusal> {
        *self.movable_fleet(player)? = fleet;
        Ok(())
    }

    /// Fires one shot and, unless it wins, passes the turn.
    pub fn fire(&mut self, player: Player, at: Square) -> Result<Answer, Refusal> {
        if self.fleets.iter().any(|fleet| !fleet.missing().is_empty()) {
            return Err(Refusal::FleetsNotReady);
        }
        if self.turn().ok_or(Refusal::Over)? != player {
            return Err(Refusal::OutOfTurn);
        }
        let (grid, target) = (&mut self.shots[player as usize], &self.fleets[player.other() as usize]);
        if grid.peg(at).is_some() {
            return Err(Refusal::Repeated(at));
        }
        let is_hit = |square: &Square| *square == at || grid.peg(*square).is_some();
        let answer = match target.ship_at(at) {
            None => Answer::Miss,
            Some(ship) if target.squares(ship).iter().all(is_hit) => Answer::Sunk(ship),
            Some(_) => Answer::Hit,
        };
        grid.0.push((at, answer));
        Ok(answer)
    }

    /// Who fires next: nobody, once the battle is won.
    pub fn turn(&self) -> Option<Player> {
        let [one, two] = self.shots.each_ref().map(|grid| grid.shots().len());
        self.winner().is_none().then_some(if one == two { Player::One } else { Player::Two })
    }

    /// Who has sunk the whole of the other's fleet.
    pub fn winner(&self) -> Option<Player> {
        Player::ALL.into_iter().find(|player| self.upper_grid(*player).afloat().is_empty())
    }

    /// All that a player knows of the enemy.
    pub fn upper_grid(&self, player: Player) -> &UpperGrid {
        &self.shots[player as usize]
    }

    /// A player's own ships. Show it to that player only.
    pub fn lower_grid(&self, player: Player) -> LowerGrid<'_> {
        LowerGrid { fleet: &self.fleets[player as usize], incoming: self.upper_grid(player.other()) }
    }

    fn movable_fleet(&mut self, player: Player) -> Result<&mut Fleet, Refusal> {
        if !self.upper_grid(Player::One).shots().is_empty() {
            return Err(Refusal::FiringHasStarted);
        }
        Ok(&mut self.fleets[player as usize])
    }
}
