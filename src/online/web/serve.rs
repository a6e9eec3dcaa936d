//! Accepts connections. `axum::serve` would let a silent one hold its file for ever.

use std::{convert::Infallible, io, net::SocketAddr, time::Duration};

use axum::{
    Router,
    http::{HeaderValue, Request, StatusCode, header},
    response::Response,
};
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    time::timeout,
};

use super::{
    app::App,
    capacity::Permit,
    limits::{BRIEF, PATIENCE},
    pages, routes,
};

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restart must get its port back at once. On Windows it does anyway, and this would share it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // A whole hall reconnects at once after a restart.
    socket.listen(4096)
}

pub async fn serve(listener: TcpListener, app: App) -> Infallible {
    let routes = routes::all(app.clone());
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The spare files are in use too, most likely. They are soon given back.
            tokio::time::sleep(Duration::from_millis(10)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        tokio::spawn(converse(stream, app.clone(), routes.clone()));
        // Finishing requests before accepting more keeps a rush from holding all its buffers at once.
        tokio::task::yield_now().await;
    }
}

async fn converse(stream: TcpStream, app: App, routes: Router) {
    let permit = app.capacity.permit();
    let may_stay = permit.is_some();
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: Request<Incoming>| {
        app.site.drop_prefix(request.uri_mut());
        request.extensions_mut().insert::<Option<Permit>>(permit.clone());
        let answering = routes.call(request);
        async move { answering.await.map(|response| finished(response, may_stay)) }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(32 * 1024);
    let connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
    // A client that breaks off is no concern of the server's.
    let _ = if may_stay { Ok(connection.await) } else { timeout(BRIEF, connection).await };
}

fn finished(mut response: Response, may_stay: bool) -> Response {
    if !may_stay && response.status() != StatusCode::SWITCHING_PROTOCOLS {
        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    pages::guarded(response)
}
