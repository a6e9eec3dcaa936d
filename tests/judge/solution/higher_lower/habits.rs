//! What is known of a program, and what a whole run has seen of it.

use std::{cell::RefCell, rc::Rc};

use rulebook::higher_lower::Deck;

use crate::judge::solution::Launcher;

#[derive(Clone)]
pub struct Habits {
    pub launcher: Launcher,
    pub deck: Rc<Deck>,
    /// For "A has more" and "B has more".
    pub keys: [&'static str; 2],
    /// Its words are no verdict on a guess.
    pub prompt: String,
    /// How higher and lower were understood.
    pub note_on_keys: Option<String>,
    pub tally: Rc<RefCell<Tally>>,
}

#[derive(Default)]
pub struct Tally {
    pub guesses: usize,
    pub games: usize,
    pub best_score: usize,
    /// The rounds that a scenario about every round got to see, and those it asked for, if they were fewer.
    pub shortfall: Option<(usize, usize)>,
    /// A program that lets only one side win a tie is played on by taking that side.
    pub takes_a_at_a_tie: bool,
}

impl Habits {
    /// What the verdicts rest on.
    pub fn notes(&self) -> Vec<String> {
        let Tally { guesses, games, best_score, shortfall, .. } = *self.tally.borrow();
        let played =
            format!("Guesses made: {guesses}. Games played: {games}. No game went beyond a score of {best_score}.");
        let cut =
            shortfall.map(|(seen, wanted)| format!("Only {seen} of a scenario's {wanted} rounds could be played."));
        self.note_on_keys.clone().into_iter().chain([played]).chain(cut).collect()
    }
}
