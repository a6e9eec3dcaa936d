//! What is known of a program, and what a whole run has seen of it.

use std::{cell::RefCell, rc::Rc, time::Duration};

use rulebook::higher_lower::Deck;

use crate::judge::solution::Launcher;

/// A program whose very quickest reply takes this long sleeps on purpose. A busy machine slows only some replies.
const PAUSE: Duration = Duration::from_millis(50);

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
    /// Those in mid-game, in scenarios that are about something else.
    pub crashes: usize,
    pub quickest_reply: Option<Duration>,
    /// The fewest rounds that a scenario about every round got to see.
    pub rounds_checked: Option<usize>,
}

impl Tally {
    pub fn forget_play(&mut self) {
        *self = Self { quickest_reply: self.quickest_reply, ..Self::default() };
    }
}

impl Habits {
    pub fn pauses(&self) -> bool {
        self.tally.borrow().quickest_reply.is_some_and(|took| took >= PAUSE)
    }

    /// What the verdicts rest on. `passes` tells whether a line of the scorecard does.
    pub fn notes(&self, passes: impl Fn(usize) -> bool) -> Vec<String> {
        let Tally { guesses, games, crashes, rounds_checked, .. } = *self.tally.borrow();
        let mut notes = Vec::from_iter(self.note_on_keys.clone());
        let lines = match [passes(1) && crashes == 0, passes(2)] {
            [true, true] => Some("lines 1 or 2"),
            [true, false] => Some("line 1"),
            [false, true] => Some("line 2"),
            [false, false] => None,
        };
        // If n tries all miss what has a chance p, then p < 3/n, with 95% confidence.
        let rarity = rounds_checked.map(|rounds| rounds / 3).filter(|rarity| *rarity > 1);
        let certainty = lines.zip(rarity).map(|(lines, rarity)| {
            format!(" A fault of {lines} that strikes more than 1 right guess in {rarity} would have shown, with 95% certainty.")
        });
        notes.push(format!("Guesses made: {guesses}. Games played: {games}.{}", certainty.unwrap_or_default()));
        notes
            .extend((crashes > 0).then(|| format!("It crashed in {crashes} games that were played for lines 2 to 5.")));
        notes.extend(self.pauses().then(|| "It pauses in every round, so fewer rounds were played.".to_owned()));
        notes
    }
}
