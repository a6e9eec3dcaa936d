//! Reads the table or doc string under a step, so that no part of it goes unchecked.

use std::{fmt::Debug, str::FromStr};

use cucumber::gherkin::Step;

/// The table with its header row.
pub fn table(step: &Step) -> &[Vec<String>] {
    let rows = &step.table.as_ref().expect("this step needs a table").rows;
    assert!(rows.len() > 1 && !rows[0].is_empty(), "the table is empty, so this step would do or check nothing");
    rows
}

/// The rows under a header, which must name exactly these columns.
pub fn rows<'a, const N: usize>(step: &'a Step, columns: [&str; N]) -> Vec<[&'a str; N]> {
    let table = table(step);
    assert_eq!(table[0], columns, "the table's first row must name these columns");
    table[1..].iter().map(|row| std::array::from_fn(|i| row[i].as_str())).collect()
}

/// The doc string as a reader sees it, without spaces at the ends of its lines.
pub fn doc_string(step: &Step) -> String {
    let text = step.docstring.as_deref().expect("this step needs a doc string").trim_matches('\n');
    assert!(!text.trim().is_empty(), "the doc string is empty, so this step would do or check nothing");
    text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

pub fn parse<T: FromStr<Err: Debug>>(cell: &str) -> T {
    cell.parse().unwrap_or_else(|why| panic!("cannot read {cell:?}: {why:?}"))
}

/// Text in which `\u{308}` stands for that character, so that a reader can see it.
pub fn unescaped(text: &str) -> String {
    let mut pieces = text.split("\\u{");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let (code, rest) = piece.split_once('}').expect("a \\u{ is closed with }");
        let character = u32::from_str_radix(code, 16).ok().and_then(char::from_u32).expect("the code of a character");
        format!("{text}{character}{rest}")
    })
}
