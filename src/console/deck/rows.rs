//! Cuts a deck file into rows of cells.

use std::iter;

use crate::{console::plain, name::single_spaced};

/// As many as a spreadsheet has.
pub const MOST_COLUMNS: usize = 16_384;
/// Stands for Markdown's `\|` while a row is cut. No text holds one of its own.
const ESCAPED_PIPE: &str = "\0";

pub struct Row<'a> {
    pub line: usize,
    /// Each is one printable line. Any beyond [`MOST_COLUMNS`] are run together into one.
    pub cells: Vec<String>,
    /// Whether a quote opens in it and is never closed.
    pub is_unclosed: bool,
    /// As it was written. A quoted cell may run over several lines.
    pub source: &'a str,
}

/// A file's text, made ready for a CSV reader.
pub struct Table {
    text: String,
    separator: u8,
}

impl Table {
    pub fn new(text: &str, separator: u8) -> Self {
        let text = match separator {
            b'|' => tidied(&text.replace(r"\|", ESCAPED_PIPE), '|'),
            _ => tidied(text, char::from(separator)),
        };
        Self { text, separator }
    }

    /// One at a time, the rows that hold anything but Markdown's code fences and the dashes under its header.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let mut builder = csv::ReaderBuilder::new();
        let mut reader =
            builder.delimiter(self.separator).has_headers(false).flexible(true).from_reader(self.text.as_bytes());
        let mut record = csv::StringRecord::new();
        let rows = iter::from_fn(move || {
            let start = reader.position().clone();
            reader.read_record(&mut record).ok().filter(|is_read| *is_read)?;
            // The reader counts a record from the end of the one before, empty lines and all.
            let source = &self.text[start.byte() as usize..reader.position().byte() as usize];
            let is_quoted = |cell: &str| source.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
            Some(Row {
                line: start.line() as usize + source.bytes().take_while(|byte| *byte == b'\n').count(),
                cells: record.iter().map(printable).collect(),
                is_unclosed: record.iter().rfind(|cell| cell.contains('\n')).is_some_and(|cell| !is_quoted(cell)),
                source: source.trim_matches('\n'),
            })
        });
        let is_blank =
            |cell: &String| cell.is_empty() || (self.separator == b'|' && cell.chars().all(|c| "-:".contains(c)));
        rows.filter(move |row| {
            let is_a_fence = row.cells.len() == 1 && row.cells[0].starts_with("```");
            !row.cells.iter().all(is_blank) && !is_a_fence
        })
    }
}

fn printable(cell: &str) -> String {
    single_spaced(&plain(&cell.replace(ESCAPED_PIPE, "|")).replace(|c: char| c.is_control() || c == '\u{200b}', " "))
}

/// People type `a, "b, c"`, where CSV wants the quote right after the separator, so that space goes.
/// So do the separators past the last column, since the reader would take memory for each.
fn tidied(text: &str, separator: char) -> String {
    let ends = [separator, '\n'];
    let (mut tidied, mut rest, mut column) = (String::with_capacity(text.len()), text, 0);
    while !rest.is_empty() {
        let cell = rest.trim_start_matches(' ');
        let quoted = quoted_length(cell).filter(|length| {
            let after = cell[*length..].trim_start_matches(' ');
            rest.starts_with('"') || after.is_empty() || after.starts_with(ends)
        });
        if quoted.is_some() {
            rest = cell;
        }
        let from = quoted.unwrap_or(0);
        let length = rest[from..].find(ends).map_or(rest.len(), |end| from + end + 1);
        let cell = &rest[..length];
        tidied.extend(cell.chars().filter(|c| column < MOST_COLUMNS || *c != separator));
        column = if cell.ends_with('\n') { 0 } else { column + 1 };
        rest = &rest[length..];
    }
    tidied
}

/// The length of the quotation that the text starts with, if that is closed.
fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after_doubled_quote) => rest = after_doubled_quote,
            None => return Some(text.len() - rest.len()),
        }
    }
}
