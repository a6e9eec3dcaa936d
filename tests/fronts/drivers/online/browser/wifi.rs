//! The network between one browser and the server: a relay on loopback that a scenario can stall or cut.

use std::{io, net::SocketAddr};

use tokio::{
    io::{AsyncRead, AsyncReadExt as _, AsyncWrite, AsyncWriteExt as _},
    net::{TcpListener, TcpStream},
    sync::watch,
    task::JoinSet,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Signal {
    Good,
    /// Nothing gets through, and neither end is told. It all arrives once the signal is good again.
    Stalled,
    /// Every connection is closed.
    Cut,
}

pub struct Wifi {
    pub address: SocketAddr,
    signal: watch::Sender<Signal>,
    _relay: JoinSet<io::Result<()>>,
}

impl Wifi {
    pub async fn to(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.expect("a free port");
        let address = listener.local_addr().expect("it is bound");
        let signal = watch::Sender::new(Signal::Good);
        let mut relay = JoinSet::new();
        relay.spawn(accept(listener, server, signal.subscribe()));
        Self { address, signal, _relay: relay }
    }

    pub fn set(&self, signal: Signal) {
        self.signal.send_replace(signal);
    }
}

async fn accept(listener: TcpListener, server: SocketAddr, signal: watch::Receiver<Signal>) -> io::Result<()> {
    let mut connections = JoinSet::new();
    loop {
        connections.spawn(relay(listener.accept().await?.0, server, signal.clone()));
    }
}

async fn relay(mut browser: TcpStream, server: SocketAddr, mut signal: watch::Receiver<Signal>) -> io::Result<()> {
    let mut server = TcpStream::connect(server).await?;
    let (from_browser, to_browser) = browser.split();
    let (from_server, to_server) = server.split();
    tokio::select! {
        ended = pass(from_browser, to_server, signal.clone()) => ended,
        ended = pass(from_server, to_browser, signal.clone()) => ended,
        _ = signal.wait_for(|signal| *signal == Signal::Cut) => Ok(()),
    }
}

async fn pass(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    mut signal: watch::Receiver<Signal>,
) -> io::Result<()> {
    let mut buffer = vec![0; 16 * 1024];
    loop {
        let length = from.read(&mut buffer).await?;
        signal.wait_for(|signal| *signal == Signal::Good).await.map_err(io::Error::other)?;
        if length == 0 {
            return Ok(());
        }
        to.write_all(&buffer[..length]).await?;
    }
}
