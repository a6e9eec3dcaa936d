//! The `{placeholders}` that sentences have, beside Cucumber's own `{int}`, `{float}`, `{word}` and `{string}`.
//!
//! `.vscode/settings.json` repeats them for editors.

use std::{fmt, str::FromStr, time::SystemTime};

use cucumber::Parameter;
use derive_more::{Deref, FromStr};
use rulebook::{Die, battleship, goose, race, survivors};

// In every game

/// `should`, or `should not`.
#[derive(Parameter, Clone, Copy, PartialEq)]
#[param(name = "should", regex = r"should not|should")]
pub enum Should {
    Yes,
    Not,
}

/// One word with a capital, or anything in double quotes.
#[derive(Parameter, Deref)]
#[param(name = "name", regex = r#"Player [12]|[A-ZÀ-Þ][^ ",.;:!?#]*|"[^"]*""#)]
pub struct Name(pub String);

/// One name or several: `Ann, Bob and "Mary Jane"`.
#[derive(Parameter, Deref)]
#[param(
    name = "names",
    regex = r#"(?:Player [12]|[A-ZÀ-Þ][^ ",.;:!?#]*|"[^"]*")(?:(?:, | and )(?:Player [12]|[A-ZÀ-Þ][^ ",.;:!?#]*|"[^"]*"))*"#
)]
pub struct Names(pub Vec<String>);

/// What a player types or a game says. Like `{string}`, but it may hold quotes, and nothing is escaped.
#[derive(Parameter, Deref)]
#[param(name = "text", regex = r#"".*""#)]
pub struct Text(pub String);

/// The faces of one die or several: `4, 2`.
#[derive(Parameter, Deref)]
#[param(name = "dice", regex = r"[0-9]+(?:(?:, | and )[0-9]+)*")]
pub struct Dice(pub Vec<Die>);

/// A date and a time, in UTC: `2026-10-31 21:00:00`.
#[derive(Parameter, Deref)]
#[param(name = "time", regex = r"[-0-9]+ [:0-9]+")]
pub struct Time(pub SystemTime);

// Goose

/// `Start`, which is space 0, or `space 12`.
#[derive(Parameter, Deref)]
#[param(name = "space", regex = r"Start|space [0-9]+")]
pub struct Space(pub u8);

// The race

#[derive(Parameter, Deref, FromStr)]
#[param(name = "choice", regex = r"normal|super")]
pub struct Choice(pub race::Choice);

/// The kind of tick.
#[derive(Parameter, Deref)]
#[param(name = "order", regex = r"choose-first|choose-later")]
pub struct Order(pub race::Order);

/// A move for each tick, which is a choice and a die, or `none`: `super 4, none, normal 2`.
#[derive(Parameter, Deref)]
#[param(name = "moves", regex = r"(?:normal [0-9]|super [0-9]|none)(?:, (?:normal [0-9]|super [0-9]|none))*")]
pub struct Moves(pub Vec<Option<(race::Choice, Die)>>);

// Battleship

#[derive(Parameter, Deref)]
#[param(name = "player", regex = r"Player 1|Player 2")]
pub struct Player(pub battleship::Player);

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Player {}", self.0 as usize + 1)
    }
}

#[derive(Parameter, Deref, FromStr)]
#[param(name = "ship", regex = r"Carrier|Battleship|Cruiser|Submarine|Destroyer")]
pub struct Ship(pub battleship::Ship);

/// A row's letter and a column's number: `B7`.
#[derive(Parameter, Deref, FromStr)]
#[param(name = "square", regex = r"[A-Z][0-9]+")]
pub struct Square(pub battleship::Square);

/// One square or several: `B2, B3 and B4`.
#[derive(Parameter, Deref)]
#[param(name = "squares", regex = r"[A-Z][0-9]+(?:(?:, | and )[A-Z][0-9]+)*")]
pub struct Squares(pub Vec<battleship::Square>);

/// What a player calls out, which need not be on the grid: `B7`, `K1`, or anything in double quotes.
#[derive(Parameter, Deref)]
#[param(name = "target", regex = r#"[A-Za-z][0-9]+|"[^"]*""#)]
pub struct Target(pub String);

#[derive(Parameter, Deref, FromStr)]
#[param(name = "direction", regex = r"across|down")]
pub struct Direction(pub battleship::Direction);

/// The upper grid records a player's own shots, and the lower one holds their ships.
#[derive(Parameter, FromStr)]
#[param(name = "grid", regex = r"upper|lower")]
pub enum Grid {
    Upper,
    Lower,
}

#[derive(Parameter, Deref)]
#[param(name = "colour", regex = r"white|red")]
pub struct Colour(pub battleship::Peg);

#[derive(Parameter, FromStr, Debug, PartialEq)]
#[param(name = "answer", regex = r"hit|miss")]
pub enum Answer {
    Hit,
    Miss,
}

// Zombie Survivor

/// One item or several, written like names: `Bat, "Frying pan" and Rope`.
#[derive(Parameter, Deref)]
#[param(
    name = "items",
    regex = r#"(?:[A-ZÀ-Þ][^ ",.;:!?#]*|"[^"]*")(?:(?:, | and )(?:[A-ZÀ-Þ][^ ",.;:!?#]*|"[^"]*"))*"#
)]
pub struct Items(pub Vec<String>);

#[derive(Parameter, FromStr)]
#[param(name = "place", regex = r"hand|reserve")]
pub enum Place {
    Hand,
    Reserve,
}

#[derive(Parameter, Deref, FromStr)]
#[param(name = "level", regex = r"Blue|Yellow|Orange|Red")]
pub struct Level(pub survivors::Level);

#[derive(Parameter, Deref, FromStr)]
#[param(name = "skill", regex = r"\+1 Action|Hoard|Sniper|Tough")]
pub struct Skill(pub survivors::Skill);

/// One skill or several: `+1 Action, Hoard and Tough`.
#[derive(Parameter, Deref)]
#[param(
    name = "skills",
    regex = r"(?:\+1 Action|Hoard|Sniper|Tough)(?:(?:, | and )(?:\+1 Action|Hoard|Sniper|Tough))*"
)]
pub struct Skills(pub Vec<survivors::Skill>);

// Higher Lower

#[derive(Parameter, FromStr)]
#[param(name = "side", regex = r"A|B")]
pub enum Side {
    A,
    B,
}

#[derive(Parameter, FromStr, Debug, PartialEq)]
#[param(name = "verdict", regex = r"right|wrong")]
pub enum Verdict {
    Right,
    Wrong,
}

/// Says how each parameter's text becomes its value, where the library does not.
macro_rules! read {
    ($($type:ident: |$text:ident| $value:expr,)*) => {$(
        impl FromStr for $type {
            type Err = String;

            fn from_str($text: &str) -> Result<Self, String> {
                Ok($value)
            }
        }
    )*};
}

read! {
    Should: |text| if text == "should" { Self::Yes } else { Self::Not },
    Name: |text| Self(name(text)?),
    Names: |text| Self(list(text).map(name).collect::<Result<_, _>>()?),
    Text: |text| Self(unquoted(text)),
    Dice: |text| Self(list(text).map(value).collect::<Result<_, _>>()?),
    Time: |text| Self(humantime::parse_rfc3339_weak(text).map_err(|why| why.to_string())?),
    Space: |text| Self(space(text).ok_or(format!("the last space is {}", goose::LAST))?),
    Order: |text| Self(if text == "choose-first" { race::Order::ChooseFirst } else { race::Order::ChooseLater }),
    Moves: |text| Self(list(text).map(race_move).collect::<Result<_, _>>()?),
    Player: |text| battleship::Player::ALL.map(Self).into_iter().find(|one| one.to_string() == text).ok_or(PLAYERS)?,
    Squares: |text| Self(list(text).map(value).collect::<Result<_, _>>()?),
    Target: |text| Self(unquoted(text)),
    Colour: |text| Self(if text == "white" { battleship::Peg::White } else { battleship::Peg::Red }),
    Items: |text| Self(list(text).map(name).collect::<Result<_, _>>()?),
    Skills: |text| Self(list(text).map(value).collect::<Result<_, _>>()?),
}

const PLAYERS: &str = "the players are Player 1 and Player 2";

fn value<T: FromStr<Err: ToString>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|why: T::Err| why.to_string())
}

/// The parts of `a, b and c`. What stands in quotes is one part, whatever it holds.
fn list(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let quoted = text.strip_prefix('"').and_then(|inside| inside.find('"')).map_or(0, |close| close + 2);
        let next = [", ", " and "].into_iter().filter_map(|gap| Some((quoted + text[quoted..].find(gap)?, gap))).min();
        rest = next.map(|(at, gap)| &text[at + gap.len()..]);
        Some(next.map_or(text, |(at, _)| &text[..at]))
    })
}

fn name(text: &str) -> Result<String, String> {
    let pronouns =
        "I He She It We They Everyone Everybody Everything Someone Somebody Something Nobody Nothing Both All";
    match pronouns.split(' ').any(|pronoun| pronoun == text) {
        true => Err(format!("say who or what {text} is, or put it in double quotes if it is a name")),
        false => Ok(unquoted(text)),
    }
}

fn unquoted(text: &str) -> String {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text).to_owned()
}

fn space(text: &str) -> Option<u8> {
    let number = text.strip_prefix("space ").map_or(Ok(goose::START), str::parse);
    number.ok().filter(|number| *number <= goose::LAST)
}

/// `super 4`, or `none`.
pub fn race_move(text: &str) -> Result<Option<(race::Choice, Die)>, String> {
    match text.split_once(' ') {
        Some((choice, die)) => Ok(Some((value(choice)?, value(die)?))),
        None if ["none", ""].contains(&text) => Ok(None),
        None => Err(format!("a move is a choice and a die, such as super 4, and not {text}")),
    }
}
