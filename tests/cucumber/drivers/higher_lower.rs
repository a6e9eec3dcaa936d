//! Higher Lower.

use async_trait::async_trait;
use rulebook::{
    console::higher_lower::HigherLower,
    higher_lower::{Account, Deck, Reveal},
};

use super::{Driver, Local, Scene};

/// The one player's name in a step.
pub const PLAYER: &str = "the player";

#[async_trait(?Send)]
pub trait QuizDriver: Driver {
    async fn answer(&mut self, typed: &str);
    /// Answers as somebody who knows the counts. A wrong guess waits until the two differ.
    async fn guess(&mut self, rightly: bool);

    /// Guesses right until A and B have the same count.
    async fn play_to_a_tie(&mut self);
    /// Guesses right until the game ends.
    async fn play_through_the_deck(&mut self);
    /// Guesses right in this many rounds, over as many games as that takes.
    async fn play_rounds(&mut self, rounds: usize) -> Vec<Round>;

    /// The names of A and B, until the game is over.
    async fn question(&mut self) -> Option<[String; 2]>;
    /// All that the player is shown of the question.
    async fn question_text(&mut self) -> String;
    /// The question that was last answered, and whether the guess was right.
    async fn last_guess(&mut self) -> ([String; 2], bool);
    /// The counts that the player was shown after that guess.
    async fn revealed(&mut self) -> [u64; 2];
    async fn score(&mut self) -> usize;
    fn deck(&self) -> &Deck;
}

#[derive(Debug)]
pub struct Round {
    pub question: [String; 2],
    pub counts: [u64; 2],
    /// What the game made of a right guess.
    pub was_accepted: bool,
    /// If the game went on.
    pub next_a: Option<String>,
    /// If the game showed one.
    pub score: Option<usize>,
    /// So far in that game.
    pub right_guesses: usize,
}

impl Round {
    /// A tie is left to its own scenario.
    pub fn was_denied(&self) -> bool {
        !self.was_accepted && self.counts[0] != self.counts[1]
    }

    pub fn kept_b_from_a(&self) -> bool {
        self.was_accepted && self.next_a.as_ref().is_some_and(|a| *a != self.question[1])
    }

    pub fn is_miscounted(&self) -> bool {
        self.was_accepted && self.score.is_some_and(|score| score != self.right_guesses)
    }
}

impl Local<HigherLower> {
    pub fn higher_lower(scene: &Scene, deck: Option<Deck>) -> Box<Self> {
        let any = [("Otter", 500), ("Badger", 200), ("Heron", 900), ("Lynx", 900), ("Vole", 100)];
        let accounts = || scene.luck.stated_deck().unwrap_or(any.map(|(name, count)| Account::new(name, count)).into());
        let deck = deck.map_or_else(|| Deck::new(accounts()), Ok).unwrap_or_else(|refusal| panic!("{refusal}"));
        Self::new(scene, HigherLower::new(deck))
    }

    fn reveal(&self) -> Reveal {
        self.scene.assert_accepted("answer");
        self.console.game.reveal().expect("no guess has been made")
    }
}

#[async_trait(?Send)]
impl QuizDriver for Local<HigherLower> {
    async fn answer(&mut self, typed: &str) {
        self.act(typed, |console| {
            let reveal = console.game.guess(typed.parse()?)?;
            assert_eq!(console.game.reveal().as_ref(), Some(&reveal), "the game remembers another guess");
            Ok::<_, rulebook::higher_lower::Refusal>(Some(if reveal.right { "right" } else { "wrong" }.to_owned()))
        });
    }

    async fn guess(&mut self, rightly: bool) {
        loop {
            let Some(names) = self.question().await else { return self.answer("a").await };
            let [a, b] = names.map(|name| followers(self.deck(), &name));
            self.answer(if (a > b) == rightly { "a" } else { "b" }).await;
            if rightly || a != b {
                return;
            }
        }
    }

    async fn play_to_a_tie(&mut self) {
        loop {
            let [a, b] = self.question().await.expect("no two accounts in a row have the same count");
            if followers(self.deck(), &a) == followers(self.deck(), &b) {
                return;
            }
            self.guess(true).await;
        }
    }

    async fn play_through_the_deck(&mut self) {
        self.play_to_the_end(Some(PLAYER)).await;
    }

    async fn play_rounds(&mut self, rounds: usize) -> Vec<Round> {
        let (mut played, mut right_guesses) = (Vec::new(), self.score().await);
        while played.len() < rounds {
            if self.is_over().await {
                self.console = HigherLower::new(self.deck().clone().shuffled(&mut rand::rng()));
                right_guesses = 0;
            }
            self.guess(true).await;
            let (question, was_accepted) = self.last_guess().await;
            right_guesses += 1;
            let (counts, score) = (self.revealed().await, Some(self.score().await));
            let next_a = self.question().await.map(|[a, _]| a);
            played.push(Round { question, counts, was_accepted, next_a, score, right_guesses });
        }
        played
    }

    async fn question(&mut self) -> Option<[String; 2]> {
        self.console.game.question().map(|pair| pair.map(|profile| profile.name.clone()))
    }

    async fn question_text(&mut self) -> String {
        format!("{:?}", self.console.game.question().expect("the quiz is over"))
    }

    async fn last_guess(&mut self) -> ([String; 2], bool) {
        let Reveal { a, b, right, .. } = self.reveal();
        ([a.profile.name, b.profile.name], right)
    }

    async fn revealed(&mut self) -> [u64; 2] {
        [self.reveal().a.followers, self.reveal().b.followers]
    }

    async fn score(&mut self) -> usize {
        self.console.game.score()
    }

    fn deck(&self) -> &Deck {
        self.console.game.deck()
    }
}

#[async_trait(?Send)]
impl Driver for Local<HigherLower> {
    async fn join(&mut self, _: &str) {
        panic!("nobody joins Higher Lower: it has one player, called {PLAYER}");
    }

    async fn type_line(&mut self, line: &str) {
        self.enter(line);
    }

    async fn play_to_the_end(&mut self, winner: Option<&str>) {
        for _ in self.deck().clone().accounts() {
            if !self.is_over().await {
                self.guess(winner.is_some()).await;
            }
        }
    }

    async fn players(&mut self) -> Vec<String> {
        vec![PLAYER.to_owned()]
    }

    /// To win is to get through the deck.
    async fn winners(&mut self) -> Vec<String> {
        let has_won = self.is_over().await && self.console.game.reveal().is_some_and(|last| last.right);
        has_won.then(|| PLAYER.to_owned()).into_iter().collect()
    }

    async fn is_over(&mut self) -> bool {
        self.console.game.question().is_none()
    }

    async fn snapshot(&mut self) -> String {
        format!("{:?}", self.console.game)
    }
}

pub fn followers(deck: &Deck, name: &str) -> u64 {
    deck.accounts()
        .iter()
        .find(|account| account.profile.name == name)
        .unwrap_or_else(|| panic!("{name} is not in the deck"))
        .followers
}
