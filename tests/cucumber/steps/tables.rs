//! Reads the table or doc string under a step, so that no part of it goes unchecked.

use std::{fmt::Debug, str::FromStr};

use cucumber::gherkin::Step;

/// The table with its header row.
pub fn table(step: &Step) -> &[Vec<String>] {
    &step.table.as_ref().expect("this step needs a table").rows
}

/// The rows under a header, which must name exactly these columns.
pub fn rows<'a, const N: usize>(step: &'a Step, columns: [&str; N]) -> Vec<[&'a str; N]> {
    let table = table(step);
    assert_eq!(table[0], columns, "the table's first row must name these columns");
    table[1..].iter().map(|row| std::array::from_fn(|i| row[i].as_str())).collect()
}

/// Asserts that the table under the step lists exactly the `actual` rows.
pub fn assert_rows<const N: usize>(step: &Step, columns: [&str; N], actual: impl IntoIterator<Item = [String; N]>) {
    let actual: Vec<_> = actual.into_iter().map(|row| row.join(" | ")).collect();
    let expected: Vec<_> = rows(step, columns).iter().map(|row| row.join(" | ")).collect();
    assert_same(&expected.join("\n"), &actual.join("\n"));
}

pub fn doc_string(step: &Step) -> &str {
    step.docstring.as_deref().expect("this step needs a doc string").trim_matches('\n')
}

pub fn parse<T: FromStr<Err: Debug>>(cell: &str) -> T {
    cell.parse().unwrap_or_else(|why| panic!("cannot read {cell:?}: {why:?}"))
}

/// Like `assert_eq!`, but shows text the way a player would see it.
#[track_caller]
pub fn assert_same(expected: &str, actual: &str) {
    let hang = |text: &str| text.replace('\n', "\n          ");
    assert!(expected == actual, "expected: {}\n but got: {}", hang(expected), hang(actual));
}

/// Like `assert_eq!`, but says which side the scenario expected.
#[track_caller]
pub fn assert_is<T: Debug + PartialEq>(expected: T, actual: T) {
    assert!(expected == actual, "expected: {expected:?}\n but got: {actual:?}");
}

/// Asserts that two lists name the same things in the same order.
#[track_caller]
pub fn assert_list(expected: &[String], actual: impl IntoIterator<Item: ToString>) {
    assert_is(expected, &actual.into_iter().map(|item| item.to_string()).collect::<Vec<_>>());
}
