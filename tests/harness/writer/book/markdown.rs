//! A description as HTML. Markup in it stays text, and it can neither run nor fetch anything.

use std::path::Path;

use minijinja::HtmlEscape;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::{
    LONGEST_WORD, letters_across,
    links::{Links, embedded},
};

/// Images and links are followed from `file`.
pub fn to_html(prose: &str, file: &Path, links: &mut Links) -> String {
    let (mut image_fault, mut is_link_lost) = (None, false);
    let (mut source, mut events) = (Parser::new_ext(prose, Options::ENABLE_TABLES).into_offset_iter(), Vec::new());
    while let Some((event, place)) = source.next() {
        let mut until = |end: TagEnd| text_until(end, &mut source.by_ref().map(|(event, _)| event));
        let written = &prose[place.clone()];
        events.push(match event {
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::Start(Tag::CodeBlock(_)) => drawing(&until(TagEnd::CodeBlock)),
            Event::Start(Tag::Paragraph) if is_a_drawing(written) => {
                until(TagEnd::Paragraph);
                // The parser has dropped the first line's indentation.
                let before = &prose[..place.start];
                drawing(&[&before[before.trim_end_matches(' ').len()..], written].concat())
            }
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
            Event::Start(Tag::Link { link_type, dest_url, title, id }) => match links.destination(file, &dest_url) {
                Some(url) => Event::Start(Tag::Link { link_type, dest_url: url.into(), title, id }),
                None => {
                    is_link_lost = true;
                    continue;
                }
            },
            Event::End(TagEnd::Link) if std::mem::take(&mut is_link_lost) => Event::Text(" (not in this book)".into()),
            Event::Start(Tag::Heading { classes, attrs, .. }) => {
                let page = links.pages.iter().find(|page| page.path == file);
                let id = page.and_then(|page| page.id_of(headings(written).first()?)).map(Into::into);
                Event::Start(Tag::Heading { level: HeadingLevel::H6, id, classes, attrs })
            }
            Event::End(TagEnd::Heading(_)) => Event::End(TagEnd::Heading(HeadingLevel::H6)),
            other => other,
        });
    }
    let is_a_table_end = |event: &Event| *event == Event::End(TagEnd::Table);
    let mut html = String::new();
    let events: Vec<_> = events.split_inclusive(is_a_table_end).flat_map(with_a_fitting_table).collect();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html
}

pub fn headings(text: &str) -> Vec<String> {
    let (mut events, mut headings) = (Parser::new(text), Vec::new());
    while let Some(event) = events.next() {
        if let Event::Start(Tag::Heading { level, .. }) = event {
            headings.push(text_until(TagEnd::Heading(level), &mut events));
        }
    }
    headings
}

fn text_until(end: TagEnd, events: &mut dyn Iterator<Item = Event>) -> String {
    let mut text = String::new();
    for event in events.take_while(|event| *event != Event::End(end)) {
        if let Event::Text(piece) | Event::Code(piece) = event {
            text += &piece;
        }
    }
    text
}

/// Lines that Markdown would run together: a table as Gherkin writes them, or more marks and spaces than words.
fn is_a_drawing(paragraph: &str) -> bool {
    let letters = paragraph.chars().filter(|c| c.is_alphabetic()).count();
    let is_a_table = paragraph.lines().all(|line| line.trim_start().starts_with(['|', '+']));
    let is_laid_out = paragraph.lines().any(|line| line.trim().contains("  ")) || !paragraph.contains([',', '(']);
    paragraph.lines().count() > 1 && (is_a_table || (is_laid_out && letters * 2 < paragraph.chars().count()))
}

/// It shrinks to fit, since wrapping would scramble it.
fn drawing(text: &str) -> Event<'static> {
    let (text, width) = (text.trim_end(), text.lines().map(|line| line.chars().count()).fold(1, usize::max));
    let html = format!("<div class=\"drawing\"><pre style=\"--width: {width}\">\n{}</pre></div>", HtmlEscape(text));
    Event::Html(html.into())
}

/// If these events end with a table, it is marked up as a step's is, to become a list where it does not fit.
fn with_a_fitting_table<'a>(events: &[Event<'a>]) -> Vec<Event<'a>> {
    let start = events.iter().position(|event| matches!(event, Event::Start(Tag::Table(_))));
    let (before, table) = events.split_at(start.unwrap_or(events.len()));
    let mut fitted = before.to_vec();
    if table.is_empty() {
        return fitted;
    }
    let cells = |row: &[Event]| {
        let cells = row.split(|event| *event == Event::Start(Tag::TableCell)).skip(1);
        cells.map(|cell| text_until(TagEnd::TableCell, &mut cell.iter().cloned())).collect::<Vec<_>>()
    };
    let rows: Vec<_> = table.split(|event| *event == Event::Start(Tag::TableRow)).map(cells).collect();
    let letters = letters_across(rows.iter().map(Vec::as_slice));
    fitted.push(Event::Html(format!("<div class=\"table\" style=\"--letters: {letters}\">").into()));
    let mut cells = rows.iter().enumerate().flat_map(|(at, row)| row.iter().zip(&rows[0]).map(move |it| (at > 0, it)));
    for event in table.iter().cloned() {
        match event {
            Event::Start(Tag::TableCell) if let Some((is_in_body, (text, column))) = cells.next() => {
                let is_long = text.split(' ').any(|word| word.chars().count() > LONGEST_WORD);
                let class = if is_long { " class=\"long\"" } else { "" };
                let label = if is_in_body { format!(" data-column=\"{}\"", HtmlEscape(column)) } else { String::new() };
                fitted.extend([event, Event::Html(format!("<div{class}{label}>").into())]);
            }
            Event::End(TagEnd::TableCell) => fitted.extend([Event::Html("</div>".into()), event]),
            _ => fitted.push(event),
        }
    }
    fitted.push(Event::Html("</div>".into()));
    fitted
}
