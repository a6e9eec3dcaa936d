//! Addresses as people type them: the code straight after the server's, with a slip or without.

use axum::{
    http::{HeaderMap, Method, Uri, header},
    response::Redirect,
};

use super::{error::Error, pages};

/// Anything longer was not meant as a code.
const LONGEST_GUESS: usize = 8;

/// Leads to a page, or else to the form with whatever was typed as the code.
pub async fn follow(method: Method, uri: Uri, headers: HeaderMap) -> Result<Redirect, Error> {
    let path = uri.path();
    let wants_a_page = headers
        .get(header::ACCEPT)
        .and_then(|types| types.to_str().ok())
        .is_some_and(|types| types.contains("text/html"));
    let is_a_file = path.trim_end_matches(['.', '/']).contains('.') && !wants_a_page;
    if ![Method::GET, Method::HEAD].contains(&method) || pages::is_taken(path) || is_a_file {
        return Err(Error::NoSuchRoute);
    }
    // It is relative, since a proxy may have put the server under a path.
    let root = match path.matches('/').count() {
        0 | 1 => "./".to_owned(),
        slashes => "../".repeat(slashes - 1),
    };
    let typed = path.rsplit('/').map(letters_and_digits).find(|typed| !typed.is_empty()).unwrap_or_default();
    let query = uri.query().filter(|query| query.is_ascii()).map_or(String::new(), |query| format!("?{query}"));
    Ok(Redirect::to(&match typed.as_str() {
        "SCREEN" | "ORGANIZER" => format!("{root}{}{query}", typed.to_lowercase()),
        _ if (1..=LONGEST_GUESS).contains(&typed.len()) => format!("{root}?race={typed}"),
        _ => format!("{root}{query}"),
    }))
}

/// In upper case. A browser escapes neither kind, so an escape such as `%20` is dropped whole.
fn letters_and_digits(segment: &str) -> String {
    let unescaped =
        segment.split('%').enumerate().flat_map(|(at, piece)| piece.chars().skip(if at == 0 { 0 } else { 2 }));
    unescaped.filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_uppercase()).collect()
}
