//! The games as lines in and lines out. Specified in `tests/fronts/features/console/`.

pub mod battleship;
pub mod goose;
pub mod higher_lower;
pub mod race;
pub mod survivors;

mod chance;
mod deck;
mod game;
mod launch;
mod launched;
mod record;
mod repl;
mod reply;
mod session;
mod shell;
mod style;
mod text;
mod words;

pub use chance::{Chance, Luck};
pub use deck::{open as open_deck, read as read_deck};
pub use game::{AtTerminal, Console, Setup};
pub use launch::Launch;
pub use repl::Repl;
pub use reply::{Next, Problem, Reply};
pub use style::{plain, wrapped};
pub use text::{Decoded, decode};
