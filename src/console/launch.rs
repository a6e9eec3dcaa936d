//! The command line that starts each game.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::{Chance, Console, Goose, Problem, Reply, battleship, deck, goose, higher_lower, race, survivors};
use crate::{
    goose::{Board, Game},
    race::Track,
};

#[derive(Debug, Subcommand)]
#[allow(missing_docs, reason = "the comments here are the command's help")]
pub enum Launch {
    /// The Goose game: race to space 63
    Goose {
        /// Play without The Bridge and the geese
        #[arg(long)]
        plain: bool,
        /// Let players share a space
        #[arg(long)]
        no_prank: bool,
        #[command(flatten)]
        options: Options,
    },
    /// Emerson's car race: go fast now, pay for it later
    Race {
        /// The steps from the start line to the final, 10 to 1000
        #[arg(long, value_name = "N", default_value_t = Track::default().steps())]
        track: u32,
        #[command(flatten)]
        options: Options,
    },
    /// Battleship: sink the hidden fleet
    Battleship {
        /// Share the screen with a friend instead of playing the computer
        #[arg(long)]
        two_players: bool,
        #[command(flatten)]
        options: Options,
    },
    /// Zombie Survivor: keep the books for a band of survivors
    Survivors {
        #[command(flatten)]
        options: Options,
    },
    /// Higher Lower: guess who has more followers
    HigherLower {
        /// Your own deck, with the columns name and followers
        #[arg(long, value_name = "FILE.csv")]
        accounts: Option<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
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

impl Launch {
    /// Starts the game. Some games speak first.
    pub fn open(&self, chance: &mut dyn Chance) -> Result<(Box<dyn Console>, Option<Reply>), Problem> {
        Ok(match self {
            Self::Goose { plain, no_prank, .. } => {
                let game = Game::new(if *plain { Board::Plain } else { Board::Full });
                (Box::new(Goose(if *no_prank { game.without_prank() } else { game })), None)
            }
            Self::Race { track, .. } => (Box::new(race::Race::new(Track::new(*track)?)), None),
            Self::Battleship { two_players, .. } => {
                (Box::new(battleship::Battleship::new(*two_players, chance)?), None)
            }
            Self::Survivors { .. } => (Box::new(survivors::Survivors::new(chance)), None),
            Self::HigherLower { accounts, .. } => {
                let deck = chance.deck(&|| accounts.as_deref().map_or_else(deck::built_in, deck::open))?;
                let quiz = higher_lower::HigherLower::new(deck);
                let question = quiz.question().map(Reply::new);
                (Box::new(quiz), question)
            }
        })
    }

    pub(super) fn options(&self) -> &Options {
        match self {
            Self::Goose { options, .. }
            | Self::Race { options, .. }
            | Self::Battleship { options, .. }
            | Self::Survivors { options }
            | Self::HigherLower { options, .. } => options,
        }
    }

    /// The command without the seed or the deck file, since a recording states what those gave.
    pub(super) fn command_to_replay(&self) -> String {
        let flag = |is_set: &bool, flag| if *is_set { flag } else { "" };
        match self {
            Self::Goose { plain, no_prank, .. } => {
                format!("rulebook goose{}{}", flag(plain, " --plain"), flag(no_prank, " --no-prank"))
            }
            Self::Race { track, .. } => format!("rulebook race --track {track}"),
            Self::Battleship { two_players, .. } => {
                format!("rulebook battleship{}", flag(two_players, " --two-players"))
            }
            Self::Survivors { .. } => "rulebook survivors".to_owned(),
            Self::HigherLower { .. } => "rulebook higher-lower".to_owned(),
        }
    }

    /// The game's title, and how to play it.
    pub(super) fn about(&self) -> (&'static str, &'static str) {
        match self {
            Self::Goose { .. } => ("The Goose game", goose::HELP),
            Self::Race { .. } => ("Emerson's car race", race::HELP),
            Self::Battleship { .. } => ("Battleship", battleship::HELP),
            Self::Survivors { .. } => ("Zombie Survivor", survivors::HELP),
            Self::HigherLower { .. } => ("Higher Lower", higher_lower::HELP),
        }
    }

    /// Where the game's figures come from, if they are not the user's own.
    pub(super) fn credit(&self) -> Option<&'static str> {
        matches!(self, Self::HigherLower { accounts: None, .. }).then_some(deck::ORIGIN)
    }
}
