//! The wordings that a release accepted, and the sentences that each stands for today.
//! The head of `tests/phrasebook.txt` gives the format.

use std::{
    cell::{LazyCell, OnceCell},
    collections::HashMap,
};

use cucumber::gherkin::StepType::{self, Given, Then, When};
use cucumber_expressions::{Expression, expand::IntoRegexCharIter as _};
use regex_lite::Regex;

use super::{Vocabulary, binder::Sentence, sieve::Sieve, words::Thesaurus};

/// An entry may stand for another released wording, but not without end.
const DEEPEST: usize = 3;
const MOST_REPEATS: usize = 10_000;
// These marks are private-use characters, so that no text of a user's is taken for one.
/// An `s` that depends on a number.
pub const PLURAL: &str = "\u{e001}";
const STILL: &str = "\u{e002}";
const NO_LONGER: &str = "\u{e003}";

pub struct Phrasebook {
    slots: HashMap<String, Slot>,
    entries: Vec<Entry>,
    sieve: Sieve,
    /// Groups of words that authors use for one thing. They only help to suggest a step.
    pub synonyms: Vec<Vec<String>>,
    thesaurus: OnceCell<Thesaurus>,
}

#[derive(Default)]
struct Slot {
    regex: String,
    /// The first pattern that is found in the released words gives today's.
    rules: Vec<(Lazy, String)>,
    /// For a list: the slot that reads each item.
    item: Option<String>,
}

type Lazy = LazyCell<Regex, Box<dyn FnOnce() -> Regex>>;

pub struct Entry {
    /// None stands for all.
    games: Vec<String>,
    keyword: StepType,
    pattern: String,
    sentences: Vec<String>,
    regex: OnceCell<Regex>,
}

/// What a released wording stands for.
#[derive(Clone)]
pub struct Reading {
    /// The keyword of its entry.
    pub kind: StepType,
    pub sentences: Vec<Sentence>,
}

/// What a slot has caught, in today's words.
struct Value {
    /// `name`, or `name 2` for the second slot of that type.
    key: String,
    text: String,
    items: Vec<String>,
}

impl Phrasebook {
    pub fn parse(text: &str) -> Self {
        let (mut slots, mut entries, mut synonyms) = (Vec::<(String, Slot)>::new(), Vec::<Entry>::new(), Vec::new());
        // Patterns that stand together share the sentences under them.
        let (mut games, mut first_of_group) = (Vec::new(), 0);
        for line in text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
            if let Some(rule) = line.strip_prefix("    ").filter(|_| entries.is_empty()) {
                slots.last_mut().expect("a rule stands under its slot").1.add(rule);
            } else if let Some(sentence) = line.strip_prefix("    ") {
                entries[first_of_group..]
                    .iter_mut()
                    .for_each(|entry| entry.sentences.push(sentence.replace("(s)", PLURAL)));
            } else if let Some((name, regex)) = line.strip_prefix('{').and_then(|line| line.split_once("} = ")) {
                let nested = |regex: String, (name, slot): &(String, Slot)| {
                    regex.replace(&format!("{{{name}}}"), &format!("(?:{})", slot.regex))
                };
                let regex = slots.iter().fold(regex.replace('(', "(?:"), nested);
                slots.push((name.to_owned(), Slot { regex, ..Slot::default() }));
            } else if let Some(names) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
                games = names.split(' ').filter(|name| *name != "all").map(str::to_owned).collect();
            } else if let Some(words) = line.strip_prefix("Alike: ") {
                synonyms.push(words.split(' ').map(str::to_owned).collect());
            } else {
                let (keyword, pattern) = keyword_of(line).unwrap_or_else(|| panic!("the phrasebook has: {line}"));
                if entries.last().is_some_and(|entry| !entry.sentences.is_empty()) {
                    first_of_group = entries.len();
                }
                let (games, pattern) = (games.clone(), pattern.to_owned());
                entries.push(Entry { games, keyword, pattern, sentences: Vec::new(), regex: OnceCell::new() });
            }
        }
        let sieve = Sieve::new(entries.iter().map(|entry| entry.pattern.as_str()));
        Self { slots: slots.into_iter().collect(), entries, sieve, synonyms, thesaurus: OnceCell::new() }
    }

    pub fn thesaurus(&self) -> &Thesaurus {
        self.thesaurus.get_or_init(|| Thesaurus::new(&self.synonyms))
    }

    /// In the releases, set-up and actions stood in for each other, and a check could be a Given.
    pub fn read(&self, keyword: StepType, text: &str, game: &str, vocabulary: &Vocabulary) -> Option<Reading> {
        let kinds: &[_] = match keyword {
            Given => &[Given, When, Then],
            When => &[When, Given],
            Then => &[Then],
        };
        kinds.iter().find_map(|kind| self.read_as(*kind, text, game, vocabulary, 0))
    }

    fn read_as(&self, kind: StepType, text: &str, game: &str, words: &Vocabulary, depth: usize) -> Option<Reading> {
        let today = words.matching(&with_plurals(text));
        if let Some(one) = today.iter().find(|one| one.keyword == kind && one.is_for(game)) {
            let sentences =
                vec![Sentence { keyword: kind, text: text.to_owned(), definition: one.id, origin: 0, was_so: None }];
            return Some(Reading { kind, sentences });
        }
        let text = with_plurals(text);
        let read_by = |entry: &Entry| {
            let values = self.values(entry, &text)?;
            let mut reading = Reading { kind, sentences: Vec::new() };
            for line in &entry.sentences {
                let (keyword, template) = keyword_of(line).unwrap_or((kind, line));
                for sentence in filled(template, &values)? {
                    let was_so =
                        [(STILL, true), (NO_LONGER, false)].into_iter().find(|(mark, _)| sentence.contains(mark));
                    let sentence = sentence.replace(STILL, "").replace(NO_LONGER, "");
                    for part in self.read_as(keyword, &sentence, game, words, depth + 1)?.sentences {
                        reading.sentences.push(Sentence { was_so: part.was_so.or(was_so.map(|(_, it)| it)), ..part });
                    }
                }
            }
            Some(reading).filter(|reading| !reading.sentences.is_empty())
        };
        let candidates = self.sieve.candidates(&text);
        let entries = candidates.iter().map(|at| &self.entries[*at]).filter(|_| depth <= DEEPEST);
        entries.filter(|entry| entry.keyword == kind && entry.is_for(game)).find_map(read_by)
    }

    fn values(&self, entry: &Entry, text: &str) -> Option<Vec<Value>> {
        let found = entry.regex.get_or_init(|| self.compile(&entry.pattern)).captures(text)?;
        let names: Vec<_> = entry.pattern.split(['{', '}']).skip(1).step_by(2).collect();
        let mut values = Vec::new();
        for (at, name) in names.iter().enumerate() {
            let (slot, words) = (&self.slots[*name], &found[at + 1]);
            let items = match &slot.item {
                Some(item) => {
                    split(words).iter().map(|words| self.slots[item].convert(words)).collect::<Option<_>>()?
                }
                None => Vec::new(),
            };
            let text =
                if slot.item.is_some() { joined(&items, words.contains(" and "))? } else { slot.convert(words)? };
            let key = match names[..at].iter().filter(|earlier| *earlier == name).count() {
                0 => (*name).to_owned(),
                earlier => format!("{name} {}", earlier + 1),
            };
            values.push(Value { key, text, items });
        }
        Some(values)
    }

    fn compile(&self, pattern: &str) -> Regex {
        let types: HashMap<_, _> = self.slots.iter().map(|(name, slot)| (name.as_str(), slot.regex.as_str())).collect();
        let expression = Expression::parse(pattern).unwrap_or_else(|why| panic!("the phrasebook has {pattern}: {why}"));
        let regex: Result<String, _> = expression.with_parameters(&types).into_regex_char_iter().collect();
        compiled(&regex.unwrap_or_else(|why| panic!("the phrasebook has {pattern}: {why}")))
    }
}

impl Entry {
    fn is_for(&self, game: &str) -> bool {
        self.games.is_empty() || self.games.iter().any(|own| own == game)
    }
}

impl Slot {
    fn add(&mut self, rule: &str) {
        if let Some(item) = rule.strip_prefix("list of {") {
            self.item = Some(item.trim_end_matches('}').to_owned());
            return;
        }
        let (pattern, result) = rule.split_once(" =>").unwrap_or_else(|| panic!("the phrasebook has: {rule}"));
        let pattern = pattern.to_owned();
        self.rules.push((
            LazyCell::new(Box::new(move || compiled(&pattern))),
            result.trim_start().replace("(still)", STILL).replace("(no longer)", NO_LONGER),
        ));
    }

    /// `None` if a rule refuses the words.
    fn convert(&self, words: &str) -> Option<String> {
        let rule = self.rules.iter().find_map(|(pattern, result)| Some((pattern.captures(words)?, result)));
        let Some((found, result)) = rule else { return Some(words.to_owned()) };
        let mut converted = String::new();
        found.expand(result, &mut converted);
        (result != "!").then_some(converted)
    }
}

fn compiled(regex: &str) -> Regex {
    Regex::new(regex).unwrap_or_else(|why| panic!("the phrasebook has {regex}: {why}"))
}

fn keyword_of(line: &str) -> Option<(StepType, &str)> {
    let keywords = [("Given ", Given), ("When ", When), ("Then ", Then)];
    keywords.into_iter().find_map(|(word, keyword)| Some((keyword, line.strip_prefix(word)?)))
}

/// A template as sentences: one, one for each item of a list, or as many as its `{slot}:` says.
fn filled(template: &str, values: &[Value]) -> Option<Vec<String>> {
    let repeat = values.iter().find_map(|one| Some((&one.text, template.strip_prefix(&format!("{{{}}}: ", one.key))?)));
    let (times, template) = repeat.map_or(Some((1, template)), |(times, rest)| Some((times.parse().ok()?, rest)))?;
    let list = values.iter().find(|one| template.contains(&format!("{{each {}}}", one.key)));
    let fill = |item: &str| {
        let piece = |(at, piece): (usize, &'_ str)| match values.iter().find(|one| one.key == piece) {
            _ if at % 2 == 0 => piece.to_owned(),
            Some(value) => value.text.clone(),
            None if piece.starts_with("each ") => item.to_owned(),
            None if piece == "bare name" => values[0].text.trim_matches('"').to_owned(),
            None => format!("{{{piece}}}"),
        };
        template.split(['{', '}']).enumerate().map(piece).collect::<String>()
    };
    let once = list.map_or_else(|| vec![fill("")], |list| list.items.iter().map(|item| fill(item)).collect());
    (times <= MOST_REPEATS).then(|| once.iter().cycle().take(times * once.len()).cloned().collect())
}

/// The items of `a, b and c`. What stands in quotes is one item, whatever it holds.
fn split(list: &str) -> Vec<String> {
    let mut items = Vec::new();
    for (at, piece) in list.split('"').enumerate() {
        if at % 2 == 1 {
            items.push(format!("\"{piece}\""));
            continue;
        }
        let piece = piece.replace(", and ", ", ").replace(" and ", ", ");
        let is_filler = |item: &str| ["", "nothing", "nobody", "no one", "a", "an", "the", "then"].contains(&item);
        items.extend(piece.split(", ").map(str::trim).filter(|item| !is_filler(item)).map(str::to_owned));
    }
    items
}

fn joined(items: &[String], has_and: bool) -> Option<String> {
    let (last, most) = items.split_last()?;
    Some(if has_and && !most.is_empty() { format!("{} and {last}", most.join(", ")) } else { items.join(", ") })
}

/// Makes each plural agree with the number before it, or with the list of names that starts the sentence.
pub fn with_plurals(text: &str) -> String {
    let Some((before, after)) = text.split_once(PLURAL) else { return text.to_owned() };
    let unquoted: String = before.split('"').step_by(2).collect();
    let is_a_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit() || c == '<');
    let has_s = match unquoted.ends_with(" join") {
        true => !unquoted.contains(", ") && !unquoted.contains(" and "),
        false => unquoted.rsplit(' ').find(is_a_number) != Some("1"),
    };
    with_plurals(&format!("{before}{}{after}", if has_s { "s" } else { "" }))
}
