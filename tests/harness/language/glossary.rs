//! The steps of each chapter, each with an example from that chapter's own features.

use std::{cell::RefCell, collections::HashMap, path::Path};

use cucumber::gherkin::Step;
use serde::Serialize;

use super::{Definition, Vocabulary, binder::Binder};
use crate::harness::{
    Specification,
    cases::{self, slug},
    files::{Files, Target},
};

pub struct Glossary<'a> {
    vocabulary: &'a Vocabulary,
    /// For each chapter that has been read: the most ordinary use of each definition.
    examples: RefCell<HashMap<String, HashMap<usize, Step>>>,
}

#[derive(Serialize)]
pub struct Group<'a> {
    pub title: &'a str,
    pub entries: Vec<Entry<'a>>,
}

#[derive(Serialize)]
pub struct Entry<'a> {
    pub keyword: String,
    pub phrase: &'a str,
    pub example: String,
    /// The first sentence of its doc comment.
    pub note: &'a str,
}

impl<'a> Glossary<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, examples: RefCell::default() }
    }

    /// The steps for the chapters that the words name. With no words, all of them.
    pub fn groups(&self, words: &[&str]) -> Result<Vec<Group<'a>>, String> {
        let has_own_list =
            |name: &str| self.vocabulary.definitions.iter().any(|it| it.chapter == name && !it.is_shared());
        let all: Vec<_> = self.vocabulary.chapters.iter().filter(|chapter| has_own_list(chapter.name)).collect();
        let named = |word: &&str| {
            let stem = slug(word);
            let found = all.iter().find(|one| one.name.starts_with(&stem));
            found.or(all.iter().find(|one| slug(one.title).contains(&stem))).copied().ok_or_else(|| {
                let names: Vec<_> = all.iter().map(|one| one.name).collect();
                format!("there are no steps for `{word}`. Try one of {}", names.join(", "))
            })
        };
        let chapters =
            if words.is_empty() { all.clone() } else { words.iter().map(named).collect::<Result<_, _>>()? };
        Ok(chapters
            .into_iter()
            .map(|chapter| Group { title: chapter.title, entries: self.entries(chapter.name) })
            .collect())
    }

    /// The table or doc string that a step has in the features, cut short if it is a table.
    pub fn argument_of(&self, definition: &Definition, game: &str) -> String {
        let example = [game, definition.chapter].into_iter().find_map(|chapter| self.example(definition, chapter));
        let Some(Step { table, docstring, .. }) = example else { return String::new() };
        let Some(table) = table else { return format!("\"\"\"\n{}\n\"\"\"", docstring.unwrap_or_default()) };
        let rows = &table.rows[..table.rows.len().min(3)];
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let padded = |(column, cell): (usize, &String)| format!(" {cell:0$} |", width(column));
        rows.iter().map(|row| format!("|{}\n", row.iter().enumerate().map(padded).collect::<String>())).collect()
    }

    fn entries(&self, chapter: &str) -> Vec<Entry<'a>> {
        let mut steps = self.vocabulary.steps_of(chapter);
        steps.sort_by_key(|one| one.keyword as u8);
        let examples: Vec<_> = steps.iter().map(|one| self.example(one, chapter).map(|step| step.value)).collect();
        let used = steps.iter().zip(&examples).filter_map(|(one, example)| Some(one.values_in(example.as_ref()?)));
        let values: Vec<_> = used.flatten().collect();
        let entry = |(one, example): (&&'a Definition, &Option<String>)| Entry {
            keyword: format!("{:?}", one.keyword),
            phrase: one.phrase(),
            example: example.clone().unwrap_or_else(|| made_up_example(one.phrase(), &values, self.vocabulary)),
            note: one.note.split_inclusive(". ").next().unwrap_or_default().trim_end(),
        };
        steps.iter().zip(&examples).map(entry).collect()
    }

    fn example(&self, definition: &Definition, chapter: &str) -> Option<Step> {
        let mut examples = self.examples.borrow_mut();
        examples.entry(chapter.to_owned()).or_insert_with(|| self.read(chapter)).get(&definition.id).cloned()
    }

    fn read(&self, chapter: &str) -> HashMap<usize, Step> {
        let folder = Target { path: Path::new(env!("CARGO_MANIFEST_DIR")).join("features").join(chapter), line: None };
        let specification = Specification::parse_files(Files::under(&[folder]), self.vocabulary);
        let (mut binder, mut uses) = (Binder::new(self.vocabulary), Vec::new());
        for case in cases::all(&specification.documents) {
            for (one, step) in binder.bind(&case).steps.into_iter().zip(case.steps()) {
                let Ok(binding) = one.binding else { continue };
                // A denial, an outline's edge case or a long line makes a poor example.
                let oddness = (one.text.contains(" not "), one.text != one.step.value, one.text.len() > 70);
                uses.push((oddness, binding.definition, step));
            }
        }
        uses.sort_by_key(|(oddness, ..)| *oddness);
        uses.into_iter().rev().map(|(_, definition, step)| (definition, step)).collect()
    }
}

/// For a sentence that no feature needs: it borrows the values that the chapter's other examples have.
fn made_up_example(phrase: &str, values: &[(&str, &str)], vocabulary: &Vocabulary) -> String {
    let (mut example, mut used) = (String::new(), Vec::new());
    for (at, piece) in phrase.replace("(s)", "s").split(['{', '}']).enumerate() {
        let of_its_type = values.iter().filter(|(kind, _)| kind.trim_end_matches('s') == piece.trim_end_matches('s'));
        let value = of_its_type
            .map(|(_, value)| *value)
            .find(|value| !used.contains(value) && (piece.ends_with('s') || !value.contains(" and ")));
        let value = value.or_else(|| first_choice(piece, vocabulary));
        match (piece, value) {
            _ if at % 2 == 0 => example += piece,
            ("should", _) => example += "should",
            ("int", _) => example += "2",
            ("string" | "text", _) => example += "\"...\"",
            (_, Some(value)) => {
                example += value;
                used.push(value);
            }
            (_, None) => example += &format!("{{{piece}}}"),
        }
    }
    example
}

/// For a type that is one of a few words.
fn first_choice<'a>(kind: &str, vocabulary: &'a Vocabulary) -> Option<&'a str> {
    let regex = &vocabulary.parameter_types().iter().find(|one| one.name == kind)?.regex;
    regex.split('|').next().filter(|word| word.chars().all(char::is_alphanumeric))
}
