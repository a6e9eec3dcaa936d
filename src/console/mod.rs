//! The games as lines in and lines out. Specified in `features/console/`.

mod battleship;
mod chance;
mod deck;
mod goose;
mod higher_lower;
mod launch;
mod race;
mod record;
mod session;
mod shell;
mod style;
mod survivors;
mod text;
mod words;

use std::{any::Any, error::Error, fmt::Debug};

pub use chance::{Chance, Luck};
pub use deck::read as read_deck;
pub use goose::Goose;
pub use launch::Launch;
pub use shell::play;
pub use style::plain;
pub use text::decode;

/// A failure or refusal, whose message is meant for the user.
pub type Problem = Box<dyn Error>;

/// One game in progress.
pub trait Console: Any + Debug {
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
