//! How a program's output ends when it waits for an answer. Once that is known, nobody need wait for silence.

use std::{cell::RefCell, rc::Rc};

/// What all the questions seen so far have ended in. Its clones are the same cue.
#[derive(Clone, Default)]
pub struct Cue(Rc<RefCell<Option<String>>>);

/// Whether a line asks only for the Enter key.
pub fn waits_for_enter(line: &str) -> bool {
    line.to_lowercase().contains("press enter")
}

impl Cue {
    pub fn ends(&self, line: &str) -> bool {
        self.0.borrow().as_ref().is_some_and(|cue| !cue.is_empty() && line.ends_with(cue))
    }

    /// It is, unless the questions have turned out to have no ending in common.
    pub fn is_worth_waiting_for(&self) -> bool {
        self.0.borrow().as_ref().is_none_or(|cue| !cue.is_empty())
    }

    /// Takes the last line of a question after which the program fell silent.
    pub fn learn(&self, line: &str) {
        let mut cue = self.0.borrow_mut();
        let known = cue.get_or_insert_with(|| line.to_owned());
        while !line.ends_with(known.as_str()) {
            known.remove(0);
        }
    }
}
