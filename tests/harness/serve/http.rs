//! Who is let in, and what each address does.

use std::{convert::Infallible, net::SocketAddr, time::Duration};

use axum::body::{Body, to_bytes};
use futures::{StreamExt as _, stream::FuturesUnordered};
use hyper::{
    Request, Response, StatusCode,
    body::Incoming,
    header::{HOST, ORIGIN},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::json;
use tokio::net::TcpListener;

use super::{
    draft::{Draft, too_long},
    site::Site,
};

/// In bytes. A draft's own limit is well below it.
const LARGEST_BODY: usize = 1_000_000;

const SCRIPTS: [(&str, &str); 5] = [
    ("live.js", include_str!("page/live.js")),
    ("follow.js", include_str!("page/follow.js")),
    ("editor.js", include_str!("page/editor.js")),
    ("sheet.js", include_str!("page/sheet.js")),
    ("sentences.js", include_str!("page/sentences.js")),
];

/// Every address starts with the key.
pub struct Door {
    host: String,
    key: String,
}

impl Door {
    pub fn new(address: SocketAddr) -> Self {
        // Browsers leave the default port out.
        let host = if address.port() == 80 { address.ip().to_string() } else { address.to_string() };
        Self { host, key: format!("{:032x}", rand::random::<u128>()) }
    }

    pub fn link(&self) -> String {
        format!("http://{}/{}/", self.host, self.key)
    }

    /// The path after the key. Checking the Host keeps out a site that has pointed its own name at this computer.
    fn admit<'r>(&self, request: &'r Request<Incoming>) -> Option<&'r str> {
        let (key, path) = request.uri().path().strip_prefix('/')?.split_once('/')?;
        // It takes as long for a near miss as for a wild one.
        let difference = key.bytes().zip(self.key.bytes()).fold(0, |difference, (a, b)| difference | (a ^ b));
        let is_ours = request.headers().get(HOST).is_some_and(|host| *host == self.host)
            && request.headers().get(ORIGIN).is_none_or(|origin| *origin == format!("http://{}", self.host));
        (is_ours && key.len() == self.key.len() && difference == 0).then_some(path)
    }
}

pub async fn serve(listener: &TcpListener, door: &Door, site: &Site<'_>) -> Infallible {
    let mut connections = FuturesUnordered::new();
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((stream, _)) => {
                    let _ = stream.set_nodelay(true);
                    let service = service_fn(|request| async { Ok::<_, Infallible>(answer(request, door, site).await) });
                    let mut http = http1::Builder::new();
                    connections.push(http.timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service));
                }
                // Most likely there is no file to spare, until a connection ends.
                Err(_) => drop(tokio::time::timeout(Duration::from_millis(50), connections.next()).await),
            },
            // A client that breaks off is no concern of the server's.
            Some(_) = connections.next() => {}
        }
    }
}

async fn answer(request: Request<Incoming>, door: &Door, site: &Site<'_>) -> Response<Body> {
    let Some(path) = door.admit(&request).map(str::to_owned) else {
        let advice = "Open the whole link that --serve printed. It is a new one after each start.";
        return respond(StatusCode::FORBIDDEN, "text/plain", advice.into());
    };
    let done = match (request.method().as_str(), path.as_str()) {
        ("GET", "") => return respond(StatusCode::OK, "text/html", site.page()),
        ("GET", "live.css") => return respond(StatusCode::OK, "text/css", include_str!("page/live.css").into()),
        ("GET", _) if let Some((_, script)) = SCRIPTS.iter().find(|(name, _)| *name == path) => {
            return respond(StatusCode::OK, "text/javascript", (*script).into());
        }
        ("GET", "state") => Ok(site.state()),
        ("POST", "open" | "try" | "save") => match draft_in(request).await {
            Ok(draft) if path == "open" => site.begin(draft).await,
            Ok(draft) if path == "try" => site.try_out(draft).await,
            Ok(draft) => site.save(draft).await,
            Err(refusal) => Err(refusal),
        },
        _ => return respond(StatusCode::NOT_FOUND, "text/plain", "The book has no such page.".into()),
    };
    let status = if done.is_ok() { StatusCode::OK } else { StatusCode::UNPROCESSABLE_ENTITY };
    respond(status, "application/json", done.unwrap_or_else(|refusal| json!({ "refusal": refusal })).to_string())
}

async fn draft_in(request: Request<Incoming>) -> Result<Draft, String> {
    let body = to_bytes(Body::new(request.into_body()), LARGEST_BODY).await.map_err(|_| too_long())?;
    serde_json::from_slice(&body).map_err(|error| format!("This is not a draft: {error}."))
}

fn respond(status: StatusCode, kind: &str, body: String) -> Response<Body> {
    Response::builder()
        .status(status)
        .header("content-type", format!("{kind}; charset=utf-8"))
        .header("cache-control", "no-store")
        .header("x-content-type-options", "nosniff")
        .header("content-security-policy", "frame-ancestors 'none'")
        // The key must not follow a link out of the book.
        .header("referrer-policy", "same-origin")
        .body(body.into())
        .expect("the headers are valid")
}
