//! Fills a sentence's slots with the author's values, and with the counts and denials that their words imply.

use std::ops::Range;

use cucumber::gherkin::StepType::{Then, When};

use super::{DENIALS, Fit, Part, Query};
use crate::harness::language::{
    synonyms::Synonym,
    values::{Value, is_a_list},
    words::{PLURAL, Token, stem},
};

const MOST_TIMES: usize = 10;

impl Fit<'_> {
    pub(super) fn fill_slots(&mut self) {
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
    pub(super) fn count_times(&mut self) {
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
    pub(super) fn settle_denials(&mut self) -> Option<()> {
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
    pub(super) fn assume_zero(&mut self) {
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
}
