//! The games' own words.

use cucumber::Parameter;
use rulebook::{Die, battleship, goose, race, survivors};

use super::last_word;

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

/// A part of a move in Goose. Its value is how the reply goes on after the player's name.
#[derive(Parameter)]
#[param(name = "leg", regex = r"jumps|bounces(?: back)?|is sent back")]
pub struct Leg(pub &'static str);
reads!(Leg as &'static str, |text| Ok(match text {
    "jumps" => " jumps to",
    "bounces" | "bounces back" => " bounces!",
    _ => ", who returns to",
}));

#[derive(Parameter)]
#[param(name = "position", regex = r"step [0-9]+|the start(?:ing)? line")]
pub struct Position(pub u32);
reads!(Position as u32, |text| Ok(if text.ends_with("line") { 0 } else { last_word(text).parse()? }));

/// Its value tells whether a car is in that condition.
#[derive(Parameter)]
#[param(name = "condition", regex = r"wrecked|damaged|undamaged")]
pub struct Condition(pub fn(race::Car) -> bool);
reads!(Condition as fn(race::Car) -> bool, |text| Ok(match text {
    "wrecked" => |car| car.is_wrecked(),
    "damaged" => |car| car.damage > 0,
    _ => |car| car.damage == 0,
}));

/// Its value is the tick's number, if that is said.
#[derive(Parameter)]
#[param(name = "tick", regex = r"the tick|tick [0-9]+")]
pub struct Tick(pub Option<u32>);
reads!(Tick as Option<u32>, |text| Ok(text.strip_prefix("tick ").map(str::parse).transpose()?));

/// Its value is whether the tick is open.
#[derive(Parameter)]
#[param(name = "open", regex = r"open|closed|over")]
pub struct Open(pub bool);
reads!(Open as bool, |text| Ok(text == "open"));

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
#[param(name = "direction", regex = r"(?:going |facing |running )?(?:across|down|horizontally|vertically)")]
pub struct Direction(pub battleship::Direction);
reads!(Direction as battleship::Direction, |text| match last_word(text) {
    "horizontally" => Ok(battleship::Direction::Across),
    "vertically" => Ok(battleship::Direction::Down),
    word => Ok(word.parse()?),
});

/// Its value is whether it is the grid of the player's own shots.
#[derive(Parameter)]
#[param(name = "grid", regex = r"(?:upper|lower) grid")]
pub struct Grid(pub bool);
reads!(Grid as bool, |text| Ok(text.starts_with("upper")));

#[derive(Parameter)]
#[param(name = "hit", regex = r"hits?|miss(?:es|ed)?")]
pub struct Hit(pub &'static str);
reads!(Hit as &'static str, |text| Ok(if text.starts_with("hit") { "hit" } else { "miss" }));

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
#[param(name = "skill", regex = r#""?(?:\+1 Action|Hoard|Sniper|Tough)"?"#)]
pub struct Skill(pub survivors::Skill);
reads!(Skill as survivors::Skill, |text| Ok(text.trim_matches('"').parse()?));

/// Where items are carried. Its value is the name of that fact.
#[derive(Parameter)]
#[param(name = "slot", regex = r"(?:his |her |their )?(?:hands?|reserve)")]
pub struct Slot(pub &'static str);
reads!(Slot as &'static str, |text| Ok(if text.ends_with("reserve") { "reserve" } else { "in_hand" }));

/// A `{slot}`, if one is said: `3 items{place}`.
#[derive(Parameter)]
#[param(name = "place", regex = r"(?: in (?:his |her |their )?(?:hands?|reserve))?")]
pub struct Place(pub &'static str);
reads!(Place as &'static str, |text| match last_word(text) {
    "" => Ok("items"),
    slot => Ok(slot.parse::<Slot>().map_err(|why| why.0)?.0),
});

/// A line of the history. Its value is in the present tense, as the history tells it.
#[derive(Parameter)]
#[param(name = "event", regex = r#"[^"].*"#)]
pub struct Event(pub String);
reads!(Event as String, |text| {
    let present = |word| match word {
        "was" => "is",
        "joined" => "joins",
        "picked" => "picks",
        "discarded" => "discards",
        "reached" => "reaches",
        "gained" => "gains",
        "died" => "dies",
        "started" => "starts",
        other => other,
    };
    Ok(text.split(' ').map(present).collect::<Vec<_>>().join(" "))
});

/// `A`, `B`, or the name of either.
#[derive(Parameter)]
#[param(name = "account", regex = r"(?:account )?[A-Z][^ ]*")]
pub struct Pick(pub String);
reads!(Pick as String, |text| Ok(last_word(text).to_owned()));

/// Its value is whether the guess is right.
#[derive(Parameter)]
#[param(name = "right", regex = r"(?:right|wrong|correct|incorrect)(?:ly)?")]
pub struct Right(pub bool);
reads!(Right as bool, |text| Ok(text.starts_with(['r', 'c'])));
