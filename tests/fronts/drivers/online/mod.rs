//! The World of the race online. Each test has a real server of its own, on loopback.

pub mod browser;
mod hosting;
mod phones;
mod race;
mod screens;
pub mod server;
mod venue;

use std::fmt;

use screens::Screen;
pub use screens::timeless;
use serde_json::Value;

use super::{Front, Refusal, client::Answer, luck::Luck, program::patiently};

#[derive(Default, cucumber::World)]
pub struct Online {
    pub host: server::Host,
    pub luck: Luck,
    /// That of the race in play, or nothing.
    pub code: String,
    /// Those of all the races, oldest first.
    pub codes: Vec<String>,
    /// In order of joining.
    pub seats: Vec<Seat>,
    /// To the last action, if that went over HTTP.
    pub answer: Option<Answer>,
    pub refusal: Refusal,
    pub browser: browser::Browsers,
    /// The views as they were before the last action.
    before: Option<Value>,
    projector: Option<Screen>,
    organizer: Option<Screen>,
    stalled: Vec<tokio::net::TcpStream>,
    /// Where a server was started by mistake.
    other_folder: Option<tempfile::TempDir>,
}

pub struct Seat {
    pub name: String,
    pub token: String,
    pub tabs: Vec<Screen>,
}

impl Online {
    /// Asks the server. In the route, `…` stands for the path of the race in play.
    pub async fn call(&self, route: &str, secret: &str, body: Value) -> Answer {
        let route = route.replace('…', &format!("/api/races/{}", self.code));
        patiently("the server", self.host.client().call(&route, secret, body)).await.expect("the server answers")
    }

    /// Asks with the organizer's key.
    pub async fn get(&self, path: &str) -> Answer {
        self.call(&format!("GET {path}"), &self.host.key, Value::Null).await
    }

    /// Does something, and notes what it came to.
    pub async fn act(&mut self, route: &str, secret: &str, body: Value) -> &Answer {
        self.begin_action().await;
        let answer = self.call(route, secret, body).await;
        self.refusal.0 = (answer.status >= 400).then(|| answer.field("error"));
        self.answer.insert(answer)
    }

    /// Does something as the organizer.
    pub async fn command(&mut self, route: &str, body: Value) -> &Answer {
        self.act(route, &self.host.key.clone(), body).await
    }

    /// From here on, any difference is a change.
    pub async fn begin_action(&mut self) {
        self.refusal.assert_none();
        self.answer = None;
        self.before = Some(self.all_views().await);
    }

    pub async fn assert_unchanged(&self) {
        assert_eq!(*self.before.as_ref().expect("no action has been tried"), self.all_views().await);
    }

    pub fn seat_of(&mut self, name: &str) -> &mut Seat {
        self.seats.iter_mut().rfind(|seat| seat.name == name).unwrap_or_else(|| panic!("{name} has not joined online"))
    }

    pub fn token_of(&mut self, name: &str) -> String {
        self.seat_of(name).token.clone()
    }

    /// The list of races, the list of players, the organizer's view, and the first few players' own views.
    async fn all_views(&self) -> Value {
        let mut views = vec![self.get("/api/races").await.json(), self.get("…/players").await.json()];
        for secret in [&self.host.key].into_iter().chain(self.seats.iter().take(3).map(|seat| &seat.token)) {
            views.push(self.view(secret).await);
        }
        views.into()
    }
}

impl Front for Online {
    async fn finish(&mut self) {
        self.browser.close().await;
        self.refusal.assert_none();
        self.luck.assert_used_up();
    }
}

impl fmt::Debug for Online {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "race {}", self.code)
    }
}
