//! Reads who is asking, about which race, and what. Whatever is wrong becomes an `Error`.

use axum::{
    extract::{FromRequest, FromRequestParts, RawPathParams, Request},
    http::{header, request::Parts},
};
use serde::de::DeserializeOwned;

use super::{
    app::App,
    error::{Error, Reply},
    limits::{LARGEST_MESSAGE, PATIENCE},
    views::Viewer,
};
use crate::online::hall::{Code, Draft, Refusal};

impl FromRequestParts<App> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Error> {
        let credentials =
            parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let bearer = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        Ok(bearer.map_or(Self::Player(None), |(_, secret)| app.holder_of(secret.trim())))
    }
}

/// A request that carries the organizer's key.
pub struct Organizer(pub App);

impl FromRequestParts<App> for Organizer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Error> {
        let viewer = Viewer::from_request_parts(parts, app).await?;
        if viewer == Viewer::Organizer { Ok(Self(app.clone())) } else { Err(Error::NeedsKey) }
    }
}

/// The code in the path.
pub struct InRace(pub Code);

impl FromRequestParts<App> for InRace {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Error> {
        let path = RawPathParams::from_request_parts(parts, app).await.ok();
        let code = path.and_then(|path| path.iter().next()?.1.to_owned().try_into().ok());
        Ok(Self(code.ok_or(Refusal::NoSuchRace)?))
    }
}

/// The organizer's command to the race in the path. With `?run=N`, it holds only for that run.
pub struct Command {
    app: App,
    code: Code,
    run: Option<u32>,
}

impl Command {
    pub async fn carry_out<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Draft, Code) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Error> {
        let Self { code, run, .. } = *self;
        self.app.write(move |draft| draft.check_run(code, run).and_then(|()| change(draft, code))).await
    }

    /// Carries it out, and answers with the organizer's view.
    pub async fn does(self, change: impl FnOnce(&mut Draft, Code) -> Result<(), Refusal> + Send + 'static) -> Reply {
        self.carry_out(change).await?;
        self.app.view(self.code, Viewer::Organizer)
    }
}

impl FromRequestParts<App> for Command {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Error> {
        let Organizer(app) = Organizer::from_request_parts(parts, app).await?;
        let InRace(code) = InRace::from_request_parts(parts, &app).await?;
        let run = parts.uri.query().and_then(|query| query.split('&').find_map(|pair| pair.strip_prefix("run=")));
        let run = run.map(str::parse).transpose().map_err(|_| Error::Unreadable("a run is a whole number".into()))?;
        Ok(Self { app, code, run })
    }
}

/// A JSON body. An empty one counts as `{}`.
pub struct Body<T, const LARGEST: usize = LARGEST_MESSAGE>(pub T);

impl<T: DeserializeOwned, const LARGEST: usize> FromRequest<App> for Body<T, LARGEST> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &App) -> Result<Self, Error> {
        let reading = tokio::time::timeout(PATIENCE, axum::body::to_bytes(request.into_body(), LARGEST));
        let bytes = reading.await.map_err(|_| Error::Unreadable("it took too long to arrive".into()))?;
        let bytes = bytes.map_err(|_| Error::TooLarge(LARGEST))?;
        parse(if bytes.is_empty() { b"{}" } else { &bytes }).map(Self)
    }
}

pub fn parse<T: DeserializeOwned>(message: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(message).map_err(|error| Error::Unreadable(error.to_string()))
}
