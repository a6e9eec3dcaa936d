//! The results file.

use crate::online::hall::{Ending, Phase, Room, Standing};

const COLUMNS: [&str; 8] = ["race", "rank", "name", "position", "damage", "steps_lost", "winner", "prize"];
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

/// Every race that these people have run. The byte order mark tells Excel that it is UTF-8.
pub fn file(room: &Room, with_status: bool) -> Vec<u8> {
    let mut file = Vec::from("\u{feff}");
    // Writing to memory cannot fail.
    let _ = write(room, with_status, &mut file);
    file
}

fn write(room: &Room, with_status: bool, file: &mut Vec<u8>) -> csv::Result<()> {
    let mut file = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(file);
    file.write_record(COLUMNS.into_iter().chain(with_status.then_some("status")))?;
    let mut write_race = |round: usize, standings: &[Standing], status: &str| {
        let status = with_status.then(|| status.to_owned());
        standings.iter().try_for_each(|standing| file.write_record(row(round, standing).iter().chain(&status)))
    };
    for recap in room.earlier().iter().chain(room.recap()) {
        let status = if recap.ending == Ending::Ended { "ended early" } else { "finished" };
        write_race(recap.round, &recap.removed_winners, status)?;
        write_race(recap.round, &recap.standings, status)?;
    }
    match room.phase() {
        Phase::Lobby => write_race(room.round(), &room.standings(), "not started")?,
        Phase::Open | Phase::Closed => write_race(room.round(), &room.standings(), "unfinished")?,
        Phase::Over => {}
    }
    Ok(file.flush()?)
}

fn row(round: usize, standing: &Standing) -> [String; COLUMNS.len()] {
    let yes_or_no = |is_so| if is_so { "yes" } else { "no" }.to_owned();
    [
        round.to_string(),
        standing.rank.to_string(),
        as_text(&standing.name),
        standing.car.position.to_string(),
        standing.car.damage.to_string(),
        standing.steps_lost.to_string(),
        yes_or_no(standing.has_won),
        yes_or_no(standing.has_prize),
    ]
}

/// A leading apostrophe keeps a cell as text. Where the list separator is a semicolon, each starts a cell, quoted or not.
fn as_text(name: &str) -> String {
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
