//! Higher Lower.

use async_trait::async_trait;
use rulebook::{
    console::higher_lower::HigherLower,
    higher_lower::{Account, Deck, Game, Guess, Refusal, Reveal},
};

use super::{Driver, Local, Scene, Snapshot};

/// The one player's name in a step.
pub const PLAYER: &str = "the player";

#[async_trait(?Send)]
pub trait QuizDriver: Driver {
    /// Our own game, for what somebody else's program does not show.
    fn local(&mut self) -> &mut Quiz;
    async fn answer(&mut self, typed: &str);
    /// Answers as somebody who knows the counts.
    async fn guess(&mut self, rightly: bool);

    /// Guesses right until A and B have the same count.
    async fn play_to_a_tie(&mut self);
    /// Guesses right until the game ends.
    async fn play_through_the_deck(&mut self);
    /// Guesses right in this many rounds, over as many games as that takes.
    async fn play_rounds(&mut self, rounds: usize) -> Vec<Round>;

    /// The names of A and B, until the game is over.
    async fn question(&mut self) -> Option<[String; 2]>;
    /// The question that was last answered, and whether the guess was right.
    async fn last_guess(&mut self) -> ([String; 2], bool);
    /// As the game shows it.
    async fn score(&mut self) -> usize;
    /// As the driver has counted them, in this game.
    async fn right_guesses(&mut self) -> usize;

    /// The score, for a step that gives it as a number.
    async fn stated_score(&mut self) -> usize {
        self.score().await
    }
}

/// A deck, and how much of it the scenario has stated.
pub struct Deal {
    pub deck: Deck,
    /// How many accounts, from the top, have a stated count.
    pub stated: usize,
    pub is_size_stated: bool,
}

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
    /// What somebody else's program printed.
    pub evidence: String,
}

/// The faults that a round can have, each as a sentence.
impl Round {
    /// A tie is left to its own scenario.
    pub fn denial(&self) -> Option<String> {
        let ([a, b], [of_a, of_b]) = (&self.question, self.counts);
        let (more, fewer) = if of_a > of_b { (a, b) } else { (b, a) };
        (!self.was_accepted && of_a != of_b)
            .then(|| format!("{more} has more followers than {fewer}, but the game did not call the right guess right"))
    }

    pub fn wrong_successor(&self) -> Option<String> {
        let b = &self.question[1];
        let next_a = self.next_a.as_ref().filter(|next_a| self.was_accepted && *next_a != b)?;
        Some(format!("{b} was B and should have become A, but the next A was {next_a}"))
    }

    pub fn miscount(&self) -> Option<String> {
        let score = self.score.filter(|score| self.was_accepted && *score != self.right_guesses)?;
        Some(format!("the score should have been {}, but it showed {score}", self.right_guesses))
    }

    pub fn self_pairing(&self) -> Option<String> {
        (self.question[0] == self.question[1]).then(|| format!("A and B were both {}", self.question[0]))
    }
}

/// Our own game. No check can pass by a part of its deck that the scenario has not stated.
pub struct Quiz {
    pub local: Local<HigherLower>,
    stated: usize,
    is_size_stated: bool,
    right_guesses: usize,
    /// The player has picked A or B between counts that no step gave.
    has_gambled: bool,
    /// The player has gone on to wherever an unstated deck has its tie or its end.
    has_played_on: bool,
}

impl Deal {
    pub fn as_stated(deck: Deck) -> Self {
        Self { stated: deck.accounts().len(), is_size_stated: true, deck }
    }

    /// Accounts with different counts, up and down.
    pub fn made_up_accounts(size: usize) -> Vec<Account> {
        (1..=size as u64).map(|n| Account::new(&format!("Account {n}"), 1000 + n + 100_000 * (n % 2))).collect()
    }

    /// Long enough for any scenario, and with one tie late in it.
    fn any() -> Self {
        let mut accounts = Self::made_up_accounts(50);
        accounts[41].followers = accounts[40].followers;
        Self { deck: Deck::new(accounts).expect("the names differ"), stated: 0, is_size_stated: false }
    }
}

impl Quiz {
    /// For a deck that is stated in full.
    pub fn new(local: Local<HigherLower>) -> Box<Self> {
        let (stated, is_size_stated) = (usize::MAX, true);
        Box::new(Self { local, stated, is_size_stated, right_guesses: 0, has_gambled: false, has_played_on: false })
    }

    pub fn dealt(scene: &Scene, deal: Option<Deal>) -> Box<Self> {
        let shuffled = || Some(Deck::new(scene.luck.stated_deck()?).unwrap_or_else(|refusal| panic!("{refusal}")));
        let Deal { deck, stated, is_size_stated } =
            deal.or_else(|| shuffled().map(Deal::as_stated)).unwrap_or_else(Deal::any);
        Box::new(Self { stated, is_size_stated, ..*Self::new(*Local::new(scene, HigherLower::new(deck))) })
    }

    /// The game, as long as luck has had no say in it.
    pub fn game(&self) -> &Game {
        assert!(!self.has_gambled, "luck would decide this: no step gives the counts of the accounts in that guess");
        &self.local.console.game
    }

    pub fn reveal(&self) -> Reveal {
        self.local.scene.assert_accepted("answer");
        self.game().reveal().expect("no guess has been made")
    }

    fn counts(&self) -> Option<[u64; 2]> {
        let game = &self.local.console.game;
        Some(game.question()?.map(|profile| followers(game.deck(), &profile.name)))
    }

    fn enter(&mut self, typed: &str) {
        let tells = !self.has_gambled;
        let is_accepted = self.local.act(typed, |console| {
            let reveal = console.game.guess(typed.parse()?)?;
            assert_eq!(console.game.reveal().as_ref(), Some(&reveal), "the game remembers another guess");
            Ok::<_, Refusal>(tells.then(|| if reveal.right { "right" } else { "wrong" }.to_owned()))
        });
        self.right_guesses += usize::from(is_accepted && self.local.console.game.reveal().is_some_and(|it| it.right));
    }

    fn note_gamble(&mut self, typed: &str) {
        let is_unstated = self.local.console.game.score() + 2 > self.stated;
        self.has_gambled |= typed.parse::<Guess>().is_ok() && is_unstated && self.counts().is_some_and(|[a, b]| a != b);
    }
}

#[async_trait(?Send)]
impl QuizDriver for Quiz {
    fn local(&mut self) -> &mut Self {
        self
    }

    async fn answer(&mut self, typed: &str) {
        self.note_gamble(typed);
        self.enter(typed);
    }

    async fn guess(&mut self, rightly: bool) {
        // Once the game is over, any answer is refused.
        let [a, b] = self.counts().unwrap_or([1, 0]);
        assert!(rightly || a != b, "A and B have the same number of followers, so no guess is wrong");
        self.enter(if (a > b) == rightly { "a" } else { "b" });
        self.has_gambled |= rightly && !self.is_size_stated && !self.has_played_on && self.counts().is_none();
    }

    async fn play_to_a_tie(&mut self) {
        self.has_played_on |= self.stated == 0;
        while self.counts().map(|[a, b]| a != b).expect("no two accounts in a row have the same count") {
            self.guess(true).await;
        }
    }

    async fn play_through_the_deck(&mut self) {
        self.has_played_on |= !self.is_size_stated;
        for _ in 0..self.game().deck().accounts().len() {
            if self.counts().is_some() {
                self.guess(true).await;
            }
        }
    }

    async fn play_rounds(&mut self, rounds: usize) -> Vec<Round> {
        self.has_played_on = true;
        let mut played = Vec::new();
        while played.len() < rounds {
            if self.is_over().await {
                self.local.console = HigherLower::new(self.game().deck().clone().shuffled(&mut rand::rng()));
                self.right_guesses = 0;
            }
            self.guess(true).await;
            let Reveal { a, b, right, .. } = self.reveal();
            played.push(Round {
                counts: [a.followers, b.followers],
                question: [a.profile.name, b.profile.name],
                was_accepted: right,
                next_a: self.question().await.map(|[a, _]| a),
                score: Some(self.score().await),
                right_guesses: self.right_guesses,
                evidence: String::new(),
            });
        }
        played
    }

    async fn question(&mut self) -> Option<[String; 2]> {
        self.game().question().map(|pair| pair.map(|profile| profile.name.clone()))
    }

    async fn last_guess(&mut self) -> ([String; 2], bool) {
        let Reveal { a, b, right, .. } = self.reveal();
        ([a.profile.name, b.profile.name], right)
    }

    async fn score(&mut self) -> usize {
        self.game().score()
    }

    async fn right_guesses(&mut self) -> usize {
        self.right_guesses
    }

    async fn stated_score(&mut self) -> usize {
        assert!(!self.has_played_on, "luck would decide this score: it depends on a deck that no step gives");
        self.game().score()
    }
}

#[async_trait(?Send)]
impl Driver for Quiz {
    async fn type_line(&mut self, line: &str) {
        self.note_gamble(line);
        self.local.enter(line);
    }

    async fn play_to_the_end(&mut self, winner: Option<&str>) {
        while winner.is_none() && self.counts().is_some_and(|[a, b]| a == b) {
            self.guess(true).await;
        }
        if winner.is_some() {
            self.play_through_the_deck().await;
        } else if self.counts().is_some() {
            self.guess(false).await;
        }
    }

    async fn players(&mut self) -> Vec<String> {
        vec![PLAYER.to_owned()]
    }

    /// To win is to get through the deck.
    async fn winners(&mut self) -> Vec<String> {
        let has_won = self.is_over().await && self.game().reveal().is_some_and(|last| last.right);
        has_won.then(|| PLAYER.to_owned()).into_iter().collect()
    }

    async fn is_over(&mut self) -> bool {
        self.game().question().is_none()
    }

    async fn snapshot(&mut self) -> Snapshot {
        let game = &self.local.console.game;
        Snapshot::HigherLower { score: game.score(), is_over: game.question().is_none() }
    }
}

pub fn followers(deck: &Deck, name: &str) -> u64 {
    let account = deck.accounts().iter().find(|account| account.profile.name == name);
    account.unwrap_or_else(|| panic!("{name} is not in the deck")).followers
}
