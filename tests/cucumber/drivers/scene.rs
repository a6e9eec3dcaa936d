//! What the World shares with its drivers: the stated luck, the step in hand, and what the last action came to.

use std::{cell::RefCell, fmt::Display, rc::Rc};

use cucumber::gherkin::StepType;

use super::{Luck, folded};

/// A handle. Its clones are the same scene.
#[derive(Clone, Default)]
pub struct Scene {
    pub luck: Luck,
    state: Rc<RefCell<State>>,
}

#[derive(Default)]
struct State {
    is_checking: bool,
    is_setting_up: bool,
    /// Whether the last action step got an answer of any kind.
    has_answer: bool,
    reply: Option<String>,
    refusal: Option<Refusal>,
    is_reply_checked: bool,
    /// Whether any part of the last action was accepted.
    has_accepted: bool,
    /// The names, items and typed lines that the steps have brought in.
    mentions: Vec<String>,
    /// The players whose moves a Given has made up.
    played_for: Vec<String>,
    /// A Given has ended the game, without saying how.
    is_ending_made_up: bool,
}

#[derive(Clone, Debug)]
pub struct Refusal {
    pub reason: String,
    /// From the server.
    pub status: Option<u64>,
    /// From somebody else's program, which may put it as it likes.
    pub is_freely_worded: bool,
}

impl<T: Display> From<T> for Refusal {
    fn from(reason: T) -> Self {
        Self { reason: rulebook::console::plain(&reason.to_string()), status: None, is_freely_worded: false }
    }
}

impl Scene {
    /// `kind` is that of the step's definition.
    pub fn begin_step(&self, keyword: StepType, kind: StepType, is_in_background: bool) {
        self.luck.set_optional(is_in_background);
        if kind != StepType::Then {
            self.assert_no_surprise();
            self.state.borrow_mut().refusal = None;
            self.state.borrow_mut().has_answer = false;
        }
        self.state.borrow_mut().is_checking = kind == StepType::Then;
        self.state.borrow_mut().is_setting_up = keyword == StepType::Given;
    }

    pub fn is_checking(&self) -> bool {
        self.state.borrow().is_checking
    }

    pub fn is_setting_up(&self) -> bool {
        self.state.borrow().is_setting_up
    }

    pub fn assert_may_act(&self) {
        assert!(!self.is_checking(), "a Then only looks: starting or playing a game belongs in a Given or a When");
    }

    /// For the two released sentences that play as they check.
    pub fn allow_acting(&self) {
        self.state.borrow_mut().is_checking = false;
    }

    /// Notes what an action came to: a reply, if there was one, or a refusal. Returns whether it was accepted.
    pub fn note(&self, answer: Result<Option<String>, Refusal>) -> bool {
        self.assert_may_act();
        self.assert_no_surprise();
        let mut state = self.state.borrow_mut();
        state.reply = answer.clone().unwrap_or_else(|refusal| Some(refusal.reason));
        state.refusal = answer.err();
        state.has_answer = true;
        state.is_reply_checked = false;
        state.has_accepted |= state.refusal.is_none();
        state.refusal.is_none()
    }

    /// Notes a set-up that the rules may refuse, and returns it if they have not.
    pub fn accepted<T>(&self, set_up: Result<T, impl Display>) -> Option<T> {
        self.note(set_up.as_ref().map(|_| None).map_err(Refusal::from));
        set_up.ok()
    }

    /// Ends a Given that has made moves up, so that no check takes the last of them for the scenario's own.
    pub fn forget_answer(&self) {
        self.assert_no_surprise();
        let mut state = self.state.borrow_mut();
        (state.has_answer, state.reply) = (false, None);
    }

    pub fn has_accepted(&self) -> bool {
        self.state.borrow().has_accepted
    }

    pub fn forget_acceptance(&self) {
        self.state.borrow_mut().has_accepted = false;
    }

    pub fn bring_in(&self, words: &str) {
        self.state.borrow_mut().mentions.push(words.to_owned());
    }

    /// A misspelt name or item is never there, so a denial about it would always pass.
    pub fn assert_brought_in(&self, thing: &str) {
        let spaced = |words: &str| format!(" {} ", folded(words));
        let is_known = self.state.borrow().mentions.iter().any(|words| spaced(words).contains(&spaced(thing)));
        assert!(is_known, "no step above has brought in {thing:?}");
    }

    pub fn note_played_for(&self, name: &str) {
        self.state.borrow_mut().played_for.push(folded(name));
    }

    pub fn note_made_up_ending(&self) {
        self.state.borrow_mut().is_ending_made_up = true;
    }

    pub fn assert_ending_is_stated(&self) {
        assert!(!self.state.borrow().is_ending_made_up, "a Given made up how the game ended. To check that, play it");
    }

    pub fn assert_no_move_is_made_up(&self) {
        self.assert_ending_is_stated();
        assert!(self.state.borrow().played_for.is_empty(), "a Given made up moves. To check them, state them");
    }

    pub fn assert_not_played_for(&self, name: &str) {
        let is_made_up = self.state.borrow().played_for.contains(&folded(name));
        assert!(!is_made_up, "a Given made up {name}'s moves. To check where they led, state them");
    }

    pub fn has_answer(&self) -> bool {
        self.state.borrow().has_answer
    }

    /// What the game last said, which may be the reason for a refusal.
    pub fn reply(&self) -> Option<String> {
        self.state.borrow().reply.clone()
    }

    pub fn refusal(&self) -> Option<Refusal> {
        assert!(self.has_answer(), "the step before tried nothing that a game could refuse");
        self.state.borrow().refusal.clone()
    }

    /// Says that a step has checked the reply, so that a refusal is no surprise.
    pub fn mark_reply_checked(&self) {
        self.state.borrow_mut().is_reply_checked = true;
    }

    /// Whether a step has spelled out the latest reply or refusal.
    pub fn is_reply_checked(&self) -> bool {
        self.state.borrow().is_reply_checked
    }

    pub fn unexpected_refusal(&self) -> Option<String> {
        let state = self.state.borrow();
        state.refusal.as_ref().filter(|_| !state.is_reply_checked).map(|refusal| refusal.reason.clone())
    }

    pub fn assert_no_surprise(&self) {
        if let Some(reason) = self.unexpected_refusal() {
            panic!("an action was refused, and the scenario does not expect that: {reason}");
        }
    }

    /// For a check on the result of the last action, which a refused one does not have.
    pub fn assert_accepted(&self, action: &str) {
        assert!(self.has_answer(), "the scenario's last action must be the {action} that this step checks");
        if let Some(refusal) = &self.state.borrow().refusal {
            panic!("the {action} was refused: {}", refusal.reason);
        }
    }
}
