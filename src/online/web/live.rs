//! The WebSocket: views go out as they change, and a player's choices come in.

use std::{pin::pin, time::Duration};

use axum::{
    Extension,
    body::Bytes,
    extract::{
        State, WebSocketUpgrade,
        ws::{Message, WebSocket, rejection::WebSocketUpgradeRejection},
    },
    response::Response,
};
use serde::Deserialize;
use tokio::time::{Instant, sleep, timeout};

use super::{
    app::App,
    capacity::Permit,
    error::Error,
    feeds::Feed,
    limits::{BRIEF, LARGEST_MESSAGE, PATIENCE},
    request::{InRace, parse},
    views::Viewer,
};
use crate::online::hall::{Code, Tap};

/// Enough for a token or a choice. The buffer is cleared on every poll, and grows if it has to.
const READ_BUFFER: usize = 128;
/// A socket's buffer takes the size of its first message, and doubles if a later one is longer. Spaces after
/// the first view spare it that, and so save a seventh of a hall's memory.
const ROOM_TO_GROW: usize = 128;
/// The projector and the organizer are told of a stream of joins or choices this often.
const OVERVIEW_INTERVAL: Duration = Duration::from_millis(100);

/// The first message. The projector sends no token. Sent again, it asks for the view again.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Hello {
    token: Option<String>,
}

/// A page cannot send or see the protocol's own pings, so it has these.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ping {
    ping: bool,
}

const PONG: &str = r#"{"pong":true}"#;

pub async fn upgrade(
    State(app): State<App>,
    InRace(code): InRace,
    Extension(permit): Extension<Option<Permit>>,
    request: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Error> {
    let request = request.map_err(|rejection| Error::Unreadable(rejection.body_text()))?;
    // The default buffers would cost 137 KiB for each phone.
    let request = request.read_buffer_size(READ_BUFFER).write_buffer_size(0);
    Ok(request.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE).on_upgrade(move |socket| {
        // Boxed here, or each enclosing future would keep room for a copy of it.
        let mut line = Box::new(Line { socket, permit, has_answered: true });
        async move {
            if let Err(Parting::Refused(error)) = line.converse(&app, code).await {
                let _ = line.send(error.body().into()).await;
                let _ = line.send(Message::Close(None)).await;
            }
        }
    }))
}

struct Line {
    socket: WebSocket,
    permit: Option<Permit>,
    /// Something has arrived since the last ping.
    has_answered: bool,
}

enum Parting {
    Gone,
    Refused(Error),
}

impl From<Error> for Parting {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl Line {
    async fn converse(&mut self, app: &App, code: Code) -> Result<(), Parting> {
        let viewer = self.greet(app).await?;
        let seat = app.read(code, |room| match viewer {
            Viewer::Player(token) => Ok(Some(room.seat_of(token)?.0.number())),
            _ => Ok(None),
        })?;
        let feed = app.feeds.follow(code, seat);
        self.send(app.view(code, viewer)?.padded(ROOM_TO_GROW).into()).await?;
        let mut ping = pin!(sleep(app.ping_interval));
        loop {
            let outgoing = tokio::select! {
                biased;
                () = feed.changed.notified() => Some(app.view(code, viewer)?.into()),
                incoming = self.receive() => answer(app, code, viewer, &feed, incoming?).await,
                () = &mut ping => {
                    if !std::mem::take(&mut self.has_answered) {
                        return Err(Parting::Gone);
                    }
                    ping.as_mut().reset(Instant::now() + app.ping_interval);
                    Some(Message::Ping(Bytes::new()))
                }
            };
            if let Some(message) = outgoing {
                self.send(message).await?;
                if seat.is_none() {
                    sleep(OVERVIEW_INTERVAL).await;
                }
            }
        }
    }

    /// Learns who is there, and whether there is room for them.
    async fn greet(&mut self, app: &App) -> Result<Viewer, Parting> {
        let patience = if self.permit.is_some() { PATIENCE } else { BRIEF };
        let hello = timeout(patience, self.receive()).await.map_err(|_| Parting::Gone)??;
        let secret = parse::<Hello>(&hello)?.token.filter(|secret| !secret.is_empty());
        let viewer = secret.map_or(Viewer::Screen, |secret| app.holder_of(&secret));
        if viewer == Viewer::Screen && self.permit.is_none() {
            self.permit = app.capacity.permit_for_screen();
        }
        if self.permit.is_some() || viewer == Viewer::Organizer { Ok(viewer) } else { Err(Error::Crowded.into()) }
    }

    async fn receive(&mut self) -> Result<Bytes, Parting> {
        loop {
            let message = self.socket.recv().await.ok_or(Parting::Gone)?.map_err(|error| {
                // axum hides the kind of error, but for its message.
                let is_too_long = error.to_string().contains("too long");
                if is_too_long { Error::TooLarge(LARGEST_MESSAGE).into() } else { Parting::Gone }
            })?;
            self.has_answered = true;
            if matches!(message, Message::Text(_) | Message::Binary(_)) {
                return Ok(message.into_data());
            }
        }
    }

    async fn send(&mut self, message: Message) -> Result<(), Parting> {
        timeout(PATIENCE, self.socket.send(message)).await.ok().and_then(Result::ok).ok_or(Parting::Gone)
    }
}

/// `None` where the answer is the view, which the feed brings.
async fn answer(app: &App, code: Code, viewer: Viewer, feed: &Feed<'_>, message: Bytes) -> Option<Message> {
    let done = match parse::<Tap>(&message) {
        Ok(tap) => app.write(move |draft| draft.choose(code, viewer.token(), tap)).await,
        Err(_) if matches!(parse(&message), Ok(Ping { ping: true })) => return Some(Message::text(PONG)),
        Err(error) => parse::<Hello>(&message).map(drop).or(Err(error)),
    };
    done.inspect(|()| feed.changed.notify_one()).err().map(|error| error.body().into())
}
