//! Steps for the race online. Each scenario has a real server of its own, on loopback.

mod browser;
mod hosting;
mod organizer;
mod players;
mod screens;
mod server;

use cucumber::then;
use serde_json::{Value, json};

use super::{
    World,
    parameters::{Number, Text},
    tables::assert_is,
};
use crate::{
    client::{Answer, Socket},
    drivers::program::patiently,
};

#[derive(Debug, Default)]
pub struct State {
    host: server::Host,
    code: String,
    /// In order of joining.
    seats: Vec<Seat>,
    projector: Option<Screen>,
    organizer: Option<Screen>,
    answers: Vec<Answer>,
    /// The status and reason of a refusal that no step has checked yet.
    refusal: Option<(u64, String)>,
    /// Every view, as it was before the latest action.
    before: Vec<Value>,
    stalled: Vec<tokio::net::TcpStream>,
    browser: browser::State,
}

#[derive(Debug)]
struct Seat {
    name: String,
    token: String,
    tabs: Vec<Screen>,
}

/// A WebSocket, and all that it has been sent.
#[derive(Debug)]
struct Screen {
    socket: Socket,
    messages: Vec<Value>,
}

impl Screen {
    async fn next(&mut self) -> &Value {
        let latest = self.messages.last().unwrap_or_default();
        let text = patiently(&format!("a screen to change from {latest}"), self.socket.receive()).await;
        self.messages.push(serde_json::from_str(&text.expect("the server has hung up")).expect("a message is JSON"));
        &self.messages[self.messages.len() - 1]
    }

    /// Waits until the server has pushed the view that it also gives when asked.
    async fn catch_up(&mut self, view: &Value) {
        while self.messages.last().is_none_or(|latest| timeless(latest.clone()) != *view) {
            self.next().await;
        }
    }
}

fn timeless(mut view: Value) -> Value {
    view["closes_in"] = json!(!view["closes_in"].is_null());
    view
}

impl State {
    pub async fn finish(&mut self) {
        self.assert_no_surprise();
        self.browser.close().await;
    }

    fn assert_no_surprise(&self) {
        assert!(
            self.refusal.is_none(),
            "the server refused, and the scenario does not expect that: {:?}",
            self.refusal
        );
    }

    /// Asks the server. `CODE` in the route stands for the race's code.
    async fn call(&self, route: &str, secret: &str, body: Value) -> Answer {
        let route = route.replace("CODE", &self.code);
        patiently("the server", self.host.client().call(&route, secret, body)).await.expect("the server answers")
    }

    /// Does something, noting the views before it and any refusal. Returns the answer if there was none.
    async fn act(&mut self, route: &str, secret: &str, body: Value) -> Option<&Answer> {
        self.note_views().await;
        let answer = self.call(route, secret, body).await;
        self.refusal = (answer.status >= 400).then(|| (answer.status.into(), answer.field("error")));
        self.answers.push(answer);
        self.answers.last().filter(|_| self.refusal.is_none())
    }

    async fn note_views(&mut self) {
        self.assert_no_surprise();
        self.before = self.views().await;
    }

    /// The list of races, the organizer's view, and those of the first few players.
    async fn views(&self) -> Vec<Value> {
        let mut views = vec![self.call("GET /api/races", &self.host.key, Value::Null).await.json()];
        for secret in [&self.host.key].into_iter().chain(self.seats.iter().take(5).map(|seat| &seat.token)) {
            views.push(self.view(secret).await);
        }
        views
    }

    /// With no secret, the projector's view.
    async fn view(&self, secret: &str) -> Value {
        let route = if secret.is_empty() { "GET /api/races/CODE/screen" } else { "GET /api/races/CODE" };
        timeless(self.call(route, secret, Value::Null).await.json())
    }

    async fn open_screen(&self, secret: &str) -> Screen {
        let socket = patiently("a WebSocket", self.host.client().follow(&self.code, secret)).await.expect("it opens");
        let mut screen = Screen { socket, messages: Vec::new() };
        screen.next().await;
        screen
    }

    /// Opens every screen anew, as the pages do by themselves after a restart.
    async fn connect_screens(&mut self) {
        (self.projector, self.organizer) =
            (Some(self.open_screen("").await), Some(self.open_screen(&self.host.key).await));
        for at in 0..self.seats.len() {
            if !self.seats[at].tabs.is_empty() {
                self.seats[at].tabs = vec![self.open_screen(&self.seats[at].token).await];
            }
        }
    }

    fn seat(&mut self, name: &str) -> &mut Seat {
        self.seats.iter_mut().find(|seat| seat.name == name).unwrap_or_else(|| panic!("{name} has not joined online"))
    }

    /// What a player's phone shows, once every tab of it has been pushed the latest view.
    async fn phone(&mut self, name: &str) -> Value {
        self.assert_no_surprise();
        let token = self.seat(name).token.clone();
        let view = self.view(&token).await;
        for tab in &mut self.seat(name).tabs {
            tab.catch_up(&view).await;
        }
        view
    }

    async fn projector(&mut self) -> Value {
        self.assert_no_surprise();
        let view = self.view("").await;
        self.projector.as_mut().expect("there is no race online").catch_up(&view).await;
        view
    }

    async fn organizers_page(&mut self) -> Value {
        let view = self.view(&self.host.key).await;
        self.organizer.as_mut().expect("there is no race online").catch_up(&view).await;
        view
    }
}

#[then(expr = "the server refuses with {number}: {text}")]
fn refuses(world: &mut World, status: Number, reason: Text) {
    assert_is(Some((u64::from(*status), reason.0)), world.online.refusal.take());
}

#[then("no screen has changed")]
async fn unchanged(world: &mut World) {
    assert_is(&world.online.before, &world.online.views().await);
}
