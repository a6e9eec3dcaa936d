//! Zombie Survivor. Our own driver is the library's game itself.

use async_trait::async_trait;
use rulebook::survivors::{Event, Game, Level, Skill, Survivor};

use super::{Driver, Refusal};

#[derive(Clone, Copy)]
pub enum Action<'a> {
    Add,
    Wound,
    Equip(&'a str),
    Discard(&'a str),
    Kill(u32),
    Choose(Skill),
}

/// Facts are asked for one at a time, since somebody else's solution may know only some.
#[async_trait(?Send)]
pub trait SurvivorsDriver: Driver {
    /// Our own game, for what somebody else's solution does not tell.
    fn ours(&mut self) -> &Game;
    async fn perform(&mut self, name: &str, action: Action<'_>) -> Result<(), Refusal>;

    /// Living or dead, in order of joining.
    async fn names(&mut self) -> Vec<String>;
    async fn is_alive(&mut self, name: &str) -> bool;
    async fn wounds(&mut self, name: &str) -> usize;
    async fn actions(&mut self, name: &str) -> usize;
    async fn capacity(&mut self, name: &str) -> usize;
    async fn in_hand(&mut self, name: &str) -> Vec<String>;
    async fn in_reserve(&mut self, name: &str) -> Vec<String>;
    async fn must_discard(&mut self, name: &str) -> usize;
    async fn xp(&mut self, name: &str) -> u32;
    async fn level_of(&mut self, name: &str) -> Level;
    /// `None` is a skill of a solution's own making.
    async fn skills(&mut self, name: &str) -> Vec<Option<Skill>>;
    async fn skills_on_offer(&mut self, name: &str) -> Vec<Option<Skill>>;
    async fn game_level(&mut self) -> Level;
    /// The history, as the kata's kinds of event.
    async fn kinds_of_event(&mut self) -> Vec<String>;

    async fn items(&mut self, name: &str) -> Vec<String> {
        [self.in_hand(name).await, self.in_reserve(name).await].concat()
    }
}

#[async_trait(?Send)]
impl SurvivorsDriver for Game {
    fn ours(&mut self) -> &Game {
        self
    }

    async fn perform(&mut self, name: &str, action: Action<'_>) -> Result<(), Refusal> {
        let known = self.history().len();
        let events = match action {
            Action::Add => self.add(name),
            Action::Wound => self.wound(name),
            Action::Equip(item) => self.equip(name, item),
            Action::Discard(item) => self.discard(name, item),
            Action::Kill(zombies) => self.kill(name, zombies),
            Action::Choose(skill) => self.choose(name, skill),
        }?;
        assert_eq!(events, self.history()[known..], "the action's events are not those in the history");
        Ok(())
    }

    async fn names(&mut self) -> Vec<String> {
        self.survivors().iter().map(|survivor| survivor.name().to_owned()).collect()
    }

    async fn is_alive(&mut self, name: &str) -> bool {
        survivor(self, name).is_alive()
    }

    async fn wounds(&mut self, name: &str) -> usize {
        survivor(self, name).wounds()
    }

    async fn actions(&mut self, name: &str) -> usize {
        survivor(self, name).actions()
    }

    async fn capacity(&mut self, name: &str) -> usize {
        survivor(self, name).capacity()
    }

    async fn in_hand(&mut self, name: &str) -> Vec<String> {
        survivor(self, name).in_hand().to_vec()
    }

    async fn in_reserve(&mut self, name: &str) -> Vec<String> {
        survivor(self, name).in_reserve().to_vec()
    }

    async fn items(&mut self, name: &str) -> Vec<String> {
        survivor(self, name).items().to_vec()
    }

    async fn must_discard(&mut self, name: &str) -> usize {
        survivor(self, name).must_discard()
    }

    async fn xp(&mut self, name: &str) -> u32 {
        survivor(self, name).xp()
    }

    async fn level_of(&mut self, name: &str) -> Level {
        survivor(self, name).level()
    }

    async fn skills(&mut self, name: &str) -> Vec<Option<Skill>> {
        survivor(self, name).skills().into_iter().map(Some).collect()
    }

    async fn skills_on_offer(&mut self, name: &str) -> Vec<Option<Skill>> {
        survivor(self, name).skills_on_offer().into_iter().map(Some).collect()
    }

    async fn game_level(&mut self) -> Level {
        self.level()
    }

    async fn kinds_of_event(&mut self) -> Vec<String> {
        self.history().iter().filter_map(kind_of).map(str::to_owned).collect()
    }
}

#[async_trait(?Send)]
impl Driver for Game {
    /// The history only grows, so its length stands for it.
    async fn snapshot(&mut self) -> String {
        format!("{:?} {:?} {}", self.survivors(), self.level(), self.history().len())
    }

    async fn is_over(&mut self) -> bool {
        self.has_ended()
    }
}

fn survivor<'a>(game: &'a Game, name: &str) -> &'a Survivor {
    game.survivor(name).unwrap_or_else(|refusal| panic!("{refusal}"))
}

/// The kata's eight kinds of event.
fn kind_of(event: &Event) -> Option<&'static str> {
    match event {
        Event::GameStarted(_) => Some("started"),
        Event::SurvivorAdded(_) => Some("added"),
        Event::EquipmentAcquired(..) => Some("equipped"),
        Event::Wounded(_) => Some("wounded"),
        Event::Died(_) => Some("died"),
        Event::LevelledUp(..) => Some("level_up"),
        Event::GameLevelChanged(_) => Some("game_level"),
        Event::GameEnded => Some("ended"),
        _ => None,
    }
}
