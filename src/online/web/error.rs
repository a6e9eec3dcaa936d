//! Why the server did not do something, and the status that says so.

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;

use super::encoded::Encoded;
use crate::{
    online::{
        hall::{Code, Refusal},
        store::NotSaved,
    },
    race,
};

pub type Reply = Result<Encoded, Error>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    NotSaved(#[from] NotSaved),
    #[error("That message cannot be read: {0}")]
    Unreadable(String),
    #[error("A message has at most {0} bytes")]
    TooLarge(usize),
    #[error("This needs the organizer's key")]
    NeedsKey,
    #[error("There is nothing at this address")]
    NoSuchRoute,
    #[error("This address does not take that method")]
    WrongMethod,
    #[error("That is not one of this server's addresses")]
    NoSuchAddress,
    #[error("The server has no room for another WebSocket: ask for the view instead")]
    Crowded,
}

#[derive(Serialize)]
struct Body {
    error: String,
    /// Repeated here for the sake of WebSockets, which have no other.
    status: u16,
    /// Lets a page put the refusal in its own words.
    kind: &'static str,
    /// Where the room is, if the race that was asked for has been left or deleted.
    #[serde(skip_serializing_if = "Option::is_none")]
    replaced_by: Option<Code>,
}

impl Error {
    pub fn body(&self) -> Encoded {
        let (status, kind) = self.class();
        let replaced_by = match self {
            Self::Refused(Refusal::Moved(code) | Refusal::Deleted(code)) => Some(*code),
            _ => None,
        };
        Encoded::of(&Body { error: self.to_string(), status: status.as_u16(), kind, replaced_by })
    }

    fn class(&self) -> (StatusCode, &'static str) {
        match self {
            Self::Refused(refusal) => class_of(refusal),
            Self::NotSaved(_) => (StatusCode::SERVICE_UNAVAILABLE, "not-saved"),
            Self::Crowded => (StatusCode::SERVICE_UNAVAILABLE, "crowded"),
            Self::Unreadable(_) | Self::NoSuchAddress => (StatusCode::BAD_REQUEST, "invalid"),
            Self::TooLarge(_) => (StatusCode::PAYLOAD_TOO_LARGE, "invalid"),
            Self::NeedsKey => (StatusCode::UNAUTHORIZED, "needs-key"),
            Self::NoSuchRoute => (StatusCode::NOT_FOUND, "invalid"),
            Self::WrongMethod => (StatusCode::METHOD_NOT_ALLOWED, "invalid"),
        }
    }
}

fn class_of(refusal: &Refusal) -> (StatusCode, &'static str) {
    use race::Refusal::{BadName, NameTaken, NoOpenTick, Over, TrackLength, UnknownDriver};
    match refusal {
        Refusal::Rules(BadName(_) | TrackLength(_)) | Refusal::Impossible(_) | Refusal::Countdown => {
            (StatusCode::BAD_REQUEST, "invalid")
        }
        Refusal::NeedsToken => (StatusCode::UNAUTHORIZED, "needs-token"),
        Refusal::Locked => (StatusCode::FORBIDDEN, "locked"),
        Refusal::NoSuchRace | Refusal::Deleted(_) | Refusal::NoSuchRound => (StatusCode::NOT_FOUND, "no-such-race"),
        Refusal::Rules(UnknownDriver) => (StatusCode::NOT_FOUND, "no-such-driver"),
        Refusal::Removed => (StatusCode::GONE, "removed"),
        Refusal::Rules(NameTaken(_)) => (StatusCode::CONFLICT, "name-taken"),
        Refusal::Rules(Over) => (StatusCode::CONFLICT, "over"),
        Refusal::Rules(NoOpenTick) | Refusal::OtherTick(_) | Refusal::OtherRun => (StatusCode::CONFLICT, "other-tick"),
        Refusal::Moved(_) => (StatusCode::CONFLICT, "moved"),
        Refusal::Full(_) => (StatusCode::CONFLICT, "full"),
        _ => (StatusCode::CONFLICT, "not-now"),
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let (status, _) = self.class();
        let challenge = (status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (status, challenge, self.body()).into_response()
    }
}
