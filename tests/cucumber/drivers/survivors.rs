//! Zombie Survivor.

use std::time::SystemTime;

use async_trait::async_trait;
use rulebook::{
    console::survivors::Survivors,
    survivors::{Event, Game, Level, Refusal, Skill, Survivor},
};

use super::{Driver, Local, Scene, Snapshot};

/// Far more than it takes to reach any level or to kill a survivor.
const MOST_REPEATS: usize = 200;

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
    /// Our own game, for what an adapter does not offer.
    fn local(&mut self) -> &mut Local<Survivors>;
    async fn act(&mut self, name: &str, action: Action<'_>);

    async fn is_alive(&mut self, name: &str) -> bool;
    async fn wounds(&mut self, name: &str) -> usize;
    async fn actions(&mut self, name: &str) -> usize;
    async fn capacity(&mut self, name: &str) -> usize;
    async fn in_hand(&mut self, name: &str) -> Vec<String>;
    async fn in_reserve(&mut self, name: &str) -> Vec<String>;
    async fn items(&mut self, name: &str) -> Vec<String>;
    async fn must_discard(&mut self, name: &str) -> usize;
    async fn xp(&mut self, name: &str) -> u32;
    async fn level(&mut self, name: &str) -> Level;
    async fn skills(&mut self, name: &str) -> Vec<Skill>;
    async fn skills_on_offer(&mut self, name: &str) -> Vec<Skill>;
    async fn game_level(&mut self) -> Level;
    /// The history, as the kata's kinds of event.
    async fn kinds_of_event(&mut self) -> Vec<String>;

    /// A solution may have skills of its own making, which count too.
    async fn count_skills(&mut self, name: &str) -> usize {
        self.skills(name).await.len()
    }

    async fn count_skills_on_offer(&mut self, name: &str) -> usize {
        self.skills_on_offer(name).await.len()
    }
}

/// Longer plays, made of those actions.
impl dyn SurvivorsDriver + '_ {
    /// Adds the survivor, unless they are there.
    pub async fn introduce(&mut self, name: &str) {
        if !self.has_player(name).await {
            self.act(name, Action::Add).await;
        }
    }

    /// Repeats an action until it has had the wanted effect.
    pub async fn repeat(&mut self, name: &str, action: Action<'_>, is_done: impl AsyncFn(&mut Self) -> bool) {
        for _ in 0..MOST_REPEATS {
            if is_done(self).await {
                return;
            }
            self.act(name, action).await;
        }
        panic!("{name} cannot get there from what the steps above have set up");
    }

    pub async fn wound_to_death(&mut self, name: &str) {
        self.repeat(name, Action::Wound, async |band| !band.is_alive(name).await).await;
    }

    pub async fn kill_and_choose(&mut self, name: &str, wanted: Skill) {
        self.act(name, Action::Kill(1)).await;
        let offered = self.skills_on_offer(name).await;
        if let Some(skill) = [wanted].iter().chain(Skill::ALL).find(|skill| offered.contains(skill)) {
            self.act(name, Action::Choose(*skill)).await;
        }
    }

    pub async fn kill_until_gaining(&mut self, name: &str, wanted: Skill) {
        for _ in 0..MOST_REPEATS {
            if self.skills(name).await.contains(&wanted) {
                return;
            }
            self.kill_and_choose(name, wanted).await;
        }
        panic!("{MOST_REPEATS} kills did not bring {name} {wanted}");
    }

    pub async fn kill_everybody(&mut self, winner: Option<&str>) {
        assert!(winner.is_none(), "nobody wins Zombie Survivor");
        for name in self.players().await {
            self.wound_to_death(&name).await;
        }
    }
}

impl Local<Survivors> {
    pub fn survivors(scene: &Scene) -> Box<Self> {
        Self::new(scene, Survivors { game: Game::start(scene.luck.stated_time().unwrap_or(SystemTime::UNIX_EPOCH)) })
    }

    pub fn survivor(&self, name: &str) -> &Survivor {
        self.console.game.survivor(name).unwrap_or_else(|refusal| panic!("{refusal}"))
    }

    /// The history, a line for each event.
    pub fn story(&self) -> Vec<String> {
        self.console.game.history().iter().map(Event::to_string).collect()
    }
}

#[async_trait(?Send)]
impl SurvivorsDriver for Local<Survivors> {
    fn local(&mut self) -> &mut Self {
        self
    }

    async fn act(&mut self, name: &str, action: Action<'_>) {
        let line = match action {
            Action::Add => format!("add survivor {name}"),
            Action::Wound => format!("wound {name}"),
            Action::Equip(item) => format!("equip {name} {item}"),
            Action::Discard(item) => format!("discard {name} {item}"),
            Action::Kill(zombies) => format!("kill {name} {zombies}"),
            Action::Choose(skill) => format!("choose {name} {skill}"),
        };
        Local::act(self, &line, |console| perform(&mut console.game, name, action).map(Some));
    }

    async fn is_alive(&mut self, name: &str) -> bool {
        self.survivor(name).is_alive()
    }

    async fn wounds(&mut self, name: &str) -> usize {
        self.survivor(name).wounds()
    }

    async fn actions(&mut self, name: &str) -> usize {
        self.survivor(name).actions()
    }

    async fn capacity(&mut self, name: &str) -> usize {
        self.survivor(name).capacity()
    }

    async fn in_hand(&mut self, name: &str) -> Vec<String> {
        self.survivor(name).in_hand().to_vec()
    }

    async fn in_reserve(&mut self, name: &str) -> Vec<String> {
        self.survivor(name).in_reserve().to_vec()
    }

    async fn items(&mut self, name: &str) -> Vec<String> {
        self.survivor(name).items().to_vec()
    }

    async fn must_discard(&mut self, name: &str) -> usize {
        self.survivor(name).must_discard()
    }

    async fn xp(&mut self, name: &str) -> u32 {
        self.survivor(name).xp()
    }

    async fn level(&mut self, name: &str) -> Level {
        self.survivor(name).level()
    }

    async fn skills(&mut self, name: &str) -> Vec<Skill> {
        self.survivor(name).skills()
    }

    async fn skills_on_offer(&mut self, name: &str) -> Vec<Skill> {
        self.survivor(name).skills_on_offer()
    }

    async fn game_level(&mut self) -> Level {
        self.console.game.level()
    }

    async fn kinds_of_event(&mut self) -> Vec<String> {
        self.console.game.history().iter().filter_map(kind_of).map(str::to_owned).collect()
    }
}

#[async_trait(?Send)]
impl Driver for Local<Survivors> {
    async fn type_line(&mut self, line: &str) {
        self.enter(line);
    }

    async fn play_to_the_end(&mut self, winner: Option<&str>) {
        <dyn SurvivorsDriver>::kill_everybody(self, winner).await;
    }

    async fn players(&mut self) -> Vec<String> {
        self.console.game.survivors().iter().map(|survivor| survivor.name().to_owned()).collect()
    }

    async fn winners(&mut self) -> Vec<String> {
        Vec::new()
    }

    async fn is_over(&mut self) -> bool {
        self.console.game.has_ended()
    }

    async fn snapshot(&mut self) -> Snapshot {
        let game = &self.console.game;
        Snapshot::Survivors { band: game.survivors().to_vec(), events: game.history().len() }
    }
}

/// Also checks that an action returns just the events that it adds to the history.
fn perform(game: &mut Game, name: &str, action: Action) -> Result<String, Refusal> {
    let known = game.history().len();
    let events = match action {
        Action::Add => game.add(name),
        Action::Wound => game.wound(name),
        Action::Equip(item) => game.equip(name, item),
        Action::Discard(item) => game.discard(name, item),
        Action::Kill(zombies) => game.kill(name, zombies),
        Action::Choose(skill) => game.choose(name, skill),
    }?;
    assert_eq!(events, game.history()[known..], "the action's events are not those in the history");
    Ok(events.iter().map(Event::to_string).collect::<Vec<_>>().join("\n"))
}

/// The kata's eight kinds of event, by the names that an adapter gives them.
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
