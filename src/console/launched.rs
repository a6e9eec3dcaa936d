//! A game's flags, with those that every game takes.

use std::{
    fs,
    path::{Path, PathBuf},
};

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
    input: Option<PathBuf>,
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
            input: setup.input().map(Path::to_owned),
            open: Box::new(move |chance| Ok(Box::new(setup.open(chance)?))),
            options,
        }
    }
}

impl Launched {
    /// The file to record to, if any. It is refused if it is the game's own input, or the script that is piped in.
    pub(super) fn recording_path(&self) -> Result<Option<&Path>, Problem> {
        let mut inputs = self.input.as_deref().into_iter().chain([Path::new("/dev/stdin")]);
        match self.options.record.as_deref() {
            Some(path) if path.is_file() && inputs.any(|input| identity(input) == identity(path)) => {
                Err(format!("{} is a file that this game reads. Record to another", path.display()).into())
            }
            path => Ok(path),
        }
    }
}

/// The same for every path and link that leads to one file.
#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).ok().map(|file| (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}
