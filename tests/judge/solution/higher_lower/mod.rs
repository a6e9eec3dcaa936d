//! Somebody's Higher Lower. It deals as it likes, so the driver knows the counts and plays what comes up.

mod game;
mod screen;

use std::time::{Duration, Instant};

use async_trait::async_trait;
use game::Game;
pub use game::{Habits, probe};
use rulebook::higher_lower::Guess;

use super::{Log, Trouble};
use crate::drivers::{
    Driver, Refusal, Scene, Snapshot,
    higher_lower::{PLAYER, Quiz, QuizDriver, Round},
};

/// How long one scenario may play on, in the hope that something comes up.
const LONGEST_SEARCH: Duration = Duration::from_secs(8);
/// A slow program gets this long to be played through its deck.
const LONGEST_GAME: Duration = Duration::from_secs(60);

pub struct Solution {
    habits: Habits,
    scene: Scene,
    log: Log,
    game: Option<Game>,
}

impl Solution {
    pub fn new(habits: &Habits, scene: &Scene, log: &Log, is_dealt: bool) -> Self {
        if is_dealt {
            log.not_applicable("the program cannot be dealt a deck");
        }
        Self { habits: habits.clone(), scene: scene.clone(), log: log.clone(), game: None }
    }

    async fn game(&mut self) -> &mut Game {
        if self.game.is_none() {
            self.start_afresh().await;
        }
        self.game.as_mut().expect("it has started")
    }

    async fn start_afresh(&mut self) -> &mut Game {
        self.game = None;
        let game = self.game.insert(Game::start(&self.habits, &self.log).await);
        if game.question.is_none() {
            self.log.check_alive("", &game.heard);
            self.log.not_applicable(&format!(
                "the program asks about accounts that are not in the deck\n{}",
                game.heard.last_output()
            ));
        }
        game
    }

    /// Stops at a crash, a flood, or a game that neither goes on nor ends.
    fn check_reply(&self, typed: &str) {
        let game = self.game.as_ref().expect("it has started");
        let says_something = game.screen.question.is_some() || game.screen.says_wrong || game.screen.score.is_some();
        let is_a_clean_end = game.heard.has_stopped()
            && (!game.heard.has_crashed() || (game.screen.says_wrong && game.screen.says_over));
        if !is_a_clean_end {
            self.log.check_alive(typed, &game.heard);
        }
        if let Some(name) = game.screen.stranger.as_ref().filter(|_| game.question.is_none()) {
            self.log.not_applicable(&format!("the program asks about {name}, who is not in the deck"));
        }
        if !says_something && !game.heard.has_stopped() && !game.screen.says_over {
            self.log.stop(
                Trouble::Silence,
                &format!("after `{typed}` the game neither went on nor ended\n{}", game.heard.last_output()),
            );
        }
    }

    /// Ties have a scenario of their own. So if one is up, this plays new games until the same score meets none.
    async fn avoid_ties(&mut self) {
        let (score, since) = (self.game().await.right_guesses, Instant::now());
        let mut game = self.game().await;
        while game.counts().is_some_and(|[a, b]| a == b) || game.right_guesses < score {
            if since.elapsed() > LONGEST_SEARCH {
                self.log.not_applicable("no question came up whose accounts differ");
            } else if game.counts().is_none_or(|[a, b]| a == b) {
                game = self.start_afresh().await;
            } else {
                game.guess(true).await;
            }
        }
    }

    /// Guesses right, game after game, until `is_done` says so of the rounds and the counts that are up, or time runs out.
    async fn search(&mut self, is_done: impl Fn(&[Round], Option<[u64; 2]>) -> bool) -> Vec<Round> {
        let (mut rounds, since) = (Vec::new(), Instant::now());
        loop {
            if is_done(&rounds, None) {
                return rounds;
            }
            let game = self.game().await;
            let Some((question, counts)) = game.question.clone().zip(game.counts()).filter(|_| !game.is_near_the_end())
            else {
                self.start_afresh().await;
                continue;
            };
            if is_done(&rounds, Some(counts)) || since.elapsed() > LONGEST_SEARCH {
                return rounds;
            }
            let was_accepted = game.guess(true).await;
            let next_a = game.question.as_ref().map(|[a, _]| a.clone());
            let (score, right_guesses) = (game.screen.score, game.right_guesses);
            rounds.push(Round { question, counts, was_accepted, next_a, score, right_guesses });
            if game.question.is_none() && game.heard.trouble().is_some_and(|(trouble, _)| trouble == Trouble::Silence) {
                self.check_reply("a right guess");
            }
        }
    }
}

#[async_trait(?Send)]
impl QuizDriver for Solution {
    fn local(&mut self) -> &mut Quiz {
        self.log.not_applicable("the use case does not have a program show this");
    }

    async fn answer(&mut self, typed: &str) {
        if self.game().await.question.is_none() {
            self.log.not_applicable("a program that has finished cannot be answered");
        }
        let game = self.game().await;
        let is_refused = match typed.parse() {
            Ok(guess) => {
                game.pick(usize::from(Guess::B == guess)).await;
                false
            }
            Err(_) => game.mistype(typed).await,
        };
        let reply = game.heard.lines.join("\n");
        if !is_refused {
            self.check_reply(typed);
        }
        self.scene.note(if is_refused {
            Err(Refusal { is_freely_worded: true, ..reply.into() })
        } else {
            Ok(Some(reply))
        });
    }

    async fn guess(&mut self, rightly: bool) {
        self.avoid_ties().await;
        let game = self.game().await;
        let (has_lost, is_near_the_end) =
            (game.last_guess.as_ref().is_some_and(|(_, was_right)| !was_right), game.is_near_the_end());
        let Some([a, b]) = game.counts().filter(|_| !(is_near_the_end && rightly)) else {
            assert!(!has_lost, "it called a right guess wrong, and ended the game\n{}", game.heard.last_output());
            self.log.not_applicable("the deck is too small for this many guesses");
        };
        self.answer(if (a > b) == rightly { "a" } else { "b" }).await;
    }

    async fn play_to_a_tie(&mut self) {
        let mut counts: Vec<_> = self.habits.deck.accounts().iter().map(|account| account.followers).collect();
        counts.sort_unstable();
        if counts.windows(2).all(|pair| pair[0] != pair[1]) {
            self.log.not_applicable("no two accounts in the deck have the same count");
        }
        let (mut rounds, since) = (0, Instant::now());
        while since.elapsed() < LONGEST_SEARCH {
            rounds += self.search(|_, counts| counts.is_some_and(|[a, b]| a == b)).await.len();
            let game = self.game().await;
            match game.question.as_ref().zip(game.counts()) {
                // An account against itself is another fault, and no tie.
                Some(([first, second], [a, b])) if first != second && a == b => return,
                _ => self.game = None,
            }
        }
        self.log.not_applicable(&format!("no tie came up in {rounds} rounds"));
    }

    async fn play_through_the_deck(&mut self) {
        let (most_rounds, since) = (2 * self.habits.deck.accounts().len(), Instant::now());
        loop {
            let game = self.game().await;
            if game.right_guesses >= most_rounds {
                self.log.not_applicable("the program repeats accounts for ever, which is allowed");
            }
            let is_right = game.guess(true).await;
            let (is_over, has_broken_down) =
                (game.question.is_none(), game.heard.has_crashed() || game.heard.lines.is_empty());
            if is_over && (is_right || has_broken_down) {
                self.check_reply("the last right guess");
                self.scene.note(Ok(None));
                return;
            } else if since.elapsed() > if is_right { LONGEST_GAME } else { LONGEST_SEARCH } {
                self.log.not_applicable("no game got to the end of the deck");
            } else if !is_right {
                // A right guess that is called wrong is another scenario's to judge.
                self.game = None;
            }
        }
    }

    async fn play_rounds(&mut self, rounds: usize) -> Vec<Round> {
        // It stops at a fault, so that the lines to reproduce it end there.
        let is_faulty = |round: &Round| round.was_denied() || round.kept_b_from_a() || round.is_miscounted();
        let played = self.search(|played, _| played.len() >= rounds || played.last().is_some_and(is_faulty)).await;
        self.habits.rounds_checked.update(|fewest| Some(fewest.unwrap_or(usize::MAX).min(played.len())));
        played
    }

    async fn question(&mut self) -> Option<[String; 2]> {
        self.game().await.question.clone()
    }

    async fn last_guess(&mut self) -> ([String; 2], bool) {
        self.scene.assert_accepted("answer");
        self.game().await.last_guess.clone().expect("no guess has been made")
    }

    async fn score(&mut self) -> usize {
        let game = self.game().await;
        let at_the_start = game.last_guess.is_none().then_some(0);
        game.screen.score.or(at_the_start).unwrap_or_else(|| panic!("it shows no score\n{}", game.heard.last_output()))
    }

    async fn right_guesses(&mut self) -> usize {
        self.game().await.right_guesses
    }
}

#[async_trait(?Send)]
impl Driver for Solution {
    async fn type_line(&mut self, line: &str) {
        self.answer(line).await;
    }

    async fn play_to_the_end(&mut self, winner: Option<&str>) {
        if winner.is_some() { self.play_through_the_deck().await } else { self.guess(false).await }
    }

    async fn players(&mut self) -> Vec<String> {
        vec![PLAYER.to_owned()]
    }

    async fn winners(&mut self) -> Vec<String> {
        let game = self.game().await;
        let has_won = game.question.is_none() && game.last_guess.as_ref().is_some_and(|(_, was_right)| *was_right);
        has_won.then(|| PLAYER.to_owned()).into_iter().collect()
    }

    async fn is_over(&mut self) -> bool {
        self.question().await.is_none()
    }

    async fn snapshot(&mut self) -> Snapshot {
        let game = self.game().await;
        Snapshot::Told(format!("{:?} {}", game.question, game.right_guesses))
    }
}
