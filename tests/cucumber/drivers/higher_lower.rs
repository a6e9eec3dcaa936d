//! Higher Lower, played by somebody who may know the counts.

use async_trait::async_trait;
use rand::{Rng, RngExt as _, seq::SliceRandom as _};
use rulebook::{
    higher_lower::{Account, Deck, Game, Profile, Reveal},
    is_same_name,
};

use super::{Driver, Refusal};
use crate::world::Luck;

#[async_trait(?Send)]
pub trait HigherLowerDriver: Driver {
    /// Our own game, for what somebody else's program does not show.
    fn ours(&mut self) -> &OurHigherLower;

    async fn answer(&mut self, typed: &str) -> Result<Guessed, Refusal>;
    /// Answers as somebody who knows the counts.
    async fn guess(&mut self, rightly: bool) -> Result<Guessed, Refusal>;
    /// Guesses right until A and B have the same count.
    async fn find_a_tie(&mut self);
    /// Guesses right until the game ends.
    async fn play_through_the_deck(&mut self) -> Result<(), Refusal>;
    /// Guesses right in this many rounds, over as many games as that takes.
    async fn play_rounds(&mut self, rounds: usize) -> Vec<Round>;

    /// The names of A and B, until the game is over.
    async fn question(&mut self) -> Option<[String; 2]>;
    /// As the game shows it.
    async fn score(&mut self) -> usize;
    /// As the driver has counted them, in this game.
    async fn right_guesses(&mut self) -> usize;
    /// Whether the game is over, and no guess was wrong.
    async fn has_run_out(&mut self) -> bool;
}

/// What the game made of one answer.
pub struct Guessed {
    pub question: [String; 2],
    pub is_right: bool,
}

/// One right guess of many.
pub struct Round {
    pub question: [String; 2],
    pub counts: [u64; 2],
    /// Whether the game called it right.
    pub was_accepted: bool,
    /// If the game went on.
    pub next_a: Option<String>,
    /// If the game showed one.
    pub score: Option<usize>,
    /// So far in that game.
    pub right_guesses: usize,
    /// What somebody else's program printed.
    pub evidence: String,
}

pub struct OurHigherLower {
    pub game: Game,
    /// By each guess so far.
    pub reveals: Vec<Reveal>,
    luck: Luck,
}

impl OurHigherLower {
    pub fn new(luck: &Luck, deck: Option<Deck>) -> Self {
        let deal = || Deck::new(luck.stated_deck().unwrap_or_else(|| luck.draw(long_deck_with_a_late_tie)));
        let deck = deck.map_or_else(deal, Ok).unwrap_or_else(|refusal| panic!("{refusal}"));
        Self { game: Game::new(deck), reveals: Vec::new(), luck: luck.clone() }
    }

    fn counts(&self) -> Option<[u64; 2]> {
        let accounts = self.game.deck().accounts();
        let count = |shown: &Profile| {
            accounts.iter().find(|it| it.profile.name == shown.name).expect("it is in the deck").followers
        };
        Some(self.game.question()?.map(count))
    }
}

#[async_trait(?Send)]
impl HigherLowerDriver for OurHigherLower {
    fn ours(&mut self) -> &OurHigherLower {
        self
    }

    async fn answer(&mut self, typed: &str) -> Result<Guessed, Refusal> {
        let reveal = self.game.guess(typed.parse()?)?;
        assert_eq!(self.game.reveal().as_ref(), Some(&reveal), "the game remembers another guess");
        self.reveals.push(reveal.clone());
        Ok(Guessed { question: [reveal.a.profile.name, reveal.b.profile.name], is_right: reveal.right })
    }

    async fn guess(&mut self, rightly: bool) -> Result<Guessed, Refusal> {
        // Once the game is over, any answer is refused.
        let [a, b] = self.counts().unwrap_or([1, 0]);
        assert!(rightly || a != b, "A and B have the same number of followers, so no guess is wrong");
        self.answer(if (a > b) == rightly { "a" } else { "b" }).await
    }

    async fn find_a_tie(&mut self) {
        while self.counts().map(|[a, b]| a != b).expect("no two accounts in a row have the same count") {
            assert!(self.guess(true).await.is_ok(), "a guess on the way to the tie was refused");
        }
    }

    async fn play_through_the_deck(&mut self) -> Result<(), Refusal> {
        self.guess(true).await?;
        for _ in 0..self.game.deck().accounts().len() {
            if self.game.question().is_some() {
                self.guess(true).await?;
            }
        }
        Ok(())
    }

    async fn play_rounds(&mut self, rounds: usize) -> Vec<Round> {
        let (mut played, mut rng) = (Vec::new(), self.luck.for_a_sample(rounds));
        while played.len() < rounds {
            let Some(counts) = self.counts() else {
                *self = Self::new(&self.luck, Some(self.game.deck().clone().shuffled(&mut rng)));
                continue;
            };
            let Ok(guessed) = self.guess(true).await else { panic!("a guess was refused") };
            played.push(Round {
                question: guessed.question,
                counts,
                was_accepted: guessed.is_right,
                next_a: self.question().await.map(|[a, _]| a),
                score: Some(self.game.score()),
                right_guesses: self.right_guesses().await,
                evidence: String::new(),
            });
        }
        played
    }

    async fn question(&mut self) -> Option<[String; 2]> {
        self.game.question().map(|pair| pair.map(|profile| profile.name.clone()))
    }

    async fn score(&mut self) -> usize {
        self.game.score()
    }

    async fn right_guesses(&mut self) -> usize {
        self.reveals.iter().filter(|reveal| reveal.right).count()
    }

    async fn has_run_out(&mut self) -> bool {
        self.game.question().is_none() && self.reveals.iter().all(|reveal| reveal.right)
    }
}

#[async_trait(?Send)]
impl Driver for OurHigherLower {
    async fn snapshot(&mut self) -> String {
        format!("{:?} {}", self.question().await, self.game.score())
    }

    async fn is_over(&mut self) -> bool {
        self.game.question().is_none()
    }
}

/// In any order, and no two with the same count.
pub fn any_accounts(size: usize, rng: &mut impl Rng) -> Vec<Account> {
    let account = |n: u64| Account::new(&format!("Account {n}"), rng.random_range(0..10_000) * 100_000 + n);
    let mut accounts: Vec<_> = (1..=size as u64).map(account).collect();
    accounts.shuffle(rng);
    accounts
}

fn long_deck_with_a_late_tie(rng: &mut impl Rng) -> Vec<Account> {
    let (size, tie) = (rng.random_range(24..30), rng.random_range(20..23));
    let mut accounts = any_accounts(size, rng);
    accounts[tie].followers = accounts[tie - 1].followers;
    accounts
}

pub fn followers(deck: &Deck, name: &str) -> u64 {
    let account = deck.accounts().iter().find(|account| is_same_name(&account.profile.name, name));
    account.unwrap_or_else(|| panic!("{name} is not in the deck")).followers
}
