//! Tells a mistyped step, heading or tag line from description, which Gherkin would take it for.

use cucumber::gherkin::StepType;
use strsim::damerau_levenshtein as distance;

use super::{
    dialect::HEADINGS,
    lexer::{Line, Token, straightened},
};
use crate::harness::{Vocabulary, cases::substitute};

const KEYWORDS: [&str; 5] = ["Given", "When", "Then", "And", "But"];

/// A line of description among its neighbours.
#[derive(Clone, Copy)]
pub struct Prose<'a> {
    pub line: &'a Line<'a>,
    pub above: Option<&'a Line<'a>>,
    pub below: &'a [Line<'a>],
    pub vocabulary: &'a Vocabulary,
}

impl Prose<'_> {
    /// Between a scenario's title and its first step.
    pub fn check_above_steps(&self) -> Result<(), String> {
        if self.line.token == Token::Row {
            let is_markdown = self.above.is_some_and(|above| above.token == Token::Row)
                || self.below.first().is_some_and(Line::is_markdown_rule);
            return if is_markdown {
                Ok(())
            } else {
                Err("this table belongs to no step, so it would be ignored".into())
            };
        }
        let text = self.line.text;
        let after_first_word = text.split_once(' ').map(|(_, rest)| rest);
        let unglued = KEYWORDS.iter().find_map(|keyword| text.strip_prefix(keyword));
        let lacks_keyword =
            [Some(text), after_first_word, unglued].into_iter().flatten().any(|text| self.is_action(text));
        if (lacks_keyword || self.is_bare_opener() || self.is_step(text)) && !self.is_in_a_sentence() {
            return Err(not_a_step(text));
        }
        Ok(())
    }

    /// Under a Feature or Rule, where even a line that starts with When may be prose.
    pub fn check_outside_scenario(&self) -> Result<(), String> {
        let text = self.line.text;
        if text.strip_prefix("Background:").is_some_and(|title| self.is_step(title.trim())) {
            return Err("a step goes on a line of its own, under `Background:`".into());
        }
        if let Some(cause) = not_a_heading(text).filter(|_| self.heads_a_section()) {
            return Err(cause);
        }
        if self.is_defined() || self.starts_a_scenario() {
            return Err("this step is outside any scenario, so it would not run".into());
        }
        let is_above_heading = self.below.first().is_some_and(|next| matches!(next.token, Token::Heading(_)));
        if is_above_heading && text.contains(" @") && !is_punctuated(text) {
            return Err("if these are tags, start each with @; if not, leave a blank line under them".into());
        }
        Ok(())
    }

    fn heads_a_section(&self) -> bool {
        let typed = self.line.text.split_once(':').map(|(typed, _)| typed.trim_end().to_lowercase());
        let only_case_differs =
            typed.as_ref().is_some_and(|typed| ["rule", "scenario", "scenario outline"].contains(&typed.as_str()));
        let next = self.below.iter().position(Line::is_significant);
        let next = next.map(|at| Self { line: &self.below[at], above: None, below: &self.below[at + 1..], ..*self });
        (only_case_differs && !self.is_in_a_sentence())
            || next.is_some_and(|next| {
                next.is_defined() || next.starts_a_scenario() || (typed.is_some() && next.is_bare_opener())
            })
    }

    /// A Given or When with a Then in the keyword lines under it. A sentence that starts so has a comma in it.
    fn starts_a_scenario(&self) -> bool {
        let mut keywords = self.below.iter().take(50).map_while(|line| nearest_keyword(line.text));
        self.opener().is_some_and(|rest| !(rest.contains(", ") && is_punctuated(rest)))
            && !self.is_in_a_sentence()
            && keywords.any(|(keyword, _)| keyword == "Then")
    }

    fn is_defined(&self) -> bool {
        !self.is_in_a_sentence() && self.is_step(self.line.text)
    }

    fn is_step(&self, text: &str) -> bool {
        nearest_keyword(text).is_some_and(|(_, rest)| {
            let found = self.vocabulary.resolve(StepType::Given, &filled(rest));
            found.iter().any(|step| !(step.is_open_ended() && is_punctuated(rest)))
        })
    }

    /// A definition such as `{name} picks up {list}` matches plenty of sentences too, so it does not count.
    fn is_action(&self, text: &str) -> bool {
        self.vocabulary.resolve(StepType::When, &filled(text)).iter().any(|step| !step.is_open_ended())
    }

    /// It starts with Given or When, and has neither a bullet nor a sentence's punctuation.
    fn is_bare_opener(&self) -> bool {
        self.opener().is_some() && self.line.text.starts_with(char::is_alphabetic) && !is_punctuated(self.line.text)
    }

    /// What follows the keyword, if that is Given or When.
    fn opener(&self) -> Option<&str> {
        nearest_keyword(self.line.text).filter(|(keyword, _)| KEYWORDS[..2].contains(keyword)).map(|(_, rest)| rest)
    }

    /// A sentence runs into this line, or out of it.
    fn is_in_a_sentence(&self) -> bool {
        let runs_on = |first: &Line, second: &Line| {
            first.token != Token::Blank
                && !first.text.ends_with(['.', '!', '?', ':'])
                && second.text.starts_with(char::is_lowercase)
        };
        self.above.is_some_and(|above| runs_on(above, self.line) && !above.text.contains(':'))
            || self.below.first().is_some_and(|next| runs_on(self.line, next) && nearest_keyword(next.text).is_none())
    }
}

pub fn not_a_step(text: &str) -> String {
    match nearest_keyword(text) {
        Some((keyword, _)) => format!("this is not a step. Did you mean `{keyword}`?"),
        None => "this line would not run: a step starts with Given, When, Then, And or But, \
                 a table row with | and a comment with #"
            .to_owned(),
    }
}

/// The complaint about a line that starts with a heading, give or take case, the colon or two slips.
pub fn not_a_heading(text: &str) -> Option<String> {
    let start = text.chars().take(40).collect::<String>().to_lowercase();
    let words: Vec<_> = start.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let near = HEADINGS.into_iter().filter_map(|(keyword, _)| {
        let slips = distance(&words.get(..keyword.split(' ').count())?.join(" "), &keyword.to_lowercase());
        (slips <= (keyword.len() / 4).min(2)).then_some((slips, keyword))
    });
    near.min_by_key(|(slips, _)| *slips)
        .map(|(_, keyword)| format!("this is not a heading. Did you mean `{keyword}:`?"))
}

/// The step keyword that a line starts with, give or take Markdown, case, a colon or one slip. Then the rest.
fn nearest_keyword(text: &str) -> Option<(&'static str, &str)> {
    let (word, rest) = text.trim_start_matches(|c: char| !c.is_alphabetic()).split_once([' ', ':'])?;
    let word = word.trim_end_matches(['*', '_']).to_lowercase();
    let slips = |keyword: &&str| distance(&word, &keyword.to_lowercase());
    // Too many real words are one letter away from a keyword: give, hen, they, end.
    let has_its_letters = |keyword: &&str| keyword.to_lowercase().chars().all(|letter| word.contains(letter));
    let keyword = KEYWORDS.into_iter().filter(has_its_letters).find(|keyword| slips(keyword) <= 1)?;
    Some((keyword, rest.trim_start()))
}

fn filled(step: &str) -> String {
    substitute(&straightened(step.to_owned()), |_| Some("1"))
}

fn is_punctuated(text: &str) -> bool {
    text.ends_with(['.', ',', ';', '!', '?'])
}
