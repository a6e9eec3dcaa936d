//! Somebody's Zombie Survivor, through an adapter that answers JSON lines. `docs/against.md` has the protocol.

use async_trait::async_trait;
use rulebook::survivors::Skill;
use serde_json::{Value, json};

use super::{Heard, Launcher, Log, Process, Progress, Trouble};
use crate::drivers::{
    Driver, Refusal, Scene,
    survivors::{Action, SurvivorsDriver},
};

/// The adapter is told of one zombie at a time.
const LARGEST_KILL: u32 = 1000;

pub struct Solution {
    launcher: Launcher,
    scene: Scene,
    log: Log,
    process: Option<Process>,
}

pub async fn probe(launcher: &Launcher) -> Result<(), String> {
    let request = json!({ "do": "add", "name": "Ann" }).to_string();
    let (reply, heard) = ask(&mut launcher.start(&Log::default()), &request).await;
    reply.map(drop).ok_or_else(|| launcher.complain(&request, &heard, "answered with no line of JSON"))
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
    pub fn new(launcher: &Launcher, scene: &Scene, log: &Log) -> Self {
        // The solution reads a clock of its own.
        scene.luck.stated_time();
        Self { launcher: launcher.clone(), scene: scene.clone(), log: log.clone(), process: None }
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

    fn field(&self, object: &Value, field: &str) -> Value {
        let value = object.get(field).filter(|value| !value.is_null()).cloned();
        let value =
            value.unwrap_or_else(|| self.log.stop(Trouble::Untold, &format!("the adapter does not tell \"{field}\"")));
        match (field, value) {
            ("level", Value::String(level)) => capitalised(&level).into(),
            ("skills" | "offered", Value::Array(skills)) => skills.iter().map(in_our_spelling).collect(),
            (_, value) => value,
        }
    }

    fn items(&self, survivor: &Value) -> Vec<Value> {
        ["in_hand", "reserve"]
            .iter()
            .flat_map(|place| self.field(survivor, place).as_array().cloned())
            .flatten()
            .collect()
    }

    /// How many there are of what the action adds one to, if the adapter tells.
    async fn count_for(&mut self, name: &str, action: Action<'_>) -> Option<usize> {
        match action {
            Action::Add => Some(self.look().await["survivors"].as_array()?.len()),
            Action::Equip(_) => {
                let game = self.look().await;
                let survivor = game["survivors"].as_array()?.iter().find(|one| one["name"] == name)?;
                Some(survivor["in_hand"].as_array()?.len() + survivor["reserve"].as_array()?.len())
            }
            _ => None,
        }
    }

    async fn survivors(&mut self) -> Vec<Value> {
        let game = self.look().await;
        self.field(&game, "survivors")
            .as_array()
            .cloned()
            .unwrap_or_else(|| panic!("\"survivors\" must be a list: {game}"))
    }
}

#[async_trait(?Send)]
impl SurvivorsDriver for Solution {
    async fn act(&mut self, name: &str, action: Action<'_>) {
        let (request, times) = match action {
            Action::Add => (json!({ "do": "add", "name": name }), 1),
            Action::Wound => (json!({ "do": "wound", "name": name }), 1),
            Action::Equip(item) => (json!({ "do": "equip", "name": name, "item": item }), 1),
            Action::Discard(item) => (json!({ "do": "discard", "name": name, "item": item }), 1),
            Action::Choose(skill) => (json!({ "do": "choose", "name": name, "skill": skill.to_string() }), 1),
            Action::Kill(zombies @ 1..=LARGEST_KILL) => (json!({ "do": "kill", "name": name }), zombies),
            Action::Kill(_) => self.log.not_applicable("an adapter is told of one zombie at a time"),
        };
        let before = self.count_for(name, action).await;
        for _ in 0..times {
            let reply = self.request(request.clone()).await;
            if let Some(reason) = reply.get("refused") {
                // To refuse a wound is one way of ignoring it.
                let is_dead = |one: &Value| one["name"] == name && one["alive"] == false;
                if !(matches!(action, Action::Wound) && self.survivors().await.iter().any(is_dead)) {
                    self.scene.note(Err(Refusal { is_freely_worded: true, ..reason.into() }));
                    return;
                }
            } else {
                assert!(reply["ok"] == true, "a reply is \"ok\", \"refused\" or \"unsupported\", and not {reply}");
            }
        }
        // The kata does not say how to turn a name or an item down, so ignoring it is one way.
        let is_ignored = before.is_some() && before == self.count_for(name, action).await;
        let ignored = Refusal { is_freely_worded: true, .."it was ignored".into() };
        self.scene.note(if is_ignored { Err(ignored) } else { Ok(None) });
    }

    async fn survivor_field(&mut self, name: &str, field: &str) -> Value {
        let survivors = self.survivors().await;
        let survivor = survivors
            .iter()
            .find(|one| one["name"] == name)
            .unwrap_or_else(|| panic!("it has no survivor named {name}"));
        match field {
            "items" => self.items(survivor).into(),
            "must_discard" => {
                let capacity = self.field(survivor, "capacity").as_u64().unwrap_or(0);
                (self.items(survivor).len() as u64).saturating_sub(capacity).into()
            }
            _ => self.field(survivor, field),
        }
    }

    async fn game_field(&mut self, field: &str) -> Value {
        let game = self.look().await;
        self.field(&game, field)
    }
}

#[async_trait(?Send)]
impl Driver for Solution {
    async fn join(&mut self, name: &str) {
        self.act(name, Action::Add).await;
    }

    async fn type_line(&mut self, _: &str) {
        self.log.not_applicable("an adapter has no console to type at");
    }

    async fn play_to_the_end(&mut self, winner: Option<&str>) {
        <dyn SurvivorsDriver>::kill_everybody(self, winner).await;
    }

    async fn players(&mut self) -> Vec<String> {
        self.survivors().await.iter().map(|one| one["name"].as_str().unwrap_or_default().to_owned()).collect()
    }

    async fn winners(&mut self) -> Vec<String> {
        Vec::new()
    }

    async fn is_over(&mut self) -> bool {
        self.game_field("ended").await == true
    }

    /// The history is left out, since a solution may well note what it has refused.
    async fn snapshot(&mut self) -> String {
        let mut game = self.look().await;
        game["history"] = Value::Null;
        game.to_string()
    }
}

fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.to_lowercase().chars().skip(1)).collect()
}

/// `PLUS_ONE_ACTION` is `+1 Action`.
fn in_our_spelling(skill: &Value) -> Value {
    let theirs = skill.as_str().unwrap_or_default().to_lowercase();
    let ours = Skill::ALL
        .iter()
        .map(Skill::to_string)
        .find(|ours| theirs.contains(ours.to_lowercase().trim_start_matches("+1 ")));
    ours.map_or(skill.clone(), Value::from)
}
