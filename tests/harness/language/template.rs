//! Lays one sentence of the language over an author's words, and says how well it fits.

mod slots;

use std::ops::Range;

use cucumber::gherkin::StepType::{Then, When};

use super::{
    Definition,
    synonyms::Synonym,
    values::{Value, is_a_list},
    words::{PLURAL, Token, stem, tokens},
};

/// How much a word counts for if it means only much the same.
const LOOSELY: f64 = 0.8;
/// They claim nothing in an action, but do in a check.
const IDLE_IN_ACTIONS: &str = "again another more new next fresh current reached reaches";
const DENIALS: &str = "not no never nobody nothing none neither nor without";

/// A step, taken apart.
pub struct Query<'a> {
    pub tokens: Vec<Token>,
    pub values: Vec<Value>,
    /// Those that it has, each with its tokens.
    pub synonyms: Vec<(&'a Synonym, Range<usize>)>,
    /// The stems that it says, itself or by an exact synonym.
    stems: Vec<String>,
    /// Those that nothing but a sentence's own word can account for.
    needs: Vec<String>,
}

pub struct Template<'a> {
    pub definition: &'a Definition,
    phrase: String,
    /// Its words and slots, without fillers and `{should}`.
    pub parts: Vec<Token>,
}

/// How a template and a step account for each other.
pub struct Fit<'a> {
    template: &'a Template<'a>,
    query: &'a Query<'a>,
    pub parts: Vec<Part>,
    /// For each token, how well the sentence says it: 0 for not at all. `None` if it need not be said.
    pub said: Vec<Option<f64>>,
    is_denied: bool,
    /// How often an action is done.
    times: usize,
    /// Nothing has been guessed so far.
    is_certain: bool,
}

#[derive(Clone, Default)]
pub struct Part {
    /// How well the author has said it, from 0 to 1.
    pub credit: f64,
    /// It goes without saying.
    pub is_implied: bool,
    /// The author's tokens, if it has a place of its own among them.
    place: Option<Range<usize>>,
    /// What fills it, if it is a slot.
    values: Vec<String>,
}

impl<'a> Query<'a> {
    pub fn new(tokens: Vec<Token>, values: Vec<Value>, synonyms: Vec<(&'a Synonym, Range<usize>)>) -> Self {
        let exact = || synonyms.iter().filter(|(synonym, _)| synonym.is_exact);
        let said = tokens.iter().map(|token| &token.stem).chain(exact().flat_map(|(synonym, _)| &synonym.own));
        let is_needed = |(at, token): &(usize, &Token)| {
            let mut places = values.iter().map(|value| &value.tokens).chain(exact().map(|(_, place)| place));
            !token.is_filler
                && !places.any(|place| place.contains(at))
                && ![IDLE_IN_ACTIONS, DENIALS, "any both all each"].iter().any(|words| token.is(words))
        };
        let needs = tokens.iter().enumerate().filter(is_needed).map(|(_, token)| token.stem.clone()).collect();
        Self { stems: said.cloned().collect(), needs, tokens, values, synonyms }
    }
}

impl<'a> Template<'a> {
    pub fn new(definition: &'a Definition) -> Self {
        let phrase = definition.phrase().replace("(s)", &PLURAL.to_string());
        let mut parts = tokens(&phrase, None);
        parts.retain(|part| (!part.is_filler || part.text == "A") && part.text != "{should}");
        Self { definition, phrase, parts }
    }

    /// `None` if it would say the opposite, or say it of somebody else.
    pub fn fit(&'a self, query: &'a Query) -> Option<Fit<'a>> {
        let is_idle = |token: &Token| token.is_filler || (self.definition.keyword != Then && token.is(IDLE_IN_ACTIONS));
        let mut fit = Fit {
            template: self,
            query,
            parts: vec![Part::default(); self.parts.len()],
            said: query.tokens.iter().map(|token| (!is_idle(token)).then_some(0.0)).collect(),
            is_denied: false,
            times: 1,
            is_certain: true,
        };
        fit.match_words();
        fit.match_synonyms(|synonym| synonym.is_exact && !synonym.own.is_empty());
        fit.fill_slots();
        fit.count_times();
        fit.match_synonyms(|synonym| synonym.step.is_none() && (!synonym.is_exact || synonym.own.is_empty()));
        fit.settle_denials()?;
        fit.assume_zero();
        (!fit.is_back_to_front()).then_some(fit)
    }

    /// A quick test that spares most sentences a fitting: of its words, a certain fit lacks at most a noun.
    pub fn may_be_certain(&self, query: &Query) -> bool {
        let lacking = self.parts.iter().filter(|part| !part.text.starts_with('{') && !query.stems.contains(&part.stem));
        let has_a_value = |(_, kind): (usize, &str)| kind == "int" || query.values.iter().any(|it| it.kind == kind);
        lacking.count() <= 1 && self.slots().all(has_a_value) && query.needs.iter().all(|stem| self.has(stem))
    }

    fn has(&self, stem: &str) -> bool {
        self.parts.iter().any(|part| part.stem == stem || (part.text.starts_with('{') && part.text.contains(stem)))
    }

    /// The type of a part that is a slot.
    pub fn kind(&self, part: usize) -> Option<&str> {
        self.parts.get(part)?.text.strip_prefix('{')?.strip_suffix('}')
    }

    fn slots(&self) -> impl Iterator<Item = (usize, &str)> {
        (0..self.parts.len()).filter_map(|at| Some((at, self.kind(at)?)))
    }

    /// Whether a number says where, as in `on step 3`, and not how many.
    fn is_a_position(&self, slot: usize) -> bool {
        let mut before = self.phrase[..self.parts[slot].span.start].split_whitespace().rev();
        matches!(before.nth(1), Some("on" | "at"))
    }
}

impl Fit<'_> {
    /// The sentence says all that the author did and no more, in the same order.
    pub fn is_certain(&self) -> bool {
        let is_whole =
            self.said.iter().flatten().chain(self.parts.iter().map(|part| &part.credit)).all(|it| *it == 1.0);
        self.is_certain && is_whole && self.swaps() == 0
    }

    /// How many pairs of parts the author has in the other order, where that could change who does what.
    pub fn swaps(&self) -> usize {
        let template = self.template;
        let is_harmless = |first: usize, second: usize, are_neighbours: bool| {
            let is_its_label = |slot, word: usize| match template.kind(slot) {
                // `the damage is 2`, but not `step 2` for `2 steps`.
                Some("int") => !are_neighbours && template.kind(word).is_none(),
                Some(kind) => stem(kind) == template.parts[word].stem,
                None => false,
            };
            second == first + 1 && (is_its_label(first, second) || is_its_label(second, first))
        };
        let placed: Vec<_> = self
            .parts
            .iter()
            .enumerate()
            .filter_map(|(at, it)| Some((at, it.place.as_ref()?)))
            .filter(|(at, _)| !template.parts[*at].is(IDLE_IN_ACTIONS))
            .collect();
        let pairs = placed.iter().flat_map(|first| placed.iter().map(move |second| (first, second)));
        pairs.filter(|((a, x), (b, y))| a < b && x.start > y.start && !is_harmless(*a, *b, y.end == x.start)).count()
    }

    /// One, or one for each of several values that the author has for a single slot. An empty slot keeps its braces.
    pub fn sentences(&self) -> Vec<String> {
        let Template { phrase, parts, .. } = self.template;
        let slots: Vec<_> = self.template.slots().map(|(at, kind)| (kind, &self.parts[at].values)).collect();
        let sentence = |turn: usize| {
            let mut text = phrase.clone();
            for ((at, _), (kind, values)) in self.template.slots().zip(&slots).collect::<Vec<_>>().into_iter().rev() {
                let value = match &values[..] {
                    [] => continue,
                    [most @ .., last] if is_a_list(kind) && !most.is_empty() => {
                        let is_in_order =
                            last.contains(|c: char| c.is_ascii_digit()) && !last.starts_with(char::is_uppercase);
                        most.join(", ") + if is_in_order { ", " } else { " and " } + last
                    }
                    values => values[turn.min(values.len() - 1)].clone(),
                };
                text.replace_range(parts[at].span.clone(), &value);
            }
            with_plurals(&text.replacen("{should}", if self.is_denied { "should not" } else { "should" }, 1))
        };
        let turns = slots.iter().filter(|(kind, _)| !is_a_list(kind)).map(|(_, values)| values.len()).max();
        (0..turns.unwrap_or(1).max(self.times)).map(sentence).collect()
    }

    fn is_free(&self, token: usize) -> bool {
        self.said[token].is_none_or(|credit| credit == 0.0)
    }

    fn account_for(&mut self, tokens: Range<usize>, credit: f64) {
        self.said[tokens].iter_mut().filter(|said| said.is_none_or(|it| it == 0.0)).for_each(|it| *it = Some(credit));
    }

    /// The token after the nearest earlier part that has a place.
    fn start_of(&self, part: usize) -> usize {
        self.parts[..part].iter().rev().find_map(|part| Some(part.place.as_ref()?.end)).unwrap_or(0)
    }

    fn is_in_a_compound(&self, token: usize) -> bool {
        self.query.values.iter().any(|value| value.is_compound() && value.tokens.contains(&token))
    }

    fn match_words(&mut self) {
        let tokens = &self.query.tokens;
        for (part, word) in self.template.parts.iter().enumerate() {
            let is_it = |at: &usize| {
                let token = &tokens[*at];
                token.stem == word.stem && (word.text != "A" || token.text == "A") && !self.is_in_a_compound(*at)
            };
            let found = (0..tokens.len()).filter(is_it).filter(|at| self.is_free(*at));
            let Some(at) = found.min_by_key(|at| *at < self.start_of(part)) else { continue };
            self.parts[part] = Part { credit: 1.0, place: Some(at..at + 1), ..Part::default() };
            self.account_for(at..at + 1, 1.0);
            // To be the winner is more than to be a winner.
            let is_one_of_many = self.template.phrase[..word.span.start].ends_with("be a ");
            self.is_certain &= !(is_one_of_many && at > 0 && tokens[at - 1].is("the"));
        }
    }

    fn match_synonyms(&mut self, is_wanted: impl Fn(&Synonym) -> bool) {
        let template = self.template;
        for (synonym, place) in self.query.synonyms.iter().filter(|(synonym, _)| is_wanted(synonym)) {
            let part_for = |stem: &String| template.parts.iter().position(|part| part.stem == *stem);
            let Some(own) = synonym.own.iter().map(part_for).collect::<Option<Vec<_>>>() else { continue };
            // It may take over the words that its own parts have matched, as long as it explains something more.
            let is_its_own =
                |at| own.iter().any(|part| self.parts[*part].place.as_ref().is_some_and(|it| it.contains(&at)));
            let is_available =
                place.clone().all(|at| (self.is_free(at) && !self.is_in_a_compound(at)) || is_its_own(at));
            let is_needed = own.iter().any(|part| self.parts[*part].credit == 0.0)
                || (own.is_empty() && place.clone().any(|at| self.said[at] == Some(0.0)))
                || (synonym.is_exact && place.len() > 1 && place.clone().any(is_its_own));
            if !is_available || !is_needed {
                continue;
            }
            if own.is_empty() || place.is_empty() {
                // What is dropped or left out is no evidence for the sentence.
                self.is_certain &= synonym.is_exact;
                self.said[place.clone()].fill((!synonym.is_exact).then_some(0.6));
                own.iter()
                    .for_each(|part| self.parts[*part] = Part { credit: 1.0, is_implied: true, ..Part::default() });
                continue;
            }
            let credit = if synonym.is_exact { 1.0 } else { LOOSELY };
            self.account_for(place.clone(), credit);
            for (nth, part) in own.iter().enumerate() {
                let Part { credit: own_credit, place: own_place, .. } = &mut self.parts[*part];
                *own_credit = own_credit.max(credit);
                if nth == 0 || own_place.as_ref().is_some_and(|it| place.contains(&it.start)) {
                    *own_place = (nth == 0).then(|| place.clone());
                }
            }
            self.is_denied ^= synonym.is_opposite;
        }
    }

    /// Whether it has the author's words, in a way that turns their meaning round.
    fn is_back_to_front(&self) -> bool {
        let (Template { phrase, parts, .. }, tokens) = (self.template, &self.query.tokens);
        let starts: Vec<_> = self.parts.iter().filter_map(|part| Some(part.place.as_ref()?.start)).collect();
        // `a zombie kills Ann` is not `Ann kills a zombie`.
        let is_reversed = starts.len() > 2 && starts.is_sorted_by(|a, b| a > b);
        // `2 ships placed` are not `2 ships to place`.
        let is_done_already = (1..parts.len()).any(|at| {
            let is_past = self.parts[at].place.as_ref().is_some_and(|place| tokens[place.start].text.ends_with("ed"));
            parts[at - 1].is("to") && self.parts[at - 1].credit == 0.0 && is_past
        });
        // `Ann's ship is sunk` is not `Ann sinks the ship`.
        let things = self.template.slots().filter(|(_, kind)| !["int", "name"].contains(kind));
        let has_another_owner =
            match things.filter_map(|(slot, _)| self.parts[slot].place.as_ref()).collect::<Vec<_>>()[..] {
                [owner, _] => tokens.get(owner.end).is_some_and(|token| token.text == "'s") != phrase.contains("}'s {"),
                _ => false,
            };
        // `Ann is shot` is not `Ann shoots`.
        let verb = self.parts.get(1).filter(|_| self.template.kind(0).is_some() && self.template.kind(1).is_none());
        let is_passive = verb.and_then(|verb| verb.place.as_ref()).is_some_and(|Range { start, .. }| {
            let follows_its_subject = self.parts[0].place.as_ref().is_some_and(|subject| subject.end < *start);
            follows_its_subject && tokens[start - 1].stem == "be" && !tokens[*start].text.ends_with("ing")
        });
        let acts = self.template.definition.keyword == When
            || phrase.contains("} has ") && parts.get(1).is_some_and(|it| it.text.ends_with("ed"));
        is_reversed
            || is_done_already
            || (is_passive && acts)
            || (has_another_owner && self.template.slots().count() == 2 && self.swaps() > 0)
    }
}

/// Makes each plural agree with the number before it, or a verb with the names that start the sentence.
fn with_plurals(text: &str) -> String {
    let Some((before, after)) = text.split_once(PLURAL) else { return text.to_owned() };
    let unquoted: String = before.split('"').step_by(2).collect();
    let is_a_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit() || "<{".contains(c));
    let has_s = match unquoted.rsplit(' ').take(3).find(is_a_number) {
        Some(number) if !unquoted.ends_with(" join") => number != "1",
        _ => !unquoted.contains(", ") && !unquoted.contains(" and "),
    };
    with_plurals(&format!("{before}{}{after}", if has_s { "s" } else { "" }))
}
