//! Where a description's links and images lead. The book is one file, so it takes in what they name.

use std::{
    fs,
    path::{Path, PathBuf},
};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use percent_encoding::percent_decode_str;

use super::{anchors::Anchors, markdown};
use crate::harness::{cases::slug, parser};

const LARGEST_IMAGE: u64 = 5_000_000;
const LARGEST_PAGE: u64 = 200_000;

pub struct Links {
    pub anchors: Anchors,
    pub pages: Vec<Page>,
    /// Not while the pages themselves are rendered, or one link would bring in a whole manual.
    pub takes_pages: bool,
}

/// A Markdown file that a description links to.
#[derive(Clone)]
pub struct Page {
    pub id: String,
    pub path: PathBuf,
    pub text: String,
    /// The slug of each.
    headings: Vec<String>,
}

impl Links {
    /// Where a link in this file leads. `None` if the book does not have that.
    pub fn destination(&mut self, file: &Path, url: &str) -> Option<String> {
        if url.contains(':') {
            return ["https://", "http://", "mailto:"].iter().any(|it| url.starts_with(it)).then(|| url.to_owned());
        }
        let (path, title) = url.split_once('#').unwrap_or((url, ""));
        let title = percent_decode_str(title).decode_utf8_lossy();
        if path.is_empty() && self.takes_pages && self.anchors.has(&title) {
            return Some(url.to_owned());
        }
        let path = if path.is_empty() { file.to_owned() } else { located(file, path) };
        if let Some(id) = self.anchors.find(&path, &title) {
            return Some(format!("#{id}"));
        }
        let page = self.page(&path)?;
        Some(format!("#{}", page.id_of(&title).unwrap_or(page.id.clone())))
    }

    fn page(&mut self, path: &Path) -> Option<&Page> {
        let path = path.canonicalize().ok()?;
        let is_markdown = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"));
        let fits = fs::metadata(&path).is_ok_and(|file| file.is_file() && file.len() <= LARGEST_PAGE);
        if self.takes_pages && is_markdown && fits && self.pages.iter().all(|page| page.path != path) {
            let text = parser::read(&path, &mut Vec::new()).ok()?;
            let id = self.anchors.unique(&format!("page {}", path.file_stem()?.to_string_lossy()));
            let headings = markdown::headings(&text).iter().map(|heading| slug(heading)).collect();
            self.pages.push(Page { id, path: path.clone(), text, headings });
        }
        self.pages.iter().find(|page| page.path == path)
    }
}

impl Page {
    pub fn id_of(&self, heading: &str) -> Option<String> {
        self.headings.contains(&slug(heading)).then(|| format!("{}_{}", self.id, slug(heading)))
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
pub fn embedded(file: &Path, url: &str) -> Result<String, String> {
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
