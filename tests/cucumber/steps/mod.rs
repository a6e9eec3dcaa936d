//! The step definitions. Each is one sentence, one call on a driver and one assertion.
//!
//! - `#[given]` sets up, `#[when]` acts and may also serve as a Given, and `#[then]` checks and says `should`.
//! - A Given that states luck says `will`. It is the only Given that may follow a When.
//! - A sentence has no synonyms and no tenses. Its only optional text is a plural.
//! - It ends in a colon just if it takes a table or a doc string.
//! - Its doc comment is shown beside it by `--steps`, and in a starter kit.

mod battleship;
#[path = "../../fronts/steps/console/mod.rs"]
mod console;
mod dialogue;
mod goose;
mod higher_lower;
#[path = "../../fronts/steps/online/mod.rs"]
mod online;
mod race;
mod racing;
mod shared;
mod sources;
mod survivors;
mod winning;

mod arguments;
mod assertions;
mod parameters;

/// What a file of steps needs.
mod prelude {
    pub use cucumber::{gherkin::Step, given, then, when};
    pub use rulebook::Die;

    pub use super::{arguments::*, assertions::*, parameters::*};
    pub use crate::world::{Game, World};
}

use crate::harness::Chapter;

/// In reading order. Each is a file or folder here, a folder of features, or both. A game's first Given starts it.
pub const CHAPTERS: &[Chapter] = &[
    Chapter::game("goose", "The Goose game", "A traditional game, made a kata by Matteo Vaccari"),
    Chapter::game("race", "Emerson's car race", "Invented by Emerson Mills, and specified by Terry Yin"),
    Chapter::game("battleship", "Battleship", "A traditional game, specified by Michael Villis"),
    Chapter::game("survivors", "Zombie Survivor", "Steve Smith's kata, in the version from TDD Buddy"),
    Chapter::game("higher_lower", "Higher Lower", "After a use case by Jens Tirsvad Nielsen"),
    Chapter::front("console", "The console", None),
    Chapter::front("online", "The race online", Some("race")),
    Chapter::front("protocol", "For programmers", Some("race")),
    Chapter::shared("dialogue", "Typing", &["goose", "console"]),
    Chapter::shared("racing", "Dice and ranks", &["goose", "race"]),
    Chapter::shared("winning", "Winning", &["goose", "race", "battleship"]),
    Chapter::shared("shared", "In every game", &["goose", "race", "battleship", "survivors", "higher_lower"]),
];

/// The tags of scenarios that need more than Rust, each with the reason to ignore them.
pub const IGNORED_TAGS: &[(&str, &str)] = &[
    ("browser", "needs Chromium and chromedriver; run with --include-ignored"),
    #[cfg(not(unix))]
    ("unix", "needs a Unix shell"),
];

pub const GRAMMAR: &str = "\
Put in your own names and values. A name is one word with a capital, or anything in double quotes.
A When may also serve as a Given. Where a Then says should, it can mostly say should not.";
