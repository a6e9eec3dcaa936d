//! Reads a Higher Lower deck from a CSV file, as spreadsheets save it.

mod count;
mod header;
mod rows;

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use header::{Entry, Header};
use rows::Table;

use super::{Decoded, Problem, decode};
use crate::higher_lower::{Account, Deck, Refusal};

pub const ORIGIN: &str = "Instagram followers in August 2025, from Wikipedia's list of most-followed accounts";

const LARGEST_FILE: usize = 5_000_000;
const MOST_ACCOUNTS: usize = 10_000;
/// Leaves room for closing totals. Reading stops here.
const MOST_ROWS: usize = MOST_ACCOUNTS + 100;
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
    if sheet.rows.len() <= MOST_ROWS {
        notes.extend(sheet.skip_totals());
    }
    if sheet.rows.len() > MOST_ACCOUNTS {
        return Err(format!("a deck holds at most {MOST_ACCOUNTS} accounts").into());
    }
    sheet.deck()
}

struct Sheet {
    header: Header,
    rows: Vec<Entry>,
}

impl Sheet {
    /// The rows under the first one that has both required headings. Titles above it are skipped.
    fn under_header(text: &str, separator: u8) -> Option<Self> {
        let table = text.contains(char::from(separator)).then(|| Table::new(text, separator))?;
        let mut rows = table.rows();
        let header = rows.find_map(|row| Header::of(&row, separator))?;
        let rows = rows.take(MOST_ROWS + 1).map(|row| header.entry(&row)).collect();
        Some(Self { header, rows })
    }

    /// Rows at the end with a name like Total are sums, whatever they hold. Higher up, such a row is an account.
    fn skip_totals(&mut self) -> Vec<String> {
        let is_total = |row: &&Entry| TOTALS.contains(&row.name.to_lowercase().trim_end_matches(':'));
        let accounts = self.rows.len() - self.rows.iter().rev().take_while(is_total).count();
        let totals = self.rows.iter().enumerate().filter(|(_, row)| is_total(row));
        let notes = totals.take(MOST_PROBLEMS_SHOWN).map(|(at, row)| {
            let fate = if at < accounts {
                "dealt as an account, since it is not the last row"
            } else {
                "skipped as the closing total"
            };
            format!("line {}: {} is {fate}", row.line, row.name)
        });
        let notes = notes.collect();
        self.rows.truncate(accounts);
        notes
    }

    fn deck(&self) -> Result<Deck, Problem> {
        let repeated = |heading| (self.header.line, format!("two columns are headed {heading}"));
        let mut problems: Vec<_> = self.header.repeated_headings().map(repeated).collect();
        let thousands = count::thousands_mark(self.rows.iter().map(|row| &*row.followers), self.header.separator);
        let (mut accounts, mut lines) = (Vec::new(), Vec::new());
        for row in &self.rows {
            match account(row, thousands) {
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
}

fn account(entry: &Entry, thousands: Option<char>) -> Result<Account, String> {
    if let Some(fault) = &entry.fault {
        return Err(fault.clone());
    }
    let mut account = Account::new(&entry.name, count::read(&entry.followers, thousands)?);
    account.profile.description.clone_from(&entry.description);
    account.profile.country.clone_from(&entry.country);
    Ok(account)
}
