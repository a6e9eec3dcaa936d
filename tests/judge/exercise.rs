//! The three exercises that people solve, and how a solution to each takes our own game's seat.

use std::{path::Path, rc::Rc};

use super::scorecard::part_of;
use crate::{
    harness::Case,
    judge::solution::{Launcher, Log, goose, higher_lower, survivors},
    world::World,
};

pub struct Exercise {
    /// Under `features/`.
    pub folder: &'static str,
    pub title: &'static str,
    /// What the source asks for. `@kata-1` marks the scenarios of the first.
    pub parts: &'static [&'static str],
    /// The parts that every later one stands on.
    pub foundations: &'static [usize],
    /// A part that passes only if all of the source's cases for it could be tried.
    pub all_or_nothing: Option<usize>,
}

const PRANK: usize = 7;

const GOOSE: Exercise = Exercise {
    folder: "goose",
    title: "the Goose game",
    parts: &[
        "Add players",
        "Move a player",
        "Win",
        "The game throws the dice",
        "The Bridge",
        "The Goose",
        "Prank (optional)",
    ],
    foundations: &[2],
    all_or_nothing: Some(PRANK),
};

const HIGHER_LOWER: Exercise = Exercise {
    folder: "higher_lower",
    title: "Higher Lower",
    parts: &["The main flow", "A and B differ", "3a: not a valid choice", "3b: a tie", "5a: no account is left"],
    foundations: &[],
    all_or_nothing: Some(4),
};

const SURVIVORS: Exercise = Exercise {
    folder: "survivors",
    title: "Zombie Survivor",
    parts: &["Survivors", "Equipment", "The game", "Experience and levels", "Game history", "Skills"],
    foundations: &[1],
    all_or_nothing: None,
};

/// A program that has been tried, and can be played.
#[derive(Clone)]
pub enum Solution {
    Goose(goose::Habits),
    HigherLower(higher_lower::Habits),
    Survivors(Launcher),
}

impl Exercise {
    pub fn named_by(filters: &[String]) -> &'static Self {
        let is_named = |exercise: &&Self| {
            filters.iter().any(|filter| filter.split(['/', '\\', ':']).any(|part| part == exercise.folder))
        };
        [&HIGHER_LOWER, &SURVIVORS].into_iter().find(is_named).unwrap_or(&GOOSE)
    }

    pub async fn probe(
        &self,
        launcher: &Launcher,
        accounts: Option<&Path>,
        cases: &[Case<'_>],
    ) -> Result<Solution, String> {
        if let Some(folder) = launcher.folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(format!("there is no folder {} to start the command in", folder.display()));
        }
        match (self.folder, accounts) {
            ("higher_lower", Some(path)) => {
                let deck = rulebook::console::open_deck(path)
                    .map_err(|problem| format!("the deck for --accounts cannot be used: {problem}"))?;
                higher_lower::probe(launcher.clone(), deck).await.map(Solution::HigherLower)
            }
            ("higher_lower", None) => {
                Err("the judge must know the program's counts: give its deck with --accounts FILE.csv".into())
            }
            (_, Some(_)) => Err("--accounts is for Higher Lower: add features/higher_lower".into()),
            ("survivors", None) => survivors::probe(launcher).await.map(|()| Solution::Survivors(launcher.clone())),
            _ => {
                let will_move = cases.iter().any(|case| part_of(case.tags()) != Some(1));
                goose::probe(launcher.clone(), will_move).await.map(Solution::Goose)
            }
        }
    }
}

impl Solution {
    pub fn seat(&self, world: &mut World, tags: &[String], log: Log) {
        match self.clone() {
            Self::Goose(habits) => {
                let is_a_dialogue = tags.iter().any(|tag| tag == "source");
                let demands =
                    goose::Demands { wording: is_a_dialogue, pranks: part_of(tags).is_none_or(|part| part == PRANK) };
                world.factories.goose =
                    Rc::new(move |scene, game| Box::new(goose::Solution::new(&habits, demands, scene, &log, game)));
            }
            Self::HigherLower(habits) => {
                world.factories.higher_lower = Rc::new(move |scene, deal| {
                    Box::new(higher_lower::Solution::new(&habits, scene, &log, deal.is_some()))
                });
            }
            Self::Survivors(launcher) => {
                world.factories.survivors =
                    Rc::new(move |scene| Box::new(survivors::Solution::new(&launcher, scene, &log)));
            }
        }
    }

    /// A last line for the scorecard, where a pass rests on chance.
    pub fn confidence(&self) -> String {
        let Self::HigherLower(habits) = self else { return String::new() };
        let (guesses, games) = habits.tally.get();
        format!(
            "\n  Guesses made: {guesses}. Games played: {games}.{}",
            match habits.rounds_checked.get().unwrap_or(0) / 3 {
                0 | 1 => String::new(),
                // If n tries all miss what has a chance p, then p < 3/n, with 95% confidence.
                rarity => format!(
                    " A fault of lines 1 or 2 that strikes more than 1 right guess in {rarity} would have shown, with 95% certainty."
                ),
            }
        )
    }
}
