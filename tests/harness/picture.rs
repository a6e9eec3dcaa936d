//! Pictures of a scenario's game for the book: before its first When, and where it ended.
//!
//! The caller draws a World as a list of parts. This module leaves out the parts that luck decides, and frames those
//! that have changed.

use std::fmt::Write as _;

use super::{Hooks, Outcome, Runner, Status, runner::Script};

/// Of every drawing, in its own units. On a small phone a unit is about a pixel.
pub const WIDTH: usize = 320;
/// A part counts as stated if it comes out the same on this many seeds.
const SEEDS: u64 = 50;
const STOPPED: &str = "Where it stopped";

/// Returns nothing if there is no game to draw.
pub type Draw<W> = fn(&mut W) -> Option<Drawing>;

/// A game at one moment.
pub struct Drawing {
    pub height: usize,
    /// The symbols and styles that it refers to. A page has them once.
    pub shared: &'static str,
    /// What neither a move nor luck can change.
    pub backdrop: String,
    /// From the bottom layer to the top.
    pub parts: Vec<Part>,
}

#[derive(Clone, PartialEq)]
pub struct Part {
    /// What it is about, such as "Ann's car". The same thing has the same subject in every drawing.
    pub subject: String,
    /// How that stands, in words, such as "step 4".
    pub state: String,
    /// Its x, y, width and height. The trace of a move has none, and is drawn only if the move is new.
    pub frame: Option<[usize; 4]>,
    pub svg: String,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct Picture {
    pub caption: &'static str,
    pub height: usize,
    pub svg: String,
    /// The same in words.
    pub alternative: String,
    pub has_luck: bool,
    #[serde(skip)]
    pub shared: &'static str,
}

/// A drawing with only what the scenario has stated.
struct Stated {
    drawing: Drawing,
    /// The parts that luck decides. One keeps its frame only if luck leaves it in the same place.
    open: Vec<Part>,
}

/// Each is drawn from a run of its own, which stops where the picture is taken.
pub async fn of<W: Hooks>(runner: &Runner<'_, W>, draw: Draw<W>, script: &Script, outcome: &Outcome) -> Vec<Picture> {
    let look = async |script: Script| {
        let seeds = 0..if outcome.has_drawn { SEEDS } else { 1 };
        stated(runner.look(&seeds.map(|seed| script.on_seed(seed)).collect::<Vec<_>>(), draw).await)
    };
    let has_failed = outcome.status == Status::Failed;
    let reached = outcome.failed_step.unwrap_or(usize::MAX);
    let before = match script.before_its_first_when(reached) {
        Some(opening) => look(opening).await,
        None => None,
    };
    let Some(after) = look(script.clone()).await else { return Vec::new() };
    match before {
        Some(before) if before.drawing.parts != after.drawing.parts => {
            let caption = if has_failed { STOPPED } else { "After" };
            vec![before.picture("Before", Some(&before)), after.picture(caption, Some(&before))]
        }
        _ if has_failed => vec![after.picture(STOPPED, before.as_ref())],
        Some(before) if before.open.is_empty() => vec![after.picture("Before and after", Some(&before))],
        _ => vec![after.picture("The game", before.as_ref())],
    }
}

fn stated(drawings: Vec<Option<Drawing>>) -> Option<Stated> {
    let mut others = drawings.into_iter().flatten();
    let (mut drawing, mut open) = (others.next()?, Vec::<Part>::new());
    for other in others {
        let is_elsewhere = |part: &Part| other.find(&part.subject).is_none_or(|it| it.frame != part.frame);
        open.extend(drawing.parts.extract_if(.., |part| other.find(&part.subject) != Some(part)));
        open.iter_mut().filter(|part| is_elsewhere(part)).for_each(|part| part.frame = None);
        // A part that only other luck brings.
        if open.is_empty() && other.parts.len() > drawing.parts.len() {
            open.extend(other.parts.last().map(|part| Part { frame: None, ..part.clone() }));
        }
    }
    Some(Stated { drawing, open })
}

impl Drawing {
    fn find(&self, subject: &str) -> Option<&Part> {
        self.parts.iter().find(|part| part.subject == subject)
    }
}

impl Stated {
    fn picture(&self, caption: &'static str, before: Option<&Self>) -> Picture {
        let Drawing { height, shared, backdrop, parts } = &self.drawing;
        let (mut svg, mut told) = (backdrop.clone(), Vec::new());
        for part @ Part { subject, state, .. } in parts {
            let was = before.map(|before| before.drawing.find(subject).map(|old| &old.state));
            let has_changed = was.is_some_and(|was| was != Some(state));
            match part.frame {
                None if !has_changed && before.is_some() => continue,
                Some(frame) if has_changed => svg += &framed(frame, "changed"),
                _ => {}
            }
            svg += &part.svg;
            told.push(format!("{subject}: {state}{}.", if has_changed { " (changed)" } else { "" }));
        }
        for (part, [x, y, width, height]) in self.open.iter().filter_map(|part| Some((part, part.frame?))) {
            svg += &framed([x, y, width, height], "luck");
            let _ = write!(svg, r#"<text class="luck" x="{}" y="{}">?</text>"#, x + width / 2, y + height / 2);
            told.push(format!("{}: left to chance.", part.subject));
        }
        Picture { caption, height: *height, svg, alternative: told.join(" "), has_luck: !self.open.is_empty(), shared }
    }
}

fn framed([x, y, width, height]: [usize; 4], class: &str) -> String {
    format!(r#"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="3"/>"#)
}
