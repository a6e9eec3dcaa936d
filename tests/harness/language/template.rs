//! Lays one sentence of the language over an author's words, and fills its slots with their values.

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
const MOST_TIMES: usize = 10;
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

    fn fill_slots(&mut self) {
        let (template, query) = (self.template, self.query);
        // A number that stands beside its noun goes there, and the other values go in order.
        for must_have_its_noun in [true, false] {
            for (slot, kind) in template.slots() {
                let fits = |value: &&Value| {
                    let is_right = match kind {
                        "int" => self.is_beside_its_noun(slot, value).is_some_and(|is_so| is_so || !must_have_its_noun),
                        _ => !must_have_its_noun,
                    };
                    value.kind == kind && is_right && value.tokens.clone().all(|at| self.is_free(at))
                };
                let rank = |value: &&Value| {
                    let Range { start, end } = value.tokens;
                    // `Ann's` and `by Ann` are the subject, wherever they stand.
                    let is_marked = query.tokens.get(end).is_some_and(|next| next.text == "'s")
                        || (start > 0 && query.tokens[start - 1].is("by"));
                    let is_a_guess = !value.is_certain && !query.tokens[start].has_a_capital();
                    (slot == 0 && !is_marked, start < self.start_of(slot), is_a_guess, start, usize::MAX - end)
                };
                let best = query.values.iter().filter(fits).min_by_key(rank);
                if let Some(value) = best.filter(|_| self.parts[slot].values.is_empty()) {
                    self.fill(slot, kind, value);
                }
            }
        }
    }

    /// An action that is done `3 times` is three steps.
    fn count_times(&mut self) {
        let Query { tokens, .. } = self.query;
        let is_a_count = |at: &usize| tokens[*at].is("time times") && self.said[at - 1] == Some(0.0);
        if let Some(at) = (1..tokens.len()).find(is_a_count).filter(|_| self.template.definition.keyword == When)
            && let Ok(times @ 1..=MOST_TIMES) = tokens[at - 1].text.parse()
            && tokens[at - 1].placeholder.is_none()
        {
            self.times = times;
            self.account_for(at - 1..at + 1, 1.0);
        }
    }

    /// `None` if it counts something else, or if one of the two is a count and the other a position.
    fn is_beside_its_noun(&self, slot: usize, number: &Value) -> Option<bool> {
        let place = |part: Option<usize>| self.parts.get(part?)?.place.clone();
        let (before, after) = (place(slot.checked_sub(1)), place(Some(slot + 1)));
        let is_position = self.template.is_a_position(slot);
        let (Query { tokens, synonyms, .. }, Range { start, end }) = (self.query, &number.tokens);
        let is_a_count = before.as_ref().is_some_and(|noun| noun.start == *end);
        let is_a_place =
            *start > 1 && tokens[start - 2].is("on at to") && after.as_ref().is_some_and(|it| it.end == *start);
        let lacks_its_noun = after.is_none() && (before.is_none() || (!is_position && slot + 1 < self.parts.len()));
        let is_strange = tokens.get(*end).is_some_and(Token::is_a_word)
            && self.said[*end] == Some(0.0)
            && synonyms.iter().all(|(_, place)| place.start != *end || place.is_empty());
        if (if is_position { is_a_count } else { is_a_place }) || (is_strange && lacks_its_noun) {
            return None;
        }
        let is_next = |noun: Range<usize>| {
            if is_position { noun.end == number.tokens.start } else { noun.start == number.tokens.end }
        };
        Some(if is_position { before } else { after }.is_some_and(is_next))
    }

    /// With this value, and those that only commas and `and` part from it.
    fn fill(&mut self, slot: usize, kind: &str, first: &Value) {
        let Query { tokens, values, synonyms, .. } = self.query;
        let is_repeatable = slot == 0 || slot + 1 == self.parts.len();
        let may_be_several = kind != "int"
            && (is_a_list(kind) || is_repeatable)
            && self.template.slots().filter(|(_, other)| *other == kind).count() == 1;
        let (mut value, mut texts) = (first, Vec::new());
        loop {
            texts.push(value.text.clone());
            self.is_certain &= value.is_certain;
            self.account_for(value.tokens.clone(), 1.0);
            let gap = &tokens[value.tokens.end..];
            let gap = &gap[..gap.iter().take_while(|token| token.is_filler && token.is(", and a an the")).count()];
            let follows = |next: &&Value| {
                next.kind == kind
                    && next.tokens.start == value.tokens.end + gap.len()
                    && self.is_free(next.tokens.start)
            };
            match values.iter().filter(follows).max_by_key(|next| next.tokens.end) {
                Some(next) if may_be_several && gap.iter().any(|token| token.is(", and")) => value = next,
                _ => break,
            }
        }
        // `Anns car` has lost its apostrophe.
        if self.template.phrase[self.template.parts[slot].span.end..].starts_with("'s ")
            && self
                .parts
                .get(slot + 1)
                .and_then(|part| part.place.as_ref())
                .is_some_and(|it| it.start == first.tokens.end)
            && let Some(name) = first.text.strip_suffix('s')
        {
            (texts, self.is_certain) = (vec![name.to_owned()], false);
        }
        // The same thing said of several people is as many steps. Several moves may need others between them.
        self.is_certain &= texts.len() == 1 || is_a_list(kind) || (kind == "name" && slot == 0);
        for (at, token) in tokens.iter().enumerate() {
            // `square B7` and `the Hoard skill` say no more than their values do.
            let is_beside = at + 1 == first.tokens.start || at == value.tokens.end;
            let means_it = |(synonym, place): &(&Synonym, Range<usize>)| {
                synonym.is_exact && *place == (at..at + 1) && synonym.own == [stem(kind)]
            };
            let is_a_label =
                is_beside && first.is_telling && (token.stem == stem(kind) || synonyms.iter().any(means_it));
            let is_repeated =
                at == value.tokens.end && self.template.parts[..slot].iter().any(|it| it.stem == token.stem);
            if self.said[at] == Some(0.0)
                && (is_a_label || is_repeated || (texts.len() > 1 && token.is("both all each")))
            {
                self.said[at] = None;
            }
        }
        // `Yellow` is a level without saying so.
        for (part, word) in self.parts.iter_mut().zip(&self.template.parts) {
            if first.is_telling && word.stem == stem(kind) {
                part.credit = 1.0;
            }
        }
        self.parts[slot] =
            Part { credit: 1.0, place: Some(first.tokens.start..value.tokens.end), values: texts, is_implied: false };
    }

    /// Puts each denial into `should not` or into a count of 0, and reads `a wound` as 1. `None` if there is no room.
    fn settle_denials(&mut self) -> Option<()> {
        let (template, tokens) = (self.template, &self.query.tokens);
        let mut denials: Vec<_> =
            (0..tokens.len()).filter(|at| tokens[*at].is(DENIALS) && self.said[*at] == Some(0.0)).collect();
        let counts = template.slots().any(|(slot, kind)| kind == "int" && self.parts[slot].values.is_empty());
        let has_room_for_no = counts || template.phrase.contains(" a ");
        for at in &denials {
            self.is_certain &=
                (tokens[*at].is("not") || (tokens[*at].is("no without") && has_room_for_no)) && denials.len() == 1;
            self.said[*at] = None;
        }
        let only_one_count = template.slots().filter(|(_, kind)| *kind == "int").count() == 1;
        for (slot, _) in template.slots().filter(|(slot, kind)| *kind == "int" && !template.is_a_position(*slot)) {
            let noun = (slot + 1..self.parts.len()).find(|part| template.kind(*part).is_none());
            let Some(noun) = noun.filter(|it| self.parts[*it].credit > 0.0 && self.parts[slot].values.is_empty())
            else {
                continue;
            };
            let at = self.parts[noun].place.as_ref().map(|place| place.start);
            let before = |at: usize, words| at > 0 && tokens[at - 1].is(words);
            let is_singular =
                template.parts[noun].text.ends_with(PLURAL) && at.is_none_or(|at| !tokens[at].text.ends_with('s'));
            let count = if denials.is_empty() == self.is_denied
                && (only_one_count || at.is_some_and(|at| before(at, "no without")))
            {
                (denials, self.is_denied) = (Vec::new(), false);
                let any = (0..tokens.len()).filter(|at| tokens[*at].is("any"));
                any.for_each(|at| self.said[at] = None);
                "0"
            } else if is_singular && (template.definition.keyword != Then || at.is_some_and(|at| before(at, "a an"))) {
                // In a check, it may mean at least one.
                self.is_certain &= template.definition.keyword != Then;
                "1"
            } else {
                continue;
            };
            self.parts[slot] = Part { credit: 1.0, is_implied: true, place: None, values: vec![count.to_owned()] };
        }
        self.is_denied ^= !denials.is_empty();
        // `no ship` is `not a ship`, but `no driver should be wrecked` is not about one of them.
        let is_of_the_subject = denials.first() == Some(&0);
        self.is_certain &= !is_of_the_subject;
        let lacks_its_own =
            template.parts.iter().zip(&self.parts).any(|(word, part)| word.is(DENIALS) && part.credit == 0.0);
        (!lacks_its_own && (!self.is_denied || template.phrase.contains("{should}"))).then_some(())
    }

    /// Set-up that gives one of two numbers leaves the other at 0: `on step 3` is `on step 3 with 0 damage`.
    fn assume_zero(&mut self) {
        let template = self.template;
        let numbers: Vec<_> = template.slots().filter(|(_, kind)| *kind == "int").map(|(slot, _)| slot).collect();
        let [first, second] = numbers[..] else { return };
        for (slot, other) in [(first, second), (second, first)] {
            let noun = if template.is_a_position(slot) { slot - 1 } else { slot + 1 };
            let is_unsaid = |part: usize| self.parts.get(part).is_some_and(|part| part.credit == 0.0);
            if template.definition.is_set_up() && is_unsaid(slot) && is_unsaid(noun) && !is_unsaid(other) {
                self.parts[noun] = Part { credit: 1.0, is_implied: true, ..Part::default() };
                self.parts[slot] = Part { values: vec!["0".to_owned()], ..self.parts[noun].clone() };
                // A place may well be given by another step.
                self.is_certain &= !template.is_a_position(slot);
            }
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
