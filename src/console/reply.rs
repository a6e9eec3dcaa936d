//! What a game answers.

use std::error::Error;

/// A failure or refusal, whose message is meant for the user.
pub type Problem = Box<dyn Error>;

/// What a game says to one line. The text may hold colour codes; [`plain`] drops them.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// What everybody gets.
    pub text: String,
    /// Where in the text a terminal draws the board, if it does: the start of a line.
    pub(super) board_at: Option<usize>,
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
    pub(super) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// The board goes above the text.
    pub(super) fn with_board(self) -> Self {
        Self { board_at: Some(0), ..self }
    }

    pub(super) fn around_board(above: &str, below: &str) -> Self {
        Self { board_at: Some(above.len() + 1), ..Self::new(format!("{above}\n{below}")) }
    }

    pub(super) fn then(self, next: Next) -> Self {
        Self { next, ..self }
    }
}
