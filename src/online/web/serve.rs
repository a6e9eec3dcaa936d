//! Accepts connections. `axum::serve` would let a silent one hold its file for ever.

use std::{convert::Infallible, io, net::SocketAddr, time::Duration};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::net::{TcpListener, TcpSocket};

/// How long a client has to finish what it has started to send, or to take what it is sent.
pub const PATIENCE: Duration = Duration::from_secs(15);

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restart must get its port back at once. On Windows it does anyway, and this would share it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // A whole hall reconnects at once after a restart.
    socket.listen(4096)
}

pub async fn forever(listener: TcpListener, app: Router) -> Infallible {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(32 * 1024);
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Out of files, most likely. Those who are connected play on.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        tokio::spawn(
            http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(app.clone())).with_upgrades(),
        );
        // Finishing requests before accepting more keeps a rush from holding all its buffers at once.
        tokio::task::yield_now().await;
    }
}
