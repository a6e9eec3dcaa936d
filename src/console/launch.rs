//! The command line that starts each game.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::{Problem, Setup, battleship, goose, higher_lower, race, shell::play, survivors};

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
    pub fn play(&self) -> Result<(), Problem> {
        match self {
            Self::Goose(game) => play(game),
            Self::Race(game) => play(game),
            Self::Battleship(game) => play(game),
            Self::Survivors(game) => play(game),
            Self::HigherLower(game) => play(game),
        }
    }
}

#[derive(Debug, Args)]
pub struct Play<S: Setup> {
    #[command(flatten)]
    pub setup: S,
    /// Repeat a game: the same number gives the same luck
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Write the game down as a feature file
    #[arg(long, value_name = "FILE")]
    pub(super) record: Option<PathBuf>,
    /// Let --record replace a file that exists
    #[arg(long, requires = "record")]
    pub(super) overwrite: bool,
}
