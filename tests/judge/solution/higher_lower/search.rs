//! Long play, over many games. It is bounded by counts and not by the clock, so a busy machine plays as much.

use std::collections::BTreeMap;

use rulebook::higher_lower::Deck;

use super::{Solution, game::Game};
use crate::{drivers::Round, judge::solution::Trouble};

/// A tie is sought for this many times the rounds that it takes on average. That misses once in e¹⁴, or a million.
const TIES_DUE: usize = 14;
const MOST_ROUNDS: usize = 50_000;
const MOST_GAMES: usize = 500;
/// This many games show whether a program can be played for long.
const TRIAL_GAMES: usize = 25;
const MOST_SILENCES: usize = 3;
/// What a program that pauses gets, for a search and for a game to the end of its deck.
const MOST_SLOW_ROUNDS: usize = 30;
const LONGEST_SLOW_GAME: usize = 100;

impl Solution {
    /// Guesses right, game after game, until `is_found` says so of the game, or the rounds are played.
    pub(super) async fn search(&mut self, most_rounds: usize, is_found: fn(&Game) -> bool) -> Vec<Round> {
        let (mut rounds, mut games, mut silences) = (Vec::new(), 0, 0);
        let is_deck_long = self.habits.deck.accounts().len() > 5;
        loop {
            let is_enough = rounds.len() >= most_rounds || (rounds.len() >= MOST_SLOW_ROUNDS && self.habits.pauses());
            let game = self.game().await;
            if is_enough || is_found(game) {
                return rounds;
            }
            // What happens when the deck runs out is one scenario's to judge, so the others start afresh before that.
            let can_go_on = !game.is_near_the_end() || game.has_repeated;
            let Some((question, counts)) = game.question.clone().zip(game.counts()).filter(|_| can_go_on) else {
                games += 1;
                let games_end_at_once = is_deck_long && games >= TRIAL_GAMES && 2 * rounds.len() < 5 * games;
                if games >= MOST_GAMES || games_end_at_once || silences >= MOST_SILENCES {
                    return rounds;
                }
                self.start_afresh().await;
                continue;
            };
            // So is what happens at a tie.
            let is_ordinary = !game.is_near_the_end() && counts[0] != counts[1];
            let was_accepted = game.guess(true).await;
            let next_a = game.question.as_ref().map(|[a, _]| a.clone());
            let (score, right_guesses, evidence) = (game.screen.score, game.right_guesses, game.evidence.clone());
            rounds.push(Round { question, counts, was_accepted, next_a, score, right_guesses, evidence });
            if let Some((trouble, what)) = game.mishap() {
                game.question = None;
                silences += usize::from(trouble == Trouble::Silence);
                if is_ordinary && self.is_about_the_main_flow {
                    self.log.stop(trouble, &what);
                }
                self.habits.tally.borrow_mut().crashes += usize::from(is_ordinary && trouble == Trouble::Breakdown);
            }
        }
    }

    pub(super) async fn search_for_a_tie(&mut self) {
        let Some(rarity) = rounds_to_a_tie(&self.habits.deck) else {
            self.log.not_applicable("no two accounts in the deck have the same count");
        };
        let rounds = self.search((TIES_DUE * rarity).min(MOST_ROUNDS), Game::is_at_a_tie).await.len();
        if !self.game().await.is_at_a_tie() {
            self.log.not_applicable(&format!("no tie came up in {rounds} rounds. The deck has one in {rarity}"));
        }
    }

    /// Ties have a scenario of their own. So if one is up, this plays new games until the same score meets none.
    pub(super) async fn avoid_ties(&mut self) {
        let score = self.game().await.right_guesses;
        for _ in 0..MOST_GAMES {
            let game = self.game().await;
            match game.counts() {
                Some([a, b]) if a == b => self.game = None,
                _ if game.right_guesses >= score => return,
                None => self.game = None,
                Some(_) => _ = game.guess(true).await,
            }
        }
        self.log.not_applicable("no question came up whose accounts differ");
    }

    /// Whatever goes wrong on the way there is another scenario's to judge.
    pub(super) async fn reach_the_end_of_the_deck(&mut self) {
        let (habits, log) = (self.habits.clone(), self.log.clone());
        let (mut rounds, mut games, mut silences) = (0, 0, 0);
        while games < TRIAL_GAMES && silences < MOST_SILENCES && !(rounds >= LONGEST_SLOW_GAME && habits.pauses()) {
            let game = self.game().await;
            if game.right_guesses >= 2 * habits.deck.accounts().len() || (game.has_repeated && habits.pauses()) {
                log.not_applicable("the program deals its accounts again, which is allowed");
            }
            let is_near_the_end = game.is_near_the_end();
            let is_right = game.question.is_some() && game.guess(true).await;
            rounds += 1;
            match game.mishap() {
                Some((trouble, what)) if is_near_the_end => log.stop(trouble, &what),
                None if is_right && game.question.is_none() => return,
                None if is_right => {}
                mishap => {
                    games += 1;
                    silences += usize::from(matches!(mishap, Some((Trouble::Silence, _))));
                    self.game = None;
                }
            }
        }
        log.not_applicable("no game got to the end of the deck");
    }
}

/// On average, if any two accounts are as likely to meet as any others.
fn rounds_to_a_tie(deck: &Deck) -> Option<usize> {
    let mut sharing = BTreeMap::new();
    deck.accounts().iter().for_each(|account| *sharing.entry(account.followers).or_insert(0) += 1);
    let pairs = |accounts: usize| accounts * (accounts - 1) / 2;
    let ties: usize = sharing.into_values().map(pairs).sum();
    (ties > 0).then(|| pairs(deck.accounts().len()).div_ceil(ties))
}
