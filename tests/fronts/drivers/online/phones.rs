//! What the players and their phones do.

use futures::{StreamExt as _, stream};
use serde_json::json;
use tokio::{io::AsyncWriteExt as _, net::TcpStream};

use super::{Online, Seat};

const JOIN: &str = "POST …/players";
const CHOOSE: &str = "POST …/choices";

impl Online {
    pub async fn join(&mut self, name: &str) {
        if let Some(token) = self.act(JOIN, "", json!({ "name": name })).await.json()["token"].as_str() {
            let tabs = vec![self.open_screen(token).await];
            self.seats.push(Seat { name: name.to_owned(), token: token.to_owned(), tabs });
        }
    }

    /// With `kill_after`, the server is killed once that many have been answered.
    pub async fn join_in_a_crowd(&mut self, players: u32, kill_after: Option<usize>) {
        let (client, route) = (self.host.client(), &format!("POST /api/races/{}/players", self.code));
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

    /// Over the WebSocket, as a phone does.
    pub async fn tap(&mut self, name: &str, choice: &str) {
        self.begin_action().await;
        if self.seat_of(name).tabs.is_empty() {
            self.open_tab(name).await;
        }
        // What the tab has yet to read must not be taken for the answer.
        let tick = self.phone(name).await["tick"].clone();
        let tab = &mut self.seat_of(name).tabs[0];
        tab.socket.send(json!({ "tick": tick, "choice": choice })).await.expect("it is sent");
        self.refusal.0 = loop {
            let message = tab.next().await;
            if let Some(reason) = message["error"].as_str() {
                break Some(reason.to_owned());
            } else if message["tick"] == tick && message["me"]["move"].is_object() {
                break None;
            }
        };
    }

    /// All but one, if they are named. It goes over plain HTTP.
    pub async fn everybody_chooses(&mut self, choice: &str, but: Option<&str>) {
        let tick = self.view("").await["tick"].clone();
        for seat in self.seats.iter().filter(|seat| Some(seat.name.as_str()) != but) {
            let answer = self.call(CHOOSE, &seat.token, json!({ "tick": tick, "choice": choice })).await;
            assert_eq!(answer.status, 200, "{}", answer.body);
        }
    }

    pub async fn open_tab(&mut self, name: &str) {
        let token = self.token_of(name);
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
        self.start_tick().await;
        self.phone(last).await;
        self.everybody_chooses("normal", Some(last)).await;
        self.tap(last, "normal").await;
    }
}
