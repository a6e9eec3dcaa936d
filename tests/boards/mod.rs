//! Draws each game for the book, from the state that a run has reached. `harness/picture.rs` does the rest.

mod battleship;
mod goose;
mod higher_lower;
mod race;
mod survivors;

use std::{fmt::Display, sync::LazyLock};

use minijinja::HtmlEscape;

use crate::{
    harness::picture::{Drawing, Part},
    world::{Game, World},
};

/// The empty boards, the figures and the styles, which a page has once.
static SHARED: LazyLock<String> =
    LazyLock::new(|| [include_str!("shared.svg"), &goose::empty_boards(), &battleship::empty_grid()].concat());

pub fn draw(world: &mut World) -> Option<Drawing> {
    Some(match world.game.as_deref_mut()? {
        Game::Goose(game) => goose::draw(game.as_mut()),
        Game::Race(game) => race::draw(game),
        Game::Hindsight(hindsight) => race::draw_hindsight(hindsight),
        Game::Battleship(game) => battleship::draw(game),
        Game::Survivors(game) => survivors::draw(game.ours()),
        Game::HigherLower(game) => higher_lower::draw(&game.ours().game),
        Game::Console(_) => return None,
    })
}

fn drawing(height: usize, backdrop: String, parts: Vec<Part>) -> Drawing {
    Drawing { height, shared: &SHARED, backdrop, parts }
}

fn part(subject: impl Display, state: impl Display, frame: [usize; 4], svg: String) -> Part {
    Part { frame: Some(frame), ..trace(subject, state, svg) }
}

/// What a move leaves behind, such as its path.
fn trace(subject: impl Display, state: impl Display, svg: String) -> Part {
    Part { subject: subject.to_string(), state: state.to_string(), frame: None, svg }
}

/// A part that is only its words, from the left of its frame.
fn label(subject: impl Display, state: impl Display, frame @ [x, y, width, height]: [usize; 4]) -> Part {
    let svg = text(x + 4, y + height / 2, "", &clipped(&state.to_string(), width * 2 / 11));
    part(subject, state, frame, svg)
}

/// `y` is the middle of the line. Whatever a scenario wrote stays text.
fn text(x: usize, y: usize, class: &str, words: &str) -> String {
    let class = if class.is_empty() { String::new() } else { format!(r#" class="{class}""#) };
    format!(r#"<text x="{x}" y="{y}"{class}>{}</text>"#, HtmlEscape(words))
}

fn rect([x, y, width, height]: [usize; 4], class: &str) -> String {
    format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="3" class="{class}"/>"#)
}

/// One of the shared symbols.
fn figure(id: &str, x: usize, y: usize, class: &str) -> String {
    format!(r##"<use href="#board-{id}" x="{x}" y="{y}" class="{class}"/>"##)
}

fn clipped(words: &str, most: usize) -> String {
    match words.chars().count() > most {
        true => words.chars().take(most - 1).chain(['…']).collect(),
        false => words.to_owned(),
    }
}

/// The line under a list that is too long to draw.
fn and_more(all: usize, drawn: usize, y: usize) -> Option<Part> {
    (all > drawn).then(|| label("Not drawn", format_args!("and {} more", all - drawn), [0, y, 120, 14]))
}
