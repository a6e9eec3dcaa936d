//! A game as a scenario plays it: what the Givens have stated of it, and what the last action came to.

use std::{
    any::Any,
    cell::Cell,
    fmt::Debug,
    ops::{Deref, DerefMut},
};

use rulebook::is_same_name;

use crate::drivers::{Driver, Refusal};

/// A check looks straight through it at the game. A Given goes through `state`, and an action through `attempt`.
pub struct Session<G> {
    game: G,
    /// What Givens have spoken of, such as "Ann's damage".
    stated: Vec<String>,
    pub last_action: LastAction,
}

#[derive(Default)]
pub struct LastAction {
    /// What it returned, unless a Given has come since.
    result: Option<Result<Box<dyn Any>, Refusal>>,
    has_changed_the_game: bool,
    /// A check has asked about its refusal.
    is_expected: Cell<bool>,
    /// Some step has stated or tried something.
    has_begun: bool,
}

impl<G> Session<G> {
    pub fn new(game: G) -> Self {
        Self { game, stated: Vec::new(), last_action: LastAction::default() }
    }

    /// Says that a Given is about to make `subject` this `value`. That fails if an earlier Given or move has settled
    /// it otherwise.
    pub fn state<T: Debug + Default + PartialEq>(&mut self, subject: &str, value: T, current: T) {
        if value != current {
            let is_open = current == T::default() && !self.is_stated(subject);
            assert!(is_open, "this contradicts the steps above, which leave {subject} at {current:?}");
        }
        self.settle(subject);
    }

    /// Says that a Given has had the last word on `subject`.
    pub fn settle(&mut self, subject: &str) {
        self.last_action.forget();
        self.stated.push(subject.to_owned());
    }

    /// Says that a Given is about to change `subject` on its way. That fails if an earlier Given has stated it.
    pub fn assert_open(&mut self, subject: &str) {
        assert!(!self.is_stated(subject), "this contradicts the Given above that states {subject}");
        self.last_action.forget();
    }

    /// Tries an action, and keeps what it came to. A refusal fails the scenario, unless a check expects it.
    pub fn attempt<T: 'static, E: Into<Refusal>>(&mut self, action: impl FnOnce(&mut G) -> Result<T, E>)
    where
        G: Clone + PartialEq,
    {
        self.last_action.forget();
        let before = self.game.clone();
        let result = action(&mut self.game);
        self.last_action.record(result, self.game != before);
    }

    pub fn is_stated(&self, subject: &str) -> bool {
        self.stated.iter().any(|stated| is_same_name(stated, subject))
    }
}

impl<D: Driver + ?Sized> Session<Box<D>> {
    /// The same as `attempt`, for a game that may be somebody else's program.
    pub async fn attempt_async<T: 'static>(&mut self, action: impl AsyncFnOnce(&mut D) -> Result<T, Refusal>) {
        self.last_action.forget();
        let before = self.game.snapshot().await;
        let result = action(&mut self.game).await;
        self.last_action.record(result, self.game.snapshot().await != before);
    }
}

impl LastAction {
    pub fn record<T: 'static>(&mut self, result: Result<T, impl Into<Refusal>>, has_changed_the_game: bool) {
        self.forget();
        self.result = Some(result.map(|outcome| Box::new(outcome) as Box<dyn Any>).map_err(Into::into));
        self.has_changed_the_game = has_changed_the_game;
    }

    /// What it returned. It must have been of the `kind` that returns a `T`.
    pub fn outcome<T: 'static>(&self, kind: &str) -> &T {
        let outcome = self.result().as_ref().unwrap_or_else(|refusal| panic!("it was refused: {}", refusal.reason));
        outcome.downcast_ref().unwrap_or_else(|| panic!("the last action must be the {kind} that this step checks"))
    }

    /// Whoever asks has expected it.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.is_expected.set(true);
        self.result().as_ref().err()
    }

    pub fn has_changed_the_game(&self) -> bool {
        self.result();
        self.has_changed_the_game
    }

    pub fn unexpected_refusal(&self) -> Option<&str> {
        let refusal = self.result.as_ref()?.as_ref().err()?;
        (!self.is_expected.get()).then_some(&refusal.reason)
    }

    pub fn assert_no_surprise(&self) {
        if let Some(reason) = self.unexpected_refusal() {
            panic!("an action was refused, and the scenario does not expect that: {reason}");
        }
    }

    /// For a step that starts the game over.
    pub fn assert_none_yet(&self) {
        assert!(!self.has_begun, "this starts the game again, and would throw away what the steps above set up");
    }

    fn forget(&mut self) {
        self.assert_no_surprise();
        *self = Self { has_begun: true, ..Self::default() };
    }

    fn result(&self) -> &Result<Box<dyn Any>, Refusal> {
        self.result.as_ref().expect("this checks an action, and the step before it tried none")
    }
}

impl<G> Deref for Session<G> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.game
    }
}

impl<G> DerefMut for Session<G> {
    fn deref_mut(&mut self) -> &mut G {
        &mut self.game
    }
}
