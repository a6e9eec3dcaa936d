//! The step definitions. Each is a phrase, one call on a driver and one assertion.
//!
//! A doc comment on a step is shown beside it by `--steps`. A step that ends in a colon takes a table or a doc
//! string, and no other step does. An action needs only `#[when]`: the harness lets it serve as a Given.

mod battleship;
mod console;
mod goose;
mod higher_lower;
mod legacy;
mod luck;
mod online;
mod race;
mod ranking;
mod shared;
mod survivors;

mod arguments;
mod assertions;
mod parameters;

/// What a file of steps needs.
mod prelude {
    pub use cucumber::{gherkin::Step, given, then, when};

    pub use super::{arguments::*, assertions::*, parameters::*};
    pub use crate::world::{Game, World};
}

use crate::harness::Chapter;

/// In reading order.
pub const CHAPTERS: &[Chapter] = &[
    Chapter { name: "goose", title: "The Goose game", uses: &["shared", "ranking"] },
    Chapter { name: "race", title: "Emerson's car race", uses: &["shared", "ranking"] },
    Chapter { name: "battleship", title: "Battleship", uses: &["shared"] },
    Chapter { name: "survivors", title: "Zombie Survivor", uses: &["shared"] },
    Chapter { name: "higher_lower", title: "Higher Lower", uses: &["shared"] },
    Chapter { name: "console", title: "The console", uses: &["shared", "luck"] },
    Chapter { name: "online", title: "The race online", uses: &["shared", "ranking"] },
    Chapter { name: "protocol", title: "For programmers", uses: &[] },
    Chapter { name: "shared", title: "In every game", uses: &[] },
    Chapter { name: "ranking", title: "Who leads", uses: &[] },
    Chapter { name: "luck", title: "Luck", uses: &[] },
];

/// The tags of scenarios that need more than Rust, each with the reason to ignore them.
pub const IGNORED_TAGS: &[(&str, &str)] = &[
    ("browser", "needs Chromium and chromedriver; run with --include-ignored"),
    #[cfg(not(unix))]
    ("unix", "needs a Unix shell"),
];

pub const GRAMMAR: &str = "\
Put in your own names and values. A step may also vary in these ways:
  Negation  A Then takes not: is not, does not have, cannot, no longer, isn't. Also still, now and should.
  Numbers   3, three, a, no. Once, twice, 3 times. A noun may be singular or plural.
  Lists     Ann and Bob; 2, 2; 2 and 2; Bat, Pan and Rope; nothing. Put a name of several words in quotes.
  Tense     A When may be a Given, in the present or the past: Ann joins, joined, has joined, tries to join.
  State     A Then may be a Given. If it is listed as one it sets the state up, and otherwise it checks it.
  Colon     A step that ends in a colon takes a table or a doc string.";
