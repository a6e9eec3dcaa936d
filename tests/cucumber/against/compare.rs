//! Tells a reply in other words from a reply about another move.

use rulebook::goose::{Game, LAST, START};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    Exact,
    Reworded,
    Wrong,
}

/// What a reply says about a move, whatever its words.
#[derive(PartialEq)]
struct Facts {
    /// The dice and the spaces, in order and without immediate repeats.
    numbers: Vec<u32>,
    wins: bool,
}

impl Facts {
    fn of(text: &str, game: &Game) -> Self {
        let nameless = game
            .players()
            .iter()
            .fold(text.to_lowercase(), |text, player| text.replace(&player.name.to_lowercase(), " "));
        let words: Vec<_> = nameless.split(|c: char| !c.is_alphanumeric()).collect();
        let number = |word: &&str| match *word {
            "start" => Some(START.into()),
            "bridge" => Some(6),
            digits => digits.parse().ok(),
        };
        let mut numbers: Vec<_> = words.iter().filter_map(number).collect();
        numbers.dedup();
        Self { numbers, wins: words.iter().any(|word| ["win", "wins", "won", "winner"].contains(word)) }
    }

    /// It ends in the same way, and at most says more or less about the way there.
    fn agrees_with(&self, other: &Self) -> bool {
        let is_within = |short: &[u32], long: &[u32]| {
            let mut long = long.iter();
            short.iter().all(|number| long.any(|other| other == number))
        };
        self.wins == other.wins
            && self.numbers.last() == other.numbers.last()
            && (is_within(&self.numbers, &other.numbers) || is_within(&other.numbers, &self.numbers))
    }
}

/// Whether there is no need to wait for more lines.
pub fn is_complete(expected: &str, lines: &[String], game: &Game) -> bool {
    let facts = Facts::of(expected, game);
    is_exact(expected, lines) || (is_move(expected) && readings(lines).any(|text| Facts::of(&text, game) == facts))
}

/// `due` is the right reply, or the right refusal.
pub fn reply(due: &Result<String, String>, lines: &[String], game: &Game) -> Match {
    let (Ok(expected) | Err(expected)) = due;
    if is_exact(expected, lines) {
        return Match::Exact;
    }
    let is_right = match due {
        Ok(expected) if is_move(expected) => tells_the_move(expected, lines, game),
        // Nobody may be listed twice, and a refused line must not be answered with a move.
        _ => {
            let lists_twice = |line: &String| {
                let line = line.to_lowercase();
                game.players().iter().any(|player| {
                    line.split([',', ':']).filter(|item| item.trim() == player.name.to_lowercase()).count() > 1
                })
            };
            let has_moved = due.is_err() && lines.iter().any(|line| is_move(line) && line.contains(" moves "));
            !lines.iter().any(lists_twice) && !has_moved
        }
    };
    if is_right { Match::Reworded } else { Match::Wrong }
}

/// The two dice in a reply to `move NAME`, once the reply has gone on to a space.
pub fn dice_thrown(lines: &[String], name: &str) -> Option<[u32; 2]> {
    let text = lines.join(" ").to_lowercase();
    let (_, told) = text.split_once(" roll").or(text.split_once(&name.to_lowercase()))?;
    match numbers_in(told)[..] {
        [first, second, _, ..] => Some([first, second]),
        _ => told.contains("bridge").then(|| numbers_in(told).first_chunk().copied())?,
    }
}

/// Whether the move reached the last space and stayed there. The announcement may be yet to come.
pub fn may_have_won(lines: &[String]) -> bool {
    let text = lines.join(" ").to_lowercase();
    text.contains("win") || numbers_in(&text).last().is_some_and(|space| *space >= LAST.into())
}

fn numbers_in(text: &str) -> Vec<u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// Whatever stands before the reply on its line is taken for a prompt.
fn is_exact(expected: &str, lines: &[String]) -> bool {
    lines.iter().any(|line| line.ends_with(expected))
}

fn is_move(reply: &str) -> bool {
    reply.contains(" rolls ")
}

fn tells_the_move(expected: &str, lines: &[String], game: &Game) -> bool {
    let facts = Facts::of(expected, game);
    readings(lines).any(|text| Facts::of(&text, game).agrees_with(&facts))
}

/// A reply may be spread over lines, and have others around it, such as a drawing of the board.
fn readings(lines: &[String]) -> impl Iterator<Item = String> {
    let lines = &lines[..lines.len().min(30)];
    // A reading must take in the lines that go on with the move, or it could miss a wrong ending.
    let goes_on = |line: &String| {
        ["again", "jumps", "bounce", "returns", "wins"].iter().any(|word| line.to_lowercase().contains(word))
    };
    let ends = (1..=lines.len()).filter(move |end| !lines.get(*end).is_some_and(goes_on));
    ends.flat_map(move |end| (0..end).map(move |start| lines[start..end].join(" ")))
}
