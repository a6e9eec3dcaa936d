//! Tells a reply in other words from a reply about another move.

use std::sync::LazyLock;

use regex::Regex;
use rulebook::goose::{Game, START};

use super::meaning;
use crate::judge::solution::Progress;

/// Only so many lines of a reply are read.
const MOST_LINES: usize = 30;
/// Marks a player's name among the words. It is a private-use character, which no reply holds.
const PLAYER: char = '\u{e000}';
const WINNING_WORDS: [&str; 6] = ["win", "wins", "won", "winner", "victory", "victorious"];

/// Numbers that are neither dice nor spaces, as in "Turn 3" and "dice are 1 to 6". No move starts from 1.
static ASIDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:turn|round) ?#?[0-9]+|\b1 (?:to|through) 6\b|\b1\.\.6\b|[(\[]1 ?- ?6[)\]]")
        .expect("a valid pattern")
});
/// As in "to 11 from 6".
static BACKWARDS: LazyLock<Regex> = LazyLock::new(|| {
    let space = r"(?:[a-z]+ )?(?:[0-9]+|bridge|start)";
    Regex::new(&format!(r"\b(to {space}(?:, the goose)?),? (from {space})")).expect("a valid pattern")
});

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
    /// If a win is announced: the player named last before that.
    winner: Option<Option<usize>>,
}

impl Facts {
    fn of(text: &str, game: &Game) -> Self {
        let (mut named, mut winner, words) = (None, None, words_in(text, game));
        for word in &words {
            named = word.strip_prefix(PLAYER).and_then(|player| player.parse().ok()).or(named);
            winner = winner.or(WINNING_WORDS.contains(&word.as_str()).then_some(named));
        }
        let mut numbers = spaces_and_dice(&words);
        numbers.dedup();
        Self { numbers, winner }
    }

    /// It ends in the same way, and at most says more or less about the way there.
    fn agrees_with(&self, other: &Self) -> bool {
        let is_within = |short: &[u32], long: &[u32]| {
            let mut long = long.iter();
            short.iter().all(|number| long.any(|other| other == number))
        };
        self.winner == other.winner
            && self.numbers.last() == other.numbers.last()
            && (is_within(&self.numbers, &other.numbers) || is_within(&other.numbers, &self.numbers))
    }
}

pub fn progress(expected: &str, lines: &[String], game: &Game) -> Progress {
    let facts = Facts::of(expected, game);
    let told = || readings(lines, game).into_iter().map(|text| Facts::of(&text, game));
    match is_move(expected) {
        _ if is_exact(expected, lines, game) => Progress::Complete,
        true if told().any(|told| told == facts) => Progress::Complete,
        true if tells_of_a_move(lines, game) || told().any(|told| told.agrees_with(&facts)) => Progress::Some,
        false if !lines.is_empty() => Progress::Some,
        _ => Progress::NotYet,
    }
}

/// `line` is what was typed, and `due` the right reply or the right refusal.
pub fn reply(line: &str, due: &Result<String, String>, lines: &[String], game: &Game) -> Match {
    let (Ok(expected) | Err(expected)) = due;
    if is_exact(expected, lines, game) {
        return Match::Exact;
    }
    let is_right = if due.is_ok() && is_move(expected) {
        // It may give the sum in place of the dice.
        let (facts, numbers) = (Facts::of(expected, game), numbers_in(expected, game));
        let summed = Facts { numbers: [&[numbers[0] + numbers[1]], &numbers[2..]].concat(), ..facts };
        let agrees = |told: Facts| told.agrees_with(&facts) || told.agrees_with(&summed);
        readings(lines, game).iter().any(|text| agrees(Facts::of(text, game)))
    } else {
        // A refused line must not be answered with a move.
        let is_a_move = |line: &[String]| tells_of_a_move(line, game) && claims_a_move(line, game);
        meaning::agrees(line, due, lines, game) && !(due.is_err() && lines.chunks(1).any(is_a_move))
    };
    if is_right { Match::Reworded } else { Match::Wrong }
}

/// Whether a line has a player move, however little it says of that.
pub fn claims_a_move(lines: &[String], game: &Game) -> bool {
    let is_a_verb = |word: &String| ["moves", "moved", "goes", "rolls"].contains(&word.as_str());
    let mut lines = lines.iter().take(MOST_LINES).map(|line| words_in(line, game));
    lines.any(|words| names_a_player(&words) && words.iter().any(is_a_verb) && !spaces_and_dice(&words).is_empty())
}

/// Whether the lines name two dice and a space, right or wrong.
pub fn tells_of_a_move(lines: &[String], game: &Game) -> bool {
    numbers_in(&about_a_player(lines, game), game).len() >= 3
}

/// Just the lines that name one.
pub fn about_a_player(lines: &[String], game: &Game) -> String {
    let lines = lines.iter().take(MOST_LINES).filter(|line| names_a_player(&words_in(line, game)));
    lines.map(|line| format!("{line}\n")).collect()
}

pub fn numbers_in(text: &str, game: &Game) -> Vec<u32> {
    spaces_and_dice(&words_in(text, game))
}

/// Where a reply leaves the players that it tells of, each by their place in the game.
#[derive(Default)]
pub struct Told {
    pub mover: Option<u32>,
    pub pranked: Option<(usize, u32)>,
    pub has_won: bool,
}

pub fn told(lines: &[String], game: &Game) -> Told {
    let words = words_in(&about_a_player(lines, game), game);
    let prank =
        words.windows(3).position(|three| three[0] == "there" && three[1] == "is" && names_a_player(&three[2..]));
    let (own, prank) = words.split_at(prank.unwrap_or(words.len()));
    let pranked = prank.get(2).and_then(|word| word.strip_prefix(PLAYER)?.parse().ok());
    Told {
        mover: spaces_and_dice(own).get(2..).and_then(<[u32]>::last).copied(),
        pranked: pranked.zip(spaces_and_dice(prank).last().copied()),
        has_won: words.iter().any(|word| WINNING_WORDS.contains(&word.as_str())),
    }
}

/// The two dice in a reply to `move NAME`.
pub fn dice_thrown(lines: &[String], name: &str) -> Option<[u32; 2]> {
    let (text, name) = (without_asides(&lines[..lines.len().min(MOST_LINES)].join(" ")), name.to_lowercase());
    let (_, told) = [format!("{name} roll").as_str(), " roll", &name].iter().find_map(|cue| text.split_once(cue))?;
    let mut numbers = told.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    Some([numbers.next()?, numbers.next()?])
}

/// The words in lower case. A player's name becomes one word: `PLAYER`, and their place in the game.
fn words_in(text: &str, game: &Game) -> Vec<String> {
    let players = game.players().iter().enumerate();
    let text = BACKWARDS.replace_all(&without_asides(text), "$2 $1").into_owned();
    let marked =
        players.fold(text, |text, (at, player)| text.replace(&player.name.to_lowercase(), &format!(" {PLAYER}{at} ")));
    marked
        .split(|c: char| !c.is_alphanumeric() && c != PLAYER)
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// In lower case.
fn without_asides(text: &str) -> String {
    ASIDE.replace_all(&text.to_lowercase(), "").into_owned()
}

fn names_a_player(words: &[String]) -> bool {
    words.iter().any(|word| word.starts_with(PLAYER))
}

fn spaces_and_dice(words: &[String]) -> Vec<u32> {
    let number = |word: &String| match word.as_str() {
        "start" => Some(START.into()),
        "bridge" => Some(6),
        digits => digits.parse().ok(),
    };
    words.iter().filter_map(number).collect()
}

/// Whatever stands before the reply on its line is taken for a prompt. Each sentence may have a line of its own.
pub fn is_exact(expected: &str, lines: &[String], game: &Game) -> bool {
    let mut so_far = String::new();
    lines.iter().take(10 * MOST_LINES).enumerate().any(|(at, line)| {
        so_far.extend([" ", line]);
        so_far.ends_with(expected) && !goes_on(lines.get(at + 1), game)
    })
}

pub fn is_move(reply: &str) -> bool {
    reply.contains(" rolls ")
}

/// Whether a line adds to the move that the line before it told.
fn goes_on(line: Option<&String>, game: &Game) -> bool {
    let words = words_in(line.map_or("", String::as_str), game);
    let is_news = |word: &String| ["goes", "jumps", "bounces", "returns", "wins"].contains(&word.as_str());
    names_a_player(&words) && words.iter().any(is_news)
}

/// A reply may be spread over a few lines, and have others around it, such as a drawing of the board.
fn readings(lines: &[String], game: &Game) -> Vec<String> {
    let lines = &lines[..lines.len().min(MOST_LINES)];
    let ends = (1..=lines.len()).filter(|end| !goes_on(lines.get(*end), game));
    let texts = ends.flat_map(|end| (end.saturating_sub(8)..end).map(move |start| lines[start..end].join(" ")));
    texts.filter(|text| names_a_player(&words_in(text, game))).collect()
}
