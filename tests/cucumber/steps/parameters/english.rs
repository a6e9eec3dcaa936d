//! The ways in which any step may vary: its verb, its numbers, its names and its lists.

use std::{ops::Deref, str::FromStr, time::SystemTime};

use cucumber::Parameter;

use super::{Unreadable, last_word};
use crate::steps::assertions::Claim;

#[derive(Parameter)]
#[param(
    name = "is",
    regex = r"(?:is|are|was|were|isn't|aren't|remains?|stays?|ends? up|(?:should|has|have)(?: not| still)? be(?:en)?)(?: (?:not|no longer|still|now|yet|back|back to|both|all|already))*"
)]
pub struct Is(Claim);
reads!(Is as Claim, |text| Ok(Claim::in_words(text)));

#[derive(Parameter)]
#[param(
    name = "has",
    regex = r"(?:(?:does|do|should|not|doesn't|don't|no longer|still|now|only) )*(?:has|have|hasn't|haven't|shows?)(?: (?:not|still|now|yet|already))*"
)]
pub struct Has(pub Claim);
reads!(Has as Claim, |text| Ok(Claim::in_words(text)));

/// Whatever stands between a subject and any other verb, if anything: `Ann{not} win(s)`.
#[derive(Parameter)]
#[param(
    name = "not",
    regex = r"(?: (?:is|isn't|was|does|do|did|has|have|should|be|not|doesn't|don't|didn't|hasn't|haven't|no longer|still|now|yet))*"
)]
pub struct Not(pub Claim);
reads!(Not as Claim, |text| Ok(Claim::in_words(text)));

#[derive(Parameter)]
#[param(name = "can", regex = r"(?:still |now )?(?:can|may|cannot|can't)(?: (?:not|no longer|still|now|yet|only))*")]
pub struct Can(Claim);
reads!(Can as Claim, |text| Ok(Claim::in_words(text)));

#[derive(Parameter)]
#[param(
    name = "number",
    regex = r"(?:(?:only|exactly|all|an?) )?(?:[0-9]+|no|any|an?|zero|one|two|three|four|five|six|seven|eight|nine|ten)"
)]
pub struct Number {
    value: u32,
    /// It was written as `a` or `any`, so its denial means none at all.
    pub is_indefinite: bool,
}

impl FromStr for Number {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let value = number(text).map_err(|why| Unreadable(why.to_string()))?;
        Ok(Self { value, is_indefinite: ["a", "an", "any"].contains(&text) })
    }
}

impl Deref for Number {
    type Target = u32;

    fn deref(&self) -> &u32 {
        &self.value
    }
}

/// How often, if that is said: `Ann is wounded{times}`.
#[derive(Parameter)]
#[param(
    name = "times",
    regex = r"(?: (?:once|twice|(?:[0-9]+|one|two|three|four|five|six)(?: more)? times?))?(?: (?:again|more|in a row))?"
)]
pub struct Times(pub u32);
reads!(Times as u32, |text| match text.split_whitespace().next() {
    Some("twice") => Ok(2),
    Some(count) if text.contains("time") => number(count),
    _ => Ok(1),
});

/// Anything between double quotes, further quotes included. Nothing needs escaping.
#[derive(Parameter)]
#[param(name = "text", regex = r#"".*""#)]
pub struct Text(pub String);
reads!(Text as String, |text| Ok(unquoted(text)));

/// One word, or several in double quotes.
#[derive(Parameter)]
#[param(name = "name", regex = r#""[^"]*"|Player [12]|the player|[^ "]+"#)]
pub struct Name(pub String);
reads!(Name as String, |text| Ok(unquoted(text)));

/// `Ann`, `Ann and Bob`, `Ann, Bob and Cy` or `nobody`.
#[derive(Parameter)]
#[param(
    name = "names",
    regex = r#"no one|the player|(?:"[^"]*"|Player [12]|[^ "]+)(?:(?:,? and |, )(?:"[^"]*"|Player [12]|[^ "]+))*"#
)]
pub struct Names(pub Items);
reads!(Names as Items, |text| Ok(Items::in_words(text)));

/// Like `{names}`, but an item may have several words without quotes.
#[derive(Parameter)]
#[param(name = "list", regex = r".+")]
pub struct List(pub Items);
reads!(List as Items, |text| Ok(Items::in_words(text)));

/// A `{list}` that cannot be taken for a count, since it starts with a capital or a quote.
#[derive(Parameter)]
#[param(name = "things", regex = r#"nothing|(?:an? |the )?["A-Z].*"#)]
pub struct Things(pub Items);
reads!(Things as Items, |text| Ok(Items::in_words(text)));

/// `the race`, `a game of Goose`, `the game` or no word at all. Its value is the game's chapter, if the word tells.
#[derive(Parameter)]
#[param(
    name = "game",
    regex = r"(?: ?(?:the|a|a new) (?:game(?: of (?:Goose|Battleship|Zombie Survivor|Higher Lower))?|race|battle|quiz|band))?"
)]
pub struct TheGame(pub Option<&'static str>);
reads!(TheGame as Option<&'static str>, |text| Ok(game_named_by(text)));

/// The word for those who play. Its value is the game's chapter, if the word tells.
#[derive(Parameter)]
#[param(name = "players", regex = r"(?:player|driver|survivor|car)s?")]
pub struct Players(pub Option<&'static str>);
reads!(Players as Option<&'static str>, |text| Ok(game_named_by(text)));

/// The last action.
#[derive(Parameter)]
#[param(
    name = "it",
    regex = r"it|that|the (?:second |last )?(?:action|command|move|roll|throw|choice|shot|placement|guess|answer|name|track|deck|item|skill)"
)]
pub struct It(());
reads!(It as (), |_| Ok(()));

/// `2026-10-31 21:00:00`, in UTC.
#[derive(Parameter)]
#[param(name = "time", regex = r"[-0-9]+ [:0-9]+")]
pub struct Time(pub SystemTime);
reads!(Time as SystemTime, |text| Ok(humantime::parse_rfc3339_weak(text)?));

impl Number {
    pub fn of(value: u32) -> Self {
        Self { value, is_indefinite: false }
    }

    pub fn count(&self) -> usize {
        self.value as usize
    }
}

/// The items of a list. A loop over none would check nothing, so only `exactly` allows for that.
pub struct Items(Vec<String>);

impl Items {
    fn in_words(text: &str) -> Self {
        let mut items = Vec::new();
        // Every second piece stands between quotes, and is one item whatever it holds.
        for (at, piece) in text.split('"').enumerate() {
            if at % 2 == 1 {
                items.push(piece.to_owned());
                continue;
            }
            let piece = piece.replace(", and ", ", ").replace(" and ", ", ");
            let is_filler = |item: &str| ["", "nothing", "nobody", "no one", "a", "an", "the", "then"].contains(&item);
            items.extend(piece.split(", ").map(str::trim).filter(|item| !is_filler(item)).map(str::to_owned));
        }
        Self(items)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        assert!(!self.0.is_empty(), "the list is empty, so this step would do or check nothing");
        self.0.iter().map(String::as_str)
    }

    pub fn exactly(&self) -> &[String] {
        &self.0
    }
}

fn number(text: &str) -> Result<u32, Box<dyn std::error::Error>> {
    let words = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    match last_word(text) {
        "no" => Ok(0),
        "a" | "an" | "any" => Ok(1),
        word => Ok(words
            .into_iter()
            .zip(0..)
            .find(|(known, _)| *known == word)
            .map_or_else(|| word.parse(), |(_, n)| Ok(n))?),
    }
}

fn game_named_by(text: &str) -> Option<&'static str> {
    match last_word(text).trim_end_matches('s') {
        "Goose" => Some("goose"),
        "race" | "driver" | "car" => Some("race"),
        "Battleship" | "battle" => Some("battleship"),
        "Survivor" | "band" | "survivor" => Some("survivors"),
        "Lower" | "quiz" => Some("higher_lower"),
        _ => None,
    }
}

fn unquoted(text: &str) -> String {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text).to_owned()
}
