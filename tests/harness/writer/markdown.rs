//! A description as HTML. Markup in it stays text, and it can neither run nor fetch anything.

use std::{fs, path::Path};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

const LARGEST_IMAGE: u64 = 5_000_000;

/// Images are looked for from `folder`, and embedded.
pub fn to_html(prose: &str, folder: &Path) -> String {
    let is_harmless = |url: &str| {
        !url.contains(':') || ["https://", "http://", "mailto:"].iter().any(|scheme| url.starts_with(scheme))
    };
    let mut image_fault = None;
    let events = Parser::new_ext(prose, Options::ENABLE_TABLES).map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::Start(Tag::Image { link_type, dest_url, title, id }) => match embedded(folder, &dest_url) {
            Ok(data) => Event::Start(Tag::Image { link_type, dest_url: data.into(), title, id }),
            Err(cause) => {
                image_fault = Some(cause);
                Event::Text("[".into())
            }
        },
        Event::End(TagEnd::Image) => {
            image_fault.take().map_or(event, |cause| Event::Text(format!(": not shown, since {cause}]").into()))
        }
        Event::Start(Tag::Link { link_type, dest_url, title, id }) if !is_harmless(&dest_url) => {
            Event::Start(Tag::Link { link_type, dest_url: "#".into(), title, id })
        }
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

/// The image as a `data:` URL.
fn embedded(folder: &Path, url: &str) -> Result<String, String> {
    if url.contains(':') {
        return Err("the book loads nothing from a network".into());
    }
    let path = folder.join(url.replace("%20", " "));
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
