//! Higher Lower. Specified in `features/higher_lower/`.
//!
//! ```
//! use rulebook::higher_lower::{Account, Deck, Game, Guess};
//!
//! let deck = Deck::new(vec![Account::new("Otter", 500), Account::new("Badger", 200)])?;
//! let mut game = Game::new(deck);
//!
//! let [a, b] = game.question().expect("a deck has two accounts");
//! assert_eq!((a.name.as_str(), b.name.as_str()), ("Otter", "Badger"));
//!
//! assert!(game.guess(Guess::A)?.right);
//! assert_eq!(game.score(), 1);
//! # Ok::<(), rulebook::higher_lower::Refusal>(())
//! ```

use std::{collections::HashSet, str::FromStr};

use rand::{Rng, seq::SliceRandom};

use crate::name;

/// What a player is told about an account before guessing. It has no field for the count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// Whose account it is.
    pub name: String,
    /// A few words about them, or none.
    pub description: String,
    /// Where they are from, or nothing.
    pub country: String,
}

/// One card of the deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// The public side.
    pub profile: Profile,
    /// The hidden side.
    pub followers: u64,
}

impl Account {
    /// An account with no description or country.
    pub fn new(name: &str, followers: u64) -> Self {
        Self { profile: Profile { name: name.to_owned(), ..Profile::default() }, followers }
    }
}

/// Why the game did not allow something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum Refusal {
    #[error("A deck needs at least two accounts")]
    DeckTooSmall,
    /// `index` counts from 0, to the second of the two.
    #[error("{name} is in the deck twice")]
    Repeated { name: String, index: usize },
    #[error("Answer A or B")]
    NeitherAnswer,
    #[error("The game is over")]
    Over,
}

/// Two or more different accounts, in the order they will come up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck(Vec<Account>);

impl Deck {
    /// A deck in the order given.
    pub fn new(accounts: Vec<Account>) -> Result<Self, Refusal> {
        let mut seen = HashSet::new();
        if let Some(index) = accounts.iter().position(|account| !seen.insert(name::key(&account.profile.name))) {
            return Err(Refusal::Repeated { name: accounts[index].profile.name.clone(), index });
        }
        if accounts.len() < 2 { Err(Refusal::DeckTooSmall) } else { Ok(Self(accounts)) }
    }

    /// The same accounts in a random order.
    pub fn shuffled(mut self, rng: &mut impl Rng) -> Self {
        self.0.shuffle(rng);
        self
    }

    /// The accounts, in order.
    pub fn accounts(&self) -> &[Account] {
        &self.0
    }
}

/// Which account the player thinks has more followers. Parse one from a typed answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Guess {
    /// The first.
    A,
    /// The second.
    B,
}

impl Guess {
    /// Both answers.
    pub const ALL: [Self; 2] = [Self::A, Self::B];
}

impl FromStr for Guess {
    type Err = Refusal;

    fn from_str(answer: &str) -> Result<Self, Refusal> {
        match answer.trim() {
            "a" | "A" => Ok(Self::A),
            "b" | "B" => Ok(Self::B),
            _ => Err(Refusal::NeitherAnswer),
        }
    }
}

/// What a guess brings to light.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reveal {
    /// Whether the guess was right.
    pub right: bool,
    /// Account A, with its count.
    pub a: Account,
    /// Account B, with its count.
    pub b: Account,
}

/// One run through a deck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    deck: Deck,
    score: usize,
    lost: bool,
}

impl Game {
    /// A game that deals the deck in its present order.
    pub fn new(deck: Deck) -> Self {
        Self { deck, score: 0, lost: false }
    }

    /// Accounts A and B, until the game is over.
    pub fn question(&self) -> Option<[&Profile; 2]> {
        self.pair().map(|pair| pair.each_ref().map(|account| &account.profile))
    }

    /// Answers the question.
    pub fn guess(&mut self, guess: Guess) -> Result<Reveal, Refusal> {
        let [a, b] = self.pair().ok_or(Refusal::Over)?.clone();
        let right = match guess {
            Guess::A => a.followers >= b.followers,
            Guess::B => b.followers >= a.followers,
        };
        self.score += usize::from(right);
        self.lost = !right;
        Ok(Reveal { right, a, b })
    }

    /// What the latest guess brought to light, once there has been one.
    pub fn reveal(&self) -> Option<Reveal> {
        let asked = if self.lost { self.score } else { self.score.checked_sub(1)? };
        let [a, b] = self.deck.0[asked..].first_chunk()?.clone();
        Some(Reveal { right: !self.lost, a, b })
    }

    /// The deck, counts and all. Do not show it to the player.
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// The number of right guesses.
    pub fn score(&self) -> usize {
        self.score
    }

    fn pair(&self) -> Option<&[Account; 2]> {
        self.deck.0[self.score..].first_chunk().filter(|_| !self.lost)
    }
}
