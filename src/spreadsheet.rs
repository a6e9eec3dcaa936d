//! Keeps what people typed from being worked out by a spreadsheet.

const FORMULA_STARTS: [char; 9] = ['=', '+', '-', '@', '#', '＝', '＋', '－', '＠'];
/// Beside digits, these make a number, a time or a date, as does the start of a month's name.
const PARTS_OF_VALUES: [&str; 6] = ["e", "t", "a", "p", "am", "pm"];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// A leading apostrophe keeps a cell as text. Where the list separator is a semicolon, each starts a cell, quoted or not.
pub fn as_text(name: &str) -> String {
    let guarded = |cell: &str| if is_worked_out(cell) { format!("'{cell}") } else { cell.to_owned() };
    name.split(';').map(guarded).collect::<Vec<_>>().join(";")
}

/// Whether a spreadsheet might read this as a formula, a number, a date or a truth value.
fn is_worked_out(cell: &str) -> bool {
    let cell = cell.trim_matches([' ', '"']).to_lowercase();
    let is_month = |word: &str| word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word));
    let mut words = cell.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    cell.starts_with(FORMULA_STARTS)
        || ["true", "false"].contains(&cell.as_str())
        || cell.contains(char::is_numeric) && words.all(|word| PARTS_OF_VALUES.contains(&word) || is_month(word))
}
