//! The three exercises that people solve, and how a solution to each takes our own game's seat.

use std::rc::Rc;

use rulebook::higher_lower::Deck;

use crate::{
    drivers::{Drivers, Factory, GooseDriver, HigherLowerDriver, Ours, SurvivorsDriver},
    harness::Case,
    judge::solution::{Brief, Launcher, Log, Unfit, goose, higher_lower, part_of, survivors},
    world::{Luck, World},
};

pub struct Exercise {
    /// Under `features/`.
    pub folder: &'static str,
    pub title: &'static str,
    /// What the source asks for. `@kata-1` marks the scenarios of the first.
    pub parts: &'static [&'static str],
    /// A part that a solution may leave out.
    pub optional: Option<usize>,
}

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
    optional: Some(goose::PRANK),
};

const HIGHER_LOWER: Exercise = Exercise {
    folder: "higher_lower",
    title: "Higher Lower",
    parts: &["The main flow", "A and B differ", "3a: not a valid choice", "3b: a tie", "5a: no account is left"],
    optional: None,
};

const SURVIVORS: Exercise = Exercise {
    folder: "survivors",
    title: "Zombie Survivor",
    parts: &["Survivors", "Equipment", "The game", "Experience and levels", "Game history", "Skills"],
    optional: None,
};

/// A program that has been tried, and can be played.
#[derive(Clone)]
pub enum Solution {
    Goose(goose::Habits),
    HigherLower(higher_lower::Habits),
    Survivors(Launcher),
}

/// A solution in one scenario. Any other game that the scenario plays is our own.
struct Seat {
    solution: Solution,
    brief: Brief,
    log: Log,
}

impl Exercise {
    /// The one that these paths or words name. With none, it is the Goose game.
    pub fn named_by(filters: &[String]) -> Result<&'static Self, String> {
        let mut named = Vec::<&Self>::new();
        for filter in filters {
            let parts: Vec<_> = filter.split(['/', '\\', ':']).collect();
            let chapter =
                parts.iter().rposition(|part| *part == "features").map_or(parts.first(), |at| parts.get(at + 1));
            match chapter.copied().unwrap_or_default() {
                game @ ("battleship" | "race") => {
                    return Err(format!(
                        "there is no judge for features/{game}. Hand it out as a kit, whose own steps check a solution:\n  \
                         cargo test --test cucumber -- features/{game} --kit python --out ../{game}-kata\n\
                         Mark the finished kits with --against-kit"
                    ));
                }
                front @ ("console" | "online" | "protocol") => {
                    return Err(format!(
                        "there is no judge for features/{front}, only for goose, higher_lower and survivors"
                    ));
                }
                _ => {}
            }
            let exercise = |part: &&str| [&GOOSE, &HIGHER_LOWER, &SURVIVORS].into_iter().find(|it| it.folder == *part);
            named.extend(parts.iter().rev().find_map(exercise));
        }
        named.dedup_by_key(|exercise| exercise.folder);
        match named[..] {
            [] => Ok(&GOOSE),
            [one] => Ok(one),
            [one, other, ..] => Err(format!("a run judges one exercise, not {} and {}", one.title, other.title)),
        }
    }

    pub fn needs_a_deck(&self) -> bool {
        self.folder == HIGHER_LOWER.folder
    }

    /// There is a deck if the exercise needs one.
    pub async fn probe(
        &self,
        launcher: &Launcher,
        deck: Option<Deck>,
        cases: &[Case<'_>],
        concurrency: usize,
    ) -> Result<Solution, Unfit> {
        match deck {
            Some(deck) => higher_lower::probe(launcher.clone(), deck).await.map(Solution::HigherLower),
            None if self.folder == SURVIVORS.folder => {
                survivors::probe(launcher).await.map(|()| Solution::Survivors(launcher.clone()))
            }
            None => {
                let will_move = cases.iter().any(|case| part_of(case.tags()) != Some(1));
                goose::probe(launcher.clone(), will_move, concurrency).await.map(Solution::Goose)
            }
        }
    }
}

impl Solution {
    pub fn seat(&self, world: &mut World, brief: Brief, log: Log) {
        world.drivers = Drivers(Rc::new(Seat { solution: self.clone(), brief, log }));
    }

    /// Last lines for the scorecard, where a verdict rests on chance.
    pub fn notes(&self) -> Vec<String> {
        if let Self::HigherLower(habits) = self { habits.notes() } else { Vec::new() }
    }

    /// What keeps most of the exercise from being judged.
    pub fn shortfall(&self) -> Option<Unfit> {
        if let Self::Goose(habits) = self { habits.moves_nobody.clone() } else { None }
    }
}

impl Factory for Seat {
    fn goose(&self, luck: &Luck) -> Box<dyn GooseDriver> {
        let Solution::Goose(habits) = &self.solution else { return Ours.goose(luck) };
        Box::new(goose::Solution::new(habits, &self.brief, luck, &self.log))
    }

    fn survivors(&self, luck: &Luck) -> Box<dyn SurvivorsDriver> {
        let Solution::Survivors(launcher) = &self.solution else { return Ours.survivors(luck) };
        Box::new(survivors::Solution::new(launcher, luck, &self.log))
    }

    fn higher_lower(&self, luck: &Luck, deck: Option<Deck>) -> Box<dyn HigherLowerDriver> {
        let Solution::HigherLower(habits) = &self.solution else { return Ours.higher_lower(luck, deck) };
        Box::new(higher_lower::Solution::new(habits, &self.brief, &self.log, deck.is_some()))
    }
}
