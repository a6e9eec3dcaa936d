//! The keyword that a mistyped line was meant to start with, and what to tell its author.

use std::{cmp::Reverse, sync::LazyLock};

use strsim::damerau_levenshtein as distance;
use unicode_normalization::{UnicodeNormalization as _, char::is_combining_mark};

use super::dialect::{Dialect, Keyword, Meaning};

static ENGLISH: LazyLock<Dialect> = LazyLock::new(Dialect::english);

impl Dialect {
    pub fn not_a_step(&self, text: &str) -> String {
        if let Some((keyword, _)) = self.nearest_step(text) {
            return format!("this is not a step. Did you mean `{}`?", keyword.text.trim_end());
        }
        let [given, when, then, and, but] = [Meaning::Given, Meaning::When, Meaning::Then, Meaning::And, Meaning::But]
            .map(|meaning| self.spelling(meaning).trim_end());
        format!(
            "this line would not run: a step starts with {given}, {when}, {then}, {and} or {but}, \
             a table row with | and a comment with #"
        )
    }

    /// The complaint about a line that starts with a heading, give or take case, accents, the colon or two slips.
    pub fn not_a_heading(&self, text: &str) -> Option<String> {
        let typed = words(&text.chars().take(60).collect::<String>());
        let near = self.likely().filter(|(_, meant)| meant.meaning.heading().is_some()).filter_map(|(form, meant)| {
            let wanted = words(form);
            let slips = distance(&typed.get(..wanted.len())?.join(" "), &wanted.join(" "));
            (slips <= (form.chars().count() / 4).min(2)).then_some((slips, Reverse(wanted.len()), meant.text))
        });
        let (.., keyword) = near.min_by_key(|(slips, length, _)| (*slips, *length))?;
        Some(format!("this is not a heading. Did you mean `{keyword}:`?"))
    }

    /// Whether these words before a colon are Rule or Scenario but for case, accents or spaces.
    pub fn is_nearly_a_section(&self, typed: &str) -> bool {
        let typed = folded(typed.trim_end());
        self.likely().any(|(form, meant)| {
            matches!(meant.meaning, Meaning::Rule | Meaning::Scenario | Meaning::Outline) && folded(form) == typed
        })
    }

    /// The step keyword that a line starts with, give or take Markdown, case, a colon or one slip. Then the rest.
    pub fn nearest_step<'a>(&self, text: &'a str) -> Option<(Keyword, &'a str)> {
        let text = text.trim_start_matches(|c: char| !c.is_alphabetic());
        let near = self.likely().filter(|(_, meant)| meant.meaning.heading().is_none()).filter_map(|(form, meant)| {
            // A keyword that needs no space after it ends where its letters do.
            let (end, _) = match form.ends_with(' ') {
                true => text.match_indices([' ', ':']).nth(form.matches(' ').count() - 1)?,
                false => text.match_indices("").nth(form.chars().count())?,
            };
            let slips = slips_in(&folded(text[..end].trim_end_matches(['*', '_'])), &folded(form.trim_end()))?;
            Some(((Reverse(end), slips, !text.starts_with(form)), meant, text[end..].trim_start_matches([' ', ':'])))
        });
        near.min_by_key(|(remoteness, ..)| *remoteness).map(|(_, keyword, rest)| (keyword, rest))
    }

    /// What an author may type, each with the keyword that it should be. English slips into any language.
    fn likely(&self) -> impl Iterator<Item = (&'static str, Keyword)> {
        let is_english = self.spelling(Meaning::Given) == ENGLISH.spelling(Meaning::Given);
        let translated = |english: Keyword| (english.text, Keyword { text: self.spelling(english.meaning), ..english });
        let english = ENGLISH.keywords().filter(move |_| !is_english).map(translated);
        self.keywords().map(|own| (own.text, own)).chain(english)
    }
}

/// At most one, and none that loses a letter: too many real words are that near a keyword, as give, hen and end are.
fn slips_in(typed: &str, keyword: &str) -> Option<usize> {
    let has_its_letters =
        keyword.chars().all(|letter| typed.matches(letter).count() >= keyword.matches(letter).count());
    has_its_letters.then(|| distance(typed, keyword)).filter(|slips| *slips <= 1)
}

fn words(text: &str) -> Vec<String> {
    folded(text).split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// In lower case, without accents.
fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.to_lowercase().nfd().filter(|c| !is_combining_mark(*c)).nfc().collect()
}
