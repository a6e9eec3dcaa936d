//! The games as lines in and lines out. Specified in `features/console/`.

pub mod battleship;
pub mod goose;
pub mod higher_lower;
pub mod race;
pub mod survivors;

mod chance;
mod deck;
mod launch;
mod record;
mod session;
mod shell;
mod style;
mod text;
mod words;

use std::{error::Error, fmt::Debug};

pub use chance::{Chance, Luck};
pub use deck::{open as open_deck, read as read_deck};
pub use launch::Launch;
pub use style::plain;
pub use text::decode;

/// A failure or refusal, whose message is meant for the user.
pub type Problem = Box<dyn Error>;

/// One game's own flags, and how to start it.
pub trait Setup: clap::Args {
    /// The game, once started.
    type Game: Console;
    /// What the game is called.
    const TITLE: &str;
    /// How to play it.
    const HELP: &str;

    /// Starts the game.
    fn open(&self, chance: &mut dyn Chance) -> Result<Self::Game, Problem>;

    /// The command that a recording starts with. It names no seed and no file, since the recording states what those gave.
    fn command(&self) -> String;

    /// Where the game's figures come from, if they are not the user's own.
    fn credit(&self) -> Option<&'static str> {
        None
    }
}

/// One game in progress.
pub trait Console: Debug + 'static {
    /// What the game says before anything is typed.
    fn opening(&self) -> Option<Reply> {
        None
    }

    /// Answers a trimmed, single-spaced line. A refusal leaves the game as it was.
    fn reply(&mut self, line: &str, chance: &mut dyn Chance) -> Result<Reply, Problem>;

    /// What a terminal shows before the cursor.
    fn prompt(&self) -> String {
        "> ".to_owned()
    }

    /// The last words to a player who leaves before the end.
    fn parting(&self) -> Option<String> {
        None
    }
}

/// What a game says to one line. The strings may hold colour codes; [`plain`] drops them.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// What everybody gets.
    pub text: String,
    /// A drawing that only a terminal gets.
    pub picture: Option<String>,
    /// What the console does next.
    pub next: Next,
}

/// What follows a reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Next {
    /// Read another line.
    #[default]
    Listen,
    /// The screen holds a secret: a terminal waits for Enter, and wipes it.
    Wipe,
    /// Exit.
    Leave,
}

impl Reply {
    fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    fn drawing(self, picture: String) -> Self {
        Self { picture: Some(picture), ..self }
    }

    fn then(self, next: Next) -> Self {
        Self { next, ..self }
    }
}
