//! Reads who is asking, about which race, and what. Whatever is wrong becomes a `Refusal`.

use std::sync::Arc;

use axum::{
    Json,
    extract::{FromRequest, FromRequestParts, Path, Request},
    http::{header, request::Parts},
};
use serde::{Deserialize, de::DeserializeOwned};

use crate::online::{
    hall::Hall,
    hall::event::ChoiceName,
    hall::refusal::{LARGEST_MESSAGE, Refusal},
    hall::secret::{Code, Key},
    store::writer::Writer,
    web::serve::PATIENCE,
    web::views::{View, Viewer},
};
use crate::race::Choice;

pub type App = Arc<Shared>;

pub struct Shared {
    pub writer: Writer,
    pub key: Key,
}

impl Shared {
    pub fn holder_of(&self, secret: &str) -> Viewer {
        if self.key.opens(secret) { Viewer::Organizer } else { Viewer::Player(secret.parse().ok()) }
    }
}

impl FromRequestParts<App> for Viewer {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Refusal> {
        let credentials =
            parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let bearer = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        Ok(bearer.map_or(Self::Player(None), |(_, secret)| app.holder_of(secret.trim())))
    }
}

/// A request that carries the organizer's key.
pub struct Organizer(pub App);

impl Organizer {
    /// Does something to a race, and answers with the organizer's view of it.
    pub async fn does(
        self,
        code: Code,
        action: impl FnOnce(&mut Hall) -> Result<(), Refusal> + Send + 'static,
    ) -> Result<Json<View>, Refusal> {
        self.0
            .writer
            .ask(move |hall, _| action(hall).and_then(|()| View::of(hall, code, Viewer::Organizer)))
            .await
            .map(Json)
    }
}

impl FromRequestParts<App> for Organizer {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Refusal> {
        let viewer = Viewer::from_request_parts(parts, app).await?;
        if viewer == Viewer::Organizer { Ok(Self(app.clone())) } else { Err(Refusal::NeedsKey) }
    }
}

/// The code in the path.
pub struct InRace(pub Code);

impl FromRequestParts<App> for InRace {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Refusal> {
        let path = Path::<String>::from_request_parts(parts, app).await.ok();
        path.and_then(|Path(code)| code.try_into().ok()).map(Self).ok_or(Refusal::NoSuchRace)
    }
}

/// A JSON body. An empty one counts as `{}`.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &App) -> Result<Self, Refusal> {
        let reading = tokio::time::timeout(PATIENCE, axum::body::to_bytes(request.into_body(), LARGEST_MESSAGE));
        let bytes = reading.await.map_err(|_| Refusal::Unreadable("it took too long to arrive".into()))?;
        let bytes = bytes.map_err(|_| Refusal::TooLarge)?;
        parse(if bytes.is_empty() { b"{}" } else { &bytes }).map(Self)
    }
}

pub fn parse<T: DeserializeOwned>(message: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(message).map_err(|error| Refusal::Unreadable(error.to_string()))
}

#[derive(Clone, Copy, Deserialize)]
pub struct ChoiceBody {
    /// The view's `round`, if the phone says: it keeps a delayed choice out of the next race.
    pub round: Option<usize>,
    pub tick: u32,
    #[serde(with = "ChoiceName")]
    pub choice: Choice,
}
