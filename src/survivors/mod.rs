//! Zombie Survivor. Specified in `features/survivors/`.
//!
//! ```
//! use std::time::SystemTime;
//! use rulebook::survivors::{Game, Level};
//!
//! let mut game = Game::start(SystemTime::now());
//! game.add("Ann")?;
//! game.equip("Ann", "Frying pan")?;
//! game.kill("Ann", 7)?;
//!
//! assert_eq!(game.level(), Level::Yellow);
//! assert_eq!(game.survivor("Ann")?.actions(), 4);
//! # Ok::<(), rulebook::survivors::Refusal>(())
//! ```

mod event;
mod skills;
mod survivor;

use std::{collections::BTreeMap, time::SystemTime};

pub use event::Event;
pub use skills::{Level, Skill};
pub use survivor::{Room, Survivor};

use crate::{BadName, name};

const LARGEST_KILL: u32 = 1_000_000;

/// Why the game did not allow something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum Refusal {
    #[error(transparent)]
    BadName(#[from] BadName),
    #[error("The name {0} is taken")]
    NameTaken(String),
    #[error("There is no survivor named {0}")]
    UnknownSurvivor(String),
    #[error("{0} is dead")]
    Dead(String),
    #[error("{0} cannot carry more than {1} items")]
    Full(String, usize),
    #[error("{0} must discard an item first")]
    MustDiscard(String),
    #[error("{0} does not carry {1}")]
    NotCarried(String, String),
    #[error("A kill is of 1 to {LARGEST_KILL} zombies")]
    KillCount,
    #[error("{0} has no skill to choose")]
    NoChoiceOwed(String),
    #[error("{0} must choose {options}", options = .1.iter().map(Skill::to_string).collect::<Vec<_>>().join(" or "))]
    NotOnOffer(String, Vec<Skill>),
    #[error("The game has ended")]
    Ended,
}

/// One band of survivors and its history. Each action returns the events that it added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    survivors: Vec<Survivor>,
    history: Vec<Event>,
    /// These two are kept up, so that an action costs the same in a band of any size.
    by_name: BTreeMap<String, usize>,
    living_by_level: [usize; Level::ALL.len()],
}

impl Game {
    /// A game with no survivors, which starts at the time given.
    pub fn start(now: SystemTime) -> Self {
        let history = vec![Event::GameStarted(now)];
        Self { survivors: Vec::new(), history, by_name: BTreeMap::new(), living_by_level: Default::default() }
    }

    /// A survivor joins.
    pub fn add(&mut self, name: &str) -> Result<Vec<Event>, Refusal> {
        if self.has_ended() {
            return Err(Refusal::Ended);
        }
        let name = name::checked(name)?;
        if let Ok(other) = self.survivor(&name) {
            return Err(Refusal::NameTaken(other.name.clone()));
        }
        self.by_name.insert(name::key(&name), self.survivors.len());
        self.living_by_level[Level::Blue as usize] += 1;
        self.survivors.push(Survivor::new(name.clone()));
        Ok(self.record(vec![Event::SurvivorAdded(name)]))
    }

    /// A survivor takes a wound. The dead ignore it.
    pub fn wound(&mut self, name: &str) -> Result<Vec<Event>, Refusal> {
        self.act(name, |survivor| {
            if !survivor.is_alive() {
                return Ok(Vec::new());
            }
            survivor.wounds += 1;
            let mut events = vec![Event::Wounded(survivor.name.clone())];
            if !survivor.is_alive() {
                survivor.items.clear();
                events.push(Event::Died(survivor.name.clone()));
            }
            Ok(events)
        })
    }

    /// A survivor picks up an item.
    pub fn equip(&mut self, name: &str, item: &str) -> Result<Vec<Event>, Refusal> {
        self.act(name, |survivor| {
            check_free_to_act(survivor)?;
            let item = name::checked(item)?;
            if survivor.items.len() == survivor.capacity() {
                return Err(Refusal::Full(survivor.name.clone(), survivor.capacity()));
            }
            survivor.items.push(item.clone());
            Ok(vec![Event::EquipmentAcquired(survivor.name.clone(), item)])
        })
    }

    /// A survivor discards an item.
    pub fn discard(&mut self, name: &str, item: &str) -> Result<Vec<Event>, Refusal> {
        self.act(name, |survivor| {
            check_alive(survivor)?;
            let carried = survivor.items.iter().position(|own| name::is_same_name(own, item));
            let place = carried.ok_or_else(|| Refusal::NotCarried(survivor.name.clone(), item.to_owned()))?;
            Ok(vec![Event::EquipmentDiscarded(survivor.name.clone(), survivor.items.remove(place))])
        })
    }

    /// A survivor kills zombies, and passes each level and skill on the way.
    pub fn kill(&mut self, name: &str, zombies: u32) -> Result<Vec<Event>, Refusal> {
        self.act(name, |survivor| {
            check_free_to_act(survivor)?;
            if !(1..=LARGEST_KILL).contains(&zombies) {
                return Err(Refusal::KillCount);
            }
            let (before, after) = (survivor.xp, survivor.xp.saturating_add(zombies));
            let mut events = Vec::new();
            for (xp, branch) in skills::milestones().filter(|(xp, _)| before < *xp && *xp <= after) {
                if branch > survivor.level() {
                    events.push(Event::LevelledUp(survivor.name.clone(), branch));
                }
                survivor.xp = xp;
                events.extend(gained(&survivor.name, survivor.tree.unlock(branch)));
            }
            survivor.xp = after;
            Ok(events)
        })
    }

    /// A survivor makes the oldest choice of skill that is owed.
    pub fn choose(&mut self, name: &str, skill: Skill) -> Result<Vec<Event>, Refusal> {
        self.act(name, |survivor| {
            check_free_to_act(survivor)?;
            match survivor.skills_on_offer() {
                offer if offer.is_empty() => Err(Refusal::NoChoiceOwed(survivor.name.clone())),
                offer if !offer.contains(&skill) => Err(Refusal::NotOnOffer(survivor.name.clone(), offer)),
                _ => Ok(gained(&survivor.name, survivor.tree.choose(skill))),
            }
        })
    }

    /// Every survivor, living or dead, in order of joining.
    pub fn survivors(&self) -> &[Survivor] {
        &self.survivors
    }

    /// The survivor of this name, ignoring case.
    pub fn survivor(&self, name: &str) -> Result<&Survivor, Refusal> {
        Ok(&self.survivors[self.place_of(name)?])
    }

    /// The level of the best living survivor.
    pub fn level(&self) -> Level {
        self.best_living_level().unwrap_or_default()
    }

    /// Whether there were survivors, and all are dead.
    pub fn has_ended(&self) -> bool {
        !self.survivors.is_empty() && self.best_living_level().is_none()
    }

    /// All that has happened, in order.
    pub fn history(&self) -> &[Event] {
        &self.history
    }

    /// Lets one survivor act, then notes what that did to the game as a whole.
    fn act(
        &mut self,
        name: &str,
        action: impl FnOnce(&mut Survivor) -> Result<Vec<Event>, Refusal>,
    ) -> Result<Vec<Event>, Refusal> {
        let (place, level, had_ended) = (self.place_of(name)?, self.level(), self.has_ended());
        let survivor = &mut self.survivors[place];
        let (old_level, was_alive) = (survivor.level(), survivor.is_alive());
        let mut events = action(survivor)?;
        self.living_by_level[old_level as usize] -= usize::from(was_alive);
        self.living_by_level[survivor.level() as usize] += usize::from(survivor.is_alive());
        if self.level() != level {
            events.push(Event::GameLevelChanged(self.level()));
        }
        if self.has_ended() != had_ended {
            events.push(Event::GameEnded);
        }
        Ok(self.record(events))
    }

    fn best_living_level(&self) -> Option<Level> {
        Level::ALL.into_iter().rfind(|level| self.living_by_level[*level as usize] > 0)
    }

    fn record(&mut self, events: Vec<Event>) -> Vec<Event> {
        self.history.extend_from_slice(&events);
        events
    }

    fn place_of(&self, name: &str) -> Result<usize, Refusal> {
        self.by_name.get(&name::key(name)).copied().ok_or_else(|| Refusal::UnknownSurvivor(name.to_owned()))
    }
}

fn check_alive(survivor: &Survivor) -> Result<(), Refusal> {
    if survivor.is_alive() { Ok(()) } else { Err(Refusal::Dead(survivor.name.clone())) }
}

fn check_free_to_act(survivor: &Survivor) -> Result<(), Refusal> {
    check_alive(survivor)?;
    if survivor.must_discard() == 0 { Ok(()) } else { Err(Refusal::MustDiscard(survivor.name.clone())) }
}

fn gained(name: &str, skills: Vec<Skill>) -> Vec<Event> {
    skills.into_iter().map(|skill| Event::SkillGained(name.to_owned(), skill)).collect()
}
