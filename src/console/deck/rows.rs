//! Cuts a deck file into rows of cells.

use crate::{console::plain, name::single_spaced};

pub struct Row {
    pub line: usize,
    /// Each is one printable line.
    pub cells: Vec<String>,
    /// Whether a quote opens in it and is never closed.
    pub is_unclosed: bool,
    /// The lines below its first, where a quoted cell runs over several.
    pub further_lines: Vec<String>,
}

/// The rows that hold anything, other than Markdown's code fences and the dashes under its header.
pub fn rows(text: &str, separator: u8) -> Vec<Row> {
    let text = without_space_before_quotes(text, char::from(separator));
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    while let (start, Ok(true)) = (reader.position().clone(), reader.read_record(&mut record)) {
        // The reader counts a record from the end of the one before, empty lines and all.
        let source = &text[start.byte() as usize..reader.position().byte() as usize];
        let line = start.line() as usize + source.bytes().take_while(|byte| *byte == b'\n').count();
        let is_quoted = |cell: &str| source.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        let last_broken = record.iter().rfind(|cell| cell.contains('\n'));
        let printable =
            |cell: &str| single_spaced(&plain(cell).replace(|c: char| c.is_control() || c == '\u{200b}', " "));
        let row = Row {
            line,
            cells: record.iter().map(printable).collect(),
            is_unclosed: last_broken.is_some_and(|cell| !is_quoted(cell)),
            further_lines: source.trim_matches('\n').lines().skip(1).map(str::to_owned).collect(),
        };
        let is_blank = |cell: &String| cell.is_empty() || (separator == b'|' && cell.chars().all(|c| "-:".contains(c)));
        let is_a_fence = row.cells.len() == 1 && row.cells[0].starts_with("```");
        if !row.cells.iter().all(is_blank) && !is_a_fence {
            rows.push(row);
        }
    }
    rows
}

/// People type `a, "b, c"`, where CSV wants the quote right after the separator.
fn without_space_before_quotes(text: &str, separator: char) -> String {
    let ends = [separator, '\n'];
    let (mut tidied, mut rest) = (String::with_capacity(text.len()), text);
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
        tidied.push_str(&rest[..length]);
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
