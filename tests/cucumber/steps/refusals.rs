//! Refusals, in every game. One that the scenario does not expect fails the scenario.

use std::fmt::Display;

use cucumber::then;

use super::{World, parameters::Text, tables::assert_same};

/// What became of the latest action.
#[derive(Debug, Default)]
pub struct LastAction {
    refusal: Option<String>,
    expected: bool,
    changed: Option<bool>,
}

impl LastAction {
    /// Performs an action on a game, noting whether it was refused and whether the game changed.
    pub fn attempt<G: Clone + PartialEq, T, R: Display>(
        &mut self,
        game: &mut G,
        action: impl FnOnce(&mut G) -> Result<T, R>,
    ) -> Option<T> {
        let before = game.clone();
        let result = action(game);
        self.note(result.as_ref().err().map(R::to_string), *game != before);
        result.ok()
    }

    pub fn note(&mut self, refusal: Option<String>, changed: bool) {
        self.assert_no_surprise();
        *self = Self { refusal, expected: false, changed: Some(changed) };
    }

    /// Says that a step has checked the refusal, if there was one.
    pub fn acknowledge(&mut self) {
        self.expected = true;
    }

    pub fn assert_no_surprise(&self) {
        if let (Some(reason), false) = (&self.refusal, self.expected) {
            panic!("an action was refused, and the scenario does not expect that: {reason}");
        }
    }
}

#[then(expr = "it is refused with {text}")]
fn refused(world: &mut World, reason: Text) {
    assert_same(&reason, world.last.refusal.as_deref().expect("nothing was refused"));
    world.last.acknowledge();
}

#[then("nothing has changed")]
fn unchanged(world: &mut World) {
    assert!(!world.last.changed.expect("nothing has been tried yet"), "the game has changed");
}
