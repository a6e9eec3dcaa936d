//! Drivers for somebody else's program, on its standard input and output.
//!
//! A driver that cannot go on writes why in the `Log`, where the judge reads it, and then fails the step.

mod brief;
mod cue;
pub mod goose;
pub mod higher_lower;
mod process;
pub mod survivors;
mod unfit;

use std::{
    cell::{RefCell, RefMut},
    rc::Rc,
};

pub use brief::{Brief, part_of};
use cue::Cue;
pub use process::{Heard, Launcher, Process, Progress};
pub use unfit::Unfit;

/// What one scenario has done with the program. Its clones are the same log.
#[derive(Clone, Default)]
pub struct Log(Rc<RefCell<Entries>>);

#[derive(Default)]
pub struct Entries {
    /// The lines sent to the latest process, once there is one.
    pub typed: Option<Vec<String>>,
    /// For a program that deals at random, where typing the same lines would show nothing: the round in question.
    pub round: Option<String>,
    pub trouble: Option<Trouble>,
    /// Whose fault it is, should the scenario fail now.
    pub blame: Option<Blame>,
    /// The step at fault, where that is not the one that fails.
    pub blamed_step: Option<usize>,
    /// The first fault of the main flow that was met on the way to something else.
    pub stray: Option<(Trouble, String)>,
    /// The judge has stopped waiting for a reply that may not have been whole.
    pub has_cut_a_reply: bool,
}

/// The part of the exercise whose rule was broken.
#[derive(Clone, Copy)]
pub enum Blame {
    Sure(usize),
    /// Only if that part's own scenarios have failed in the same way.
    Likely(usize),
}

impl Blame {
    pub fn part(self) -> usize {
        let (Self::Sure(part) | Self::Likely(part)) = self;
        part
    }
}

/// Why a driver stopped a scenario. A failure with none of these is a plain wrong result too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    Wrong,
    Wording,
    /// It gave no answer in time, which may be the machine's fault.
    Silence,
    /// It crashed or flooded its output.
    Breakdown,
    NotApplicable,
    /// The scenario does apply, but the judge could not get to its case.
    GivenUp,
    NotBuilt,
    /// An adapter has left out a fact, which its solution may or may not have.
    Untold,
}

impl Log {
    pub fn entries(&self) -> RefMut<'_, Entries> {
        self.0.borrow_mut()
    }

    pub fn stop(&self, trouble: Trouble, message: &str) -> ! {
        self.entries().trouble = Some(trouble);
        panic!("{message}")
    }

    pub fn not_applicable(&self, reason: &str) -> ! {
        self.stop(Trouble::NotApplicable, reason)
    }

    /// Stops unless the program has answered and is still listening.
    pub fn check_alive(&self, line: &str, heard: &Heard) {
        if let Some((trouble, what)) = heard.trouble() {
            let when = if line.is_empty() { "at its start".to_owned() } else { format!("after `{line}`") };
            self.stop(trouble, &format!("{when} the program {what}\n{}", heard.last_output()));
        }
    }

    fn note_round(&self, round: &str) {
        self.entries().round = Some(round.to_owned());
    }
}
