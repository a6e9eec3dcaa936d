//! `--marks`: the table of verdicts, for a spreadsheet.

use std::{path::Path, sync::LazyLock};

use regex::Regex;

use super::{Student, write_file};
use crate::judge::scorecard::Line;

/// What a spreadsheet would take for a formula, a number, a date or a truth value.
static NO_TEXT: LazyLock<Regex> = LazyLock::new(|| {
    let month = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";
    let date = format!(r"[0-9][0-9 ./-]*{month}[0-9 ./-]*|{month}[ ./-]*[0-9][0-9 ,./-]*");
    let pattern = format!(r"(?i)^\s*(?:[-=+@＝＋－＠]|(?:[^\p{{L}}]+|[0-9.]+e[-+]?[0-9]+|true|false|{date})\s*$)");
    Regex::new(&pattern).expect("a valid pattern")
});

pub fn write(path: &Path, lines: &[Line], students: &[Student]) -> Result<(), String> {
    // The byte order mark tells Excel that it is UTF-8.
    let mut bytes = Vec::from("\u{feff}");
    write_rows(&mut bytes, lines, students).map_err(|error| error.to_string())?;
    write_file(path, &bytes)
}

fn write_rows(bytes: &mut Vec<u8>, lines: &[Line], students: &[Student]) -> csv::Result<()> {
    let mut file = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(bytes);
    file.write_record(["name"].into_iter().chain(lines.iter().map(|line| line.title.as_str())))?;
    for student in students {
        let name = student.shown_name();
        // A leading apostrophe keeps it text.
        let name = if NO_TEXT.is_match(&name) { format!("'{name}") } else { name };
        file.write_record([name.as_str()].into_iter().chain(lines.iter().map(|line| student.cell(line.part))))?;
    }
    Ok(file.flush()?)
}
