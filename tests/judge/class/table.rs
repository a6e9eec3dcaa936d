//! The class's verdicts, as one table that fits a terminal.

use std::io::Write as _;

use super::{HUNG, Student};
use crate::judge::scorecard::{Line, NOT_RUN};

/// The lines' titles come first, since the columns go by their numbers.
pub fn print(lines: &[Line], students: &[Student]) {
    let headings = lines.iter().map(Line::heading).chain(["total".to_owned()]);
    let mut rows = vec![[String::new()].into_iter().chain(headings).collect::<Vec<_>>()];
    for student in students {
        let said = if student.result.is_ok() { lines } else { &lines[..1] };
        let cells = said.iter().map(|line| short(student.cell(line)).to_owned());
        let total = student.result.is_ok().then(|| student.total(lines).to_string());
        rows.push([student.shown_name()].into_iter().chain(cells).chain(total).collect());
    }
    // A row's last cell may run on.
    let width = |column: usize| {
        rows.iter().filter(|row| column + 1 < row.len()).map(|row| row[column].chars().count()).max().unwrap_or(0)
    };
    let padded = |(column, cell): (usize, &String)| format!("{cell:0$}  ", width(column));
    let table = rows.iter().map(|row| row.iter().enumerate().map(padded).collect::<String>().trim_end().to_owned());
    let legend = lines.iter().filter(|line| line.heading() != line.title).map(|line| line.title.clone());
    let text: Vec<_> = legend.chain([String::new()]).chain(table).collect();
    let _ = writeln!(std::io::stdout(), "\n{}", text.join("\n"));
}

fn short(verdict: &str) -> &str {
    match verdict {
        "FAIL on wording" => "WORDING",
        HUNG => "HUNG",
        "not yet built" => "not built",
        "not applicable" => "n/a",
        NOT_RUN => "-",
        _ => verdict,
    }
}
