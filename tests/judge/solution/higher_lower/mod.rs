//! Somebody's Higher Lower. It deals as it likes, so the driver knows the counts and plays what comes up.

pub mod accounts;
mod game;
mod habits;
mod probe;
mod screen;
mod search;

use async_trait::async_trait;
use game::Game;
pub use habits::Habits;
pub use probe::probe;
use rulebook::higher_lower::Guess;

use super::{Blame, Brief, Log, Trouble};
use crate::drivers::{Driver, Guessed, HigherLowerDriver, OurHigherLower, Refusal, Round};

/// The scorecard's first line.
pub const MAIN_FLOW: usize = 1;

pub struct Solution {
    habits: Habits,
    log: Log,
    /// A game that breaks off fails the main flow. Lines 2 to 5 start another, and go on with their own question.
    is_about_the_main_flow: bool,
    game: Option<Game>,
    brief: Brief,
    /// How many of the scenario's steps have answered.
    answers: usize,
}

impl Solution {
    pub fn new(habits: &Habits, brief: &Brief, log: &Log, is_dealt: bool) -> Self {
        if is_dealt {
            log.not_applicable("the program cannot be dealt a deck");
        }
        let is_about_the_main_flow = !matches!(brief.part, Some(2..=5));
        Self {
            habits: habits.clone(),
            log: log.clone(),
            is_about_the_main_flow,
            game: None,
            brief: brief.clone(),
            answers: 0,
        }
    }

    async fn game(&mut self) -> &mut Game {
        if self.game.is_none() {
            self.start_afresh().await;
        }
        self.game.as_mut().expect("it has started")
    }

    async fn start_afresh(&mut self) {
        self.game = None;
        let game = self.game.insert(match self.is_about_the_main_flow {
            true => Game::start(&self.habits, &self.log).await,
            false => Game::start_despite_crashes(&self.habits, &self.log).await,
        });
        if game.question.is_none() {
            self.log.check_alive("", &game.heard);
            let reason = format!("a game began with no two accounts from the deck\n{}", game.heard.last_output());
            self.log.stop(Trouble::GivenUp, &reason);
        }
    }
}

#[async_trait(?Send)]
impl HigherLowerDriver for Solution {
    fn ours(&mut self) -> &OurHigherLower {
        self.log.not_applicable("the use case does not have a program show this");
    }

    async fn answer(&mut self, typed: &str) -> Result<Guessed, Refusal> {
        let (log, is_about_the_main_flow) = (self.log.clone(), self.is_about_the_main_flow);
        self.answers += 1;
        let game = self.game().await;
        if game.question.is_none() {
            log.not_applicable("a program that has finished cannot be answered");
        }
        let guess = typed.parse::<Guess>();
        let fault = match guess {
            Ok(guess) => {
                let is_a_tie = game.is_at_a_tie();
                let is_right = game.pick(usize::from(Guess::B == guess)).await;
                let mishap = game.mishap().filter(|_| is_about_the_main_flow || !is_right);
                log.entries().blame = mishap.as_ref().filter(|_| !is_a_tie).map(|_| Blame::Likely(MAIN_FLOW));
                mishap
            }
            Err(_) => game.mistype(typed).await.err(),
        };
        if let Some((trouble, what)) = fault {
            log.stop(trouble, &what);
        }
        match game.last_guess.clone().filter(|_| guess.is_ok()) {
            Some((question, is_right)) => Ok(Guessed { question, is_right }),
            None => Err(Refusal { is_freely_worded: true, ..game.heard.lines.join("\n").into() }),
        }
    }

    async fn guess(&mut self, rightly: bool) -> Result<Guessed, Refusal> {
        self.avoid_ties().await;
        let game = self.game().await;
        let (has_lost, is_near_the_end) =
            (game.last_guess.is_some() && !game.was_called_right(), game.is_near_the_end());
        let counts = game.counts();
        if has_lost {
            self.log.entries().blamed_step = self.answers.checked_sub(1).and_then(|last| self.brief.action(last));
            panic!("it did not call the right guess right");
        }
        let Some([a, b]) = counts.filter(|_| !(is_near_the_end && rightly)) else {
            self.log.not_applicable("the deck is too small for this many guesses");
        };
        self.answer(if (a > b) == rightly { "a" } else { "b" }).await
    }

    async fn find_a_tie(&mut self) {
        self.search_for_a_tie().await;
    }

    async fn play_through_the_deck(&mut self) -> Result<(), Refusal> {
        self.reach_the_end_of_the_deck().await;
        Ok(())
    }

    async fn play_rounds(&mut self, rounds: usize) -> Vec<Round> {
        let played = self.play_on(rounds).await;
        // Each round has its own evidence, and the last has no special claim.
        self.log.note_round("");
        played
    }

    async fn question(&mut self) -> Option<[String; 2]> {
        self.game().await.question.clone()
    }

    async fn score(&mut self) -> usize {
        let game = self.game().await;
        let shown = game.screen.score.or(game.last_guess.is_none().then_some(0));
        let wanted = if game.question.is_some() { "the score after each right guess" } else { "the final score" };
        shown.unwrap_or_else(|| {
            self.log.stop(Trouble::Wrong, &format!("it shows no score. The use case wants {wanted}"))
        })
    }

    async fn right_guesses(&mut self) -> usize {
        self.game().await.right_guesses
    }

    async fn has_run_out(&mut self) -> bool {
        let game = self.game().await;
        game.question.is_none() && game.was_called_right()
    }
}

#[async_trait(?Send)]
impl Driver for Solution {
    async fn is_over(&mut self) -> bool {
        self.question().await.is_none()
    }

    async fn snapshot(&mut self) -> String {
        let game = self.game().await;
        format!("{:?} {}", game.question, game.right_guesses)
    }
}
