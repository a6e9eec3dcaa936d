//! One game in one process.

use std::collections::HashSet;

use super::{Habits, screen::Screen};
use crate::{
    drivers::followers,
    judge::solution::{Heard, Log, Process, Progress, Trouble, cue::waits_for_enter},
};

/// A program that crashes on some deals only gets this many tries to start.
const MOST_STARTS: usize = 8;

pub struct Game {
    habits: Habits,
    log: Log,
    pub process: Process,
    /// The latest output, and what it says.
    pub heard: Heard,
    pub screen: Screen,
    /// Until the game is over.
    pub question: Option<[String; 2]>,
    /// The lines that asked it.
    sides: [String; 2],
    /// The question that was last answered, and whether the program called the guess right.
    pub last_guess: Option<([String; 2], bool)>,
    /// Whether the deck makes that guess right.
    was_due: bool,
    pub right_guesses: usize,
    /// The latest question, answer and reply, for a student to read.
    pub evidence: String,
    dealt: HashSet<String>,
    /// How often an account has come up again.
    repeats: usize,
}

impl Game {
    pub async fn start(habits: &Habits, log: &Log) -> Self {
        habits.tally.borrow_mut().games += 1;
        log.note_round("");
        let mut process = habits.launcher.start(log);
        let shows_a_question =
            |lines: &[String]| Screen::read(lines, habits).question.map_or(Progress::NotYet, |_| Progress::Complete);
        let heard = process.ask(habits.launcher.start_with.as_deref(), shows_a_question).await;
        let screen = Screen::read(&heard.lines, habits);
        Self {
            habits: habits.clone(),
            log: log.clone(),
            process,
            heard,
            question: screen.question.clone(),
            sides: screen.sides.clone(),
            dealt: screen.question.iter().flatten().cloned().collect(),
            screen,
            last_guess: None,
            was_due: false,
            right_guesses: 0,
            evidence: String::new(),
            repeats: 0,
        }
    }

    pub async fn start_despite_crashes(habits: &Habits, log: &Log) -> Self {
        for _ in 1..MOST_STARTS {
            let game = Self::start(habits, log).await;
            if game.question.is_some() || !game.heard.has_crashed() {
                return game;
            }
            let fault = format!("at its start the program crashed\n{}", game.heard.last_output());
            log.entries().stray.get_or_insert((Trouble::Breakdown, fault));
        }
        Self::start(habits, log).await
    }

    pub fn counts(&self) -> Option<[u64; 2]> {
        Some(self.question.as_ref()?.each_ref().map(|name| followers(&self.habits.deck, name)))
    }

    /// An account against itself is another fault, and no tie.
    pub fn is_at_a_tie(&self) -> bool {
        self.counts().is_some_and(|[a, b]| a == b) && self.question.as_ref().is_some_and(|[a, b]| a != b)
    }

    /// One repeat may be the first account, which was never taken out of the deck.
    pub fn deals_again(&self) -> bool {
        self.repeats > 1
    }

    pub fn is_near_the_end(&self) -> bool {
        !self.deals_again() && self.right_guesses > 0 && self.right_guesses + 3 > self.habits.deck.accounts().len()
    }

    /// Types the key for the account with more followers, or for the other.
    pub async fn guess(&mut self, rightly: bool) -> bool {
        let [a, b] = self.counts().expect("the game is not over");
        let is_a_better = if a == b { self.habits.tally.borrow().takes_a_at_a_tie } else { a > b };
        let (is_a_tie, is_right) = (self.is_at_a_tie(), self.pick(usize::from(is_a_better != rightly)).await);
        if is_a_tie && !is_right {
            self.habits.tally.borrow_mut().takes_a_at_a_tie = !is_a_better;
        }
        is_right
    }

    /// Types the key for A or B. Returns whether the program called that right.
    pub async fn pick(&mut self, side: usize) -> bool {
        self.was_due = self.counts().is_some_and(|counts| counts[side] >= counts[1 - side]);
        self.enter(self.habits.keys[side], false).await;
        let is_right = self.take_as_a_guess();
        let mut tally = self.habits.tally.borrow_mut();
        (tally.guesses, tally.best_score) = (tally.guesses + 1, tally.best_score.max(self.right_guesses));
        is_right
    }

    /// Types what is no answer. The error is what the program did instead of asking the same question again.
    pub async fn mistype(&mut self, line: &str) -> Result<(), (Trouble, String)> {
        self.enter(line, true).await;
        let Screen { question, score, says_over, .. } = &self.screen;
        let new_question = question.as_ref().zip(self.question.as_ref()).filter(|(new, old)| new != old);
        let has_scored = match score {
            Some(score) => *score != self.right_guesses,
            None => new_question.is_some_and(|([new_a, _], [_, old_b])| new_a == old_b),
        };
        let ends_the_game = *says_over || (self.heard.has_stopped() && !self.heard.has_crashed());
        let fault = match (self.heard.trouble(), new_question) {
            (Some((trouble, what)), _) if !ends_the_game => return Err((trouble, format!("after `{line}` it {what}"))),
            _ if ends_the_game => format!("`{line}` is no valid choice, but it ended the game instead of asking again"),
            _ if has_scored => format!("`{line}` is no valid choice, but it was taken as a guess"),
            (_, Some(([a, b], _))) => format!("it refused `{line}`, but the round changed, to {a} against {b}"),
            _ => return Ok(()),
        };
        Err((Trouble::Wrong, fault))
    }

    /// What went wrong after the last guess, if the game neither went on nor came to a proper end.
    pub fn mishap(&self) -> Option<(Trouble, String)> {
        let Screen { question, score, says_wrong, says_over, .. } = &self.screen;
        if let Some(name) = &self.screen.stranger {
            return Some((Trouble::GivenUp, format!("the program asks about {name}, who is not in the deck")));
        }
        let after = format!("after guess {} of a game", self.right_guesses + usize::from(!self.was_called_right()));
        let is_a_clean_end = self.heard.has_stopped() && (!self.heard.has_crashed() || (*says_wrong && *says_over));
        if let Some((trouble, what)) = self.heard.trouble().filter(|_| !is_a_clean_end) {
            return Some((trouble, format!("{after}, the program {what}")));
        }
        if question.is_none() && score.is_none() && !says_wrong && !says_over && !self.heard.has_stopped() {
            return Some((Trouble::Silence, format!("{after}, it neither went on nor ended")));
        }
        // A program may set a few accounts aside, so only an end in the first half of the deck is too early.
        // One that has dealt its deck twice over does not run out.
        let accounts = self.habits.deck.accounts().len();
        let is_early = 2 * (self.right_guesses + 1) < accounts || self.right_guesses > 2 * accounts;
        (self.was_due && self.was_called_right() && self.question.is_none() && is_early)
            .then(|| (Trouble::Wrong, format!("{after}, which was right, it asked no more, with accounts left")))
    }

    pub fn was_called_right(&self) -> bool {
        self.last_guess.as_ref().is_some_and(|(_, was_right)| *was_right)
    }

    async fn enter(&mut self, line: &str, is_any_reply_whole: bool) {
        let habits = &self.habits;
        let progress = |lines: &[String]| match Screen::read(lines, habits) {
            Screen { question: Some(_), .. } => Progress::Complete,
            Screen { score: Some(_), says_wrong: true, offers_another: true, .. } => Progress::Last,
            Screen { score: Some(_), says_wrong, says_over, .. } if says_wrong || says_over => Progress::Some,
            _ if lines.iter().any(|line| waits_for_enter(line)) || (is_any_reply_whole && !lines.is_empty()) => {
                Progress::Some
            }
            _ => Progress::NotYet,
        };
        self.heard = self.process.ask(Some(line), progress).await;
        if self.heard.lines.last().is_some_and(|line| waits_for_enter(line))
            && progress(&self.heard.lines) < Progress::Complete
        {
            let before = std::mem::take(&mut self.heard.lines);
            self.heard = self.process.ask(Some(""), progress).await;
            self.heard.lines.splice(..0, before);
        }
        self.screen = Screen::read(&self.heard.lines, habits);
        self.evidence = self.tell_of(line);
        self.log.note_round(&self.evidence);
    }

    fn tell_of(&self, typed: &str) -> String {
        let Some(([a, b], [of_a, of_b])) = self.question.as_ref().zip(self.counts()) else { return String::new() };
        let mut sides = self.sides.to_vec();
        sides.dedup();
        let reply =
            if self.heard.lines.is_empty() { " nothing".to_owned() } else { format!(":{}", self.heard.quoted()) };
        format!(
            "The round was {a} ({of_a} followers) against {b} ({of_b} followers):\n  {}\n\
             The judge typed `{typed}`, and the reply was{reply}",
            sides.join("\n  ")
        )
    }

    fn take_as_a_guess(&mut self) -> bool {
        let Screen { question, score, says_right, says_wrong, says_over, .. } = &self.screen;
        let has_scored = *score == Some(self.right_guesses + 1);
        let goes_on = question.is_some() && question != &self.question;
        let is_right = match (says_right, says_wrong) {
            // As in "Game over! The right answer was B. Score: 1".
            (true, false) => !(*says_over && *score == Some(self.right_guesses)),
            (false, true) => {
                has_scored && question.is_none() && self.right_guesses + 2 >= self.habits.deck.accounts().len()
            }
            _ => has_scored || (goes_on && !says_over),
        };
        self.right_guesses += usize::from(is_right);
        self.last_guess = self.question.take().map(|asked| (asked, is_right));
        // After the end, some programs start another game unasked.
        self.question = question.clone().filter(|_| !says_over || (is_right && !self.heard.has_stopped()));
        self.sides = self.screen.sides.clone();
        self.repeats += usize::from(self.question.as_ref().is_some_and(|[_, b]| !self.dealt.insert(b.clone())));
        is_right
    }
}
