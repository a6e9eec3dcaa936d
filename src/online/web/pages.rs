//! The pages, built into the binary.

use axum::{
    Router,
    http::{HeaderValue, header},
    response::Response,
    routing::get,
};

use crate::online::web::request::App;

const HTML: &str = "text/html; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

const FILES: [(&str, &str, &str); 12] = [
    ("/", HTML, include_str!("pages/phone.html")),
    ("/screen", HTML, include_str!("pages/screen.html")),
    ("/organizer", HTML, include_str!("pages/organizer.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("pages/style.css")),
    ("/car.svg", "image/svg+xml", include_str!("pages/car.svg")),
    ("/chart.js", SCRIPT, include_str!("pages/chart.js")),
    ("/link.js", SCRIPT, include_str!("pages/link.js")),
    ("/organizer.js", SCRIPT, include_str!("pages/organizer.js")),
    ("/page.js", SCRIPT, include_str!("pages/page.js")),
    ("/phone.js", SCRIPT, include_str!("pages/phone.js")),
    ("/screen.js", SCRIPT, include_str!("pages/screen.js")),
    ("/screen.css", "text/css; charset=utf-8", include_str!("pages/screen.css")),
];

pub fn routes() -> Router<App> {
    FILES.into_iter().fold(Router::new(), |routes, (path, kind, text)| {
        routes.route(path, get(([(header::CONTENT_TYPE, kind)], text)))
    })
}

/// Tells the browser to run only our scripts, to load from nowhere else, and to keep no stale copy.
pub fn guarded(mut response: Response) -> Response {
    // Older Safari does not count a WebSocket to the same host as 'self'.
    let policy = "default-src 'self'; connect-src 'self' ws: wss:; base-uri 'none'; form-action 'self'";
    response.headers_mut().extend([
        (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(policy)),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    ]);
    response
}
