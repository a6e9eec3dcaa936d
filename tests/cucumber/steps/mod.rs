//! The step definitions. Each is a sentence, one call on the game and one assertion.
//!
//! - `#[given]` sets up, and `#[then]` checks and says `should`.
//! - `#[when]` acts. An action may serve as a Given, so `#[given]` is stacked on it.
//! - A Given that states luck says `will`. It is the only Given that may follow a When.
//! - A sentence has no synonyms and no tenses. Its only optional text is a plural.
//! - It ends in a colon just if it takes a table or a doc string.
//! - Its doc comment is shown beside it by `--steps`, and in a starter kit.

mod battleship;
mod goose;
mod higher_lower;
mod race;
mod survivors;

// What several games share.
mod dialogue;
mod dice;
mod shared;
mod winning;

// What keeps its own words.
mod recordings;
mod sources;

mod arguments;
mod assertions;
mod deck_table;
mod parameters;

/// What a file of steps needs.
mod prelude {
    pub use cucumber::{gherkin::Step, given, then, when};
    pub use rulebook::{Die, is_same_name};

    pub use super::{arguments::*, assertions::*, parameters::*};
    pub use crate::world::{Game, Session, World};
}
