//! Somebody's Zombie Survivor, through an adapter that answers JSON lines. `docs/against.md` has the protocol.

use async_trait::async_trait;
use rulebook::{
    console::Chance as _,
    is_same_name,
    survivors::{Game, Level, Skill},
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Blame, Heard, Launcher, Log, Process, Progress, Trouble, Unfit};
use crate::{
    drivers::{Action, Driver, Refusal, SurvivorsDriver},
    world::Luck,
};

/// The adapter is told of one zombie at a time.
const LARGEST_KILL: u32 = 1000;
/// What a survivor may do in a turn. The kata does not say what spends an action, so a solution may count them.
const ACTIONS: usize = 3;
/// The kata's steps that later ones stand on.
const WOUNDS: usize = 1;
const EQUIPMENT: usize = 2;
const LEVELS: usize = 4;

pub struct Solution {
    launcher: Launcher,
    log: Log,
    process: Option<Process>,
    /// Our own game, which is told all that the solution is.
    referee: Game,
    /// The requests that the solution has carried out.
    done: Vec<Value>,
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
        let referee = Game::start(luck.clone().now());
        Self { launcher: launcher.clone(), log: log.clone(), process: None, referee, done: Vec::new() }
    }

    async fn request(&mut self, request: Value) -> Value {
        let (line, process) = (request.to_string(), self.process.get_or_insert_with(|| self.launcher.start(&self.log)));
        // Of the looks, only the last is needed to reproduce a fault.
        self.log.entries().typed.get_or_insert_default().pop_if(|last| last.contains(r#""do":"look""#));
        let (reply, heard) = ask(process, &line).await;
        let Some(reply) = reply else {
            self.log.entries().blame = Some(Blame::Likely(step_of(&request)));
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

    /// What the adapter tells of a survivor, which may be nothing.
    async fn view_of(&mut self, name: &str) -> Value {
        let game = self.look().await;
        game["survivors"].as_array().into_iter().flatten().find(|one| one["name"] == name).cloned().unwrap_or_default()
    }

    /// The kata does not say how to turn a request down, so ignoring it is one way, wherever that would show.
    async fn carry_out(&mut self, name: &str, request: &Value) -> Result<(), String> {
        let would_show = match request["do"].as_str() {
            Some("add") => self.look().await["survivors"].is_array(),
            Some("equip") => self.view_of(name).await["reserve"].is_array(),
            Some("kill") => self.may_be_out_of_actions(request) && self.view_of(name).await["xp"].is_number(),
            _ => false,
        };
        let before = if would_show { Some(self.snapshot().await) } else { None };
        let reply = self.request(request.clone()).await;
        if let Some(reason) = reply.get("refused") {
            // To refuse a wound is one way of ignoring it.
            let is_dead = request["do"] == "wound" && self.view_of(name).await["alive"] == false;
            return if is_dead { Ok(()) } else { Err(reason.to_string()) };
        }
        assert!(reply["ok"] == true, "a reply is \"ok\", \"refused\" or \"unsupported\", and not {reply}");
        if would_show && before == Some(self.snapshot().await) {
            return Err("it was ignored".to_owned());
        }
        self.done.push(request.clone());
        Ok(())
    }

    /// They have done a turn's worth of things, and the solution has not shown that this one is free.
    fn may_be_out_of_actions(&self, request: &Value) -> bool {
        let is_an_action = |request: &Value| step_of(request) != WOUNDS;
        let own = || self.done.iter().filter(|done| done["name"] == request["name"] && is_an_action(done));
        let alike = own().filter(|done| done["do"] == request["do"]).count();
        is_an_action(request) && own().count() >= ACTIONS && alike <= ACTIONS
    }

    /// Stops the scenario if the solution has refused by a rule of its own, which the kata leaves room for.
    async fn excuse(&mut self, name: &str, request: &Value) {
        if self.may_be_out_of_actions(request) {
            // If it only lacks room, it takes the item in exchange for another.
            let last = self.done.iter().rfind(|done| done["do"] == "equip" && done["name"] == name);
            let discard = last.map(|last| json!({ "do": "discard", "name": name, "item": last["item"] }));
            let lacks_room = match discard.filter(|_| request["do"] == "equip") {
                Some(it) => self.carry_out(name, &it).await.is_ok() && self.carry_out(name, request).await.is_ok(),
                None => false,
            };
            if !lacks_room {
                self.log.not_applicable("it allows no fourth action in a turn, and the judge never ends one");
            }
        }
        if request["do"] == "kill" && self.view_of(name).await["offered"].as_array().is_some_and(|it| !it.is_empty()) {
            self.log.not_applicable("it wants a skill chosen before the next kill");
        }
    }

    /// The earlier step of the kata that has left this survivor otherwise than the referee has them.
    async fn step_astray(&mut self, name: &str) -> Option<usize> {
        let (theirs, ours) = (self.view_of(name).await, self.referee.survivor(name).ok()?);
        let is_alive = theirs["alive"].as_bool().unwrap_or(ours.is_alive());
        let is_hurt_otherwise = is_alive && theirs["wounds"].as_u64().is_some_and(|it| it != ours.wounds() as u64);
        let level = theirs["level"].as_str().and_then(|word| word.parse::<Level>().ok());
        let by_wounds = (is_alive != ours.is_alive() || is_hurt_otherwise).then_some(WOUNDS);
        by_wounds.or(level.is_some_and(|level| level != ours.level()).then_some(LEVELS))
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
        let is_allowed = self.referee.perform(name, action).await.is_ok();
        for _ in 0..times {
            if let Err(reason) = self.carry_out(name, &request).await {
                if is_allowed {
                    self.excuse(name, &request).await;
                    self.log.entries().blame = Some(Blame::Likely(step_of(&request)));
                }
                return Err(Refusal { is_freely_worded: true, ..reason.into() });
            }
        }
        if matches!(action, Action::Wound | Action::Kill(_)) {
            let astray = self.step_astray(name).await;
            self.log.entries().blame = astray.map(Blame::Likely);
        }
        Ok(())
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

    /// The history is left out, since a solution may well note what it has refused. So is any field of its own.
    async fn snapshot(&mut self) -> String {
        let game = self.look().await;
        json!([game["ended"], game["level"], game["survivors"]]).to_string()
    }
}

/// The step of the kata that brings this request in.
fn step_of(request: &Value) -> usize {
    match request["do"].as_str() {
        Some("equip" | "discard") => EQUIPMENT,
        Some("kill") => LEVELS,
        _ => WOUNDS,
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
