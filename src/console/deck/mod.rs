//! Reads a Higher Lower deck from a CSV file, as spreadsheets save it.

mod count;
mod rows;

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use rows::Row;

use super::{Decoded, Problem, decode};
use crate::higher_lower::{Account, Deck, Refusal};

pub const ORIGIN: &str = "Instagram followers in August 2025, from Wikipedia's list of most-followed accounts";

const LARGEST_FILE: usize = 5_000_000;
const MOST_ACCOUNTS: usize = 10_000;
const MOST_PROBLEMS_SHOWN: usize = 20;

/// What a spreadsheet calls its closing sum.
const TOTALS: [&str; 5] = ["total", "totals", "sum", "subtotal", "grand total"];

pub fn built_in() -> Result<Deck, Problem> {
    read(include_bytes!("instagram.csv"), &mut Vec::new())
}

/// Prints any notes on the file to standard error.
pub fn open(path: &Path) -> Result<Deck, Problem> {
    let (mut bytes, mut notes) = (Vec::new(), Vec::new());
    let loaded = File::open(path).and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes));
    let deck = loaded.map_err(Problem::from).and_then(|_| read(&bytes, &mut notes));
    let placed = |line: &str| format!("{}: {line}", path.display());
    for note in notes {
        // A note that nobody can read is no reason not to play.
        let _ = writeln!(io::stderr(), "{}", placed(&note));
    }
    deck.map_err(|problems| problems.to_string().lines().map(placed).collect::<Vec<_>>().join("\n").into())
}

/// The deck in a file's bytes, or its problems, one to a line. `notes` gets whatever was assumed or skipped.
pub fn read(bytes: &[u8], notes: &mut Vec<String>) -> Result<Deck, Problem> {
    if bytes.len() > LARGEST_FILE {
        return Err(format!("a deck file holds at most {} MB", LARGEST_FILE / 1_000_000).into());
    }
    let Decoded { text, note, .. } = decode(bytes).map_err(|(line, cause)| format!("line {line}: {cause}"))?;
    notes.extend(note);
    let sheet = [b',', b';', b'\t', b'|'].into_iter().find_map(|separator| Sheet::under_header(&text, separator));
    let mut sheet = sheet.ok_or("no row has the headings name and followers")?;
    notes.extend(sheet.skip_totals());
    if sheet.rows.len() > MOST_ACCOUNTS {
        return Err(format!("a deck holds at most {MOST_ACCOUNTS} accounts").into());
    }
    sheet.deck()
}

struct Sheet {
    separator: u8,
    /// In lower case.
    header: Row,
    rows: Vec<Row>,
}

impl Sheet {
    /// The rows under the first one that has both required headings. Titles above it are skipped.
    fn under_header(text: &str, separator: u8) -> Option<Self> {
        let mut rows = rows::rows(text, separator).into_iter();
        let has = |row: &Row, heading| row.cells.iter().any(|cell| cell.eq_ignore_ascii_case(heading));
        let mut header = rows.find(|row| has(row, "name") && has(row, "followers"))?;
        header.cells.iter_mut().for_each(|cell| cell.make_ascii_lowercase());
        Some(Self { separator, header, rows: rows.collect() })
    }

    /// Rows at the end with a name like Total are sums, whatever they hold. Higher up, such a row is an account.
    fn skip_totals(&mut self) -> Vec<String> {
        let is_total = |row: &&Row| TOTALS.contains(&self.cell(row, "name").to_lowercase().trim_end_matches(':'));
        let accounts = self.rows.len() - self.rows.iter().rev().take_while(is_total).count();
        let totals = self.rows.iter().enumerate().filter(|(_, row)| is_total(row));
        let notes = totals.take(MOST_PROBLEMS_SHOWN).map(|(at, row)| {
            let fate = if at < accounts {
                "dealt as an account, since it is not the last row"
            } else {
                "skipped as the closing total"
            };
            format!("line {}: {} is {fate}", row.line, self.cell(row, "name"))
        });
        let notes = notes.collect();
        self.rows.truncate(accounts);
        notes
    }

    fn deck(&self) -> Result<Deck, Problem> {
        let mut problems = Vec::new();
        for heading in ["name", "followers", "description", "country"] {
            if self.header.cells.iter().filter(|cell| *cell == heading).count() > 1 {
                problems.push((self.header.line, format!("two columns are headed {heading}")));
            }
        }
        let thousands = count::thousands_mark(self.rows.iter().map(|row| self.cell(row, "followers")), self.separator);
        let (mut accounts, mut lines) = (Vec::new(), Vec::new());
        for row in &self.rows {
            match self.account(row, thousands) {
                Ok(account) => {
                    accounts.push(account);
                    lines.push(row.line);
                }
                Err(cause) => problems.push((row.line, cause)),
            }
        }
        match Deck::new(accounts) {
            Err(repeat @ Refusal::Repeated { index, .. }) => problems.push((lines[index], repeat.to_string())),
            deck if problems.is_empty() => return Ok(deck?),
            _ => {}
        }
        problems.sort();
        let mut report: Vec<_> = problems.iter().map(|(line, cause)| format!("line {line}: {cause}")).collect();
        if report.len() > MOST_PROBLEMS_SHOWN {
            report.splice(MOST_PROBLEMS_SHOWN.., [format!("and {} more", problems.len() - MOST_PROBLEMS_SHOWN)]);
        }
        Err(report.join("\n").into())
    }

    fn account(&self, row: &Row, thousands: Option<char>) -> Result<Account, String> {
        let (name, followers) = (self.cell(row, "name"), self.cell(row, "followers"));
        if row.is_unclosed {
            return Err("a quote opens here and is never closed".into());
        }
        if let Some(at) = row.further_lines.iter().position(|line| self.reads_as_an_account(line)) {
            return Err(format!(
                "a quote opens here and swallows the account on line {}: remove it",
                row.line + at + 1
            ));
        }
        if let Some(rest) = self.rest_of_split_count(row) {
            return Err(format!("the count {followers},{rest} is split over several cells: put it in quotes"));
        }
        if row.cells.iter().skip(self.header.cells.len()).any(|cell| !cell.is_empty()) {
            return Err("this row has more cells than the header".into());
        }
        if name.is_empty() {
            return Err("the name is missing".into());
        }
        let mut account = Account::new(name, count::read(followers, thousands)?);
        account.profile.description = self.cell(row, "description").to_owned();
        account.profile.country = self.cell(row, "country").to_owned();
        Ok(account)
    }

    fn reads_as_an_account(&self, line: &str) -> bool {
        let cells: Vec<_> = line.split(char::from(self.separator)).map(|cell| cell.trim_matches([' ', '"'])).collect();
        let cell = |heading| self.column(heading).and_then(|at| cells.get(at)).copied().unwrap_or_default();
        // The last line of a quoted name goes on with that row's own count.
        let closes_own_cell = line
            .split(char::from(self.separator))
            .take(self.column("followers").unwrap_or(0))
            .any(|cell| cell.ends_with('"') && !cell.starts_with('"'));
        !cell("name").is_empty() && count::is_a_number(cell("followers")) && !closes_own_cell
    }

    /// An unquoted `1,200` or `1,2M` between commas reads as a count of 1, with the rest in the next column.
    fn rest_of_split_count<'a>(&self, row: &'a Row) -> Option<&'a str> {
        let at = self.column("followers")?;
        let (count, next) = (row.cells.get(at)?, row.cells.get(at + 1)?);
        let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let holds_words = self
            .header
            .cells
            .get(at + 1)
            .is_none_or(|next| ["name", "description", "country", ""].contains(&next.as_str()));
        let overflows = row.cells.len() > self.header.cells.len();
        let looks_split = (1..=3).contains(&count.len()) && digits(count) && count::could_follow_a_comma(next);
        (self.separator == b',' && looks_split && (holds_words || overflows)).then_some(next)
    }

    fn column(&self, heading: &str) -> Option<usize> {
        self.header.cells.iter().position(|cell| cell == heading)
    }

    fn cell<'a>(&self, row: &'a Row, heading: &str) -> &'a str {
        self.column(heading).and_then(|at| row.cells.get(at)).map_or("", String::as_str)
    }
}
