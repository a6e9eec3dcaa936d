//! One survivor, and all that follows from their wounds, XP and skills.

use super::{Level, Skill, skills::Tree};

const FATAL_WOUNDS: usize = 2;
const ACTIONS: usize = 3;
const HANDS: usize = 2;
const RESERVE: usize = 3;

/// One member of the band, living or dead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survivor {
    pub(super) name: String,
    pub(super) wounds: usize,
    pub(super) xp: u32,
    /// Oldest first. The first two are in hand.
    pub(super) items: Vec<String>,
    pub(super) tree: Tree,
}

/// How many items fit in each place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    /// In hand.
    pub in_hand: usize,
    /// In reserve.
    pub in_reserve: usize,
}

impl Survivor {
    pub(super) fn new(name: String) -> Self {
        Self { name, wounds: 0, xp: 0, items: Vec::new(), tree: Tree::default() }
    }

    /// The name, as first typed.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// From 0 to 2.
    pub fn wounds(&self) -> usize {
        self.wounds
    }

    /// True until the second wound.
    pub fn is_alive(&self) -> bool {
        self.wounds < FATAL_WOUNDS
    }

    /// One for each zombie killed.
    pub fn xp(&self) -> u32 {
        self.xp
    }

    /// The level that the XP has earned.
    pub fn level(&self) -> Level {
        Level::at(self.xp)
    }

    /// The allowance of actions each turn.
    pub fn actions(&self) -> usize {
        if self.is_alive() { ACTIONS + self.times_learned(Skill::PlusOneAction) } else { 0 }
    }

    /// The skills, in the order gained.
    pub fn skills(&self) -> Vec<Skill> {
        self.tree.skills().collect()
    }

    /// The options in the oldest choice that is owed, or none.
    pub fn skills_on_offer(&self) -> Vec<Skill> {
        if self.is_alive() { self.tree.on_offer() } else { Vec::new() }
    }

    /// The places there are for equipment, full or not.
    pub fn room(&self) -> Room {
        if !self.is_alive() {
            return Room { in_hand: 0, in_reserve: 0 };
        }
        Room { in_hand: HANDS, in_reserve: RESERVE + self.times_learned(Skill::Hoard) - self.wounds }
    }

    /// The places that are still free.
    pub fn room_left(&self) -> Room {
        let Room { in_hand, in_reserve } = self.room();
        Room { in_hand: in_hand - self.in_hand().len(), in_reserve: in_reserve.saturating_sub(self.in_reserve().len()) }
    }

    /// How many items fit in all.
    pub fn capacity(&self) -> usize {
        self.room().in_hand + self.room().in_reserve
    }

    /// All that is carried, oldest first.
    pub fn items(&self) -> &[String] {
        &self.items
    }

    /// The items in hand.
    pub fn in_hand(&self) -> &[String] {
        &self.items[..self.items.len().min(HANDS)]
    }

    /// The items in reserve.
    pub fn in_reserve(&self) -> &[String] {
        &self.items[self.in_hand().len()..]
    }

    /// How many items must go before the survivor can do anything else.
    pub fn must_discard(&self) -> usize {
        self.items.len().saturating_sub(self.capacity())
    }

    fn times_learned(&self, skill: Skill) -> usize {
        self.tree.skills().filter(|learned| *learned == skill).count()
    }
}
