//! The WebSocket: views go out as they change, and a player's choices come in.

use std::{pin::pin, sync::Arc, time::Duration};

use axum::{
    extract::{
        State, WebSocketUpgrade,
        ws::{Message, WebSocket, rejection::WebSocketUpgradeRejection},
    },
    response::Response,
};
use serde::Deserialize;
use tokio::time::{Instant, sleep, timeout};

use crate::online::{
    hall::refusal::{LARGEST_MESSAGE, Refusal},
    hall::secret::Code,
    web::feeds::News,
    web::request::{App, ChoiceBody, InRace, parse},
    web::serve::PATIENCE,
    web::views::{View, Viewer},
};

/// A connection is pinged this often, so that a dead one comes to light.
const PING_INTERVAL: Duration = Duration::from_secs(45);
/// Enough for a token or a choice. The buffer is cleared on every poll, and grows if it has to.
const READ_BUFFER: usize = 128;

/// The first message. The projector sends no token. Sent again, it asks for the view again.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Hello {
    token: Option<String>,
}

pub async fn upgrade(
    State(app): State<App>,
    InRace(code): InRace,
    request: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Refusal> {
    let request = request.map_err(|rejection| Refusal::Unreadable(rejection.body_text()))?;
    // The default buffers would cost 137 KiB for each phone.
    let request = request.read_buffer_size(READ_BUFFER).write_buffer_size(0);
    Ok(request.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE).on_upgrade(move |socket| {
        // Boxed here, or each enclosing future would keep room for a copy of it.
        let mut socket = Box::new(socket);
        async move {
            if let Err(refusal) = converse(&mut socket, &app, code).await {
                send(&mut socket, as_message(Err(refusal))).await;
                send(&mut socket, Message::Close(None)).await;
            }
        }
    }))
}

/// Ends with `Ok` when the client has gone, and with a refusal when it has to go.
async fn converse(socket: &mut WebSocket, app: &App, code: Code) -> Result<(), Refusal> {
    let Ok(Some(hello)) = timeout(PATIENCE, receive(socket)).await else { return Ok(()) };
    let secret = parse::<Hello>(&hello?)?.token.filter(|secret| !secret.is_empty());
    let viewer = secret.map_or(Viewer::Screen, |secret| app.holder_of(&secret));
    let (view, mut feed) = app.writer.ask(move |hall, feeds| feeds.follow(hall, code, viewer)).await?;
    let mut outgoing = Some(as_message(Ok(view)));
    let mut ping = pin!(sleep(PING_INTERVAL));
    loop {
        if let Some(message) = outgoing.take()
            && !send(socket, message).await
        {
            return Ok(());
        }
        outgoing = tokio::select! {
            biased;
            changed = feed.changed() => {
                changed.map_err(|_| Refusal::NoSuchRace)?;
                let news = feed.borrow_and_update().clone();
                Some(as_message(Ok(news?)))
            }
            incoming = receive(socket) => {
                let Some(message) = incoming else { return Ok(()) };
                answer(app, code, viewer, &message?).await.transpose().map(as_message)
            }
            () = &mut ping => {
                ping.as_mut().reset(Instant::now() + PING_INTERVAL);
                Some(Message::Ping(Vec::new().into()))
            }
        };
    }
}

/// `None` for a choice that moved the car: the feed brings that news.
async fn answer(app: &App, code: Code, viewer: Viewer, message: &[u8]) -> Result<Option<Arc<View>>, Refusal> {
    let choice = parse::<ChoiceBody>(message)
        .map(Some)
        .or_else(|refusal| parse::<Hello>(message).map(|_| None).or(Err(refusal)))?;
    let job = move |hall: &mut crate::online::hall::Hall, _: &mut _| {
        let has_moved = choice.map_or(Ok(false), |body| hall.choose(code, viewer.token(), body))?;
        (!has_moved).then(|| View::of(hall, code, viewer).map(Arc::new)).transpose()
    };
    app.writer.ask(job).await
}

/// The next message, or `None` once the connection has ended.
async fn receive(socket: &mut WebSocket) -> Option<Result<axum::body::Bytes, Refusal>> {
    loop {
        match socket.recv().await? {
            Ok(message @ (Message::Text(_) | Message::Binary(_))) => return Some(Ok(message.into_data())),
            Ok(_) => {}
            // axum hides the kind of error, but for its message.
            Err(error) => return error.to_string().contains("too long").then_some(Err(Refusal::TooLarge)),
        }
    }
}

/// Returns whether the client is still there.
async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(PATIENCE, socket.send(message)).await, Ok(Ok(())))
}

fn as_message(news: News) -> Message {
    let text = match news {
        Ok(view) => {
            // Room for a player's view, which saves growing the buffer three times over.
            let mut json = Vec::with_capacity(1024);
            serde_json::to_writer(&mut json, &*view)
                .ok()
                .and_then(|()| String::from_utf8(json).ok())
                .unwrap_or_default()
        }
        Err(refusal) => refusal.body().to_string(),
    };
    Message::text(text)
}
