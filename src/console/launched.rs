//! A game's flags, with those that every game takes.

use std::path::PathBuf;

use clap::Args;

use super::{
    chance::Chance,
    game::{Console, Setup},
    reply::Problem,
};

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
