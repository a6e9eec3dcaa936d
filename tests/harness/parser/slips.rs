//! Tells a mistyped step, heading or tag line from description, which Gherkin would take it for.

use cucumber::gherkin::StepType;

use super::{
    dialect::{Dialect, Meaning},
    lexer::{Line, Token, straightened},
};
use crate::harness::{Vocabulary, cases::substitute};

const COLONS: [char; 2] = [':', '：'];

/// A line of description among its neighbours.
#[derive(Clone, Copy)]
pub struct Prose<'a> {
    pub line: &'a Line<'a>,
    pub above: Option<&'a Line<'a>>,
    pub below: &'a [Line<'a>],
    pub dialect: &'a Dialect,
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
        if (self.lacks_keyword() || self.is_bare_opener() || self.is_step(text)) && !self.is_in_a_sentence() {
            return Err(self.dialect.not_a_step(text));
        }
        Ok(())
    }

    /// Under a Feature or Rule, where even a line that starts with When may be prose.
    pub fn check_outside_scenario(&self) -> Result<(), String> {
        let text = self.line.text;
        if let Some((keyword, title)) = text.split_once(':')
            && self.dialect.heading(keyword) == Some(Meaning::Background)
            && self.is_step(title.trim())
        {
            return Err(format!("a step goes on a line of its own, under `{keyword}:`"));
        }
        let is_tagged = self.above.is_some_and(|above| above.token == Token::Tags && above.tags().is_ok());
        match self.dialect.not_a_heading(text) {
            Some(cause) if is_tagged || self.heads_a_section() => return Err(cause),
            None if is_tagged && text.contains(COLONS) => {
                return Err("this is not a heading, so the tags above it would be lost".into());
            }
            _ => {}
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

    /// It is an action, after a keyword that is missing, unknown or glued on.
    fn lacks_keyword(&self) -> bool {
        let text = self.line.text;
        let keywords = || self.dialect.keywords().filter(|keyword| keyword.meaning.heading().is_none());
        let most_words = keywords().map(|keyword| keyword.text.split_whitespace().count()).max().unwrap_or(1);
        let after_words = text.match_indices(' ').take(most_words).map(|(at, _)| &text[at + 1..]);
        let unglued = keywords().filter_map(|keyword| text.strip_prefix(keyword.text.trim_end()));
        let after_another_script = text.trim_start_matches(|c: char| !c.is_ascii());
        after_words.chain(unglued).chain([after_another_script]).any(|text| self.is_action(text))
    }

    fn heads_a_section(&self) -> bool {
        let typed = self.line.text.split_once(COLONS).map(|(typed, _)| typed);
        let only_case_differs = typed.is_some_and(|typed| self.dialect.is_nearly_a_section(typed));
        let next = self.below.iter().position(Line::is_significant);
        let next = next.map(|at| Self { line: &self.below[at], above: None, below: &self.below[at + 1..], ..*self });
        (only_case_differs && !self.is_in_a_sentence())
            || next.is_some_and(|next| {
                next.is_defined() || next.starts_a_scenario() || (typed.is_some() && next.is_bare_opener())
            })
    }

    /// A Given or When with a Then in the keyword lines under it. A sentence that starts so has a comma in it.
    fn starts_a_scenario(&self) -> bool {
        let mut keywords = self.below.iter().take(50).map_while(|line| self.dialect.nearest_step(line.text));
        self.opener().is_some_and(|rest| !((rest.contains(", ") || rest.contains(['，', '、'])) && is_punctuated(rest)))
            && !self.is_in_a_sentence()
            && keywords.any(|(keyword, _)| keyword.meaning == Meaning::Then)
    }

    fn is_defined(&self) -> bool {
        !self.is_in_a_sentence() && self.is_step(self.line.text)
    }

    fn is_step(&self, text: &str) -> bool {
        self.dialect.nearest_step(text).is_some_and(|(_, rest)| {
            let found = self.vocabulary.matching(&filled(rest));
            found.iter().any(|step| !(step.is_open_ended() && is_punctuated(rest)))
        })
    }

    /// A definition such as `{name} picks up {list}` matches plenty of sentences too, so it does not count.
    fn is_action(&self, text: &str) -> bool {
        self.vocabulary
            .matching(&filled(text))
            .iter()
            .any(|step| step.keyword != StepType::Then && !step.is_open_ended())
    }

    /// It starts with Given or When, and has neither a bullet nor a sentence's punctuation.
    fn is_bare_opener(&self) -> bool {
        self.opener().is_some() && self.line.text.starts_with(char::is_alphabetic) && !is_punctuated(self.line.text)
    }

    /// What follows the keyword, if that is Given or When.
    fn opener(&self) -> Option<&str> {
        let (keyword, rest) = self.dialect.nearest_step(self.line.text)?;
        matches!(keyword.meaning, Meaning::Given | Meaning::When).then_some(rest)
    }

    /// A sentence runs into this line, or out of it.
    fn is_in_a_sentence(&self) -> bool {
        let runs_on = |first: &Line, second: &Line| {
            first.token != Token::Blank
                && !first.text.ends_with(['.', '!', '?', ':'])
                && second.text.starts_with(char::is_lowercase)
        };
        self.above.is_some_and(|above| runs_on(above, self.line) && !above.text.contains(':'))
            || self
                .below
                .first()
                .is_some_and(|next| runs_on(self.line, next) && self.dialect.nearest_step(next.text).is_none())
    }
}

fn filled(step: &str) -> String {
    substitute(&straightened(step.to_owned()), |_| Some("1"))
}

fn is_punctuated(text: &str) -> bool {
    text.ends_with(['.', ',', ';', '!', '?', '。', '，', '、', '；', '！', '？', '।', '؟'])
}
