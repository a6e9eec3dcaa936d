//! The Higher Lower quiz.

use std::path::{Path, PathBuf};

use super::{
    AtTerminal, Chance, Console, Next, Problem, Reply, Setup, deck,
    style::{self, paint},
};
use crate::higher_lower::{Deck, Game, Profile, Reveal};

const HELP: &str = "\
Each right guess scores a point, and the first wrong one ends the game.
  a    account A has more followers
  b    account B has more followers";

#[derive(Debug, clap::Args)]
pub struct Flags {
    /// Your own deck, with the columns name and followers
    #[arg(long, value_name = "FILE.csv")]
    accounts: Option<PathBuf>,
}

impl Setup for Flags {
    type Game = HigherLower;
    const TITLE: &str = "Higher Lower";
    const HELP: &str = HELP;

    fn open(&self, chance: &mut dyn Chance) -> Result<HigherLower, Problem> {
        Ok(HigherLower::new(chance.deck(&|| self.accounts.as_deref().map_or_else(deck::built_in, deck::open))?))
    }

    fn command(&self) -> String {
        "rulebook higher-lower".to_owned()
    }

    fn input(&self) -> Option<&Path> {
        self.accounts.as_deref()
    }

    fn credit(&self) -> Option<&'static str> {
        self.accounts.is_none().then_some(deck::ORIGIN)
    }
}

#[derive(Debug)]
pub struct HigherLower {
    pub game: Game,
}

impl Console for HigherLower {
    fn opening(&self) -> Option<Reply> {
        self.question().map(Reply::new)
    }

    fn reply(&mut self, line: &str, _: &mut dyn Chance) -> Result<Reply, Problem> {
        let guess = line.parse().map_err(|neither| format!("{neither}\n{}", self.question().unwrap_or_default()))?;
        let Reveal { right, a, b } = self.game.guess(guess)?;
        let (of_a, of_b) = (grouped(a.followers), grouped(b.followers));
        let counts = format!("{} has {of_a} followers and {} has {of_b}.", a.profile.name, b.profile.name);
        let verdict = match right {
            true => format!("{} {counts} Score: {}", paint(style::GOOD, "Right!"), self.game.score()),
            false => format!("{} {counts}", paint(style::BAD, "Wrong.")),
        };
        Ok(match self.question() {
            Some(question) => Reply::new(format!("{verdict}\n{question}")),
            None => {
                let praise = if right { "That was the last account: a perfect game!\n" } else { "" };
                Reply::new(format!("{verdict}\n{praise}{}", self.final_score())).then(Next::Leave)
            }
        })
    }

    fn parting(&self) -> Option<String> {
        Some(self.final_score())
    }
}

impl AtTerminal for HigherLower {
    fn is_over(&self) -> bool {
        self.game.question().is_none()
    }

    fn score(&self) -> Option<usize> {
        Some(self.game.score())
    }
}

impl HigherLower {
    pub fn new(deck: Deck) -> Self {
        Self { game: Game::new(deck) }
    }

    fn question(&self) -> Option<String> {
        let [a, b] = self.game.question()?.map(introduce);
        Some(format!("A: {a}\nB: {b}\nWho has more followers, A or B?"))
    }

    fn final_score(&self) -> String {
        paint(style::TITLE, format!("Final score: {}", self.game.score()))
    }
}

fn introduce(Profile { name, description, country }: &Profile) -> String {
    let mut line = paint(style::PIECE, name);
    if !description.is_empty() {
        line += &format!(", {description}");
    }
    if !country.is_empty() {
        line += &format!(" ({country})");
    }
    line
}

/// `1,200,000`.
fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
