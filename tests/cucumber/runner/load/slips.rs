//! Tells a mistyped step or heading from ordinary prose, which must never be refused.

use strsim::damerau_levenshtein as distance;

use super::line::{HEADINGS, Heading, Kind, Line, STEP_KEYWORDS, straightened};
use crate::runner::vocabulary::Vocabulary;

/// Real words that are one letter away from Given, When or Then.
const REAL_WORDS: [&str; 17] = [
    "give", "gives", "giver", "givens", "liven", "riven", "the", "thee", "them", "they", "than", "thin", "teen", "ten",
    "hen", "wren", "chen",
];

/// A line of description among its neighbours.
pub struct Suspect<'a> {
    pub line: &'a Line<'a>,
    /// The line just above is description too, so this one may be the middle of a sentence.
    pub follows_prose: bool,
    pub below: &'a [Line<'a>],
    pub vocabulary: &'a Vocabulary,
}

impl Suspect<'_> {
    /// The heading that this line was meant to be.
    pub fn heading(&self) -> Option<(&'static str, Heading)> {
        let (keyword, heading) = nearest_heading(self.line.text)?;
        let next = self.below.iter().position(Line::is_significant);
        let next = next.map(|at| Suspect {
            line: &self.below[at],
            follows_prose: false,
            below: &self.below[at + 1..],
            ..*self
        });
        let steps_follow = next.is_some_and(|next| next.is_step_outside_scenario());
        let typed = self.line.text.split_once(':').map(|(typed, _)| typed.trim_end());
        let only_case_differs = typed.is_some_and(|typed| typed.eq_ignore_ascii_case(keyword));
        let is_unmistakable = only_case_differs
            && !self.follows_prose
            && (keyword == "Rule" || keyword.starts_with("Scenario") && keyword != "Scenarios");
        (steps_follow || is_unmistakable).then_some((keyword, heading))
    }

    /// In the description of a Feature or Rule, where even a line that starts with When may be prose.
    pub fn is_step_outside_scenario(&self) -> bool {
        let Some((keyword, rest)) = nearest_keyword(self.line.text).filter(|(keyword, _)| *keyword != "*") else {
            return false;
        };
        if self.runs_on() {
            return false;
        }
        let is_bare_step = |line: &&Line| line.kind == Kind::Step && !ends_a_sentence(line.text);
        let leads_to_then = keyword != "Then"
            && is_bare_step(&self.line)
            && self.below.iter().take(20).take_while(is_bare_step).any(|line| line.text.starts_with("Then "));
        leads_to_then || self.reads_as_step(rest)
    }

    /// Between a scenario's title and its first step: the keyword this line lacks, or "" if there is no telling.
    pub fn missing_keyword(&self) -> Option<&'static str> {
        let text = self.line.text;
        let without_first_word = text.split_once(' ').map_or("", |(_, rest)| rest);
        let Some((keyword, rest)) = nearest_keyword(text) else {
            let without_bullet = nearest_keyword(without_first_word).map_or("", |(_, rest)| rest);
            let is_step = !self.follows_prose
                && !self.runs_on()
                && [text, without_first_word, without_bullet].iter().any(|text| self.is_defined(text, true));
            return is_step.then_some("");
        };
        let word = text.split([' ', ':']).next().unwrap_or_default().to_lowercase();
        let is_no_word = word != keyword.to_lowercase() && !REAL_WORDS.contains(&word.as_str());
        let stands_alone =
            !self.follows_prose && !self.runs_on() && !ends_a_sentence(text) && !REAL_WORDS.contains(&word.as_str());
        (is_no_word && !ends_a_sentence(text) || stands_alone || self.reads_as_step(rest)).then_some(keyword)
    }

    /// The sentence carries on in the next line.
    fn runs_on(&self) -> bool {
        self.below.first().is_some_and(|next| {
            next.kind == Kind::Prose
                && nearest_keyword(next.text)
                    .is_none_or(|_| ends_a_sentence(next.text) && !self.is_defined_after_keyword(next.text))
        })
    }

    fn is_defined_after_keyword(&self, text: &str) -> bool {
        nearest_keyword(text).is_some_and(|(_, rest)| self.is_defined(rest, true))
    }

    fn reads_as_step(&self, text: &str) -> bool {
        self.is_defined(text, ends_a_sentence(text) || self.follows_prose)
    }

    /// A step such as `{name} picks up {list}` matches plenty of prose. `strictly` leaves those out.
    fn is_defined(&self, text: &str, strictly: bool) -> bool {
        let text = crate::runner::cases::substitute(&straightened(text.to_owned()), |_| Some("1"));
        self.vocabulary.all().any(|step| step.regex.is_match(&text) && !(strictly && step.is_open_ended()))
    }
}

/// The step keyword that the line starts with, give or take case, a colon or one slip, and the rest.
pub fn nearest_keyword(text: &str) -> Option<(&'static str, &str)> {
    let (word, rest) = text.split_once([' ', ':'])?;
    let word = word.to_lowercase();
    let sorted = |word: &str| word.chars().collect::<std::collections::BTreeSet<_>>();
    let closeness = |keyword: &'static str| {
        let lower = keyword.to_lowercase();
        let slips = (word.len() <= 6).then(|| distance(&word, &lower)).filter(|slips| *slips <= 1)?;
        // Too many short words are one letter from And or But, so those must keep their letters.
        (lower.len() > 3 || sorted(&word) == sorted(&lower)).then_some((slips, keyword))
    };
    STEP_KEYWORDS.into_iter().filter_map(closeness).min().map(|(_, keyword)| (keyword, rest.trim_start()))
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

fn ends_a_sentence(text: &str) -> bool {
    text.ends_with(['.', ',', ';', '!', '?'])
}
