//! Long play, over many games.

use std::{collections::BTreeMap, time::Instant};

use rulebook::higher_lower::Deck;

use super::Solution;
use crate::{drivers::Round, judge::solution::Trouble};

/// A tie is sought for this many times the rounds that it takes on average. That misses once in e¹⁴, or a million.
const TIES_DUE: usize = 14;
const MOST_ROUNDS: usize = 50_000;
/// Fewer rounds than this say too little about every round.
const FEWEST_ROUNDS: usize = 30;
/// How long a scenario may play, and how long it may seek a tie or the end of the deck, in times the patience.
const TIME_TO_PLAY: u32 = 6;
const TIME_TO_SEEK: u32 = 12;
/// Play is given up once this many games have gone wrong, or this many have fallen silent.
const MOST_FAULTS: usize = 200;
const MOST_SILENCES: usize = 3;

/// What is left to spend on one scenario.
struct Budget {
    until: Instant,
    faults: usize,
    silences: usize,
}

impl Budget {
    fn is_spent(&self) -> bool {
        Instant::now() >= self.until || self.faults >= MOST_FAULTS || self.silences >= MOST_SILENCES
    }
}

impl Solution {
    fn budget(&self, patiences: u32) -> Budget {
        Budget { until: Instant::now() + self.habits.launcher.patience.get() * patiences, faults: 0, silences: 0 }
    }

    /// Makes one right guess, in a new game if the last is over. The error is what went wrong at the end of the deck.
    async fn play_a_round(&mut self, budget: &mut Budget) -> Result<Round, (Trouble, String)> {
        self.game.take_if(|game| game.question.is_none());
        let (log, is_about_the_main_flow) = (self.log.clone(), self.is_about_the_main_flow);
        let game = self.game().await;
        let (question, counts) = game.question.clone().zip(game.counts()).expect("a game starts with a question");
        let (is_near_the_end, was_accepted) = (game.is_near_the_end(), game.guess(true).await);
        let (mishap, next_a) = (game.mishap(), game.question.as_ref().map(|[a, _]| a.clone()));
        let (score, right_guesses, evidence) = (game.screen.score, game.right_guesses, game.evidence.clone());
        let refusal = (!was_accepted).then(|| (Trouble::Wrong, "it did not call the right guess right".to_owned()));
        if let Some((trouble, what)) = mishap.clone().or(refusal) {
            game.question = None;
            budget.faults += 1;
            budget.silences += usize::from(trouble == Trouble::Silence);
            // The end of the deck has a scenario of its own, and so has a tie.
            match mishap {
                Some(mishap) if is_near_the_end => return Err(mishap),
                _ if counts[0] == counts[1] => {}
                Some(_) if is_about_the_main_flow => log.stop(trouble, &what),
                _ if is_about_the_main_flow || is_near_the_end || trouble == Trouble::GivenUp => {}
                _ => drop(log.entries().stray.get_or_insert((trouble, format!("{what}\n{evidence}")))),
            }
        }
        Ok(Round { question, counts, was_accepted, next_a, score, right_guesses, evidence })
    }

    /// Guesses right, game after game, for these rounds or until a tie is up that it seeks.
    async fn search(&mut self, rounds: usize, budget: &mut Budget, seeks_a_tie: bool) -> Vec<Round> {
        let (mut played, mut ends_badly) = (Vec::new(), false);
        let (tied, _) = ties_in(&self.habits.deck);
        while played.len() < rounds && !budget.is_spent() {
            self.game.take_if(|game| game.question.is_none() || (ends_badly && game.is_near_the_end()));
            if seeks_a_tie && self.game().await.is_at_a_tie() {
                break;
            }
            let Ok(round) = self.play_a_round(budget).await else {
                ends_badly = true;
                continue;
            };
            // An A that stays, as the winner does in some programs, may stand in the way of every tie.
            let [of_a, of_b] = round.counts;
            let is_stuck = !tied.contains(&of_a) && (Some(&of_a) > tied.last() || of_a < of_b);
            self.game.take_if(|_| seeks_a_tie && is_stuck && round.next_a.as_ref() == Some(&round.question[0]));
            let has_failed = self.is_about_the_main_flow && !round.was_accepted && of_a != of_b;
            played.push(round);
            if has_failed && !seeks_a_tie {
                break;
            }
        }
        played
    }

    pub(super) async fn play_on(&mut self, rounds: usize) -> Vec<Round> {
        let mut budget = self.budget(TIME_TO_PLAY);
        let played = self.search(rounds, &mut budget, false).await;
        if budget.is_spent() && played.len() < rounds.min(FEWEST_ROUNDS) {
            self.log.stop(Trouble::GivenUp, &format!("only {} of its {rounds} rounds could be played", played.len()));
        } else if budget.is_spent() && played.len() < rounds {
            self.habits.tally.borrow_mut().shortfall = Some((played.len(), rounds));
        }
        played
    }

    pub(super) async fn search_for_a_tie(&mut self) {
        let (tied, rarity) = ties_in(&self.habits.deck);
        if tied.is_empty() {
            self.log.not_applicable("no two accounts in the deck have the same count");
        }
        let due = TIES_DUE * rarity;
        let rounds = self.search(due.min(MOST_ROUNDS), &mut self.budget(TIME_TO_SEEK), true).await.len();
        if !self.game.as_ref().is_some_and(|game| game.is_at_a_tie()) {
            // A program may well deal again until the counts differ.
            let trouble = if rounds < due { Trouble::GivenUp } else { Trouble::NotApplicable };
            self.log.stop(trouble, &format!("no tie came up in {rounds} rounds. The deck has one in {rarity}"));
        }
    }

    /// Ties have a scenario of their own. So if one is up, this plays new games until the same score meets none.
    pub(super) async fn avoid_ties(&mut self) {
        let score = self.game().await.right_guesses;
        for _ in 0..MOST_FAULTS {
            let game = self.game().await;
            match game.counts() {
                Some([a, b]) if a == b => self.game = None,
                _ if game.right_guesses >= score => return,
                None => self.game = None,
                Some(_) => _ = game.guess(true).await,
            }
        }
        self.log.stop(Trouble::GivenUp, "no question came up whose accounts differ");
    }

    pub(super) async fn reach_the_end_of_the_deck(&mut self) {
        let mut budget = self.budget(TIME_TO_SEEK);
        while !budget.is_spent() {
            let faults = budget.faults;
            if let Err((trouble, what)) = self.play_a_round(&mut budget).await {
                self.log.stop(trouble, &what);
            }
            let game = self.game().await;
            if game.question.is_none() && budget.faults == faults {
                return;
            } else if game.deals_again() {
                self.log.not_applicable("the program deals its accounts again, which is allowed");
            }
        }
        self.log.stop(Trouble::GivenUp, "no game got to the end of the deck");
    }
}

/// The counts that accounts share, in order. And the rounds to a tie on average, if any pair is as likely as another.
fn ties_in(deck: &Deck) -> (Vec<u64>, usize) {
    let mut sharing = BTreeMap::new();
    deck.accounts().iter().for_each(|account| *sharing.entry(account.followers).or_insert(0) += 1);
    sharing.retain(|_, accounts| *accounts > 1);
    let pairs = |accounts: usize| accounts * (accounts - 1) / 2;
    let ties: usize = sharing.values().copied().map(pairs).sum();
    (sharing.into_keys().collect(), pairs(deck.accounts().len()).div_ceil(ties.max(1)))
}
