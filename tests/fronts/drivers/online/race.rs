//! The race, played over HTTP and WebSockets.

use serde_json::{Value, json};

use super::Online;

impl Online {
    /// A server in this process, with a race that these players have joined.
    pub async fn with_race(steps: u32, names: &[&str]) -> Self {
        let mut online = Self::default();
        online.start_race(steps).await;
        for name in names {
            online.join(name).await;
        }
        online
    }

    pub async fn start_race(&mut self, steps: u32) {
        self.host.start_in_process(self.luck.clone());
        self.create_race(json!({ "track": steps })).await;
    }

    pub async fn create_race(&mut self, body: Value) {
        self.code = self.command("POST /api/races", body).await.field("code");
        self.codes.push(self.code.clone());
        self.seats.clear();
        self.connect_screens().await;
    }

    pub async fn start_tick(&mut self) {
        self.command("POST …/ticks", Value::Null).await;
    }

    /// Starts a tick, and closes it after these moves. Each is a name and such as `super 4`.
    pub async fn play_tick(&mut self, moves: &[(&str, &str)]) {
        self.start_tick().await;
        for (name, made) in moves {
            let (choice, die) = made.split_once(' ').expect("a choice and a die");
            self.drive(name, choice, die).await;
        }
        if self.view("").await["phase"] == "open" {
            self.command("POST …/close", Value::Null).await;
        }
    }

    pub async fn drive(&mut self, name: &str, choice: &str, die: &str) {
        self.luck.to_come().dice.push_front(die.parse().expect("a die"));
        self.tap(name, choice).await;
        self.refusal.assert_none();
        assert_eq!(self.phone(name).await["me"]["die"].to_string(), die, "{name} rolled another die");
    }

    /// In order of joining.
    pub async fn drivers(&self) -> Vec<Value> {
        let drivers = self.get("…/players").await.json().as_array().expect("a list").clone();
        assert_eq!(self.view("").await["players"], drivers.len(), "the projector's count is not the organizer's");
        drivers
    }

    /// In one request.
    pub async fn remove_together(&mut self, names: &[String]) {
        let drivers = self.drivers().await;
        let seat = |name: &String| &drivers.iter().find(|one| one["name"] == *name).expect("they have joined")["seat"];
        self.command("POST …/removals", json!({ "seats": names.iter().map(seat).collect::<Vec<_>>() })).await;
    }
}
