//! Why the server did not do something, and the status that says so.

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use crate::race;

pub const LARGEST_MESSAGE: usize = 1024;
pub const LONGEST_COUNTDOWN: u32 = 600;
pub const MOST_RACES: usize = 100;
pub const MOST_TICKS: u32 = 1000;
pub const MOST_ROUNDS: usize = 50;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Rules(#[from] race::Refusal),
    #[error("That message cannot be read: {0}")]
    Unreadable(String),
    #[error("A message has at most {LARGEST_MESSAGE} bytes")]
    TooLarge,
    #[error("A countdown lasts 1 to {LONGEST_COUNTDOWN} seconds")]
    Countdown,
    #[error("This needs the organizer's key")]
    NeedsKey,
    #[error("This needs the token of a seat in this race")]
    NeedsToken,
    #[error("Joining is locked")]
    Locked,
    #[error("There is no race with that code")]
    NoSuchRace,
    #[error("There is nothing at this address")]
    NoSuchRoute,
    #[error("This address does not take that method")]
    WrongMethod,
    #[error("The organizer has removed you from this race")]
    Removed,
    #[error("This race is full: it takes {0} players")]
    Full(usize),
    #[error("A server keeps {MOST_RACES} races: delete one first")]
    TooManyRaces,
    #[error("A race has at most {MOST_TICKS} ticks: end it")]
    TooManyTicks,
    #[error("The same people race at most {MOST_ROUNDS} times: create a new race")]
    TooManyRounds,
    #[error("The race is at tick {0}")]
    OtherTick(u32),
    #[error("End this race first")]
    StillRunning,
    #[error("There is no winner to draw from")]
    NoWinner,
    #[error("The server cannot save to its disk, so nothing has changed")]
    NotSaved,
}

impl Refusal {
    pub fn status(&self) -> StatusCode {
        use race::Refusal::{BadName, TrackLength, UnknownDriver};
        match self {
            Self::Rules(BadName(_) | TrackLength(_)) | Self::Unreadable(_) | Self::Countdown => StatusCode::BAD_REQUEST,
            Self::NeedsKey | Self::NeedsToken => StatusCode::UNAUTHORIZED,
            Self::Locked => StatusCode::FORBIDDEN,
            Self::Rules(UnknownDriver) | Self::NoSuchRace | Self::NoSuchRoute => StatusCode::NOT_FOUND,
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::Removed => StatusCode::GONE,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::NotSaved => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::CONFLICT,
        }
    }

    /// The status is repeated in the body for the sake of WebSockets, which have no other.
    pub fn body(&self) -> Value {
        json!({ "error": self.to_string(), "status": self.status().as_u16() })
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status(), Json(self.body())).into_response()
    }
}
