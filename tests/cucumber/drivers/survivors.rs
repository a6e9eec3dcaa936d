//! Zombie Survivor.

use std::time::SystemTime;

use async_trait::async_trait;
use rulebook::{
    console::survivors::Survivors,
    survivors::{Event, Game, Refusal, Skill, Survivor},
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Driver, Local, Scene};

/// Far more than it takes to reach any level or to kill a survivor.
const MOST_REPEATS: usize = 200;

pub const KINDS_OF_EVENT: [&str; 8] =
    ["started", "added", "equipped", "wounded", "died", "level_up", "game_level", "ended"];

#[derive(Clone, Copy)]
pub enum Action<'a> {
    Add,
    Wound,
    Equip(&'a str),
    Discard(&'a str),
    Kill(u32),
    Choose(Skill),
}

/// Facts are asked for one at a time and by name, since somebody else's solution may know only some.
#[async_trait(?Send)]
pub trait SurvivorsDriver: Driver {
    async fn act(&mut self, name: &str, action: Action<'_>);
    async fn survivor_field(&mut self, name: &str, field: &str) -> Value;
    async fn game_field(&mut self, field: &str) -> Value;
}

impl dyn SurvivorsDriver + '_ {
    pub async fn fact<T: DeserializeOwned>(&mut self, name: &str, field: &str) -> T {
        serde_json::from_value(self.survivor_field(name, field).await).unwrap_or_else(|why| panic!("{field}: {why}"))
    }

    pub async fn game_fact<T: DeserializeOwned>(&mut self, field: &str) -> T {
        serde_json::from_value(self.game_field(field).await).unwrap_or_else(|why| panic!("{field}: {why}"))
    }

    /// Adds the survivor, unless they are there.
    pub async fn introduce(&mut self, name: &str) {
        if !self.players().await.iter().any(|known| known.to_lowercase() == name.to_lowercase()) {
            self.act(name, Action::Add).await;
        }
    }

    /// Repeats an action until a fact has this value.
    pub async fn reach(&mut self, name: &str, action: Action<'_>, field: &str, wanted: Value) {
        for _ in 0..MOST_REPEATS {
            if self.survivor_field(name, field).await == wanted {
                return;
            }
            self.act(name, action).await;
        }
        panic!("{name} cannot get to {field} = {wanted} from what the steps above have set up");
    }

    pub async fn discard_excess(&mut self, name: &str) {
        let (items, excess): (Vec<String>, _) = (self.fact(name, "items").await, self.fact(name, "must_discard").await);
        for item in items.iter().rev().take(excess) {
            self.act(name, Action::Discard(item)).await;
        }
    }

    pub async fn kill_and_choose(&mut self, name: &str, zombies: u32, wanted: Skill) {
        for _ in 0..zombies {
            self.act(name, Action::Kill(1)).await;
            let offered: Vec<String> = self.fact(name, "offered").await;
            let mut in_turn = [wanted].into_iter().chain(Skill::ALL.iter().copied());
            if let Some(skill) = in_turn.find(|skill| offered.contains(&skill.to_string())) {
                self.act(name, Action::Choose(skill)).await;
            }
        }
    }

    pub async fn kill_until_gaining(&mut self, name: &str, wanted: Skill) {
        for _ in 0..MOST_REPEATS {
            if self.fact::<Vec<String>>(name, "skills").await.contains(&wanted.to_string()) {
                return;
            }
            self.kill_and_choose(name, 1, wanted).await;
        }
    }

    pub async fn kill_everybody(&mut self, winner: Option<&str>) {
        assert!(winner.is_none(), "nobody wins Zombie Survivor");
        for name in self.players().await {
            self.reach(&name, Action::Wound, "alive", false.into()).await;
        }
    }
}

impl Local<Survivors> {
    pub fn survivors(scene: &Scene) -> Box<Self> {
        Self::new(scene, Survivors { game: Game::start(scene.luck.stated_time().unwrap_or(SystemTime::UNIX_EPOCH)) })
    }
}

#[async_trait(?Send)]
impl SurvivorsDriver for Local<Survivors> {
    async fn act(&mut self, name: &str, action: Action<'_>) {
        let carried = self.console.game.survivor(name).map(|one| one.items().to_vec()).unwrap_or_default();
        let action = match action {
            Action::Discard(item) => Action::Discard(
                carried.iter().find(|own| without_article(own) == without_article(item)).map_or(item, String::as_str),
            ),
            other => other,
        };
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

    async fn survivor_field(&mut self, name: &str, field: &str) -> Value {
        field_of(self.console.game.survivor(name).unwrap_or_else(|refusal| panic!("{refusal}")), field)
    }

    async fn game_field(&mut self, field: &str) -> Value {
        let game = &self.console.game;
        match (field, game.history()) {
            ("level", _) => game.level().to_string().into(),
            ("story", events) => events.iter().map(Event::to_string).collect(),
            ("history", events) => events.iter().filter_map(kind_of).collect(),
            ("started_at", [Event::GameStarted(time), ..]) => json!(time),
            _ => panic!("the game has no {field}"),
        }
    }
}

#[async_trait(?Send)]
impl Driver for Local<Survivors> {
    async fn join(&mut self, name: &str) {
        SurvivorsDriver::act(self, name, Action::Add).await;
    }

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

    async fn snapshot(&mut self) -> String {
        format!("{:?}", self.console.game)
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

fn field_of(survivor: &Survivor, field: &str) -> Value {
    match field {
        "alive" => survivor.is_alive().into(),
        "wounds" => survivor.wounds().into(),
        "actions" => survivor.actions().into(),
        "capacity" => survivor.capacity().into(),
        "room" => [survivor.room().in_hand, survivor.room().in_reserve].into(),
        "in_hand" => survivor.in_hand().into(),
        "reserve" => survivor.in_reserve().into(),
        "items" => survivor.items().into(),
        "must_discard" => survivor.must_discard().into(),
        "xp" => survivor.xp().into(),
        "level" => survivor.level().to_string().into(),
        "skills" => survivor.skills().iter().map(Skill::to_string).collect(),
        "offered" => survivor.skills_on_offer().iter().map(Skill::to_string).collect(),
        _ => panic!("a survivor has no {field}"),
    }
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

/// `a Katana` and `the Katana` are the Katana.
pub fn without_article(item: &str) -> &str {
    ["a ", "an ", "the "].iter().find_map(|article| item.strip_prefix(article)).unwrap_or(item)
}
