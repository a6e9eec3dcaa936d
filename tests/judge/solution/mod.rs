//! Drivers for somebody else's program, on its standard input and output.
//!
//! A driver that cannot go on writes why in the `Log`, where the judge reads it, and then fails the step.

pub mod goose;
pub mod higher_lower;
mod process;
pub mod survivors;

use std::{cell::RefCell, rc::Rc};

pub use process::{Heard, Launcher, Process, Progress};

/// What one scenario has done with the program. Its clones are the same log.
#[derive(Clone, Default)]
pub struct Log(Rc<RefCell<Entries>>);

#[derive(Default)]
struct Entries {
    /// The lines sent to the latest process, once there is one.
    typed: Option<Vec<String>>,
    /// Its latest output, where a verdict rests on how that was read.
    output: String,
    trouble: Option<Trouble>,
}

/// Why a driver stopped a scenario. A failure with none of these is a plain wrong result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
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

    pub fn output(&self) -> String {
        self.0.borrow().output.clone()
    }

    fn note_output(&self, output: String) {
        self.0.borrow_mut().output = output;
    }

    fn note_start(&self) {
        self.0.borrow_mut().typed = Some(Vec::new());
    }

    fn note_line(&self, line: &str) {
        self.0.borrow_mut().typed.get_or_insert_default().push(line.to_owned());
    }
}
