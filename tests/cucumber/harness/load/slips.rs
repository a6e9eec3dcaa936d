//! Tells a mistyped step or heading from ordinary prose, which must never be refused.
//!
//! No one sign is enough. The signs are: a word like a keyword, text that a step definition matches,
//! a When with a Then under it, and punctuation that is or is not a sentence's.

use std::collections::BTreeSet;

use cucumber::gherkin::StepType;
use strsim::damerau_levenshtein as distance;

use super::line::{HEADINGS, Heading, Kind, Line, straightened};
use crate::harness::{
    cases::substitute,
    vocabulary::{Definition, Vocabulary},
};

const KEYWORDS: [&str; 5] = ["Given", "When", "Then", "And", "But"];
/// The keywords that a scenario starts with.
const OPENERS: [&str; 2] = ["Given", "When"];
/// Real words that are one letter away from Given or When.
const REAL_WORDS: [&str; 11] =
    ["give", "gives", "giver", "givens", "liven", "riven", "hen", "wen", "wren", "whey", "chen"];

/// A line of description among its neighbours.
#[derive(Clone, Copy)]
pub struct Suspect<'a> {
    pub text: &'a str,
    /// The line just above is description, and stops in mid-sentence.
    pub is_mid_sentence: bool,
    pub below: &'a [Line<'a>],
    pub vocabulary: &'a Vocabulary,
}

impl Suspect<'_> {
    /// The heading that this line was meant to be.
    pub fn heading(&self) -> Option<(&'static str, Heading)> {
        let (keyword, heading) = nearest_heading(self.text)?;
        let next = self.below.iter().position(Line::is_significant);
        let next = next.map(|at| Self {
            text: self.below[at].text,
            is_mid_sentence: false,
            below: &self.below[at + 1..],
            ..*self
        });
        let only_case_differs =
            self.text.split_once(':').is_some_and(|(typed, _)| typed.trim_end().eq_ignore_ascii_case(keyword));
        let is_unmistakable =
            only_case_differs && !self.is_mid_sentence && ["Rule", "Scenario", "Scenario Outline"].contains(&keyword);
        let is_typed_as_heading = self.text.split_once(':').is_some_and(|(typed, _)| typed.len() <= keyword.len() + 2);
        let heads = |next: Self| {
            next.is_step_outside_scenario()
                || (is_typed_as_heading
                    && heading != Heading::Examples
                    && step_shaped(next.text).is_some()
                    && !ends_a_clause(next.text))
        };
        (is_unmistakable || next.is_some_and(heads)).then_some((keyword, heading))
    }

    /// In the description of a Feature or Rule, where even a line that starts with When may be prose.
    pub fn is_step_outside_scenario(&self) -> bool {
        let text = undecorated(self.text);
        let Some((keyword, rest)) = nearest_keyword(&text) else { return false };
        let continues_sentence = self.is_mid_sentence && text.starts_with(char::is_lowercase);
        let keywords = self.keywords_from_here();
        let is_whole_scenario = ["Given", "When", "Then"].iter().all(|keyword| keywords.contains(keyword));
        let leads_to_then = OPENERS.contains(&keyword) && keywords.contains(&"Then");
        is_whole_scenario || (!continues_sentence && (leads_to_then || self.stands_as_step(rest, |_| true)))
    }

    /// Between a scenario's title and its first step: the keyword this line lacks, or "" if there is no telling.
    pub fn missing_keyword(&self) -> Option<&'static str> {
        let text = undecorated(self.text);
        let is_surely_a_first_step = |step: &Definition| step.keyword != StepType::Then && !step.is_open_ended();
        if self.is_mid_sentence && text.starts_with(char::is_lowercase) {
            let (keyword, rest) = nearest_keyword(&text).filter(|(keyword, _)| OPENERS.contains(keyword))?;
            return self.stands_as_step(rest, is_surely_a_first_step).then_some(keyword);
        }
        let Some((keyword, rest)) = nearest_keyword(&text) else {
            // The keyword may be missing, be another word, or have lost the space after it.
            let unglued = KEYWORDS.iter().filter_map(|keyword| text.strip_prefix(keyword));
            if unglued.clone().any(|rest| rest.starts_with(char::is_uppercase)) {
                return Some("");
            }
            let mut readings = unglued.chain([text.as_str()]).chain(text.split_once(' ').map(|(_, rest)| rest));
            return readings.any(|text| self.stands_as_step(text, is_surely_a_first_step)).then_some("");
        };
        let word = text.split([' ', ':']).next().unwrap_or_default().to_lowercase();
        let is_plainly_meant = OPENERS.contains(&keyword) && !REAL_WORDS.contains(&word.as_str());
        let is_bullet = text != self.text;
        let is_bare = !ends_a_clause(&text) && !self.runs_on() && !is_bullet;
        (is_plainly_meant && (is_bare || self.keywords_from_here().contains(&"Then"))
            || self.stands_as_step(rest, |_| true))
        .then_some(keyword)
    }

    /// The keywords of the unbroken run of step-shaped lines that starts here.
    fn keywords_from_here(&self) -> Vec<&'static str> {
        let lines = [self.text].into_iter().chain(self.below.iter().take(50).map(|line| line.text));
        lines.map_while(|text| step_shaped(&undecorated(text))).collect()
    }

    /// The sentence carries on in the next line.
    fn runs_on(&self) -> bool {
        self.below.first().is_some_and(|next| {
            next.kind == Kind::Prose
                && step_shaped(&undecorated(next.text)).is_none()
                && next.text.starts_with(char::is_lowercase)
        })
    }

    /// Whether a definition matches. One such as `{name} picks up {list}` matches plenty of sentences too.
    fn stands_as_step(&self, text: &str, counts: impl Fn(&Definition) -> bool) -> bool {
        let text = substitute(&straightened(text.to_owned()), |_| Some("1"));
        let mut matching = self.vocabulary.all().filter(|step| step.regex.is_match(&text) && counts(step));
        !self.runs_on() && matching.any(|step| !(step.is_open_ended() && ends_a_clause(&text)))
    }
}

/// The keyword of a line that reads as a step. A sentence that starts with When or Given has a comma in it.
fn step_shaped(text: &str) -> Option<&'static str> {
    let (keyword, rest) = nearest_keyword(text)?;
    let is_spelled_right = text.get(..keyword.len()).is_some_and(|word| word.eq_ignore_ascii_case(keyword));
    let has_two_clauses =
        OPENERS.contains(&keyword) && rest.split('"').next().is_some_and(|words| words.contains(", "));
    (is_spelled_right && !(ends_a_clause(text) && has_two_clauses)).then_some(keyword)
}

/// The line without Markdown's bullet, number, quote mark or emphasis.
fn undecorated(text: &str) -> String {
    let unnumbered =
        text.split_once(". ").filter(|(number, _)| number.parse::<u8>().is_ok()).map_or(text, |(_, rest)| rest);
    let text = unnumbered.trim_start_matches(['-', '+', '*', '_', '>', '•', ' ']);
    match text.split_once(' ') {
        Some((word, rest)) => format!("{} {rest}", word.trim_end_matches(['*', '_'])),
        None => text.to_owned(),
    }
}

/// The step keyword that the line starts with, give or take case, a colon or one slip, and the rest.
pub fn nearest_keyword(text: &str) -> Option<(&'static str, &str)> {
    let (word, rest) = text.split_once([' ', ':']).filter(|(word, _)| word.len() <= 6)?;
    let word = word.to_lowercase();
    let letters = |word: &str| word.chars().collect::<BTreeSet<_>>();
    let closeness = |keyword: &'static str| {
        let lower = keyword.to_lowercase();
        // Too many words are one letter from Then, And or But, so those must keep their letters.
        let may_be = OPENERS.contains(&keyword) || letters(&word) == letters(&lower);
        Some((distance(&word, &lower), keyword)).filter(|(slips, _)| *slips <= 1 && may_be)
    };
    KEYWORDS.into_iter().filter_map(closeness).min().map(|(_, keyword)| (keyword, rest.trim_start()))
}

/// The heading that the line starts with, give or take case, the colon or two slips.
pub fn nearest_heading(text: &str) -> Option<(&'static str, Heading)> {
    let start: String = text.chars().take(40).collect::<String>().to_lowercase();
    let words: Vec<_> = start.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let closeness = |(keyword, heading): (&'static str, Heading)| {
        let typed = words.get(..keyword.split(' ').count())?.join(" ");
        let slips = distance(&typed, &keyword.to_lowercase());
        (slips <= keyword.len() / 4 && slips <= 2).then_some((slips, keyword, heading))
    };
    HEADINGS
        .into_iter()
        .filter_map(closeness)
        .min_by_key(|found| found.0)
        .map(|(_, keyword, heading)| (keyword, heading))
}

pub fn ends_a_sentence(text: &str) -> bool {
    text.ends_with(['.', '!', '?', ':'])
}

fn ends_a_clause(text: &str) -> bool {
    text.ends_with(['.', ',', ';', '!', '?'])
}
