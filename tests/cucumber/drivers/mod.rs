//! How a game is reached: in this process, over HTTP, in a browser, or as somebody else's program.
//!
//! An action notes its reply or refusal in the `Scene`. A driver panics over what it cannot do.

pub mod battleship;
#[path = "../../support/client.rs"]
pub mod client;
#[path = "../../fronts/drivers/command.rs"]
pub mod command;
pub mod goose;
pub mod higher_lower;
#[path = "../../fronts/drivers/online/mod.rs"]
pub mod online;
#[path = "../../support/program.rs"]
pub mod program;
pub mod race;
pub mod survivors;
#[path = "../../fronts/drivers/terminal.rs"]
pub mod terminal;

mod local;
mod luck;
mod scene;

use std::rc::Rc;

use async_trait::async_trait;
pub use local::Local;
pub use luck::{Draw, Luck};
pub use scene::{Refusal, Scene};
use unicode_normalization::UnicodeNormalization as _;

/// A name as the games compare it: case, spacing, and how an accent or apostrophe is typed make no difference.
pub fn folded(name: &str) -> String {
    let words: Vec<_> = name.split_whitespace().collect();
    words.join(" ").replace('’', "'").to_lowercase().nfc().collect()
}

/// What all the games share.
#[async_trait(?Send)]
pub trait Driver {
    async fn type_line(&mut self, line: &str);
    /// Makes up moves until the game is over, and won by this player if one is named.
    async fn play_to_the_end(&mut self, winner: Option<&str>);

    /// In order of joining.
    async fn players(&mut self) -> Vec<String>;
    async fn has_player(&mut self, name: &str) -> bool {
        self.players().await.iter().any(|player| folded(player) == folded(name))
    }
    async fn winners(&mut self) -> Vec<String>;
    async fn is_over(&mut self) -> bool;
    async fn snapshot(&mut self) -> Snapshot;

    /// Any last check, after a scenario that has passed so far.
    async fn finish(&mut self) {}
}

/// A game at one moment. Two differ whenever the game does.
#[derive(PartialEq)]
pub enum Snapshot {
    Goose(rulebook::goose::Game),
    Race(rulebook::race::Race),
    Battleship(rulebook::battleship::Game),
    /// The history only grows, so its length stands for it.
    Survivors {
        band: Vec<rulebook::survivors::Survivor>,
        events: usize,
    },
    HigherLower {
        score: usize,
        is_over: bool,
    },
    /// Whatever a game in another process tells of itself.
    Told(String),
}

/// Where the games that can be judged get their drivers. By default those are our own.
#[derive(Clone)]
#[allow(clippy::type_complexity, reason = "each signature is used once")]
pub struct Factories {
    pub goose: Rc<dyn Fn(&Scene, rulebook::goose::Game) -> Box<dyn goose::GooseDriver>>,
    pub survivors: Rc<dyn Fn(&Scene) -> Box<dyn survivors::SurvivorsDriver>>,
    /// With no deck, any will do.
    pub higher_lower: Rc<dyn Fn(&Scene, Option<higher_lower::Deal>) -> Box<dyn higher_lower::QuizDriver>>,
}

impl Default for Factories {
    fn default() -> Self {
        Self {
            goose: Rc::new(|scene, game| Local::goose(scene, game)),
            survivors: Rc::new(|scene| Local::survivors(scene)),
            higher_lower: Rc::new(|scene, deal| higher_lower::Quiz::dealt(scene, deal)),
        }
    }
}
