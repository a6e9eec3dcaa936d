//! What the players and their phones do.

use futures::{StreamExt as _, stream};
use rulebook::race::Choice;
use serde_json::{Value, json};
use tokio::{io::AsyncWriteExt as _, net::TcpStream};

use super::{Online, Seat, refusal};

const JOIN: &str = "POST /api/races/CODE/players";
const CHOOSE: &str = "POST /api/races/CODE/choices";

impl Online {
    pub async fn join_by(&mut self, body: Value) {
        if let Some(token) = self.act(JOIN, "", body.clone()).await.map(|answer| answer.field("token"))
            && self.seats.iter().all(|seat| seat.token != token)
        {
            let tabs = vec![self.open_screen(&token).await];
            self.seats.push(Seat { name: body["name"].as_str().unwrap_or_default().to_owned(), token, tabs });
        }
    }

    /// With `kill_after`, the server is killed once that many have been answered.
    pub async fn join_in_a_crowd(&mut self, players: u32, kill_after: Option<usize>) {
        let (client, route) = (self.host.client(), &JOIN.replace("CODE", &self.code));
        let join = async |name: String| (client.call(route, "", json!({ "name": name })).await, name);
        let mut joins = stream::iter(0..players).map(|n| join(format!("Guest {n}"))).buffer_unordered(32).enumerate();
        while let Some((answered, (answer, name))) = joins.next().await {
            assert!(answer.is_ok() || kill_after.is_some(), "{name} got no answer");
            self.seats.extend(answer.map(|answer| Seat { name, token: answer.field("token"), tabs: Vec::new() }));
            if Some(answered) == kill_after {
                self.host.kill().await;
            }
        }
    }

    /// Players join until the server cannot save another.
    pub async fn fill_the_disk(&mut self) {
        for n in 0..100 {
            if self.call(JOIN, "", json!({ "name": n.to_string() })).await.status == 503 {
                return;
            }
        }
        panic!("a hundred players joined, and the disk is not full");
    }

    /// Over the WebSocket, as a phone does. Returns whether it was accepted.
    pub async fn tap(&mut self, name: &str, choice: Choice) -> bool {
        if self.seat_of(name).tabs.is_empty() {
            self.open_tab(name).await;
        }
        // What the tab has yet to read must not be taken for the answer.
        let tick = self.phone(name).await["tick"].clone();
        let fair_rolls = self.host.fair_rolls();
        self.answers.clear();
        let tab = &mut self.seat_of(name).tabs[0];
        tab.socket.send(json!({ "tick": tick, "choice": choice.to_string() })).await.expect("it is sent");
        let answer = loop {
            let message = tab.next().await;
            if let Some((status, reason)) = message["status"].as_u64().zip(message["error"].as_str()) {
                let refused = Err(refusal(status, reason));
                tab.messages.pop();
                break refused;
            } else if message["tick"] == tick && message["me"]["move"].is_object() {
                break Ok(Some(message.to_string()));
            }
        };
        if self.host.fair_rolls() > fair_rolls {
            self.left_to_luck.push(name.to_owned());
        }
        let is_accepted = self.scene.note(answer);
        if is_accepted {
            self.scene.luck.note_roll();
        }
        is_accepted
    }

    /// Over plain HTTP, as a phone does where WebSockets are blocked.
    pub async fn send_choice(&mut self, token: &str, body: Value) {
        if self.act(CHOOSE, token, body).await.is_some() {
            self.scene.luck.note_roll();
        }
    }

    pub async fn token_of_another_race(&self) -> String {
        let other = self.call("POST /api/races", &self.host.key, Value::Null).await.field("code");
        self.call(&JOIN.replace("CODE", &other), "", json!({ "name": "Ann" })).await.field("token")
    }

    pub async fn open_tab(&mut self, name: &str) {
        let token = self.seat_of(name).token.clone();
        let tab = self.open_screen(&token).await;
        self.seat_of(name).tabs.push(tab);
    }

    pub async fn stall(&mut self, connections: u32) {
        let in_body =
            format!("POST /api/races/{}/players HTTP/1.1\r\nhost: a\r\ncontent-length: 20\r\n\r\n{{", self.code);
        for n in 0..connections {
            let mut stream = TcpStream::connect(self.host.client().address()).await.expect("it connects");
            stream.write_all(if n % 2 == 0 { b"GET / HT" } else { in_body.as_bytes() }).await.expect("it is sent");
            self.stalled.push(stream);
        }
    }

    /// The first tick, of which `last`'s phone keeps every message.
    pub async fn play_tick_ending_with(&mut self, last: &str) {
        self.seat_of(last).tabs[0].messages.clear();
        self.start_tick_with(json!({})).await;
        self.phone(last).await;
        let others: Vec<_> =
            self.seats.iter().filter(|seat| seat.name != last).map(|seat| seat.token.clone()).collect();
        for token in others {
            self.send_choice(&token, json!({ "tick": 1, "choice": "normal" })).await;
        }
        self.tap(last, Choice::Normal).await;
    }
}
