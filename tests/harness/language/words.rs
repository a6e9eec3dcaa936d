//! What the words of a step say, apart from its values.

use std::collections::{BTreeSet, HashMap};

/// They change with the form of a sentence.
const GRAMMAR: &str = "should must be been is are has have do does the a an s his her their";
/// They tell nothing of which sentence is meant.
const FILLERS: &str = "being was were had did will of to in on at with by for from as and it its there that this them \
    they he she up now then get gets got everyone everybody";
const DENIALS: &str = "not never cannot nobody nothing none neither nor without";
/// In order, from 0.
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";

/// A word that carries meaning.
#[derive(Clone, PartialEq)]
pub struct Word {
    /// Without its ending, so that `wounds` meets `wounded`.
    pub stem: String,
    /// The stems of the words that it may stand for, each with whether it says the opposite.
    pub meanings: Vec<(String, bool)>,
}

pub struct Thesaurus(HashMap<String, Vec<(String, bool)>>);

impl Thesaurus {
    /// The first word of each group is the language's own. A `!` marks an opposite.
    pub fn new() -> Self {
        let groups: Vec<Vec<_>> = include_str!("synonyms.txt").lines().map(|line| line.split(' ').collect()).collect();
        let mut meanings = HashMap::<_, Vec<_>>::new();
        for (own, others) in groups.iter().filter_map(|group| group.split_first()) {
            for other in others {
                meanings
                    .entry(stem(other.trim_start_matches('!')))
                    .or_default()
                    .push((stem(own), other.starts_with('!')));
            }
        }
        Self(meanings)
    }

    pub fn words(&self, text: &str) -> Vec<Word> {
        let word = |stem: String| Word { meanings: self.0.get(&stem).cloned().unwrap_or_default(), stem };
        stems(text).into_iter().map(word).collect()
    }
}

impl Word {
    /// As `afloat` is to a sentence with `sunk` in it.
    pub fn is_the_opposite_of(&self, stems: &[String]) -> bool {
        !stems.contains(&self.stem) && self.meanings.iter().any(|(stem, opposite)| *opposite && stems.contains(stem))
    }

    pub fn means(&self, stem: &str) -> bool {
        self.stem == stem || self.meanings.iter().any(|(meaning, _)| meaning == stem)
    }
}

pub fn stems(text: &str) -> Vec<String> {
    let carries_meaning = |word: &String| !is_filler(word) && !is_one_of(word, DENIALS) && word != "no";
    split(text).into_iter().filter(carries_meaning).map(|word| stem(&word)).collect()
}

/// The words as they stand, but for an `s`. Unlike stems, these tell `placed` from `to place`, and `on` from `by`.
pub fn forms(text: &str) -> BTreeSet<String> {
    let is_grammar = |word: &String| is_one_of(word, GRAMMAR) || is_one_of(word, "not no");
    split(text)
        .into_iter()
        .filter(|word| !is_grammar(word))
        .map(|word| word.replace("ies", "y").trim_end_matches('s').to_owned())
        .collect()
}

pub fn is_filler(word: &str) -> bool {
    [GRAMMAR, FILLERS].iter().any(|list| is_one_of(&word.to_lowercase(), list))
}

/// Whether a word with a capital is likely to be plain English at the start of a sentence, and no name.
pub fn is_english(word: &str) -> bool {
    is_filler(word)
        || [DENIALS, "no both all each every someone i"].iter().any(|list| is_one_of(&word.to_lowercase(), list))
}

pub fn denies(text: &str) -> bool {
    split(text).iter().any(|word| is_one_of(word, DENIALS))
}

/// `no wounds` is a denial or a count, whichever a sentence has room for.
pub fn says_no(text: &str) -> bool {
    split(text).iter().any(|word| word == "no")
}

/// The same words, with numbers as digits and denials spelled out. What stands in quotes is left alone.
pub fn plain(text: &str) -> String {
    let plain_word = |word: &str| match NUMBERS.split(' ').position(|number| number == word.trim_end_matches(',')) {
        Some(number) => word.replace(word.trim_end_matches(','), &number.to_string()),
        None if word == "another" => "1".to_owned(),
        None if word == "once" => "1 time".to_owned(),
        None if word == "twice" => "2 times".to_owned(),
        None if word == "can't" || word == "cannot" => "can not".to_owned(),
        None => word.replace("n't", " not"),
    };
    let plain_piece = |(at, piece): (usize, &str)| match at % 2 {
        0 => {
            let piece = piece.replace("no longer", "not").replace("no one", "nobody").replace("no-one", "nobody");
            piece.split(' ').map(plain_word).collect::<Vec<_>>().join(" ")
        }
        _ => piece.to_owned(),
    };
    text.split('"').enumerate().map(plain_piece).collect::<Vec<_>>().join("\"")
}

fn split(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn is_one_of(word: &str, list: &str) -> bool {
    list.contains(word) && list.split(' ').any(|known| known == word)
}

fn stem(word: &str) -> String {
    let word = word.to_lowercase().replace("ies", "y").replace("ied", "y");
    let cut = ["ing", "ed", "es", "s", "e"].iter().find_map(|end| word.strip_suffix(end).filter(|rest| rest.len() > 2));
    let mut letters: Vec<_> = cut.unwrap_or(&word).chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}
