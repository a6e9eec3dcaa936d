//! The race's own phrases, played over HTTP and WebSockets.

use async_trait::async_trait;
use rulebook::{
    Die,
    race::{Car, Choice, Order, Track},
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Online;
use crate::drivers::{
    Driver, Snapshot,
    race::{self, Progress, RaceDriver, Seat, assert_rolled},
};

impl Online {
    /// In one request.
    pub async fn remove_together(&mut self, names: &[String]) {
        let listed = self.listed().await;
        let seat =
            |name: &String| &listed.iter().find(|player| player["name"] == *name).expect("they have joined")["seat"];
        let seats: Vec<_> = names.iter().map(seat).collect();
        self.command("POST /api/races/CODE/removals", json!({ "seats": seats })).await;
    }

    async fn listed(&self) -> Vec<Value> {
        read(&self.get("/api/races/CODE/players").await.json())
    }

    pub async fn start_tick_with(&mut self, body: Value) {
        let rolls = body["order"] == "choose-later";
        if self.command("POST /api/races/CODE/ticks", body).await.is_some() && rolls {
            self.scene.luck.note_roll();
        }
    }
}

#[async_trait(?Send)]
impl RaceDriver for Online {
    async fn join(&mut self, name: &str) {
        self.join_by(json!({ "name": name })).await;
    }

    async fn place(&mut self, name: &str, position: Option<u32>, damage: Option<u32>) {
        assert!(position.max(damage) == Some(0), "online, every car starts on the line: drive it there instead");
        self.join(name).await;
    }

    async fn set_track(&mut self, steps: u32) {
        self.command("POST /api/races/CODE/track", json!({ "track": steps })).await;
    }

    async fn start_tick(&mut self, order: Order) {
        let order = if order == Order::ChooseFirst { "choose-first" } else { "choose-later" };
        self.start_tick_with(json!({ "order": order })).await;
    }

    async fn close_tick(&mut self) {
        self.command("POST /api/races/CODE/close", Value::Null).await;
    }

    async fn call_off(&mut self) {
        self.command("POST /api/races/CODE/end", Value::Null).await;
    }

    async fn remove(&mut self, name: &str) {
        self.command("POST /api/races/CODE/removals", json!({ "name": name })).await;
    }

    async fn drive(&mut self, name: &str, choice: Choice, die: Option<Die>) {
        assert!(die.is_none() || !self.host.is_the_command(), "the host command rolls its own dice");
        let luck = self.scene.luck.clone();
        let draws_left = luck.draws_left();
        die.into_iter().for_each(|die| luck.add_next_die(die));
        let is_accepted = self.tap(name, choice).await;
        // The server rolls nothing for a refused move, or for a driver who has seen their die.
        if luck.draws_left() > draws_left {
            luck.stated_die();
        }
        if is_accepted {
            assert_rolled(name, die, self.seat(name).await.die);
        }
    }

    async fn seat(&mut self, name: &str) -> Seat {
        let me = &self.phone(name).await["me"];
        Seat {
            car: Car { position: read(&me["position"]), damage: read(&me["damage"]) },
            is_asked: read(&me["asked"]),
            die: read::<Option<u8>>(&me["die"]).and_then(|pips| Die::new(pips).ok()),
            steps: read(&me["move"]["steps"]),
            steps_lost: read(&me["steps_lost"]),
        }
    }

    async fn stated_seat(&mut self, name: &str) -> Seat {
        let seat = self.seat(name).await;
        let has_rolled = seat.die.is_some() || seat.car.position > 0;
        if has_rolled && self.scene.is_checking() {
            self.assert_dice_stated_for(name);
        }
        seat
    }

    async fn standings(&mut self) -> Vec<(usize, String, Car)> {
        let mut standings = Vec::new();
        for name in self.names().await {
            standings.push((
                read(&self.phone(&name).await["me"]["rank"]),
                name.clone(),
                self.stated_seat(&name).await.car,
            ));
        }
        standings.sort_by_key(|(rank, ..)| *rank);
        standings
    }

    async fn progress(&mut self) -> Progress {
        let view = self.view("").await;
        Progress {
            track: Track::new(read(&view["track"])).expect("the server has checked it"),
            tick: read(&view["tick"]),
            waiting: read(&view["hall"]["waiting"]),
            ending: read(&view["result"]["reason"]),
        }
    }
}

#[async_trait(?Send)]
impl Driver for Online {
    async fn type_line(&mut self, _: &str) {
        panic!("the race online has no console to type at");
    }

    async fn play_to_the_end(&mut self, winner: Option<&str>) {
        race::end(self, winner).await;
    }

    async fn players(&mut self) -> Vec<String> {
        let players: Vec<_> = self.listed().await.iter().map(|player| read(&player["name"])).collect();
        assert_eq!(self.view("").await["players"], players.len(), "the projector's count is not the organizer's");
        players
    }

    async fn winners(&mut self) -> Vec<String> {
        let mut winners = Vec::new();
        for name in self.names().await {
            if self.phone(&name).await["me"]["won"] == true {
                winners.push(name);
            }
        }
        if !winners.is_empty() && self.scene.is_checking() {
            self.assert_dice_stated();
        }
        winners
    }

    async fn is_over(&mut self) -> bool {
        self.progress().await.ending.is_some()
    }

    /// The World looks at the whole server.
    async fn snapshot(&mut self) -> Snapshot {
        Snapshot::Told(String::new())
    }
}

fn read<T: DeserializeOwned>(field: &Value) -> T {
    serde_json::from_value(field.clone()).unwrap_or_else(|why| panic!("the view holds {field}: {why}"))
}
