//! `--marks`: the verdicts, for a spreadsheet. The file is the teacher's too, so only our own cells are ever changed.

use std::{fs, path::Path};

use encoding_rs::{Encoding, UTF_8};
use rulebook::{console::decode, spreadsheet::as_text};
use unicode_normalization::UnicodeNormalization as _;

use super::Student;
use crate::{
    harness::{Diagnostic, output::Output},
    judge::scorecard::{Count, Line, NOT_RUN},
};

const NAME: &str = "name";
/// Follows a line's title, to head its count.
const RIGHT: &str = ": right";
const TOTALS: [&str; 2] = ["total right", "total possible"];
const LARGEST_FILE: u64 = 10_000_000;

pub struct Marks<'a> {
    pub output: Output,
    lines: &'a [Line],
}

/// A file as a spreadsheet may have saved it.
struct Sheet {
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
    delimiter: u8,
    encoding: &'static Encoding,
}

pub fn is_a_marks_file(path: &Path) -> bool {
    Sheet::read(path).is_some_and(|sheet| sheet.headings.iter().any(|it| it.starts_with("1. ") || it == TOTALS[0]))
}

impl<'a> Marks<'a> {
    pub fn at(path: &Path, lines: &'a [Line]) -> Self {
        let titles: Vec<_> = lines.iter().filter(|line| line.part.is_some()).map(|line| as_text(&line.title)).collect();
        let has_a_line = move |sheet: Sheet| titles.iter().any(|title| sheet.find(title).is_some());
        let kind = "a marks file, of at most 10 MB, with a column `name` and one for a line of this scorecard";
        Self { output: Output::new(path, kind, move |path| Sheet::read(path).is_some_and(&has_a_line)), lines }
    }

    /// The file is read anew, since the teacher may have added to it meanwhile.
    pub fn save(&self, student: &Student) -> Result<(), Diagnostic> {
        let blank = Sheet { headings: vec![NAME.to_owned()], rows: Vec::new(), delimiter: b',', encoding: UTF_8 };
        let mut sheet = Sheet::read(&self.output.path).unwrap_or(blank);
        let verdicts: Vec<_> = self.lines.iter().map(|line| sheet.column(&line.title)).collect();
        let counts: Vec<_> = self.lines.iter().map(|line| sheet.column(&format!("{}{RIGHT}", line.title))).collect();
        let totals = TOTALS.map(|heading| sheet.column(heading));
        let all_counts: Vec<_> = (0..sheet.headings.len()).filter(|at| sheet.headings[*at].ends_with(RIGHT)).collect();

        let row = sheet.row(&student.shown_name());
        let mut is_all_counted = true;
        for (line, (verdict, count)) in self.lines.iter().zip(verdicts.into_iter().zip(counts)) {
            student.check_covers(line, &row[count], &self.output.path)?;
            if line.size > 0 {
                (row[verdict], row[count]) = (student.cell(line).to_owned(), student.count(line).to_string());
            } else if row[verdict].is_empty() {
                row[verdict] = NOT_RUN.to_owned();
            }
            // The first marks files had verdicts without counts.
            is_all_counted &= row[verdict] == NOT_RUN || Count::parse(&row[count]).is_some();
        }
        let Count { right, possible } = all_counts.iter().filter_map(|at| Count::parse(&row[*at])).sum();
        for (column, total) in totals.into_iter().zip([right, possible]) {
            row[column] = if is_all_counted { total.to_string() } else { String::new() };
        }
        self.output.write(&sheet.bytes())
    }
}

impl Sheet {
    fn read(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().filter(|file| file.is_file() && file.len() <= LARGEST_FILE)?;
        let decoded = decode(&fs::read(path).ok()?).ok()?;
        [b',', b';', b'\t'].into_iter().find_map(|delimiter| {
            let mut reader = csv::ReaderBuilder::new();
            let reader =
                reader.delimiter(delimiter).has_headers(false).flexible(true).from_reader(decoded.text.as_bytes());
            let mut rows = reader.into_deserialize::<Vec<String>>();
            let mut sheet =
                Self { headings: rows.next()?.ok()?, rows: Vec::new(), delimiter, encoding: decoded.encoding };
            sheet.find(NAME)?;
            sheet.rows = rows.collect::<Result<_, _>>().ok()?;
            // A remark to the right of the table has a column too.
            let width = sheet.rows.iter().map(Vec::len).fold(sheet.headings.len(), usize::max);
            sheet.headings.resize(width, String::new());
            Some(sheet)
        })
    }

    fn find(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|known| known.trim().eq_ignore_ascii_case(heading))
    }

    /// A new one goes to the right of all others.
    fn column(&mut self, heading: &str) -> usize {
        let heading = as_text(heading);
        self.find(&heading).unwrap_or_else(|| {
            self.headings.push(heading);
            self.headings.len() - 1
        })
    }

    /// A new one goes below all others, so that no formula comes to mean another student.
    fn row(&mut self, name: &str) -> &mut Vec<String> {
        let (column, width) = (self.column(NAME), self.headings.len());
        self.rows.iter_mut().for_each(|row| row.resize(width, String::new()));
        // A spreadsheet may have dropped the apostrophe that guards a name, and macOS may have split its accents.
        let bare = |cell: &str| cell.trim_start_matches('\'').nfc().collect::<String>();
        let (guarded, names) = (as_text(name), || self.rows.iter().map(|row| &row[column]));
        let known = names().position(|cell| *cell == guarded).or(names().position(|cell| bare(cell) == bare(name)));
        let place = known.unwrap_or(self.rows.len());
        self.rows.extend(known.is_none().then(|| vec![String::new(); width]));
        let row = &mut self.rows[place];
        row[column] = guarded;
        row
    }

    /// In the encoding that it had, which may only have been guessed, unless that lacks a letter.
    fn bytes(&self) -> Vec<u8> {
        let mut writer = csv::WriterBuilder::new();
        let mut writer = writer.delimiter(self.delimiter).quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
        [&self.headings].into_iter().chain(&self.rows).try_for_each(|row| writer.write_record(row)).expect("even rows");
        let text = String::from_utf8(writer.into_inner().expect("it is in memory")).expect("it was text");
        match self.encoding.encode(&text) {
            (bytes, encoding, false) if encoding != UTF_8 => bytes.into_owned(),
            // The byte order mark tells Excel that it is UTF-8.
            _ => format!("\u{feff}{text}").into_bytes(),
        }
    }
}
