//! The squares of a grid.

use std::{fmt, str::FromStr};

use super::Refusal;
use crate::{UnknownWord, word};

const SIDE: u8 = 10;

/// One of the hundred squares, from `A1` to `J10`. Parse one from text: `"B5".parse()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub(super) row: u8,
    pub(super) column: u8,
}

/// Which way a ship runs from its top left square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward column 10.
    Across,
    /// Toward row J.
    Down,
}

impl Direction {
    /// Both directions.
    pub const ALL: [Self; 2] = [Self::Across, Self::Down];
}

impl FromStr for Direction {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, UnknownWord> {
        word::one_of(&Self::ALL, text)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Across => "across",
            Self::Down => "down",
        })
    }
}

impl Square {
    /// Every square, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| Self { row, column }))
    }

    /// The square in this row and column, each counted from 0, if that is on the grid.
    pub fn new(row: u8, column: u8) -> Option<Self> {
        (row < SIDE && column < SIDE).then_some(Self { row, column })
    }

    /// From 0 for A to 9 for J.
    pub fn row(self) -> u8 {
        self.row
    }

    /// From 0 for column 1 to 9 for column 10.
    pub fn column(self) -> u8 {
        self.column
    }

    /// The `length` squares that start here, unless they run off the grid.
    pub fn line(self, direction: Direction, length: u8) -> Option<Vec<Self>> {
        let along = |n| match direction {
            Direction::Across => Self::new(self.row, self.column + n),
            Direction::Down => Self::new(self.row + n, self.column),
        };
        (0..length).map(along).collect()
    }
}

impl FromStr for Square {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let read = |(letter, number): (&str, &str)| {
            let row = letter.as_bytes()[0].to_ascii_uppercase().checked_sub(b'A')?;
            Self::new(row, number.parse::<u8>().ok()?.checked_sub(1)?)
        };
        // A number may be read from "+1" or "01", which are no way to write a column.
        let is_so_named = |square: &Self| square.to_string().eq_ignore_ascii_case(text);
        text.split_at_checked(1).and_then(read).filter(is_so_named).ok_or_else(|| Refusal::OffTheGrid(text.to_owned()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'A' + self.row), self.column + 1)
    }
}

/// Draws a grid, one character to a square, under column numbers and beside row letters.
pub(super) fn draw(f: &mut fmt::Formatter<'_>, mark: impl Fn(Square) -> char) -> fmt::Result {
    write!(f, "   1 2 3 4 5 6 7 8 9 10")?;
    for (row, letter) in (0..SIDE).zip('A'..) {
        write!(f, "\n{letter} ")?;
        (0..SIDE).try_for_each(|column| write!(f, " {}", mark(Square { row, column })))?;
    }
    Ok(())
}
