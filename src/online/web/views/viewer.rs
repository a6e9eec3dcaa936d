//! Who a view is for.

use crate::online::hall::Token;

/// Who is looking. A player's token may be missing or false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    Player(Option<Token>),
    Screen,
    Organizer,
}

impl Viewer {
    pub fn token(self) -> Option<Token> {
        if let Self::Player(token) = self { token } else { None }
    }
}
