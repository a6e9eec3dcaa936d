//! The sentences of one game that are nearest to an author's words.

use std::collections::{BTreeSet, HashMap, HashSet};

use cucumber::gherkin::StepType::{self, Then};

use super::{
    Definition, Vocabulary, rephrase,
    synonyms::{self, Synonym},
    template::{Fit, Query, Template},
    values::{self, OwnType},
    words::{self, FILLERS, NUMBERS, PLURAL, Token},
};
use crate::harness::cases::Row;

/// A sentence that scores less than this is not near.
const NEAR: f64 = 0.62;
/// Nor is one that scores this much less than the best.
const SPREAD: f64 = 0.15;

pub struct Suggester<'a> {
    vocabulary: &'a Vocabulary,
    templates: Vec<Template<'a>>,
    types: Vec<OwnType>,
    synonyms: Vec<Synonym>,
    /// How many of the sentences have each stem.
    frequency: HashMap<String, f64>,
    /// The stems that the language or its synonyms have.
    known: HashSet<String>,
    /// The words that a typo may stand for.
    spellings: BTreeSet<String>,
}

/// A step that no sentence matches.
#[derive(Clone, Copy)]
pub struct Draft<'d> {
    pub keyword: StepType,
    pub text: &'d str,
    /// It has a table or a doc string.
    pub has_argument: bool,
    /// What its placeholders stand for.
    pub row: Option<Row<'d>>,
}

#[derive(Clone)]
pub struct Suggestion<'a> {
    /// Mostly one. A step that says two things gets two.
    pub steps: Vec<(&'a Definition, String)>,
    /// It says all that the author did, and no more.
    pub is_certain: bool,
    pub score: f64,
}

impl<'a> Suggester<'a> {
    pub fn new(vocabulary: &'a Vocabulary, game: &str) -> Self {
        let templates: Vec<_> = vocabulary.steps_of(game).into_iter().map(Template::new).collect();
        let parts = || templates.iter().flat_map(|template| &template.parts);
        let is_used = |name: &str| parts().any(|part| part.text == format!("{{{name}}}"));
        let types: Vec<_> =
            vocabulary.parameter_types().iter().filter(|one| is_used(&one.name)).filter_map(OwnType::new).collect();
        let mut frequency = HashMap::new();
        parts().for_each(|part| *frequency.entry(part.stem.clone()).or_default() += 1.0);

        let own_words = parts().flat_map(|part| ["", "s"].map(|end| part.text.replace(PLURAL, end)));
        let mut spellings: BTreeSet<_> = own_words.filter(|word| !word.starts_with('{')).collect();
        spellings.extend(types.iter().flat_map(|own| own.words.clone()));
        spellings.extend([FILLERS, NUMBERS, "not"].iter().flat_map(|list| list.split(' ')).map(str::to_owned));
        let mut synonyms = synonyms::of(game);
        let mut known: HashSet<_> = spellings.iter().map(|word| words::stem(&word.to_lowercase())).collect();
        known.extend(vocabulary.parameter_types().iter().map(|one| words::stem(&one.name)));
        synonyms.retain(|synonym| synonym.own.iter().all(|stem| known.contains(stem)));
        known.extend(synonyms.iter().flat_map(|synonym| &synonym.other).map(|word| word.stem.clone()));
        spellings.extend(synonyms.iter().flat_map(|synonym| &synonym.other).map(|word| word.text.clone()));
        Self { vocabulary, templates, types, synonyms, frequency, known, spellings }
    }

    /// What says all that the author did and no more, if anything does.
    pub fn certain(&self, draft: Draft) -> Option<Suggestion<'a>> {
        let tokens = words::tokens(draft.text, draft.row);
        let after_a_typo = || {
            let is_suspect = |token: &Token| token.text.len() >= 5 && !self.known.contains(&token.stem);
            let mut corrections = rephrase::corrections(draft.text, &tokens, &self.spellings, is_suspect);
            corrections.retain(|one| one.is_safe);
            let mut found = corrections.iter().filter_map(|one| self.same_as(Draft { text: &one.text, ..draft }));
            found.next().filter(|first| found.all(|other| other.texts().eq(first.texts())))
        };
        self.same_as(draft).or_else(|| self.in_halves(draft, |half| self.same_as(half))).or_else(after_a_typo)
    }

    /// Best first, for a step that has nothing certain.
    pub fn nearest(&self, draft: Draft) -> Vec<Suggestion<'a>> {
        let tokens = words::tokens(draft.text, draft.row);
        let mut found = self.ranked(draft, false);
        for correction in rephrase::corrections(draft.text, &tokens, &self.spellings, |_| true) {
            let (token, text) = (&tokens[correction.token], correction.text.as_str());
            let as_it_is = self.vocabulary.matching(text).into_iter().find(|definition| {
                definition.may_follow(draft.keyword)
                    && self.templates.iter().any(|it| it.definition.id == definition.id)
            });
            if let Some(definition) = as_it_is {
                found.push(Suggestion { steps: vec![(definition, text.to_owned())], is_certain: false, score: 1.2 });
            } else if token.text.len() > 3
                && token.is_a_word()
                && !self.known.contains(&token.stem)
                && !token.has_a_capital()
            {
                // A word that is unknown is more often new than mistyped, unless all else fits.
                let mended = self.ranked(Draft { text, ..draft }, false).into_iter().filter(|one| one.score > 0.9);
                found.extend(mended.map(|one| Suggestion { score: one.score - 0.05, ..one }));
            }
        }
        let good = |half: Draft| self.ranked(half, false).into_iter().next().filter(|best| best.score > 0.85);
        found.extend(self.in_halves(draft, good).map(|both| Suggestion { score: both.score - 0.05, ..both }));
        found.iter_mut().for_each(|one| one.is_certain = false);
        best_of(found)
    }

    pub fn query(&self, text: &str, row: Option<Row>) -> Query<'_> {
        let tokens = words::tokens(text, row);
        let places = self.synonyms.iter().flat_map(|one| one.places_in(&tokens).into_iter().map(move |at| (one, at)));
        let synonyms: Vec<_> = places.collect();
        let values = values::find(&tokens, &self.types, &synonyms, |stem| self.known.contains(stem));
        Query::new(tokens, values, synonyms)
    }

    fn same_as(&self, draft: Draft) -> Option<Suggestion<'a>> {
        self.ranked(draft, true).into_iter().next().filter(|best| best.is_certain)
    }

    fn in_halves(&self, draft: Draft, read: impl Fn(Draft) -> Option<Suggestion<'a>>) -> Option<Suggestion<'a>> {
        let cuts = rephrase::halves(draft.text, &words::tokens(draft.text, draft.row));
        cuts.into_iter().filter(|_| !draft.has_argument).find_map(|(text, seconds)| {
            let mut both = read(Draft { text, ..draft })?;
            let second = seconds.iter().find_map(|text| read(Draft { text, ..draft }))?;
            both.steps.extend(second.steps);
            Some(Suggestion { score: both.score.min(second.score), ..both })
        })
    }

    /// The sentences that are near, best first.
    fn ranked(&self, draft: Draft, must_be_certain: bool) -> Vec<Suggestion<'a>> {
        let query = self.query(draft.text, draft.row);
        let mut others = rephrase::replaced(draft.text, &query);
        let replaced = others.len();
        others.extend(rephrase::inverted(draft.text, &query.tokens));
        let others: Vec<_> = others.iter().map(|text| self.query(text, draft.row)).collect();
        // Whoever says `should` means a check.
        let is_misplaced = draft.keyword != Then && query.tokens.iter().any(|token| token.is("should must"));
        let mut found = Vec::new();
        for template in self.templates.iter().filter(|template| template.definition.may_follow(draft.keyword)) {
            let definition = template.definition;
            let lacks_its_argument = definition.takes_an_argument() != draft.has_argument;
            if lacks_its_argument && draft.has_argument {
                continue;
            }
            for (nth, query) in [&query].into_iter().chain(&others).enumerate() {
                let must_be_certain = must_be_certain || nth > 0;
                if must_be_certain && !template.may_be_certain(query) {
                    continue;
                }
                let Some(fit) = template.fit(query).filter(|fit| !must_be_certain || fit.is_certain()) else {
                    continue;
                };
                let is_certain = fit.is_certain() && !lacks_its_argument && !is_misplaced;
                // Few sentences take a table or a doc string, so having one or not tells much.
                let bonus = f64::from(definition.takes_an_argument()) * if lacks_its_argument { -0.15 } else { 0.2 };
                let score = if is_certain { 1.0 } else { (self.score(template, query, &fit) + bonus).min(0.98) };
                if score >= NEAR {
                    let steps: Vec<_> = fit.sentences().into_iter().map(|text| (definition, text)).collect();
                    // Of two that fit as well, the author is more likely to mean the one that looks like theirs.
                    let is_text = |part: &Token| part.is("{string} {text}");
                    let likeness =
                        strsim::sorensen_dice(&steps[0].1, draft.text) + f64::from(template.parts.iter().any(is_text));
                    let score = score
                        + 0.005 * likeness
                        + if (1..=replaced).contains(&nth) { 0.1 - 0.01 * nth as f64 } else { 0.0 };
                    found.push(Suggestion { steps, is_certain, score });
                }
            }
        }
        found.sort_by(|a, b| b.score.total_cmp(&a.score));
        found
    }

    /// From 0 to 1, by how much of the author's step the sentence says, and how much of the sentence they have said.
    fn score(&self, template: &Template, query: &Query, fit: &Fit) -> f64 {
        // A rare word tells much.
        let rarity = |stem: &String| self.frequency.get(stem).map_or(0.7, |count| count.powf(-0.25));
        let of_value = |kind: &str, is_there: bool| match kind {
            // Almost any sentence has room for a name, and to drop a number is to say something else.
            "name" | "names" | "items" => {
                if is_there {
                    0.25
                } else {
                    0.9
                }
            }
            "int" => {
                if is_there {
                    0.4
                } else {
                    1.2
                }
            }
            _ => 0.8,
        };
        let of_token = |(at, said): (usize, &Option<f64>)| {
            let (token, credit) = (&query.tokens[at], (*said)?);
            let values = query.values.iter().filter(|value| value.tokens.contains(&at) && value.is_certain);
            let value = values.min_by_key(|value| (!value.is_telling, value.kind != "int"));
            let is_an_owner =
                |value: &values::Value| query.tokens.get(value.tokens.end).is_some_and(|it| it.text == "'s");
            let weight = |value: &values::Value| {
                if value.is_telling && is_an_owner(value) { 0.25 } else { of_value(&value.kind, credit > 0.0) }
            };
            let of_value = |value: &values::Value| weight(value) / value.tokens.len() as f64;
            Some((
                value.filter(|_| !self.frequency.contains_key(&token.stem)).map_or(rarity(&token.stem), of_value),
                credit,
            ))
        };
        let of_part = |at: usize| {
            let credit = fit.parts[at].credit;
            let weight = template.kind(at).map_or(rarity(&template.parts[at].stem), |kind| {
                of_value(kind, credit > 0.0 || kind == "name").min(0.8)
            });
            (if fit.parts[at].is_implied { 0.0 } else { weight }, credit)
        };
        let unfilled =
            (0..fit.parts.len()).filter(|at| template.kind(*at).is_some() && fit.parts[*at].credit == 0.0).count();
        let of_the_authors = mean(fit.said.iter().enumerate().filter_map(of_token));
        (of_the_authors * mean((0..fit.parts.len()).map(of_part))).sqrt()
            - 0.03 * (fit.swaps().min(3) + unfilled) as f64
    }
}

impl Suggestion<'_> {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().map(|(_, text)| text.as_str())
    }
}

/// At most three, best first, each once.
pub fn best_of(mut found: Vec<Suggestion>) -> Vec<Suggestion> {
    found.sort_by(|a, b| b.score.total_cmp(&a.score));
    let (least, mut seen) = (found.first().map_or(0.0, |best| best.score - SPREAD), HashSet::new());
    found.retain(|one| one.score >= least && seen.insert(Vec::from_iter(one.steps.iter().map(|(it, _)| it.id))));
    // The lines of one that has several could not be told from the others.
    found.truncate(if found.first().is_some_and(|best| best.steps.len() > 1) { 1 } else { 3 });
    let mut is_first = true;
    found.retain(|one| std::mem::take(&mut is_first) || one.steps.len() == 1);
    found
}

/// Of pairs of a weight and a value. It is drawn toward 0 where there is little to go by.
fn mean(parts: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (sum, weights) =
        parts.fold((0.0, 0.05), |(sum, weights), (weight, part)| (sum + weight * part, weights + weight));
    sum / weights
}
