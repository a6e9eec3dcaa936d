//! The two published specifications keep their own words. These steps are never listed or suggested.

mod battleship;
mod race;
