//! Reads a Higher Lower deck from a CSV file, as spreadsheets save it.

mod count;

use std::{fs::File, io::Read, path::Path};

use super::{Problem, decode, plain};
use crate::{
    higher_lower::{Account, Deck, Refusal},
    name::single_spaced,
};

pub const ORIGIN: &str = "Instagram followers in August 2025, from Wikipedia's list of most-followed accounts";

const LARGEST_FILE: usize = 5_000_000;
const MOST_ACCOUNTS: usize = 10_000;
const MOST_PROBLEMS_SHOWN: usize = 20;

pub fn built_in() -> Result<Deck, Problem> {
    read(include_bytes!("instagram.csv"))
}

pub fn open(path: &Path) -> Result<Deck, Problem> {
    let mut bytes = Vec::new();
    let loaded = File::open(path).and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes));
    loaded.map_err(Problem::from).and_then(|_| read(&bytes)).map_err(|problems| {
        let placed: Vec<_> = problems.to_string().lines().map(|line| format!("{}: {line}", path.display())).collect();
        placed.join("\n").into()
    })
}

/// The deck in a file's bytes, or its problems, one to a line.
pub fn read(bytes: &[u8]) -> Result<Deck, Problem> {
    if bytes.len() > LARGEST_FILE {
        return Err(format!("a deck file holds at most {} MB", LARGEST_FILE / 1_000_000).into());
    }
    let text = decode(bytes).map_err(|(line, cause)| format!("line {line}: {cause}"))?;
    let sheet = [b',', b';', b'\t', b'|'].into_iter().find_map(|separator| Sheet::under_header(&text, separator));
    let sheet = sheet.ok_or("no row has the headings name and followers")?;
    if sheet.rows.len() > MOST_ACCOUNTS {
        return Err(format!("a deck holds at most {MOST_ACCOUNTS} accounts").into());
    }
    sheet.deck()
}

struct Row {
    line: usize,
    cells: Vec<String>,
    /// A stray quote has swallowed the lines that follow.
    runaway: bool,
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
        let mut rows = rows(text, separator);
        let has = |row: &Row, heading| row.cells.iter().any(|cell| cell.eq_ignore_ascii_case(heading));
        let mut header = rows.find(|row| has(row, "name") && has(row, "followers"))?;
        header.cells.iter_mut().for_each(|cell| cell.make_ascii_lowercase());
        Some(Self { separator, header, rows: rows.take(MOST_ACCOUNTS + 1).collect() })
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
                Ok(account) if is_total(&account, &accounts) => {}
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
        if row.runaway {
            return Err("a quote opens here and is never closed".into());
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

    /// An unquoted `1,200` between commas reads as a count of 1, with 200 in the next column.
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
        let looks_split = (1..=3).contains(&count.len()) && digits(count) && next.len() == 3 && digits(next);
        (self.separator == b',' && looks_split && (holds_words || overflows)).then_some(next)
    }

    fn column(&self, heading: &str) -> Option<usize> {
        self.header.cells.iter().position(|cell| cell == heading)
    }

    fn cell<'a>(&self, row: &'a Row, heading: &str) -> &'a str {
        self.column(heading).and_then(|at| row.cells.get(at)).map_or("", String::as_str)
    }
}

/// A spreadsheet's closing sum is not an account.
fn is_total(row: &Account, above: &[Account]) -> bool {
    ["total", "sum", "grand total"].contains(&row.profile.name.to_lowercase().trim_end_matches(':'))
        && above.iter().map(|account| u128::from(account.followers)).sum::<u128>() == u128::from(row.followers)
}

/// The rows that are not empty, with each cell made one printable line.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let rows = reader.into_records().map_while(Result::ok).filter_map(|record| {
        let start = record.position()?;
        // The reader counts a record from the end of the one before, empty lines and all.
        let source = text.get(start.byte() as usize..)?;
        let line = start.line() as usize + source.bytes().take_while(|byte| *byte == b'\n').count();
        let is_quoted = |cell: &str| source.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        let runaway = record.iter().any(|cell| cell.contains('\n') && !is_quoted(cell));
        let printable =
            |cell: &str| single_spaced(&plain(cell).replace(|c: char| c.is_control() || c == '\u{200b}', " "));
        Some(Row { line, cells: record.iter().map(printable).collect(), runaway })
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}
