//! The `{placeholders}` that steps are written with.

use std::{fmt::Display, ops::Deref, str::FromStr, time::SystemTime};

use rulebook::{Die, battleship, race, survivors};

/// Declares a cucumber parameter: its name, the text it matches, and how that becomes a value.
macro_rules! parameter {
    ($(#[$doc:meta])* $type:ident($value:ty), $name:literal, $regex:literal, $parse:expr) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $type(pub $value);

        impl cucumber::Parameter for $type {
            const NAME: &str = $name;
            const REGEX: &str = $regex;
        }

        impl FromStr for $type {
            type Err = Box<dyn std::error::Error>;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let parse: fn(&str) -> Result<$value, Self::Err> = $parse;
                parse(text).map(Self)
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

parameter!(
    /// Stands in for `{int}`, whose Unicode digits make every pattern slow to compile.
    Number(u32), "number", "[0-9]+", |text| Ok(text.parse()?)
);
parameter!(
    /// Anything between double quotes, further quotes included. Nothing needs escaping.
    Text(String), "text", r#"".*""#, |text| Ok(unquoted(text))
);
parameter!(
    /// One word, or several in double quotes.
    Name(String), "name", r#""[^"]*"|[^ "]+"#, |text| Ok(unquoted(text))
);
parameter!(
    /// `Ann`, `Ann and Bob` or `Ann, Bob and Cy`.
    Names(Vec<String>), "names", "[^ ,]+(?:(?:, | and )[^ ,]+)*", |text| Ok(items(text))
);
parameter!(
    /// A list like `{names}` whose items may have several words, or `nothing`.
    List(Vec<String>), "list", ".+", |text| Ok(items(text))
);
parameter!(Face(Die), "die", "[0-9]+", |text| Ok(text.parse()?));
parameter!(Choice(race::Choice), "choice", "normal|super", |text| {
    one_of(&[race::Choice::Normal, race::Choice::Super], text)
});
parameter!(Order(race::Order), "order", "choose-first|choose-later", |text| {
    Ok(if text == "choose-first" { race::Order::ChooseFirst } else { race::Order::ChooseLater })
});
parameter!(Player(battleship::Player), "player", "Player [12]", |text| {
    Ok(if text == "Player 1" { battleship::Player::One } else { battleship::Player::Two })
});
parameter!(Ship(battleship::Ship), "ship", "[A-Z][a-z]+", |text| one_of(&battleship::Ship::ALL, text));
parameter!(Square(battleship::Square), "square", "[A-Z][0-9]+", |text| Ok(text.parse()?));
parameter!(Direction(battleship::Direction), "direction", "across|down", |text| {
    Ok(if text == "across" { battleship::Direction::Across } else { battleship::Direction::Down })
});
parameter!(Peg(battleship::Peg), "colour", "white|red", |text| {
    Ok(if text == "white" { battleship::Peg::White } else { battleship::Peg::Red })
});
parameter!(Skill(survivors::Skill), "skill", ".+", |text| one_of(survivors::Skill::ALL, text));
parameter!(
    /// `2026-10-31 21:00:00`, in UTC.
    Time(SystemTime), "time", "[-0-9]+ [:0-9]+", |text| Ok(humantime::parse_rfc3339_weak(text)?)
);

impl Number {
    pub fn count(&self) -> usize {
        self.0 as usize
    }
}

fn one_of<T: Copy + Display>(all: &[T], text: &str) -> Result<T, Box<dyn std::error::Error>> {
    Ok(*all.iter().find(|one| one.to_string() == text).ok_or(format!("there is no {text} in this game"))?)
}

fn unquoted(text: &str) -> String {
    let inner = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.unwrap_or(text).to_owned()
}

fn items(text: &str) -> Vec<String> {
    let items = text.split(", ").flat_map(|part| part.split(" and "));
    items.filter(|item| *item != "nothing").map(str::to_owned).collect()
}
