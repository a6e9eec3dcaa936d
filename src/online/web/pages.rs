//! The pages, built into the binary.

use axum::{
    Router,
    body::Bytes,
    http::{HeaderValue, header},
    response::Response,
    routing::get,
};

use super::address::escaped;

const PAGES: [(&str, &str); 3] = [
    ("/", include_str!("pages/phone.html")),
    ("/screen", include_str!("pages/screen.html")),
    ("/organizer", include_str!("pages/organizer.html")),
];

macro_rules! assets {
    ($($name:literal),* $(,)?) => { &[$((concat!("/", $name), include_str!(concat!("pages/", $name)))),*] };
}

const ASSETS: &[(&str, &str)] = assets![
    "car.svg",
    "style.css",
    "phone.css",
    "screen.css",
    "organizer.css",
    "api.js",
    "views.js",
    "chart.js",
    "debrief.js",
    "link.js",
    "page.js",
    "phone.js",
    "joining.js",
    "news.js",
    "driving.js",
    "screen.js",
    "track.js",
    "organizer.js",
    "actions.js",
    "roster.js",
    "settings.js",
    "venue.js",
];

/// With a `prefix`, the pages look for their files under it, whether or not their own address ends in a slash.
pub fn routes<State: Clone + Send + Sync + 'static>(prefix: Option<&str>) -> Router<State> {
    let base = prefix.map(|path| path.split('/').map(escaped).collect::<Vec<_>>().join("/").replace("%25", "%"));
    let head = base.map_or("<head>".to_owned(), |base| format!(r#"<head><base href="{base}/">"#));
    let pages = PAGES.iter().map(|(path, text)| (*path, Bytes::from(text.replacen("<head>", &head, 1))));
    let assets = ASSETS.iter().map(|(path, text)| (*path, Bytes::from_static(text.as_bytes())));
    pages.chain(assets).fold(Router::new(), |routes, (path, text)| {
        routes.route(path, get(([(header::CONTENT_TYPE, media_type(path))], text)))
    })
}

/// Whether the server has a use of its own for this path.
pub fn is_taken(path: &str) -> bool {
    path == "/api" || path.starts_with("/api/") || PAGES.iter().chain(ASSETS).any(|(own, _)| *own == path)
}

/// Tells the browser to run only our scripts, to load from nowhere else, and to keep no stale copy.
pub fn guarded(mut response: Response) -> Response {
    // Older Safari does not count a WebSocket to the same host as 'self'.
    let policy = "default-src 'self'; connect-src 'self' ws: wss:; base-uri 'self'; form-action 'self'";
    response.headers_mut().extend([
        (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(policy)),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    ]);
    response
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit_once('.') {
        Some((_, "js")) => "text/javascript; charset=utf-8",
        Some((_, "css")) => "text/css; charset=utf-8",
        Some((_, "svg")) => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}
