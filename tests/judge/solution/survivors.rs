//! Somebody's Zombie Survivor, through an adapter that answers JSON lines. `docs/against.md` has the protocol.

use async_trait::async_trait;
use rulebook::{
    console::Chance as _,
    is_same_name,
    survivors::{Game, Level, Skill},
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Heard, Launcher, Log, Process, Progress, Trouble, Unfit};
use crate::{
    drivers::{Action, Driver, Refusal, SurvivorsDriver},
    world::Luck,
};

/// The adapter is told of one zombie at a time.
const LARGEST_KILL: u32 = 1000;

pub struct Solution {
    launcher: Launcher,
    log: Log,
    process: Option<Process>,
}

pub async fn probe(launcher: &Launcher) -> Result<(), Unfit> {
    let request = json!({ "do": "add", "name": "Ann" }).to_string();
    let mut process = launcher.start(&Log::default());
    let (None, heard) = ask(&mut process, &request).await else { return Ok(()) };
    let unfit = Unfit::after(launcher, &request, &heard, "answered with no line of JSON", "");
    Err(unfit.or_hung(&mut process).await)
}

async fn ask(process: &mut Process, request: &str) -> (Option<Value>, Heard) {
    // A line that holds "do" is the request, echoed.
    let reply = |lines: &[String]| {
        lines
            .iter()
            .filter_map(|line| serde_json::from_str::<Value>(line).ok())
            .find(|reply| reply.is_object() && reply.get("do").is_none())
    };
    let heard = process.ask(Some(request), |lines| reply(lines).map_or(Progress::NotYet, |_| Progress::Complete)).await;
    (reply(&heard.lines), heard)
}

impl Solution {
    pub fn new(launcher: &Launcher, luck: &Luck, log: &Log) -> Self {
        // The solution reads a clock of its own.
        luck.clone().now();
        Self { launcher: launcher.clone(), log: log.clone(), process: None }
    }

    async fn request(&mut self, request: Value) -> Value {
        let (line, process) = (request.to_string(), self.process.get_or_insert_with(|| self.launcher.start(&self.log)));
        let (reply, heard) = ask(process, &line).await;
        let Some(reply) = reply else {
            self.log.check_alive(&line, &heard);
            self.log.stop(
                Trouble::Silence,
                &format!("`{line}` was answered with no line of JSON\n{}", heard.last_output()),
            );
        };
        if reply["unsupported"] == true {
            self.log.stop(Trouble::NotBuilt, &format!("{} is not built yet", request["do"]));
        }
        reply
    }

    async fn look(&mut self) -> Value {
        self.request(json!({ "do": "look" })).await
    }

    fn field<T: DeserializeOwned>(&self, object: &Value, field: &str) -> T {
        let Some(value) = object.get(field).filter(|value| !value.is_null()) else {
            self.log.stop(Trouble::Untold, &format!("the adapter does not tell \"{field}\""));
        };
        T::deserialize(value).unwrap_or_else(|why| panic!("the adapter's \"{field}\" is {value}: {why}"))
    }

    async fn fact<T: DeserializeOwned>(&mut self, name: &str, field: &str) -> T {
        let survivors = self.survivors().await;
        let is_alike = |one: &&Value| one["name"].as_str().is_some_and(|theirs| is_same_name(theirs, name));
        let survivor = survivors.iter().find(|one| one["name"] == name).or(survivors.iter().find(is_alike));
        self.field(survivor.unwrap_or_else(|| panic!("it has no survivor named {name}")), field)
    }

    async fn game_fact<T: DeserializeOwned>(&mut self, field: &str) -> T {
        let game = self.look().await;
        self.field(&game, field)
    }

    /// Whether the adapter tells the list that this action adds to.
    async fn would_show(&mut self, name: &str, action: Action<'_>) -> bool {
        let tells_items = |one: &Value| one["name"] == name && one["in_hand"].is_array() && one["reserve"].is_array();
        match action {
            Action::Add => self.look().await["survivors"].is_array(),
            Action::Equip(_) => {
                self.look().await["survivors"].as_array().is_some_and(|all| all.iter().any(tells_items))
            }
            _ => false,
        }
    }

    async fn survivors(&mut self) -> Vec<Value> {
        self.game_fact("survivors").await
    }
}

#[async_trait(?Send)]
impl SurvivorsDriver for Solution {
    fn ours(&mut self) -> &Game {
        self.log.not_applicable("an adapter does not tell this");
    }

    async fn perform(&mut self, name: &str, action: Action<'_>) -> Result<(), Refusal> {
        let (request, times) = match action {
            Action::Add => (json!({ "do": "add", "name": name }), 1),
            Action::Wound => (json!({ "do": "wound", "name": name }), 1),
            Action::Equip(item) => (json!({ "do": "equip", "name": name, "item": item }), 1),
            Action::Discard(item) => (json!({ "do": "discard", "name": name, "item": item }), 1),
            Action::Choose(skill) => (json!({ "do": "choose", "name": name, "skill": skill.to_string() }), 1),
            Action::Kill(zombies @ 1..=LARGEST_KILL) => (json!({ "do": "kill", "name": name }), zombies),
            Action::Kill(_) => self.log.not_applicable("an adapter is told of one zombie at a time"),
        };
        // The kata does not say how to turn a name or an item down, so ignoring it is one way.
        let may_be_ignored = self.would_show(name, action).await;
        let before = if may_be_ignored { Some(self.snapshot().await) } else { None };
        for _ in 0..times {
            let reply = self.request(request.clone()).await;
            if let Some(reason) = reply.get("refused") {
                // To refuse a wound is one way of ignoring it.
                let is_dead = |one: &Value| one["name"] == name && one["alive"] == false;
                if !(matches!(action, Action::Wound) && self.survivors().await.iter().any(is_dead)) {
                    return Err(Refusal { is_freely_worded: true, ..reason.into() });
                }
            } else {
                assert!(reply["ok"] == true, "a reply is \"ok\", \"refused\" or \"unsupported\", and not {reply}");
            }
        }
        let is_ignored = may_be_ignored && before == Some(self.snapshot().await);
        let ignored = Refusal { is_freely_worded: true, .."it was ignored".into() };
        if is_ignored { Err(ignored) } else { Ok(()) }
    }

    async fn names(&mut self) -> Vec<String> {
        self.survivors().await.iter().map(|one| one["name"].as_str().unwrap_or_default().to_owned()).collect()
    }

    async fn is_alive(&mut self, name: &str) -> bool {
        self.fact(name, "alive").await
    }

    async fn wounds(&mut self, name: &str) -> usize {
        self.fact(name, "wounds").await
    }

    async fn actions(&mut self, name: &str) -> usize {
        self.fact(name, "actions").await
    }

    async fn capacity(&mut self, name: &str) -> usize {
        self.fact(name, "capacity").await
    }

    async fn in_hand(&mut self, name: &str) -> Vec<String> {
        self.fact(name, "in_hand").await
    }

    async fn in_reserve(&mut self, name: &str) -> Vec<String> {
        self.fact(name, "reserve").await
    }

    async fn xp(&mut self, name: &str) -> u32 {
        self.fact(name, "xp").await
    }

    async fn must_discard(&mut self, name: &str) -> usize {
        self.items(name).await.len().saturating_sub(self.capacity(name).await)
    }

    async fn level_of(&mut self, name: &str) -> Level {
        level(self.fact(name, "level").await)
    }

    async fn skills(&mut self, name: &str) -> Vec<Option<Skill>> {
        known_skills(self.fact(name, "skills").await)
    }

    async fn skills_on_offer(&mut self, name: &str) -> Vec<Option<Skill>> {
        known_skills(self.fact(name, "offered").await)
    }

    async fn game_level(&mut self) -> Level {
        level(self.game_fact("level").await)
    }

    async fn kinds_of_event(&mut self) -> Vec<String> {
        self.game_fact("history").await
    }
}

#[async_trait(?Send)]
impl Driver for Solution {
    async fn is_over(&mut self) -> bool {
        self.game_fact("ended").await
    }

    /// The history is left out, since a solution may well note what it has refused.
    async fn snapshot(&mut self) -> String {
        let mut game = self.look().await;
        game["history"] = Value::Null;
        game.to_string()
    }
}

fn level(word: String) -> Level {
    word.parse().unwrap_or_else(|why| panic!("{why}"))
}

/// `PLUS_ONE_ACTION` is `+1 Action`.
fn known_skills(theirs: Vec<String>) -> Vec<Option<Skill>> {
    let is_meant = |ours: &Skill, theirs: &str| {
        theirs.to_lowercase().contains(ours.to_string().to_lowercase().trim_start_matches("+1 "))
    };
    theirs.iter().map(|theirs| Skill::ALL.iter().copied().find(|ours| is_meant(ours, theirs))).collect()
}
