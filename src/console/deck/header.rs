//! Finds a deck's columns, and takes from each row what stands under them.

use super::{
    count,
    rows::{MOST_COLUMNS, Row},
};

const HEADINGS: [&str; 4] = ["name", "followers", "description", "country"];
/// These do for `followers`, where no column has that heading.
const OTHER_COUNTS: [&str; 4] = ["followercount", "followerscount", "numberoffollowers", "follower"];

pub struct Header {
    pub separator: u8,
    pub line: usize,
    /// In lower case, and without spaces, dashes or Markdown's emphasis.
    cells: Vec<String>,
}

/// What is kept of a row.
pub struct Entry {
    pub line: usize,
    pub name: String,
    pub followers: String,
    pub description: String,
    pub country: String,
    /// Why the row cannot be an account, whatever its count says.
    pub fault: Option<String>,
}

impl Header {
    /// `None` unless the row has both required headings.
    pub fn of(row: &Row, separator: u8) -> Option<Self> {
        let bare = |cell: &String| cell.replace([' ', '_', '-', '*', '`'], "").to_ascii_lowercase();
        let mut cells: Vec<_> = row.cells.iter().map(bare).collect();
        let has = |heading: &&str| cells.iter().any(|cell| cell == heading);
        let count = ["followers"].into_iter().chain(OTHER_COUNTS).find(has).filter(|_| has(&"name"))?;
        cells.iter_mut().filter(|cell| *cell == count).for_each(|cell| *cell = "followers".to_owned());
        Some(Self { separator, line: row.line, cells })
    }

    pub fn repeated_headings(&self) -> impl Iterator<Item = &str> {
        HEADINGS.into_iter().filter(|heading| self.cells.iter().filter(|cell| cell == heading).count() > 1)
    }

    pub fn entry(&self, row: &Row) -> Entry {
        let [name, followers, description, country] = HEADINGS.map(|heading| self.cell(row, heading).to_owned());
        Entry { line: row.line, name, followers, description, country, fault: self.fault(row) }
    }

    fn fault(&self, row: &Row) -> Option<String> {
        let is_filled_from = |column| row.cells.iter().skip(column).any(|cell| !cell.is_empty());
        if is_filled_from(MOST_COLUMNS) {
            Some(format!("a row holds at most {MOST_COLUMNS} cells"))
        } else if row.is_unclosed {
            Some("a quote opens here and is never closed".into())
        } else if let Some(at) = row.source.lines().skip(1).position(|line| self.reads_as_an_account(line)) {
            Some(format!("a quote opens here and swallows the account on line {}: remove it", row.line + at + 1))
        } else if let Some(rest) = self.rest_of_split_count(row) {
            let start = self.cell(row, "followers");
            Some(format!("the count {start},{rest} is split over several cells: put it in quotes"))
        } else if is_filled_from(self.cells.len()) {
            Some("this row has more cells than the header".into())
        } else {
            self.cell(row, "name").is_empty().then(|| "the name is missing".into())
        }
    }

    fn reads_as_an_account(&self, line: &str) -> bool {
        let cells = || line.split(char::from(self.separator));
        let cell =
            |heading| self.column(heading).and_then(|at| cells().nth(at)).unwrap_or_default().trim_matches([' ', '"']);
        // The last line of a quoted name goes on with that row's own count.
        let closes_own_cell = cells()
            .take(self.column("followers").unwrap_or(0))
            .any(|cell| cell.ends_with('"') && !cell.starts_with('"'));
        !cell("name").is_empty() && count::is_a_number(cell("followers")) && !closes_own_cell
    }

    /// An unquoted `1,200` or `1,2M` between commas reads as a count of 1, with the rest in the next column.
    fn rest_of_split_count<'a>(&self, row: &'a Row) -> Option<&'a str> {
        let at = self.column("followers")?;
        let (count, next) = (row.cells.get(at)?, row.cells.get(at + 1)?);
        let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let holds_words =
            self.cells.get(at + 1).is_none_or(|next| ["name", "description", "country", ""].contains(&next.as_str()));
        let overflows = row.cells.len() > self.cells.len();
        let looks_split = (1..=3).contains(&count.len()) && digits(count) && count::could_follow_a_comma(next);
        (self.separator == b',' && looks_split && (holds_words || overflows)).then_some(next)
    }

    fn column(&self, heading: &str) -> Option<usize> {
        self.cells.iter().position(|cell| cell == heading)
    }

    fn cell<'a>(&self, row: &'a Row, heading: &str) -> &'a str {
        self.column(heading).and_then(|at| row.cells.get(at)).map_or("", String::as_str)
    }
}
