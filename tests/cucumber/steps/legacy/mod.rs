//! Phrases that go on working, but are never listed or suggested: those of the two published specifications,
//! and released ones that the features no longer use.

mod battleship;
mod browser;
mod race;
mod released;
