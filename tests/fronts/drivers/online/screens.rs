//! What the phones, the projector and the organizer's page are told.

use serde_json::{Value, json};

use super::Online;
use crate::drivers::{client::Socket, program::patiently};

/// A WebSocket, and all that it has been sent.
pub struct Screen {
    pub socket: Socket,
    pub messages: Vec<Value>,
}

impl Screen {
    pub async fn next(&mut self) -> &Value {
        let latest = self.messages.last().unwrap_or_default();
        let text = patiently(&format!("a screen to change from {latest}"), self.socket.receive()).await;
        self.messages.push(serde_json::from_str(&text.expect("the server has hung up")).expect("a message is JSON"));
        &self.messages[self.messages.len() - 1]
    }

    /// Waits until the server has pushed the view that it also gives when asked. A phone is not told of each player who
    /// joins, so its list and count of them may be behind.
    async fn catch_up(&mut self, view: &Value) {
        let is_current = |pushed: &Value| {
            let mut pushed = timeless(pushed.clone());
            if pushed["me"].is_object() && pushed["players"].as_u64() < view["players"].as_u64() {
                pushed["players"] = view["players"].clone();
                pushed["top"] = view["top"].clone();
                pushed["me"]["out_of"] = view["me"]["out_of"].clone();
            }
            pushed == *view
        };
        while !self.messages.last().is_some_and(is_current) {
            self.next().await;
        }
    }
}

/// The view, saying only whether a countdown is running.
pub fn timeless(mut view: Value) -> Value {
    view["closes_in"] = json!(!view["closes_in"].is_null());
    view
}

impl Online {
    /// With no secret, the projector's view.
    pub async fn view(&self, secret: &str) -> Value {
        let route = if secret.is_empty() { "GET …/screen" } else { "GET …" };
        timeless(self.call(route, secret, Value::Null).await.json())
    }

    /// What a player's phone shows, once every tab of it has been pushed the latest view.
    pub async fn phone(&mut self, name: &str) -> Value {
        let token = self.token_of(name);
        let view = self.view(&token).await;
        assert!(view["me"].is_object(), "{name} is not in the race: {}", view["error"]);
        for tab in &mut self.seat_of(name).tabs {
            tab.catch_up(&view).await;
        }
        view
    }

    /// The refusal with which the server has ended a phone's connection, or null.
    pub async fn last_word_to(&mut self, name: &str) -> Value {
        let token = self.token_of(name);
        if self.view(&token).await["me"].is_object() {
            return Value::Null;
        }
        let tab = &mut self.seat_of(name).tabs[0];
        while tab.messages.last().is_none_or(|latest| latest["error"].is_null()) {
            tab.next().await;
        }
        tab.messages[tab.messages.len() - 1]["error"].clone()
    }

    pub async fn projector(&mut self) -> Value {
        let view = self.view("").await;
        self.projector.as_mut().expect("there is no race online").catch_up(&view).await;
        view
    }

    pub async fn debrief(&mut self) -> Value {
        let debrief = self.projector().await["hall"]["debrief"].take();
        assert!(debrief.is_object(), "the race is not over");
        debrief
    }

    pub async fn organizers_page(&mut self) -> Value {
        let view = self.view(&self.host.key).await;
        self.organizer.as_mut().expect("there is no race online").catch_up(&view).await;
        view
    }

    /// The phase that each screen has been pushed, once any countdown has run out.
    pub async fn phases(&mut self) -> Vec<Value> {
        while self.projector().await["closes_in"] == true {
            tokio::time::sleep(std::time::Duration::from_millis(50)).await;
        }
        let mut views = vec![self.projector().await, self.organizers_page().await];
        for name in self.names().await {
            views.push(self.phone(&name).await);
        }
        views.iter().map(|view| view["phase"].clone()).collect()
    }

    /// Every view, less each player's own die.
    pub async fn all_that_is_shown(&mut self) -> String {
        let mut views = vec![self.projector().await, self.organizers_page().await];
        for round in 1..views[0]["round"].as_u64().unwrap_or_default() {
            views.push(self.get(&format!("…/rounds/{round}")).await.json());
        }
        for name in self.names().await {
            let mut view = self.phone(&name).await;
            view["me"].as_object_mut().expect("a phone shows its player").remove("die");
            views.push(view);
        }
        Value::from(views).to_string()
    }

    /// Those who have joined in this scenario and still have a seat.
    pub async fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for seat in &self.seats {
            if self.view(&seat.token).await["me"].is_object() {
                names.push(seat.name.clone());
            }
        }
        names
    }

    pub(super) async fn open_screen(&self, secret: &str) -> Screen {
        let socket = patiently("a WebSocket", self.host.client().follow(&self.code, secret)).await.expect("it opens");
        let mut screen = Screen { socket, messages: Vec::new() };
        screen.next().await;
        screen
    }

    /// Opens every screen anew, as the pages do by themselves after a restart.
    pub(super) async fn connect_screens(&mut self) {
        self.projector = Some(self.open_screen("").await);
        self.organizer = Some(self.open_screen(&self.host.key).await);
        for at in 0..self.seats.len() {
            if !self.seats[at].tabs.is_empty() {
                self.seats[at].tabs = vec![self.open_screen(&self.seats[at].token).await];
            }
        }
    }
}
