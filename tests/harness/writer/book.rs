//! The book: the features and this run's results, as one page that needs nothing else.

mod anchors;
mod links;
pub mod live;
mod markdown;
pub mod messages;
mod view;

use std::{
    collections::{BTreeMap, BTreeSet},
    time::SystemTime,
};

use serde_json::{Value, json};
use view::{View, counts};

use super::Report;
use crate::harness::{Case, Outcome, Status, cases::chapter_of, glossary::Glossary, outcome::by_file, picture};

const PAGE: &str = include_str!("book/book.html");
/// A word longer than this, such as a URL, may be broken to fit its column.
const LONGEST_WORD: usize = 16;

pub(super) fn report(report: &Report) -> String {
    render(PAGE, values(report))
}

/// The template may use the macros.
fn render(template: &str, mut values: Value) -> String {
    values["picture_width"] = picture::WIDTH.into();
    values["longest_word"] = LONGEST_WORD.into();
    super::render("book.html", &[include_str!("book/macros.html"), template].concat(), &values)
}

fn values(Report { selection, results, vocabulary, errors, appendix, grammar, subject, .. }: &Report) -> Value {
    let has_run = !results.is_empty();
    let unrun = |case: &Case| Outcome::new(if case.is_wip() { Status::Pending } else { Status::Ignored }, "");
    let unrun: Vec<_> = selection.iter().filter(|_| !has_run).map(|case| (case, unrun(case))).collect();
    let results = if has_run { results } else { &unrun[..] };
    let mut view = View::of(results);
    let mut chapters = BTreeMap::<_, Vec<_>>::new();
    for file in by_file(results) {
        let name = chapter_of(&file[0].0.document.path).unwrap_or("Features".into());
        let (place, title) = vocabulary.title_of(&name);
        // A coach's own folder goes by its name.
        let mut letters = title.chars().map(|letter| if letter == '_' { ' ' } else { letter });
        let title: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        chapters.entry((place, title)).or_default().push(file);
    }
    let chapters = chapters.into_iter().map(|((_, title), files)| {
        let (id, counts) = (view.links.anchors.unique(&title), counts(&files));
        let mut chapter = json!({ "id": id, "title": title, "counts": counts });
        chapter["features"] = files.iter().map(|file| view.feature(file)).collect();
        chapter
    });
    let chapters: Value = chapters.collect();
    let mut values = json!({
        "pages": view.pages(),
        "made": humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        "has_run": has_run,
        "counts": counts(&[results]),
        "tags": results.iter().flat_map(|(case, _)| case.tags()).collect::<BTreeSet<_>>(),
        "problems": errors.chunk_by(|a, b| a.path == b.path).flat_map(view::problems).collect::<Value>(),
        "shared": results.iter().flat_map(|(_, it)| &it.pictures).map(|it| it.shared).collect::<BTreeSet<_>>(),
        "appendix": appendix,
        "subject": subject,
        "grammar": grammar,
        "vocabulary": Glossary::new(vocabulary).groups(&[]).unwrap_or_default(),
        "style": include_str!("book/book.css"),
        "script": include_str!("book/book.js"),
    });
    values["chapters"] = chapters;
    values
}

/// How much room a table's columns need, if no ordinary word is to be broken.
fn letters_across<'a>(rows: impl Iterator<Item = &'a [String]>) -> usize {
    let mut longest_words = BTreeMap::new();
    for (column, cell) in rows.flat_map(|row| row.iter().enumerate()) {
        let longest = longest_words.entry(column).or_insert(0);
        *longest = cell.split(' ').map(|word| word.chars().count().min(LONGEST_WORD)).fold(*longest, usize::max);
    }
    longest_words.values().map(|letters| letters + 1).sum()
}
