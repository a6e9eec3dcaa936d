//! The entries of a game's history.

use std::{fmt, time::SystemTime};

use super::{Level, Skill};

/// Something that happened. The first `String` is always the survivor's name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The game started, at this time.
    GameStarted(SystemTime),
    /// A survivor joined.
    SurvivorAdded(String),
    /// A survivor picked up this item.
    EquipmentAcquired(String, String),
    /// A survivor discarded this item.
    EquipmentDiscarded(String, String),
    /// A survivor took a wound.
    Wounded(String),
    /// A survivor died.
    Died(String),
    /// A survivor reached this level.
    LevelledUp(String, Level),
    /// A survivor gained this skill.
    SkillGained(String, Skill),
    /// The game's level rose or fell to this one.
    GameLevelChanged(Level),
    /// The last survivor died.
    GameEnded,
}

/// One line of the story. Spelling out the starting time is left to the caller.
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameStarted(_) => write!(f, "The game starts"),
            Self::SurvivorAdded(name) => write!(f, "{name} joins the survivors"),
            Self::EquipmentAcquired(name, item) => write!(f, "{name} picks up {item}"),
            Self::EquipmentDiscarded(name, item) => write!(f, "{name} discards {item}"),
            Self::Wounded(name) => write!(f, "{name} is wounded"),
            Self::Died(name) => write!(f, "{name} dies"),
            Self::LevelledUp(name, level) => write!(f, "{name} reaches {level}"),
            Self::SkillGained(name, skill) => write!(f, "{name} gains {skill}"),
            Self::GameLevelChanged(level) => write!(f, "The game level is now {level}"),
            Self::GameEnded => write!(f, "The game ends: nobody is left alive"),
        }
    }
}
