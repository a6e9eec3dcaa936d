//! How a step reaches the three games that somebody else's program can stand in for.
//!
//! Each is a trait, with our own game behind it by default. The race and Battleship need none.

mod goose;
mod higher_lower;
mod survivors;

use std::{fmt::Display, rc::Rc};

use async_trait::async_trait;
pub use goose::{GooseDriver, type_at};
pub use higher_lower::{Guessed, HigherLowerDriver, OurHigherLower, Round, any_accounts, followers};
use rulebook::{
    console::{Chance as _, plain},
    higher_lower::Deck,
};
pub use survivors::{Action, SurvivorsDriver};

use crate::world::Luck;

#[async_trait(?Send)]
pub trait Driver {
    /// The game as it stands. Two differ whenever the game does.
    async fn snapshot(&mut self) -> String;
    async fn is_over(&mut self) -> bool;
}

/// Why a game did not allow an action.
pub struct Refusal {
    pub reason: String,
    /// It is from somebody else's program, which may put it as it likes.
    pub is_freely_worded: bool,
}

impl<T: Display> From<T> for Refusal {
    fn from(reason: T) -> Self {
        Self { reason: plain(&reason.to_string()), is_freely_worded: false }
    }
}

/// Makes the driver for each game.
pub trait Factory {
    fn goose(&self, luck: &Luck) -> Box<dyn GooseDriver> {
        Box::new(goose::OurGoose::new(luck))
    }

    fn survivors(&self, luck: &Luck) -> Box<dyn SurvivorsDriver> {
        Box::new(rulebook::survivors::Game::start(luck.clone().now()))
    }

    /// With no deck, any will do.
    fn higher_lower(&self, luck: &Luck, deck: Option<Deck>) -> Box<dyn HigherLowerDriver> {
        Box::new(OurHigherLower::new(luck, deck))
    }
}

/// Makes our own games.
pub struct Ours;

impl Factory for Ours {}

#[derive(derive_more::Deref)]
pub struct Drivers(pub Rc<dyn Factory>);

impl Default for Drivers {
    fn default() -> Self {
        Self(Rc::new(Ours))
    }
}
