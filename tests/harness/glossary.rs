//! The recommended steps, each with an example from the project's own features.

use std::{collections::HashSet, path::Path};

use serde::Serialize;

use super::{
    Specification, Vocabulary,
    cases::{self, chapter_of, slug},
    files::{Files, Target},
    plan::Matcher,
    vocabulary::Definition,
};

pub struct Glossary<'a> {
    vocabulary: &'a Vocabulary,
    /// For each definition: its uses, the most ordinary first.
    uses: Vec<Vec<Use>>,
}

#[derive(Clone)]
struct Use {
    text: String,
    chapter: String,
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
    pub example: &'a str,
    pub note: &'a str,
}

impl<'a> Glossary<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        let features = Target { path: Path::new(env!("CARGO_MANIFEST_DIR")).join("features"), line: None };
        let specification = Specification::parse_files(Files::under(&[features]), vocabulary);
        let (mut matcher, mut uses) = (Matcher::new(vocabulary), vec![Vec::new(); vocabulary.definitions.len()]);
        for case in cases::all(&specification.documents) {
            let chapter = chapter_of(&case.document.path).unwrap_or_default();
            for (step, keyword, definition) in matcher.bind(&case) {
                let Some(definition) = definition else { continue };
                let (text, chapter) = (case.text_of(step), chapter.clone());
                // A denial or an outline's edge case makes a poor example.
                let is_a_denial = [" not ", " no "].iter().any(|word| text.contains(word));
                uses[definition.id]
                    .push(((keyword != definition.keyword, is_a_denial, text != step.value), Use { text, chapter }));
            }
        }
        uses.iter_mut().for_each(|uses| uses.sort_by_key(|(oddness, _)| *oddness));
        Self { vocabulary, uses: uses.into_iter().map(|uses| uses.into_iter().map(|(_, one)| one).collect()).collect() }
    }

    /// A use of the step, from one of these chapters if there is one.
    pub fn example(&self, definition: &'a Definition, chapters: &HashSet<String>) -> &str {
        let uses = &self.uses[definition.id];
        let nearest = uses.iter().find(|one| chapters.contains(&one.chapter)).or(uses.first());
        nearest.map_or(definition.phrase(), |one| &one.text)
    }

    /// The use of the step that has the most in common with this text, so that its grammar is likely to fit.
    pub fn example_like(
        &self,
        definition: &'a Definition,
        chapters: &HashSet<String>,
        likeness: impl Fn(&str) -> f64,
    ) -> &str {
        let merit = |one: &Use| f64::from(chapters.contains(&one.chapter)) + likeness(&one.text);
        // Of equals the last is taken, so the most ordinary must come last.
        let scored = self.uses[definition.id].iter().rev().map(|one| (merit(one), one));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(definition.phrase(), |(_, one)| &one.text)
    }

    /// The chapter of the use that is most alike. Of equals, the first in reading order.
    pub fn chapter_like(&self, definition: &Definition, likeness: impl Fn(&str) -> f64) -> Option<String> {
        let place = |one: &Use| self.vocabulary.title_of(&one.chapter).0;
        let by_merit =
            |a: &&Use, b: &&Use| likeness(&a.text).total_cmp(&likeness(&b.text)).then(place(b).cmp(&place(a)));
        self.uses[definition.id].iter().max_by(by_merit).map(|one| one.chapter.clone())
    }

    /// Whether a scenario of these chapters has any use for the step.
    pub fn serves(&self, definition: &Definition, chapters: &HashSet<String>) -> bool {
        chapters.iter().any(|chapter| self.vocabulary.includes(chapter, definition.chapter))
            || self.uses[definition.id].iter().any(|one| chapters.contains(&one.chapter))
    }

    /// The steps for the chapters that the words name. With no words, all of them.
    pub fn groups(&self, words: &[&str]) -> Result<Vec<Group<'_>>, String> {
        let (all, mut chapters) = (self.vocabulary.chapters, HashSet::new());
        for word in words {
            let stem = slug(word);
            let found = all.iter().find(|one| one.name.starts_with(&stem));
            let found = found.or(all.iter().find(|one| slug(one.title).contains(&stem))).ok_or_else(|| {
                let names: Vec<_> = all.iter().map(|one| one.name).collect();
                format!("there are no steps for `{word}`. Try one of {}", names.join(", "))
            })?;
            chapters.insert(found.name.to_owned());
        }
        let mut steps: Vec<_> =
            self.vocabulary.recommended().filter(|one| words.is_empty() || self.serves(one, &chapters)).collect();
        steps.sort_by_key(|one| (self.vocabulary.title_of(one.chapter), one.keyword as u8));
        let entry = |one: &&'a Definition| Entry {
            keyword: format!("{:?}", one.keyword),
            phrase: one.phrase(),
            example: self.example(one, &chapters),
            note: &one.note,
        };
        let groups = steps.chunk_by(|a, b| a.chapter == b.chapter).map(|members| Group {
            title: self.vocabulary.title_of(members[0].chapter).1,
            entries: members.iter().map(entry).collect(),
        });
        Ok(groups.collect())
    }
}
