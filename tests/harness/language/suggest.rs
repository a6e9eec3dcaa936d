//! The sentences of one game that are nearest to an author's words.

use std::collections::HashMap;

use cucumber::gherkin::StepType;

use super::{
    Definition, Vocabulary,
    candidate::{Candidate, Filling, Query},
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
    frequency: HashMap<String, f64>,
    thesaurus: Thesaurus,
    pub finder: Finder,
}

pub struct Suggestion<'a> {
    pub definition: &'a Definition,
    pub text: String,
    /// It has just the author's words and values, in another order or form.
    pub is_the_same: bool,
    score: f64,
}

impl<'a> Suggester<'a> {
    pub fn new(vocabulary: &'a Vocabulary, steps: Vec<&'a Definition>) -> Self {
        let finder = Finder::new(vocabulary, &steps.iter().map(|one| one.phrase()).collect::<Vec<_>>());
        let candidates: Vec<_> = steps.into_iter().map(Candidate::new).collect();
        let mut frequency = HashMap::new();
        candidates
            .iter()
            .flat_map(|one| &one.stems)
            .for_each(|stem| *frequency.entry(stem.clone()).or_default() += 1.0);
        Self { candidates, frequency, thesaurus: Thesaurus::new(), finder }
    }

    /// At most three, best first. `people` are the names that the scenario's other steps have.
    pub fn nearest(&self, keyword: StepType, text: &str, has_argument: bool, people: &[String]) -> Vec<Suggestion<'a>> {
        let query = self.query(text, people);
        let suggestion = |candidate: &Candidate<'a>| {
            let (definition, filling) = (candidate.definition, candidate.filled(&query)?);
            let is_whole = filling.unfilled == 0 && unused(&query, &filling).next().is_none();
            let is_the_same =
                is_whole && candidate.forms == query.forms && definition.takes_an_argument() == has_argument;
            // Few sentences take a table or a doc string, so having one or not tells much.
            let bonus = f64::from(definition.takes_an_argument()) * if has_argument { 0.3 } else { -0.3 };
            let score = self.score(candidate, &query, &filling) + bonus;
            Some(Suggestion { definition, text: filling.text, is_the_same, score })
        };
        let fits = |one: &&Candidate| {
            one.definition.may_follow(keyword) && (one.definition.takes_an_argument() || !has_argument)
        };
        let mut found: Vec<_> = self.candidates.iter().filter(fits).filter_map(suggestion).collect();
        found.sort_by(|a, b| b.is_the_same.cmp(&a.is_the_same).then(b.score.total_cmp(&a.score)));
        let least = found.first().map_or(NEAR, |best| NEAR.max(best.score - SPREAD));
        found.retain(|one| one.is_the_same || one.score >= least);
        found.truncate(if found.first().is_some_and(|best| best.is_the_same) { 1 } else { 3 });
        found
    }

    fn query(&self, text: &str, people: &[String]) -> Query {
        let text = words::plain(text);
        let values = self.finder.values(&text, people);
        let rest = values::without(&values, &text);
        let label = |number: &Value| {
            let after = text[number.span.end..].split(' ').take(3).take_while(|word| !words::is_filler(word));
            let beside =
                after.chain(text[..number.span.start].rsplit(' ').take(2)).filter(|_| number.as_a("int").is_some());
            let is_counted =
                |word: &Word| self.candidates.iter().flat_map(|one| &one.slots).any(|slot| slot.counts(word));
            beside.flat_map(|word| self.thesaurus.words(word)).find(is_counted)
        };
        let after_articles =
            rest.split(' ').zip(rest.split(' ').skip(1)).filter(|(word, _)| ["a", "an"].contains(word));
        Query {
            labels: values.iter().map(label).collect(),
            words: self.thesaurus.words(&rest),
            singulars: after_articles.flat_map(|(_, noun)| self.thesaurus.words(noun)).collect(),
            forms: words::forms(&rest),
            is_denied: words::denies(&rest),
            says_no: words::says_no(&rest),
            text,
            values,
        }
    }

    /// About 1 for a sentence that says all that the author did, and no more.
    fn score(&self, candidate: &Candidate, query: &Query, filling: &Filling) -> f64 {
        let Candidate { stems, slots, hints, .. } = candidate;
        // A rare word tells much. One that no sentence has, in any form, tells little.
        let weight = |stem: &String| self.frequency.get(stem).map(|count| 1.0 / count.sqrt());
        let importance = |word: &Word| weight(&word.stem).unwrap_or(if word.meanings.is_empty() { 0.25 } else { 0.7 });
        let credit = |word: &Word| {
            let is_in = |stems: &[String]| stems.iter().any(|stem| word.means(stem));
            let is_a_type = slots.iter().any(|slot| is_in(&slot.stems));
            let grades =
                [(stems.contains(&word.stem), 1.0), (is_in(stems), 0.9), (is_a_type, 0.6), (is_in(hints), 0.5)];
            grades.into_iter().find(|(is_so, _)| *is_so).map_or(0.0, |(_, credit)| credit)
        };
        let of_the_authors = share(query.words.iter().map(|word| (importance(word), credit(word))));

        let is_telling = |at: &&usize| !query.values[**at].readings[0].0.starts_with("name");
        let telling = filling.used.iter().filter(is_telling).count() as f64;
        let is_said = |stem: &String| f64::from(query.words.iter().any(|word| word.means(stem)));
        let of_its_own = match stems.is_empty() {
            // A sentence such as `{name} should be on {space}` is told by its values alone.
            true => telling.min(1.0) / (1.0 + filling.unfilled as f64),
            false => share(stems.iter().map(|stem| (weight(stem).unwrap_or_default(), is_said(stem)))),
        };

        // To drop a number is to say something else. A name is more often implied.
        let dropped: f64 =
            unused(query, filling).map(|value| if value.as_a("int").is_some() { 0.3 } else { 0.12 }).sum();
        let lists = slots.iter().filter(|slot| slot.is_a_list()).count() as f64;
        0.6 * of_the_authors + 0.55 * of_its_own + 0.12 * telling
            - 0.22 * filling.unfilled as f64
            - 0.02 * lists
            - dropped
    }
}

/// A weighted mean, drawn toward a half where there is little to go by.
fn share(parts: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (sum, weights) =
        parts.fold((0.1, 0.2), |(sum, weights), (weight, part)| (sum + weight * part, weights + weight));
    sum / weights
}

fn unused<'a>(query: &'a Query, filling: &'a Filling) -> impl Iterator<Item = &'a Value> {
    query.values.iter().filter(|value| filling.used.iter().all(|at| !query.values[*at].overlaps(value)))
}
