//! A description as HTML. Markup in it stays text, and it can neither run nor fetch anything.

use std::{
    fs,
    path::{Path, PathBuf},
};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::anchors::Anchors;

const LARGEST_IMAGE: u64 = 5_000_000;

/// Images and links are followed from `file`. An image is embedded, and a feature is found among the `anchors`.
pub fn to_html(prose: &str, file: &Path, anchors: &Anchors) -> String {
    let (mut image_fault, mut is_link_lost) = (None, false);
    let events = Parser::new_ext(prose, Options::ENABLE_TABLES).map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::Start(Tag::Image { link_type, dest_url, title, id }) => match embedded(file, &dest_url) {
            Ok(data) => Event::Start(Tag::Image { link_type, dest_url: data.into(), title, id }),
            Err(cause) => {
                image_fault = Some(cause);
                Event::Text("[".into())
            }
        },
        Event::End(TagEnd::Image) => {
            image_fault.take().map_or(event, |cause| Event::Text(format!(": not shown, since {cause}]").into()))
        }
        Event::Start(Tag::Link { link_type, dest_url, title, id }) => match destination(file, &dest_url, anchors) {
            Some(url) => Event::Start(Tag::Link { link_type, dest_url: url.into(), title, id }),
            None => {
                is_link_lost = true;
                Event::Text("".into())
            }
        },
        Event::End(TagEnd::Link) if std::mem::take(&mut is_link_lost) => Event::Text(" (not in this book)".into()),
        Event::Start(Tag::Heading { id, classes, attrs, .. }) => {
            Event::Start(Tag::Heading { level: HeadingLevel::H6, id, classes, attrs })
        }
        Event::End(TagEnd::Heading(_)) => Event::End(TagEnd::Heading(HeadingLevel::H6)),
        other => other,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// Where a link leads in the book. `None` if that is a feature which the book does not have.
fn destination(file: &Path, url: &str, anchors: &Anchors) -> Option<String> {
    if url.contains(':') {
        let is_harmless = ["https://", "http://", "mailto:"].iter().any(|scheme| url.starts_with(scheme));
        return Some(if is_harmless { url } else { "#" }.to_owned());
    }
    let (path, title) = url.split_once('#').unwrap_or((url, ""));
    let title = percent_decode_str(title).decode_utf8_lossy();
    if path.is_empty() && anchors.has(&title) {
        return Some(url.to_owned());
    }
    let path = if path.is_empty() { file.to_owned() } else { located(file, path) };
    match anchors.find(&path, &title) {
        Some(id) => Some(format!("#{id}")),
        None => path.extension().is_none_or(|extension| extension != "feature").then(|| url.to_owned()),
    }
}

/// The file that a relative URL names. A name that was not escaped is found too.
fn located(file: &Path, url: &str) -> PathBuf {
    let folder = file.with_file_name("");
    let escaped = url.split(['?', '#']).next().unwrap_or(url);
    let (path, as_typed) = (folder.join(&*percent_decode_str(escaped).decode_utf8_lossy()), folder.join(url));
    if !path.exists() && as_typed.exists() { as_typed } else { path }
}

/// The image as a `data:` URL.
fn embedded(file: &Path, url: &str) -> Result<String, String> {
    if url.contains(':') {
        return Err("the book loads nothing from a network".into());
    }
    let path = located(file, url);
    let format = match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "jpg" => "jpeg".to_owned(),
        "svg" => "svg+xml".to_owned(),
        known @ ("png" | "jpeg" | "gif" | "webp") => known.to_owned(),
        _ => return Err(format!("{url} is not a PNG, JPEG, GIF, WebP or SVG file")),
    };
    if fs::metadata(&path).is_ok_and(|file| file.len() > LARGEST_IMAGE) {
        return Err(format!("{url} is over {} MB", LARGEST_IMAGE / 1_000_000));
    }
    let bytes = fs::read(&path).map_err(|_| format!("{url} cannot be read"))?;
    Ok(format!("data:image/{format};base64,{}", BASE64_STANDARD.encode(bytes)))
}
