//! The body of an answer or a message.

use axum::{
    extract::ws::Message,
    http::{HeaderValue, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;

/// JSON that is ready to send. A view borrows from the hall, so it is written out before the hall is let go.
pub struct Encoded(String);

impl Encoded {
    pub fn of(value: &impl Serialize) -> Self {
        // Room for a player's view, which saves growing the buffer four times over.
        let mut json = Vec::with_capacity(1024);
        let written = serde_json::to_writer(&mut json, value).ok();
        Self(written.and_then(|()| String::from_utf8(json).ok()).unwrap_or_default())
    }

    pub fn padded(self, spaces: usize) -> Self {
        Self(self.0 + &" ".repeat(spaces))
    }
}

impl IntoResponse for Encoded {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], self.0).into_response()
    }
}

impl From<Encoded> for Message {
    fn from(json: Encoded) -> Self {
        Self::text(json.0)
    }
}
