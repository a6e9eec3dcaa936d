//! Levels, and the skill tree that they unlock.

use std::{fmt, str::FromStr};

use crate::{UnknownWord, word};

/// The XP between one climb of the tree and the next.
const CLIMB: u32 = 43;
const CLIMBS: u32 = 3;

/// How experienced a survivor is, or a whole game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// From 0 XP.
    #[default]
    Blue,
    /// From 7 XP.
    Yellow,
    /// From 19 XP.
    Orange,
    /// From 43 XP.
    Red,
}

const THRESHOLDS: [(u32, Level); 3] = [(7, Level::Yellow), (19, Level::Orange), (43, Level::Red)];

impl Level {
    /// Every level, lowest first.
    pub const ALL: [Self; 4] = [Self::Blue, Self::Yellow, Self::Orange, Self::Red];

    /// The level that this much XP earns.
    pub fn at(xp: u32) -> Self {
        THRESHOLDS.into_iter().rfind(|(from, _)| xp >= *from).map_or(Self::Blue, |(_, level)| level)
    }
}

impl FromStr for Level {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, UnknownWord> {
        word::one_of(&Self::ALL, text)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// What a survivor can learn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Skill {
    /// One more action each turn.
    PlusOneAction,
    /// One more place in reserve.
    Hoard,
    /// For show.
    Sniper,
    /// For show.
    Tough,
}

impl Skill {
    /// Every skill.
    pub const ALL: &[Self] = &[Self::PlusOneAction, Self::Hoard, Self::Sniper, Self::Tough];
}

impl FromStr for Skill {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, UnknownWord> {
        word::one_of(Self::ALL, text)
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PlusOneAction => f.write_str("+1 Action"),
            _ => fmt::Debug::fmt(self, f),
        }
    }
}

const SLOTS: [(Level, Skill); 6] = [
    (Level::Yellow, Skill::PlusOneAction),
    (Level::Orange, Skill::Hoard),
    (Level::Orange, Skill::Sniper),
    (Level::Red, Skill::PlusOneAction),
    (Level::Red, Skill::Hoard),
    (Level::Red, Skill::Tough),
];

/// Each XP at which a branch of the tree comes round, in order.
pub(super) fn milestones() -> impl Iterator<Item = (u32, Level)> {
    (0..CLIMBS).flat_map(|climb| THRESHOLDS.map(|(xp, level)| (climb * CLIMB + xp, level)))
}

/// One survivor's progress through the tree.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tree {
    taken: Vec<(Level, Skill)>,
    /// The branches that owe a choice, oldest first.
    owed: Vec<Level>,
}

impl Tree {
    pub fn skills(&self) -> impl Iterator<Item = Skill> {
        self.taken.iter().map(|(_, skill)| *skill)
    }

    pub fn on_offer(&self) -> Vec<Skill> {
        self.owed.first().map_or(Vec::new(), |branch| self.left_on(*branch))
    }

    /// A branch comes round. Returns the skills gained.
    pub fn unlock(&mut self, branch: Level) -> Vec<Skill> {
        self.owed.push(branch);
        self.grant_the_obvious()
    }

    /// Takes a skill that is on offer. Returns the skills gained, this one first.
    pub fn choose(&mut self, skill: Skill) -> Vec<Skill> {
        self.taken.push((self.owed.remove(0), skill));
        [vec![skill], self.grant_the_obvious()].concat()
    }

    /// Settles every owed branch that has no real choice left.
    fn grant_the_obvious(&mut self) -> Vec<Skill> {
        let mut granted = Vec::new();
        for branch in std::mem::take(&mut self.owed) {
            match self.left_on(branch)[..] {
                [] => {}
                [only] => {
                    self.taken.push((branch, only));
                    granted.push(only);
                }
                _ => self.owed.push(branch),
            }
        }
        granted
    }

    fn left_on(&self, branch: Level) -> Vec<Skill> {
        let open = SLOTS.into_iter().filter(|slot| slot.0 == branch && !self.taken.contains(slot));
        open.map(|(_, skill)| skill).collect()
    }
}
