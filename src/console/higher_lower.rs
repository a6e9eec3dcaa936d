//! The Higher Lower quiz.

use super::{
    Chance, Console, Next, Problem, Reply,
    style::{self, paint},
};
use crate::higher_lower::{Deck, Game, Profile, Reveal};

pub const HELP: &str = "\
Each right guess scores a point, and the first wrong one ends the game.
  a    account A has more followers
  b    account B has more followers";

#[derive(Debug)]
pub struct HigherLower(Game);

impl Console for HigherLower {
    fn reply(&mut self, line: &str, _: &mut dyn Chance) -> Result<Reply, Problem> {
        let guess = line.parse().map_err(|neither| format!("{neither}\n{}", self.question().unwrap_or_default()))?;
        let Reveal { right, a, b } = self.0.guess(guess)?;
        let (of_a, of_b) = (grouped(a.followers), grouped(b.followers));
        let counts = format!("{} has {of_a} followers and {} has {of_b}.", a.profile.name, b.profile.name);
        let verdict = match right {
            true => format!("{} {counts} Score: {}", paint(style::GOOD, "Right!"), self.0.score()),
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

impl HigherLower {
    pub fn new(deck: Deck) -> Self {
        Self(Game::new(deck))
    }

    pub fn question(&self) -> Option<String> {
        let [a, b] = self.0.question()?.map(introduce);
        Some(format!("A: {a}\nB: {b}\nWho has more followers, A or B?"))
    }

    fn final_score(&self) -> String {
        paint(style::TITLE, format!("Final score: {}", self.0.score()))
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
