//! The command line that starts each game.

use clap::Subcommand;

use super::{
    battleship, goose, higher_lower,
    launched::{Launched, Play},
    race,
    reply::Problem,
    shell, survivors,
};

#[derive(Debug, Subcommand)]
pub enum Launch {
    /// The Goose game: race to space 63
    Goose(Play<goose::Flags>),
    /// Emerson's car race: go fast now, pay for it later
    Race(Play<race::Flags>),
    /// Battleship: sink the hidden fleet
    Battleship(Play<battleship::Flags>),
    /// Zombie Survivor: keep the books for a band of survivors
    Survivors(Play<survivors::Flags>),
    /// Higher Lower: guess who has more followers
    HigherLower(Play<higher_lower::Flags>),
}

impl Launch {
    /// Plays the game on standard input and output, until it or the input ends.
    pub fn play(self) -> Result<(), Problem> {
        shell::play(self.into())
    }
}

impl From<Launch> for Launched {
    fn from(launch: Launch) -> Self {
        match launch {
            Launch::Goose(game) => game.into(),
            Launch::Race(game) => game.into(),
            Launch::Battleship(game) => game.into(),
            Launch::Survivors(game) => game.into(),
            Launch::HigherLower(game) => game.into(),
        }
    }
}
