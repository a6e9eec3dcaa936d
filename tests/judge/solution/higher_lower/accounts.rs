//! Reads the deck that a program plays with.

use std::path::Path;

use rulebook::{
    console::{open_deck, read_deck},
    higher_lower::Deck,
};

/// As our own game reads it. Failing that, the counts may be millions with decimals, as many programs have them.
pub fn open(path: &Path) -> Result<Deck, String> {
    open_deck(path).or_else(|problem| {
        let in_millions = |separator| read_deck(&multiplied(path, separator)?, &mut Vec::new()).ok();
        [b',', b';', b'\t'].into_iter().find_map(in_millions).ok_or_else(|| problem.to_string())
    })
}

/// The names, and the counts times a million. `None` unless each count is a plain number.
fn multiplied(path: &Path, separator: u8) -> Option<Vec<u8>> {
    let mut file = csv::ReaderBuilder::new().delimiter(separator).trim(csv::Trim::All).from_path(path).ok()?;
    let header = file.byte_headers().ok()?.clone();
    let column = |heading: &str| header.iter().position(|cell| cell.eq_ignore_ascii_case(heading.as_bytes()));
    let (name, followers) = (column("name")?, column("followers")?);
    let mut whole = csv::Writer::from_writer(Vec::new());
    whole.write_record(["name", "followers"]).ok()?;
    for row in file.byte_records() {
        let row = row.ok()?;
        let count = str::from_utf8(&row[followers]).ok()?;
        // Spreadsheets save with semicolons just where the comma is the decimal mark.
        let millions: f64 = if separator == b';' { count.replace(',', ".").parse() } else { count.parse() }.ok()?;
        whole.write_record([&row[name], format!("{:.0}", millions * 1e6).as_bytes()]).ok()?;
    }
    whole.into_inner().ok()
}
