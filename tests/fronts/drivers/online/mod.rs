//! The race online. Each scenario has a real server of its own, on loopback.

pub mod browser;
mod dice;
mod hosting;
mod phones;
mod race;
mod screens;
pub mod server;
mod venue;

use screens::Screen;
pub use screens::timeless;
use serde_json::Value;

use super::{Refusal, Scene, client::Answer, program::patiently};

pub struct Online {
    pub host: server::Host,
    /// That of the race in play, or nothing.
    pub code: String,
    /// In order of joining.
    pub seats: Vec<Seat>,
    pub answers: Vec<Answer>,
    pub browser: browser::Browsers,
    scene: Scene,
    /// A name for each tap that the server answered with a die of its own.
    left_to_luck: Vec<String>,
    projector: Option<Screen>,
    organizer: Option<Screen>,
    /// What a step has put in the journal.
    journal: Option<String>,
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
    pub fn new(scene: &Scene) -> Self {
        Self {
            host: server::Host::default(),
            code: String::new(),
            seats: Vec::new(),
            answers: Vec::new(),
            browser: browser::Browsers::default(),
            scene: scene.clone(),
            left_to_luck: Vec::new(),
            projector: None,
            organizer: None,
            journal: None,
            stalled: Vec::new(),
            other_folder: None,
        }
    }

    pub fn is_up(&self) -> bool {
        self.host.is_up()
    }

    /// Asks the server. `CODE` in the route stands for the race's code.
    pub async fn call(&self, route: &str, secret: &str, body: Value) -> Answer {
        let route = route.replace("CODE", &self.code);
        patiently("the server", self.host.client().call(&route, secret, body)).await.expect("the server answers")
    }

    /// Asks with the organizer's key.
    pub async fn get(&self, path: &str) -> Answer {
        self.call(&format!("GET {path}"), &self.host.key, Value::Null).await
    }

    /// Does something, and notes what it came to. Returns the answer unless it was a refusal.
    pub async fn act(&mut self, route: &str, secret: &str, body: Value) -> Option<&Answer> {
        let answer = self.call(route, secret, body).await;
        let refusal = (answer.status >= 400).then(|| refusal(answer.status.into(), &answer.field("error")));
        let is_accepted = self.scene.note(refusal.map_or(Ok(Some(answer.body.clone())), Err));
        self.answers.push(answer);
        self.answers.last().filter(|_| is_accepted)
    }

    /// Does something as the organizer.
    pub async fn command(&mut self, route: &str, body: Value) -> Option<&Answer> {
        self.act(route, &self.host.key.clone(), body).await
    }

    /// Does something with the secret that this person holds. The projector has none.
    pub async fn request(&mut self, who: &str, route: &str, body: Value) {
        let secret = match who {
            browser::ORGANIZER => self.host.key.clone(),
            browser::PROJECTOR => String::new(),
            player => self.seat_of(player).token.clone(),
        };
        self.act(route, &secret, body).await;
    }

    /// The answer to the last action.
    pub fn answer(&self) -> &Answer {
        self.answers.last().filter(|_| self.scene.has_answer()).expect("the last action sent no request over HTTP")
    }

    pub fn seat_of(&mut self, name: &str) -> &mut Seat {
        self.seats.iter_mut().rfind(|seat| seat.name == name).unwrap_or_else(|| panic!("{name} has not joined online"))
    }

    /// The list of races, the organizer's view, the list of players, and the first few players' own views.
    pub async fn all_views(&self) -> String {
        if !self.is_up() {
            return String::new();
        }
        let mut views = Vec::new();
        for path in ["/api/races", "/api/races/CODE/players"] {
            views.push(Value::from(self.get(path).await.body));
        }
        for secret in [&self.host.key].into_iter().chain(self.seats.iter().take(10).map(|seat| &seat.token)) {
            views.push(self.view(secret).await);
        }
        Value::from(views).to_string()
    }
}

fn refusal(status: u64, reason: &str) -> Refusal {
    Refusal { status: Some(status), ..reason.into() }
}
