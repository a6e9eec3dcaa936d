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

use std::{cell::RefCell, rc::Rc};

pub use brief::{Brief, part_of};
use cue::Cue;
pub use process::{Heard, Launcher, Process, Progress};
pub use unfit::Unfit;

/// What one scenario has done with the program. Its clones are the same log.
#[derive(Clone, Default)]
pub struct Log(Rc<RefCell<Entries>>);

#[derive(Default)]
struct Entries {
    /// The lines sent to the latest process, once there is one.
    typed: Option<Vec<String>>,
    /// For a program that deals at random, where typing the same lines would show nothing: the round in question.
    round: Option<String>,
    /// Why whatever goes wrong from here on is not this scenario's to judge.
    excuse: Option<&'static str>,
    /// The step at fault, where that is not the one that fails.
    blamed_step: Option<usize>,
    trouble: Option<Trouble>,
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
    NotBuilt,
    /// An adapter has left out a fact, which its solution may or may not have.
    Untold,
}

impl Log {
    pub fn stop(&self, trouble: Trouble, message: &str) -> ! {
        self.0.borrow_mut().trouble = Some(trouble);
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

    pub fn trouble(&self) -> Option<Trouble> {
        self.0.borrow().trouble
    }

    pub fn typed(&self) -> Option<Vec<String>> {
        self.0.borrow().typed.clone()
    }

    pub fn round(&self) -> Option<String> {
        self.0.borrow().round.clone()
    }

    pub fn excuse(&self) -> Option<&'static str> {
        self.0.borrow().excuse
    }

    pub fn blamed_step(&self) -> Option<usize> {
        self.0.borrow().blamed_step
    }

    fn note_round(&self, round: &str) {
        self.0.borrow_mut().round = Some(round.to_owned());
    }

    fn note_excuse(&self, excuse: Option<&'static str>) {
        self.0.borrow_mut().excuse = excuse;
    }

    fn blame(&self, step: Option<usize>) {
        self.0.borrow_mut().blamed_step = step;
    }

    fn note_start(&self) {
        self.0.borrow_mut().typed = Some(Vec::new());
    }

    fn note_line(&self, line: &str) {
        self.0.borrow_mut().typed.get_or_insert_default().push(line.to_owned());
    }
}
