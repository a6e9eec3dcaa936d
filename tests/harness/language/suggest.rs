//! The sentences of one game that are nearest to an author's words, with the author's values in them.

use std::collections::{BTreeSet, HashMap};

use cucumber::gherkin::StepType;

use super::{
    Definition, Vocabulary,
    phrasebook::{PLURAL, with_plurals},
    values::{self, Finder, Value},
    words::{self, Thesaurus, Word},
};

/// A sentence that scores less than this is not near.
const NEAR: f64 = 0.45;
/// Nor is one that scores this much less than the best.
const SPREAD: f64 = 0.3;

pub struct Suggester<'a> {
    candidates: Vec<Candidate<'a>>,
    /// How many of the sentences have each stem.
    frequency: HashMap<String, usize>,
    thesaurus: Thesaurus,
    pub finder: Finder,
}

struct Candidate<'a> {
    definition: &'a Definition,
    /// Fixed text and slots by turns.
    pieces: Vec<&'a str>,
    stems: Vec<String>,
    /// Those of its doc comment.
    hints: Vec<String>,
}

pub struct Suggestion<'a> {
    pub definition: &'a Definition,
    /// A slot that the author gave no value for is still in braces.
    pub text: String,
    /// It has just the author's words and values, in another order or form.
    pub is_the_same: bool,
    score: f64,
}

/// A step, taken apart.
struct Query {
    text: String,
    values: Vec<Value>,
    words: Vec<Word>,
    forms: BTreeSet<String>,
    is_denied: bool,
    says_no: bool,
}

impl<'a> Suggester<'a> {
    pub fn new(vocabulary: &'a Vocabulary, steps: Vec<&'a Definition>) -> Self {
        let finder = Finder::new(vocabulary, &steps.iter().map(|one| one.phrase()).collect::<Vec<_>>());
        let candidate = |definition: &'a Definition| {
            let pieces: Vec<_> = definition.phrase().split(['{', '}']).collect();
            let fixed = pieces.iter().step_by(2).copied().collect::<Vec<_>>().join(" ");
            Candidate { definition, pieces, stems: words::stems(&fixed), hints: words::stems(&definition.note) }
        };
        let candidates: Vec<_> = steps.into_iter().map(candidate).collect();
        let mut frequency = HashMap::new();
        candidates.iter().flat_map(|one| &one.stems).for_each(|stem| *frequency.entry(stem.clone()).or_insert(0) += 1);
        Self { candidates, frequency, thesaurus: Thesaurus::new(&vocabulary.phrasebook().synonyms), finder }
    }

    /// At most three, best first. `people` are the names that the scenario's other steps have.
    pub fn nearest(&self, keyword: StepType, text: &str, has_argument: bool, people: &[String]) -> Vec<Suggestion<'a>> {
        let text = words::plain(text);
        let values = self.finder.values(&text, people);
        let rest = values::without(&values, &text);
        let (words, is_denied, says_no) = (self.thesaurus.words(&rest), words::denies(&rest), words::says_no(&rest));
        let query = Query { text, values, words, forms: words::forms(&rest), is_denied, says_no };
        let fitting = self.candidates.iter().filter(|one| one.definition.may_follow(keyword));
        let mut found: Vec<_> = fitting.filter_map(|one| self.suggestion(one, &query)).collect();
        // Few sentences take a table or a doc string, so having one or not tells much.
        found.retain(|one| one.definition.takes_an_argument() || !has_argument);
        for one in found.iter_mut().filter(|one| one.definition.takes_an_argument()) {
            one.score += if has_argument { 0.3 } else { -0.3 };
            one.is_the_same &= has_argument;
        }
        found.sort_by(|a, b| b.is_the_same.cmp(&a.is_the_same).then(b.score.total_cmp(&a.score)));
        let least = found.first().map_or(NEAR, |best| NEAR.max(best.score - SPREAD));
        found.retain(|one| one.is_the_same || one.score >= least);
        found.truncate(if found.first().is_some_and(|best| best.is_the_same) { 1 } else { 3 });
        found
    }

    /// Whether a word could be left out of a step: it denies nothing, and no sentence has it in any form.
    pub fn is_idle(&self, word: &str) -> bool {
        let is_known = |word: &Word| self.frequency.keys().any(|stem| word.means(stem));
        !words::denies(word)
            && !words::says_no(word)
            && word != "or"
            && !self.thesaurus.words(word).iter().any(is_known)
    }

    fn suggestion(&self, candidate: &Candidate<'a>, query: &Query) -> Option<Suggestion<'a>> {
        let Candidate { definition, pieces, stems, hints } = candidate;
        let (mut fills, used) = self.fill(pieces, query);
        let is_empty =
            |at: usize, fills: &[Option<String>]| at % 2 == 1 && pieces[at] != "should" && fills[at].is_none();

        // `no wounds` and `a wound` are counts where there is room for one. Any other denial must stay a denial.
        let is_counted = |at: &usize| {
            let nouns = label_of_slot(pieces, *at);
            query.words.iter().any(|word| nouns.iter().any(|noun| word.means(noun)))
        };
        let count = (0..pieces.len()).filter(|at| pieces[*at] == "int" && is_empty(*at, &fills)).find(is_counted);
        let zero = count.filter(|_| query.says_no || (query.is_denied && pieces.contains(&"should")));
        if let Some(at) = count.filter(|at| zero.is_some() || self.counts_one(query, &label_of_slot(pieces, *at))) {
            fills[at] = Some(usize::from(zero.is_none()).to_string());
        }
        let is_opposite = |word: &&Word| {
            !stems.contains(&word.stem)
                && word.meanings.iter().any(|(stem, opposite)| *opposite && stems.contains(stem))
        };
        let is_flipped = query.words.iter().any(|word| is_opposite(&word));
        let is_denied = ((query.is_denied || query.says_no) && zero.is_none()) != is_flipped;
        let says_no = words::says_no(definition.phrase())
            || (definition.keyword == StepType::Given && words::says_no(&definition.note));
        if !pieces.contains(&"should") && !says_no && is_denied != words::denies(definition.phrase()) {
            return None;
        }

        let weight = |stem: &String| 1.0 / (*self.frequency.get(stem).unwrap_or(&2) as f64).sqrt();
        let found = |word: &Word| match () {
            () if stems.contains(&word.stem) => 1.0,
            () if stems.iter().any(|stem| word.means(stem)) => 0.9,
            () if pieces.iter().skip(1).step_by(2).any(|slot| words::stems(slot).iter().any(|it| word.means(it))) => {
                0.6
            }
            () if hints.iter().any(|hint| word.means(hint)) => 0.5,
            () => 0.0,
        };
        // A word that no sentence has, in any form, tells little.
        let importance = |word: &Word| match self.frequency.contains_key(&word.stem) || !word.meanings.is_empty() {
            true => weight(&word.stem),
            false => 0.25,
        };
        let share = |parts: Vec<(f64, f64)>| {
            (0.1 + parts.iter().map(|(weight, part)| weight * part).sum::<f64>())
                / (0.2 + parts.iter().map(|(weight, _)| weight).sum::<f64>())
        };
        let said = share(query.words.iter().map(|word| (importance(word), found(word))).collect());
        let is_said = |stem: &String| query.words.iter().any(|word| word.means(stem));
        // A sentence such as `{name} should be on {space}` is told by its values alone.
        let needed = match stems.is_empty() {
            true => f64::from(used.iter().any(|at| query.values[*at].as_a("name").is_none())),
            false => share(stems.iter().map(|stem| (weight(stem), f64::from(is_said(stem)))).collect()),
        };
        let unfilled = (0..pieces.len()).filter(|at| is_empty(*at, &fills)).count();
        let is_unused = |value: &&Value| used.iter().all(|own| !query.values[*own].overlaps(value));
        let unused: Vec<_> = query.values.iter().filter(is_unused).collect();
        // To drop a number is to say something else. A name is more often implied.
        let lost: f64 = unused.iter().map(|value| if value.as_a("int").is_some() { 0.3 } else { 0.12 }).sum();
        let telling = used.iter().filter(|at| !query.values[**at].readings[0].0.starts_with("name")).count();
        let lists = pieces.iter().skip(1).step_by(2).filter(|slot| is_a_list(slot)).count();
        let score =
            0.6 * said + 0.55 * needed + 0.12 * telling as f64 - 0.22 * unfilled as f64 - 0.02 * lists as f64 - lost;

        let piece = |(at, piece): (usize, &&str)| match &fills[at] {
            Some(value) => value.clone(),
            None if at % 2 == 0 => piece.replace("(s)", PLURAL),
            None if *piece == "should" => if is_denied { "should not" } else { "should" }.to_owned(),
            None => format!("{{{piece}}}"),
        };
        let text = with_plurals(&pieces.iter().enumerate().map(piece).collect::<String>());
        let has_same_words =
            query.forms == words::forms(&pieces.iter().step_by(2).copied().collect::<Vec<_>>().join(" "));
        let is_the_same = has_same_words && unfilled == 0 && unused.is_empty();
        Some(Suggestion { definition, text, is_the_same, score })
    }

    /// Puts each value into a slot of its type, and tells which values it has used.
    fn fill(&self, pieces: &[&str], query: &Query) -> (Vec<Option<String>>, Vec<usize>) {
        let (mut fills, mut used) = (vec![None; pieces.len()], Vec::<usize>::new());
        // First each value goes where the word beside it says, or where its type is the likeliest. Then anywhere.
        for is_sure in [true, false] {
            for at in (1..pieces.len()).step_by(2) {
                let slot = pieces[at];
                let is_free = |own: &usize, used: &[usize]| {
                    used.iter().all(|other| !query.values[*other].overlaps(&query.values[*own]))
                };
                let fits = |own: &usize| {
                    let value = &query.values[*own];
                    value.as_a(slot).is_some()
                        && match (slot, self.label(query, value)) {
                            ("int", Some(label)) => label_of_slot(pieces, at).iter().any(|stem| label.means(stem)),
                            ("int", None) => !is_sure,
                            _ => {
                                !is_sure
                                    || value.readings[0].0 == slot
                                    || value.readings[0].0 == slot.trim_end_matches('s')
                            }
                        }
                };
                let mut free = (0..query.values.len()).filter(|own| is_free(own, &used) && fits(own));
                let mut chosen: Vec<_> = free.next().filter(|_| fills[at].is_none()).into_iter().collect();
                // A list goes on for as long as only commas and `and` part its values.
                while let Some((&last, next)) = chosen.last().filter(|_| is_a_list(slot)).zip(free.next()) {
                    let gap = query.text.get(query.values[last].span.end..query.values[next].span.start);
                    match gap.map(|gap| words::stems(gap).is_empty() && gap.contains([',', 'd'])) {
                        Some(true) => chosen.push(next),
                        Some(false) => break,
                        // It holds the last one, and more.
                        None => chosen = vec![next],
                    }
                }
                let texts: Vec<_> = chosen.iter().filter_map(|own| query.values[*own].as_a(slot)).collect();
                if let Some((last, most)) = texts.split_last() {
                    let last_gap = if slot == "dice" { ", " } else { " and " };
                    fills[at] =
                        Some(if most.is_empty() { (*last).to_owned() } else { most.join(", ") + last_gap + last });
                }
                used.extend(chosen);
            }
        }
        (fills, used)
    }

    /// Whether the author has `a` or `an` before one of these nouns.
    fn counts_one(&self, query: &Query, nouns: &[String]) -> bool {
        let words: Vec<_> = query.text.split(' ').collect();
        let after_articles = words.windows(2).filter(|pair| ["a", "an"].contains(&pair[0])).map(|pair| pair[1]);
        after_articles.flat_map(|word| self.thesaurus.words(word)).any(|word| nouns.iter().any(|noun| word.means(noun)))
    }

    /// What a number counts, if a word beside it is one that some sentence counts: `2 damage`, `step 7`.
    fn label(&self, query: &Query, number: &Value) -> Option<Word> {
        let after = query.text[number.span.end..].split(' ').take(3).take_while(|word| !words::is_filler(word));
        let before = query.text[..number.span.start].rsplit(' ').take(2);
        let is_counted = |word: &Word| {
            let labels = self.candidates.iter().flat_map(|one| {
                let ints = (1..one.pieces.len()).step_by(2).filter(|at| one.pieces[*at] == "int");
                ints.flat_map(|at| label_of_slot(&one.pieces, at))
            });
            labels.into_iter().any(|stem| word.means(&stem))
        };
        after.chain(before).flat_map(|word| self.thesaurus.words(word)).find(is_counted)
    }
}

/// The stems of the words on either side of a slot.
fn label_of_slot(pieces: &[&str], at: usize) -> Vec<String> {
    let after = pieces[at + 1].split(' ').take(2).collect::<String>();
    // A slot between the number and its noun: `3 red pegs`.
    let noun = pieces
        .get(at + 3)
        .filter(|_| after.is_empty())
        .map_or(String::new(), |piece| piece.split(' ').take(2).collect());
    let before = pieces[at - 1].rsplit(' ').take(2).collect::<String>();
    words::stems(&format!("{after} {noun} {before}"))
}

fn is_a_list(slot: &str) -> bool {
    slot.ends_with('s') || slot == "dice"
}
