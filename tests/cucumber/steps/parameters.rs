//! The `{placeholders}` that steps are written with. `.vscode/settings.json` repeats them for editors.

use std::{fmt, ops::Deref, str::FromStr, time::SystemTime};

use cucumber::Parameter;
use rulebook::{Die, battleship, goose, race, survivors};

use super::assertions::Claim;

/// Says how a parameter's text becomes its value, and lets a step use it as that value.
macro_rules! reads {
    ($type:ident as $value:ty, $read:expr) => {
        impl FromStr for $type {
            type Err = Unreadable;

            fn from_str(text: &str) -> Result<Self, Unreadable> {
                let read: fn(&str) -> Result<$value, Box<dyn std::error::Error>> = $read;
                read(text).map(Self).map_err(|why| Unreadable(why.to_string()))
            }
        }

        impl Deref for $type {
            type Target = $value;

            fn deref(&self) -> &$value {
                &self.0
            }
        }
    };
}

/// cucumber prints this with `{:?}`.
pub struct Unreadable(String);

impl fmt::Debug for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

// English

#[derive(Parameter)]
#[param(
    name = "is",
    regex = r"(?:is|are|was|were|isn't|aren't|remains|stays|(?:should|has|have)(?: not| still)? be(?:en)?)(?: (?:not|no longer|still|now|yet|back|both|all|already))*"
)]
pub struct Is(Claim);
reads!(Is as Claim, |text| Ok(Claim::in_words(text)));

#[derive(Parameter)]
#[param(
    name = "has",
    regex = r"(?:(?:does|do|should|not|doesn't|don't|no longer|still|now|only) )*(?:has|have|hasn't|haven't)(?: (?:not|still|now|yet|already))*"
)]
pub struct Has(Claim);
reads!(Has as Claim, |text| Ok(Claim::in_words(text)));

/// Whatever stands between a subject and any other verb, if anything: `Ann{not} win(s)`.
#[derive(Parameter)]
#[param(
    name = "not",
    regex = r"(?: (?:is|isn't|does|do|did|has|have|should|not|doesn't|don't|didn't|hasn't|haven't|no longer|still|now|yet))*"
)]
pub struct Not(Claim);
reads!(Not as Claim, |text| Ok(Claim::in_words(text)));

#[derive(Parameter)]
#[param(
    name = "number",
    regex = r"(?:(?:only|exactly|an?) )?(?:[0-9]+|no|an?|zero|one|two|three|four|five|six|seven|eight|nine|ten)"
)]
pub struct Number(pub u32);
reads!(Number as u32, number);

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

/// `the race`, `the game` or no word at all. Its value is the game's chapter, if the word tells.
#[derive(Parameter)]
#[param(name = "game", regex = r"(?: ?the (?:game|race|battle|quiz|band))?")]
pub struct TheGame(pub Option<&'static str>);
reads!(TheGame as Option<&'static str>, |text| Ok(game_named_by(text)));

/// The word for those who play. Its value is the game's chapter, if the word tells.
#[derive(Parameter)]
#[param(name = "players", regex = r"(?:player|driver|survivor|car)s?")]
pub struct Players(pub Option<&'static str>);
reads!(Players as Option<&'static str>, |text| Ok(game_named_by(text)));

/// The last action.
#[derive(Parameter)]
#[param(name = "it", regex = r"it|that|the (?:move|shot|guess|answer|choice|command|action|name|placement)")]
pub struct It(());
reads!(It as (), |_| Ok(()));

// The games' own words

#[derive(Parameter)]
#[param(name = "die", regex = r"(?:an? )?[0-9]+")]
pub struct Face(pub Die);
reads!(Face as Die, |text| Ok(last_word(text).parse()?));

#[derive(Parameter)]
#[param(name = "space", regex = r"(?:the )?[Ss]tart|[Tt]he Bridge|(?:space |square )?[0-9]+")]
pub struct Space(pub u8);
reads!(Space as u8, |text| match last_word(text) {
    "Start" | "start" => Ok(goose::START),
    "Bridge" => Ok(6),
    digits => Ok(digits.parse().map_err(|_| "the track is not that long")?),
});

#[derive(Parameter)]
#[param(name = "choice", regex = r"normal|super")]
pub struct Choice(pub race::Choice);
reads!(Choice as race::Choice, |text| Ok(text.parse()?));

/// The kind of tick, if that is said: `a new {order}tick`.
#[derive(Parameter)]
#[param(name = "order", regex = r"(?:choose-first |choose-later )?")]
pub struct Order(pub race::Order);
reads!(Order as race::Order, |text| Ok(if text.contains("later") {
    race::Order::ChooseLater
} else {
    race::Order::default()
}));

#[derive(Parameter)]
#[param(name = "player", regex = r"Player [12]")]
pub struct Player(pub battleship::Player);
reads!(Player as battleship::Player, |text| Ok(if text.ends_with('1') {
    battleship::Player::One
} else {
    battleship::Player::Two
}));

#[derive(Parameter)]
#[param(name = "ship", regex = r"[Cc]arrier|[Bb]attleship|[Cc]ruiser|[Ss]ubmarine|[Dd]estroyer")]
pub struct Ship(pub battleship::Ship);
reads!(Ship as battleship::Ship, |text| Ok(text.parse()?));

#[derive(Parameter)]
#[param(name = "square", regex = r"[A-Z][0-9]+")]
pub struct Square(pub battleship::Square);
reads!(Square as battleship::Square, |text| Ok(text.parse()?));

#[derive(Parameter)]
#[param(name = "direction", regex = r"across|down")]
pub struct Direction(pub battleship::Direction);
reads!(Direction as battleship::Direction, |text| Ok(text.parse()?));

/// The colour of a peg, if that is said: `a{colour} peg`.
#[derive(Parameter)]
#[param(name = "colour", regex = r"(?: white| red)?")]
pub struct Colour(pub Option<battleship::Peg>);
reads!(Colour as Option<battleship::Peg>, |text| match text.trim() {
    "white" => Ok(Some(battleship::Peg::White)),
    "red" => Ok(Some(battleship::Peg::Red)),
    _ => Ok(None),
});

#[derive(Parameter)]
#[param(name = "level", regex = r"(?:(?:at |on )?level |at )?(?:[Bb]lue|[Yy]ellow|[Oo]range|[Rr]ed)(?: level)?")]
pub struct Level(pub String);
reads!(Level as String, |text| Ok(last_word(text.trim_end_matches(" level")).parse::<survivors::Level>()?.to_string()));

#[derive(Parameter)]
#[param(name = "skill", regex = r"\+1 Action|Hoard|Sniper|Tough")]
pub struct Skill(pub survivors::Skill);
reads!(Skill as survivors::Skill, |text| Ok(text.parse()?));

/// Where an item is carried, if that is said. Its value is the name of that fact.
#[derive(Parameter)]
#[param(name = "place", regex = r"(?: in (?:his |her |their )?(?:hands?|reserve))?")]
pub struct Place(pub &'static str);
reads!(Place as &'static str, |text| match last_word(text) {
    "" => Ok("items"),
    "reserve" => Ok("reserve"),
    _ => Ok("in_hand"),
});

/// Its value is whether the guess is right.
#[derive(Parameter)]
#[param(name = "right", regex = r"(?:right|wrong|correct|incorrect)(?:ly)?")]
pub struct Right(pub bool);
reads!(Right as bool, |text| Ok(text.starts_with(['r', 'c'])));

/// `2026-10-31 21:00:00`, in UTC.
#[derive(Parameter)]
#[param(name = "time", regex = r"[-0-9]+ [:0-9]+")]
pub struct Time(pub SystemTime);
reads!(Time as SystemTime, |text| Ok(humantime::parse_rfc3339_weak(text)?));

impl Number {
    pub fn count(&self) -> usize {
        self.0 as usize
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
            let is_filler = |item: &str| ["", "nothing", "nobody", "no one", "a", "an", "the"].contains(&item);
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
        "a" | "an" => Ok(1),
        word => Ok(words
            .into_iter()
            .zip(0..)
            .find(|(known, _)| *known == word)
            .map_or_else(|| word.parse(), |(_, n)| Ok(n))?),
    }
}

fn game_named_by(text: &str) -> Option<&'static str> {
    match last_word(text).trim_end_matches('s') {
        "race" | "driver" | "car" => Some("race"),
        "battle" => Some("battleship"),
        "band" | "survivor" => Some("survivors"),
        "quiz" => Some("higher_lower"),
        _ => None,
    }
}

fn last_word(text: &str) -> &str {
    text.rsplit(' ').next().unwrap_or(text)
}

fn unquoted(text: &str) -> String {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text).to_owned()
}
