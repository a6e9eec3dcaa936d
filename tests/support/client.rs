//! A client of the race server, for the scenarios and the load benchmark. It only ever talks to loopback.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
};

use futures::{SinkExt as _, StreamExt as _};
use hyper::{Request, client::conn::http1};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

#[derive(Clone, Copy, Debug)]
pub struct Client {
    pub port: u16,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    /// Each as `name: value`.
    #[allow(dead_code, reason = "only the scenarios read them")]
    pub headers: Vec<String>,
    pub body: String,
}

/// It is kept open between requests, as a browser's is.
#[derive(Debug)]
pub struct Connection {
    host: SocketAddr,
    sender: http1::SendRequest<String>,
}

#[derive(Debug)]
pub struct Socket(WebSocketStream<TcpStream>);

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    /// A string that the answer must hold.
    pub fn field(&self, name: &str) -> String {
        self.json()[name].as_str().unwrap_or_else(|| panic!("there is no {name} in {self:?}")).to_owned()
    }
}

impl Client {
    /// The client for the private link that `rulebook host` prints, and the key in that link.
    pub fn from_start_up(line: &str) -> Option<(Self, String)> {
        let (port, key) = line.split_once("http://127.0.0.1:")?.1.split_once("/organizer#key=")?;
        Some((Self { port: port.parse().ok()? }, key.to_owned()))
    }

    pub fn address(self) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, self.port).into()
    }

    /// One request, on a connection of its own.
    pub async fn call(self, route: &str, secret: &str, body: Value) -> io::Result<Answer> {
        self.connect().await?.call(route, secret, body).await
    }

    pub async fn connect(self) -> io::Result<Connection> {
        let stream = TokioIo::new(TcpStream::connect(self.address()).await?);
        let (sender, connection) = http1::handshake(stream).await.map_err(io::Error::other)?;
        tokio::spawn(connection);
        Ok(Connection { host: self.address(), sender })
    }

    pub async fn follow(self, code: &str, secret: &str) -> io::Result<Socket> {
        let (url, stream) =
            (format!("ws://{}/api/races/{code}/live", self.address()), TcpStream::connect(self.address()).await?);
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let mut socket = Socket(client_async_with_config(url, stream, Some(config)).await.map_err(io::Error::other)?.0);
        socket.send(json!({ "token": secret })).await.map(|()| socket)
    }
}

impl Connection {
    /// `route` is a method and a path. An empty `secret` and a null `body` are left out.
    pub async fn call(&mut self, route: &str, secret: &str, body: Value) -> io::Result<Answer> {
        let (method, path) = route.split_once(' ').expect("a method and a path");
        let mut request = Request::builder().method(method).uri(path).header("host", self.host.to_string());
        if !secret.is_empty() {
            request = request.header("authorization", format!("Bearer {secret}"));
        }
        let request =
            request.body(if body.is_null() { String::new() } else { body.to_string() }).map_err(io::Error::other)?;
        self.sender.ready().await.map_err(io::Error::other)?;
        let response = self.sender.send_request(request).await.map_err(io::Error::other)?;
        let status = response.status().as_u16();
        let headers = response.headers().iter();
        let headers = headers.map(|(name, value)| format!("{name}: {}", value.to_str().unwrap_or_default())).collect();
        let body = axum::body::to_bytes(axum::body::Body::new(response.into_body()), usize::MAX)
            .await
            .map_err(io::Error::other)?;
        Ok(Answer { status, headers, body: String::from_utf8_lossy(&body).into_owned() })
    }
}

impl Socket {
    pub async fn send(&mut self, message: Value) -> io::Result<()> {
        self.0.send(Message::text(message.to_string())).await.map_err(io::Error::other)
    }

    /// Answers nothing, not even a ping, until the server hangs up.
    #[allow(dead_code, reason = "the benchmark's phones all answer")]
    pub async fn ignore_everything(self) {
        let _ = tokio::io::copy(&mut self.0.into_inner(), &mut tokio::io::sink()).await;
    }

    /// The next view or refusal, or `None` once the server has hung up.
    pub async fn receive(&mut self) -> Option<String> {
        loop {
            if let Message::Text(text) = self.0.next().await?.ok()? {
                return Some(text.to_string());
            }
        }
    }
}
