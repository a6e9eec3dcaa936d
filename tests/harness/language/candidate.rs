//! One sentence of the language, filled with an author's values.

use std::collections::BTreeSet;

use cucumber::gherkin::StepType;

use super::{
    Definition,
    values::Value,
    words::{self, Word},
};

const PLURAL: &str = "\u{e001}";

/// A step, taken apart.
pub struct Query {
    pub text: String,
    pub values: Vec<Value>,
    /// For each value that is a number: the word beside it that says what it counts, as in `2 damage` or `step 7`.
    pub labels: Vec<Option<Word>>,
    pub words: Vec<Word>,
    /// The nouns that follow `a` or `an`.
    pub singulars: Vec<Word>,
    pub forms: BTreeSet<String>,
    pub is_denied: bool,
    pub says_no: bool,
}

pub struct Candidate<'a> {
    pub definition: &'a Definition,
    pub slots: Vec<Slot<'a>>,
    /// The text before each slot, and after the last.
    fixed: Vec<&'a str>,
    pub stems: Vec<String>,
    pub forms: BTreeSet<String>,
    /// The stems of its doc comment.
    pub hints: Vec<String>,
    /// Whether its own words deny something. `None` if they may be meant either way.
    denies: Option<bool>,
}

pub struct Slot<'a> {
    pub kind: &'a str,
    pub stems: Vec<String>,
    /// For a number: the stems of the words beside it.
    pub nouns: Vec<String>,
}

pub struct Filling {
    /// A slot that the author gave no value for is still in braces.
    pub text: String,
    pub unfilled: usize,
    /// The places of the author's values that it holds.
    pub used: Vec<usize>,
}

impl<'a> Candidate<'a> {
    pub fn new(definition: &'a Definition) -> Self {
        let (phrase, note) = (definition.phrase(), &definition.note);
        let fixed: Vec<_> = phrase.split(['{', '}']).step_by(2).collect();
        let slot = |(at, kind): (usize, &'a str)| {
            // Another slot may stand between a number and its noun: `3 red pegs`.
            let after = fixed[at + 1..].iter().find_map(|text| text.split_whitespace().next());
            let beside = [after, fixed[at].split_whitespace().next_back()].into_iter().flatten();
            let nouns = beside.filter(|_| kind == "int").flat_map(words::stems).collect();
            Slot { kind, stems: words::stems(kind), nouns }
        };
        let slots = phrase.split(['{', '}']).skip(1).step_by(2).enumerate().map(slot).collect();
        let (text, hints) = (fixed.join(" "), words::stems(note));
        let says_no = words::says_no(&text) || (definition.keyword == StepType::Given && words::says_no(note));
        let denies = (!says_no && !phrase.contains("{should}")).then(|| words::denies(&text));
        Self { definition, slots, fixed, stems: words::stems(&text), forms: words::forms(&text), hints, denies }
    }

    /// `None` if it would turn a denial into its opposite.
    pub fn filled(&self, query: &Query) -> Option<Filling> {
        let (mut texts, mut used) = (vec![None; self.slots.len()], Vec::new());
        // First each value goes where the word beside it says, or where its type is the likeliest. Then anywhere.
        for must_be_sure in [true, false] {
            for (slot, text) in self.slots.iter().zip(&mut texts).filter(|(_, text)| text.is_none()) {
                let chosen = slot.choose(query, &used, must_be_sure);
                *text = slot.listed(chosen.iter().filter_map(|at| query.values[*at].as_a(slot.kind)).collect());
                used.extend(chosen);
            }
        }
        // `no wounds` and `a wound` are counts, where there is room for one.
        let mut is_denied = query.is_denied || query.says_no;
        for (slot, text) in self.slots.iter().zip(&mut texts).filter(|(_, text)| text.is_none()) {
            if is_denied && query.words.iter().any(|word| slot.counts(word)) {
                (*text, is_denied) = (Some("0".to_owned()), false);
            } else if query.singulars.iter().any(|word| slot.counts(word)) {
                *text = Some("1".to_owned());
            }
        }
        is_denied ^= query.words.iter().any(|word| word.is_the_opposite_of(&self.stems));

        let mut filling = Filling { text: self.fixed[0].replace("(s)", PLURAL), unfilled: 0, used };
        for ((slot, text), fixed) in self.slots.iter().zip(texts).zip(&self.fixed[1..]) {
            let should = (slot.kind == "should").then(|| if is_denied { "should not" } else { "should" }.to_owned());
            let text = text.or(should);
            filling.unfilled += usize::from(text.is_none());
            filling.text += &(text.unwrap_or(format!("{{{}}}", slot.kind)) + &fixed.replace("(s)", PLURAL));
        }
        filling.text = with_plurals(&filling.text);
        self.denies.is_none_or(|denies| denies == is_denied).then_some(filling)
    }
}

impl Slot<'_> {
    pub fn counts(&self, word: &Word) -> bool {
        self.nouns.iter().any(|noun| word.means(noun))
    }

    pub fn is_a_list(&self) -> bool {
        self.kind.ends_with('s') || self.kind == "dice"
    }

    /// The places of the values that go here: one, or for a list as many as only commas and `and` part.
    fn choose(&self, query: &Query, used: &[usize], must_be_sure: bool) -> Vec<usize> {
        let Query { text, values, labels, .. } = query;
        let fits = |at: &usize| {
            let likeliest = values[*at].readings[0].0.as_str();
            let is_free = used.iter().all(|other| !values[*other].overlaps(&values[*at]));
            let is_right = match &labels[*at] {
                Some(label) if self.kind == "int" => self.counts(label),
                _ => !must_be_sure || (self.kind != "int" && self.kind.starts_with(likeliest)),
            };
            is_free && is_right && values[*at].as_a(self.kind).is_some()
        };
        let mut chosen = Vec::<usize>::new();
        for next in (0..values.len()).filter(fits) {
            match chosen.last().map(|last| text.get(values[*last].span.end..values[next].span.start)) {
                None => chosen.push(next),
                Some(_) if !self.is_a_list() => break,
                // It holds the last one, and more.
                Some(None) => chosen = vec![next],
                Some(Some(gap)) if words::stems(gap).is_empty() && (gap.contains(',') || gap.contains("and")) => {
                    chosen.push(next)
                }
                Some(Some(_)) => break,
            }
        }
        chosen
    }

    fn listed(&self, values: Vec<&str>) -> Option<String> {
        let (last, most) = values.split_last()?;
        let gap = if self.kind == "dice" { ", " } else { " and " };
        Some(if most.is_empty() { (*last).to_owned() } else { most.join(", ") + gap + last })
    }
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
