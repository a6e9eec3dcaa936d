//! Finds the values in an author's words, each with the types that it could have.

use std::ops::Range;

use regex_lite::Regex;

use super::{Vocabulary, words::is_english};

/// These take any name, so they get only what no other type has claimed.
const NAMES: [&str; 4] = ["name", "names", "user", "items"];

pub struct Value {
    pub span: Range<usize>,
    /// The parameter types that take it, each with how it is written there. The most telling comes first.
    pub readings: Vec<(String, String)>,
}

/// Looks for the parameter types that one game's sentences have.
pub struct Finder {
    own_types: Vec<OwnType>,
    /// Quoted text, a number, or a word with a capital.
    common: Regex,
}

struct OwnType {
    name: String,
    /// As it is defined, to correct the capitals by.
    regex: String,
    loosely: Regex,
}

impl Finder {
    pub fn new(vocabulary: &Vocabulary, phrases: &[&str]) -> Self {
        let is_used = |name: &str| phrases.iter().any(|phrase| phrase.contains(&format!("{{{name}}}")));
        let types = vocabulary.parameter_types().iter().filter(|one| is_used(&one.name));
        let own = types.filter(|one| !NAMES.contains(&one.name.as_str()) && !["should", "text"].contains(&&*one.name));
        let own_types = own.map(|one| {
            // `A` is an account, and `a` an article.
            let case = if one.regex.len() > 3 { "(?i)" } else { "" };
            let loosely =
                Regex::new(&format!(r"{case}(?:^|[ (])({})(?:$|[^\w-])", one.regex)).expect("cucumber took it");
            OwnType { name: one.name.clone(), regex: one.regex.clone(), loosely }
        });
        let common =
            Regex::new(r#""[^"]*"|\b[0-9]+(?:\.[0-9]+)?\b|\b[A-ZÀ-Þ][^ ",.;:!?#']*(?:'[A-Z]\w*)?"#).expect("valid");
        Self { own_types: own_types.collect(), common }
    }

    /// In the order of the text. `people` are the names that the scenario's other steps have.
    pub fn values(&self, text: &str, people: &[String]) -> Vec<Value> {
        let mut values: Vec<Value> = Vec::new();
        for own in &self.own_types {
            let mut from = 0;
            while let Some(found) = own.loosely.captures_at(text, from).and_then(|found| found.get(1)) {
                let is_quoted = text[..found.start()].matches('"').count() % 2 == 1;
                if !is_quoted && !found.as_str().starts_with(['"']) && !found.as_str().bytes().all(is_part_of_numbers) {
                    add(&mut values, found.range(), &own.name, own.spelled(found.as_str()));
                }
                from = found.end();
            }
        }
        for found in self.common.find_iter(text) {
            let (span, word) = (found.range(), found.as_str());
            let holder = values.iter().find(|one| one.span.start <= span.start && span.end <= one.span.end);
            let types: &[&str] = match word.as_bytes()[0] {
                _ if holder.is_some() => continue,
                b'"' => &["string", "text", "target", "items", "name", "names", "user"],
                b'0'..=b'9' if word.contains('.') => &["float"],
                b'0'..=b'9' => &["int", "float", "dice"],
                _ if is_english(word) => continue,
                _ if span.start == 0 || people.iter().any(|name| name == word) => &NAMES[..3],
                _ => &["items", "name", "names", "user"],
            };
            types.iter().for_each(|name| add(&mut values, span.clone(), name, word.to_owned()));
            // `on 12` may be `on space 12`, and a quoted skill is a skill.
            let is_a_place =
                ["on ", "at ", "to ", "square ", "position "].iter().any(|it| text[..span.start].ends_with(it));
            for own in &self.own_types {
                let prefix = if is_a_place { format!("{} ", own.name) } else { String::new() };
                let forms = [prefix + word, word.trim_matches('"').to_owned()];
                let form =
                    forms.iter().find(|form| own.loosely.captures(form).is_some_and(|found| found[1] == ***form));
                form.into_iter().for_each(|form| add(&mut values, span.clone(), &own.name, own.spelled(form)));
            }
        }
        // A player of Battleship is a name too.
        for value in values.iter_mut().filter(|value| value.readings[0].0 == "player") {
            value.readings.extend(["name", "names"].map(|name| (name.to_owned(), value.readings[0].1.clone())));
        }
        values.sort_by_key(|value| (value.span.start, value.span.end));
        values
    }
}

impl Value {
    pub fn as_a(&self, kind: &str) -> Option<&str> {
        self.readings.iter().find(|(own, _)| own == kind).map(|(_, text)| text.as_str())
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.span.start < other.span.end && other.span.start < self.span.end
    }
}

impl OwnType {
    /// With the capitals that the type has.
    fn spelled(&self, text: &str) -> String {
        let own_words: Vec<_> = self.regex.split(|c: char| !c.is_alphabetic()).collect();
        let word = |word: &str| match own_words.iter().find(|own| own.eq_ignore_ascii_case(word)) {
            Some(own) => (*own).to_owned(),
            None if word.contains(|c: char| c.is_ascii_digit()) => word.to_uppercase(),
            None => word.to_owned(),
        };
        text.split(' ').map(word).collect::<Vec<_>>().join(" ")
    }
}

fn is_part_of_numbers(byte: u8) -> bool {
    byte.is_ascii_digit() || b", ".contains(&byte)
}

fn add(values: &mut Vec<Value>, span: Range<usize>, kind: &str, text: String) {
    match values.iter_mut().find(|value| value.span == span) {
        Some(value) => value.readings.push((kind.to_owned(), text)),
        None => values.push(Value { span, readings: vec![(kind.to_owned(), text)] }),
    }
}

/// The text with its values taken out.
pub fn without(values: &[Value], text: &str) -> String {
    let is_a_value = |at| values.iter().any(|value| value.span.contains(&at));
    text.char_indices().map(|(at, c)| if is_a_value(at) { ' ' } else { c }).collect()
}
