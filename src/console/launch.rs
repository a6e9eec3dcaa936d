//! The command line that starts each game.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::{Chance, Console, Problem, Setup, battleship, goose, higher_lower, race, shell, survivors};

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

#[derive(Debug, Args)]
pub struct Play<S: Setup> {
    #[command(flatten)]
    pub setup: S,
    #[command(flatten)]
    options: Options,
}

/// What every game accepts.
#[derive(Debug, Args)]
pub struct Options {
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

type Open = Box<dyn Fn(&mut dyn Chance) -> Result<Box<dyn Console>, Problem>>;

/// A command line, whichever game it names. The fields are those of [`Setup`].
pub struct Launched {
    pub(super) title: &'static str,
    pub(super) help: &'static str,
    pub(super) shorthands: &'static str,
    pub(super) command: String,
    pub(super) credit: Option<&'static str>,
    pub(super) open: Open,
    pub(super) options: Options,
}

impl<S: Setup> From<Play<S>> for Launched {
    fn from(Play { setup, options }: Play<S>) -> Self {
        Self {
            title: S::TITLE,
            help: S::HELP,
            shorthands: S::SHORTHANDS,
            command: setup.command(),
            credit: setup.credit(),
            open: Box::new(move |chance| Ok(Box::new(setup.open(chance)?))),
            options,
        }
    }
}
