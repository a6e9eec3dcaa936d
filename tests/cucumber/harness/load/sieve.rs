//! Sorts a file's lines into Gherkin and description, and refuses any line that is neither.

use std::{borrow::Cow, collections::HashMap};

use super::{
    Fault,
    line::{Heading, Kind, Line, closed_row, fence_of, uncommented},
    slips::{Suspect, ends_a_sentence, nearest_heading, nearest_keyword},
};
use crate::harness::vocabulary::Vocabulary;

const MOST_STEPS: usize = 50_000;

/// A line for the gherkin crate to parse.
pub struct Kept<'a> {
    pub number: usize,
    pub kind: Kind,
    pub text: Cow<'a, str>,
}

/// A file taken apart. The maps are keyed by the line of the heading or step that owns the entry.
#[derive(Default)]
pub struct Sifted<'a> {
    /// The tags, headings and steps.
    pub skeleton: Vec<Kept<'a>>,
    pub descriptions: HashMap<usize, Vec<&'a str>>,
    pub doc_strings: HashMap<usize, String>,
    pub tables: HashMap<usize, Vec<Kept<'a>>>,
}

pub fn sift<'a>(text: &'a str, vocabulary: &Vocabulary, faults: &mut Vec<Fault>) -> Sifted<'a> {
    let lines: Vec<_> = text.lines().zip(1..).map(|(raw, number)| Line::new(number, raw)).collect();
    let mut sieve = Sieve {
        vocabulary,
        faults,
        sifted: Sifted::default(),
        section: None,
        owner: 0,
        steps: 0,
        width: 0,
        is_describing: false,
        is_mid_sentence: false,
        keeps_steps: false,
    };
    let mut rest = &lines[..];
    while let [line, below @ ..] = rest {
        rest = &below[sieve.take(line, below)..];
    }
    sieve.sifted
}

struct Sieve<'a, 'b> {
    vocabulary: &'b Vocabulary,
    faults: &'b mut Vec<Fault>,
    sifted: Sifted<'a>,
    /// The latest heading.
    section: Option<Heading>,
    /// The line of the latest heading or step.
    owner: usize,
    /// The steps under the latest heading.
    steps: usize,
    /// The cells in the first row of the owner's table, or 0.
    width: usize,
    /// Nothing but description has followed the latest heading.
    is_describing: bool,
    /// The latest line is description that stops in mid-sentence.
    is_mid_sentence: bool,
    /// False under a misplaced heading, whose steps belong to no scenario.
    keeps_steps: bool,
}

impl<'a> Sieve<'a, '_> {
    /// Deals with one line, and returns how many of those below it went with it.
    fn take(&mut self, line: &Line<'a>, below: &[Line<'a>]) -> usize {
        let is_mid_sentence = std::mem::take(&mut self.is_mid_sentence);
        let suspect = Suspect { text: line.text, is_mid_sentence, below, vocabulary: self.vocabulary };
        let takes_rows = self.steps > 0 || self.section == Some(Heading::Examples);
        match line.kind {
            Kind::Blank if self.is_describing => self.describe(line),
            Kind::Blank => {}
            Kind::Comment => self.comment(line),
            Kind::Tags if self.has_heading_to_tag(below) => self.keep(line, line.kind, uncommented(line.text).into()),
            Kind::Heading(heading) if !self.is_prose(heading, line, below) => {
                self.heading(line, heading, line.text.into())
            }
            Kind::Step if self.takes_steps() => self.step(line),
            Kind::Row if takes_rows => self.row(line),
            Kind::Row if self.takes_steps() && !self.is_markdown_table(line, below) => {
                self.refuse(line, "this table belongs to no step, so it would be ignored")
            }
            Kind::Fence if !self.is_describing || line.text.starts_with('`') => return self.fenced(line, below),
            _ => self.unrecognised(&suspect, line),
        }
        0
    }

    fn comment(&mut self, line: &Line) {
        let language =
            line.text[1..].trim_start().strip_prefix("language").and_then(|rest| rest.trim_start().strip_prefix(':'));
        if self.section.is_none() && language.is_some_and(|language| language.trim() != "en") {
            self.refuse(line, "the steps are in English, so the keywords must be too");
        }
    }

    fn has_heading_to_tag(&self, below: &[Line]) -> bool {
        let tagged = below.iter().find(|line| line.is_significant() && line.kind != Kind::Tags);
        tagged.is_some_and(|line| matches!(line.kind, Kind::Heading(heading) if heading != Heading::Background))
    }

    /// A sentence of description may start with `Background:`, `Examples:` or `Ability:`.
    fn is_prose(&self, heading: Heading, line: &Line, below: &[Line]) -> bool {
        let section = || below.iter().take_while(|line| !matches!(line.kind, Kind::Heading(_)));
        let is_in_scenario = matches!(self.section, Some(Heading::Scenario | Heading::Examples));
        let is_tagged = self.sifted.skeleton.last().is_some_and(|last| last.kind == Kind::Tags);
        self.is_describing
            && !is_tagged
            && match heading {
                Heading::Feature => !line.text.starts_with("Feature") || line.text.ends_with('.'),
                Heading::Background => {
                    !line.text.ends_with(':')
                        && section().all(|line| line.kind != Kind::Step || line.text.ends_with('.'))
                }
                Heading::Examples => {
                    !is_in_scenario || (self.section == Some(Heading::Scenario) && line.text.ends_with('.'))
                }
                Heading::Rule | Heading::Scenario => false,
            }
    }

    fn takes_steps(&self) -> bool {
        matches!(self.section, Some(Heading::Background | Heading::Scenario))
    }

    /// Markdown rules off a table's header with dashes.
    fn is_markdown_table(&self, line: &Line, below: &[Line]) -> bool {
        let above = self.sifted.descriptions.get(&self.owner).and_then(|lines| lines.last());
        above.is_some_and(|above| above.trim_start().starts_with('|'))
            || [line].into_iter().chain(below.first()).any(|line| line.text.contains("--"))
    }

    fn heading(&mut self, line: &Line<'a>, heading: Heading, text: Cow<'a, str>) {
        use Heading::{Background, Examples, Feature, Rule, Scenario};
        if self.section.is_none() && heading != Feature {
            self.refuse(line, "the file must start with `Feature:`");
            self.sifted
                .skeleton
                .insert(0, Kept { number: line.number, kind: Kind::Heading(Feature), text: "Feature:".into() });
            self.section = Some(Feature);
        }
        let misplaced = match (heading, self.section) {
            (Feature, Some(_)) => Some("a file holds one Feature: start a new file"),
            (Background, Some(Background)) => Some("this is a second Background: merge the two"),
            (Background, Some(Scenario | Examples)) => Some("a Background must come before the scenarios"),
            (Examples, Some(Feature | Rule | Background)) => {
                Some("Examples must follow the steps of a Scenario Outline")
            }
            _ => None,
        };
        (self.owner, self.steps, self.width, self.is_describing) = (line.number, 0, 0, true);
        self.section = Some(heading);
        self.keeps_steps = misplaced.is_none() && matches!(heading, Background | Scenario);
        match misplaced {
            None => self.keep(line, Kind::Heading(heading), text),
            Some(cause) => {
                self.refuse(line, cause);
                self.sifted.skeleton.truncate(
                    self.sifted.skeleton.iter().rposition(|kept| kept.kind != Kind::Tags).map_or(0, |at| at + 1),
                );
            }
        }
    }

    fn step(&mut self, line: &Line<'a>) {
        (self.owner, self.width, self.is_describing) = (line.number, 0, false);
        self.steps += 1;
        if self.steps == MOST_STEPS + 1 {
            self.refuse(line, &format!("a scenario has at most {MOST_STEPS} steps"));
        }
        if self.keeps_steps && self.steps <= MOST_STEPS {
            self.keep(line, Kind::Step, line.text.replacen('\t', " ", 1).into());
        }
    }

    fn row(&mut self, line: &Line<'a>) {
        self.is_describing = false;
        let Some((text, cells)) = closed_row(line.text) else {
            return self.refuse(line, "a table row must end with |");
        };
        if self.width == 0 {
            self.width = cells;
        }
        if cells != self.width {
            return self
                .refuse(line, &format!("this row has {cells} cells, and the table's first row has {}", self.width));
        }
        self.sifted.tables.entry(self.owner).or_default().push(Kept { number: line.number, kind: Kind::Row, text });
    }

    /// A doc string under a step, or a block of code in a description.
    fn fenced(&mut self, fence: &Line<'a>, below: &[Line<'a>]) -> usize {
        let mark = fence_of(fence.text).unwrap_or(fence.text);
        let Some(length) =
            below.iter().position(|line| line.text.starts_with(mark) && fence_of(line.text) == Some(line.text))
        else {
            self.refuse(fence, &format!("this {mark} is never closed"));
            return below.len();
        };
        let (body, indentation) = (&below[..length], |raw: &str| raw.len() - raw.trim_start_matches([' ', '\t']).len());
        if self.is_describing {
            [fence].into_iter().chain(&below[..=length]).for_each(|line| self.describe(line));
        } else if self.steps == 0 || self.sifted.doc_strings.contains_key(&self.owner) {
            self.refuse(fence, "a doc string must stand right under its step");
        } else {
            // With two fences missing, one doc string would swallow the scenarios between them.
            let is_outdented = |line: &&Line| indentation(line.raw) < indentation(fence.raw);
            if let Some(lost) =
                body.iter().filter(is_outdented).find(|line| matches!(line.kind, Kind::Heading(_) | Kind::Step))
            {
                self.refuse(fence, &format!("this doc string swallows line {}: close it first", lost.number));
            }
            let lines =
                body.iter().map(|line| line.raw[indentation(line.raw).min(indentation(fence.raw))..].trim_end());
            self.sifted.doc_strings.insert(self.owner, lines.collect::<Vec<_>>().join("\n"));
        }
        length + 1
    }

    /// A line that is description if it may be, and otherwise a fault.
    fn unrecognised(&mut self, suspect: &Suspect, line: &Line<'a>) {
        if let Some(title) = line.text.strip_prefix("Background:")
            && (Suspect { text: title.trim(), ..*suspect }).is_step_outside_scenario()
        {
            return self.refuse(line, "a step goes on a line of its own, under `Background:`");
        }
        let meant_heading = match self.is_describing {
            true => suspect.heading().filter(|_| !self.takes_steps()),
            false => nearest_heading(line.text).filter(|_| line.kind == Kind::Prose),
        };
        if let Some((keyword, heading)) = meant_heading {
            self.refuse(line, &format!("this is not a heading. Did you mean `{keyword}:`?"));
            // Reading on as if it were keeps one slip from being reported many times over.
            return self.heading(line, heading, format!("{keyword}:").into());
        }
        let keyword = match (self.is_describing, line.kind) {
            (_, Kind::Tags) if !self.is_describing => {
                return self.refuse(line, "tags go right above a Feature, Rule, Scenario or Examples");
            }
            (false, _) if self.section.is_none() => return self.refuse(line, "the file must start with `Feature:`"),
            (false, Kind::Step) => {
                return self.refuse(line, "a step cannot follow Examples: is a `Scenario:` line missing?");
            }
            (false, _) => Some(nearest_keyword(line.text).map_or("", |(keyword, _)| keyword)),
            (true, _) if self.takes_steps() => suspect.missing_keyword(),
            (true, _) if suspect.is_step_outside_scenario() => {
                return self.refuse(line, "this step is outside any scenario, so it would not run");
            }
            (true, _) if self.section == Some(Heading::Examples) && line.text.contains('|') => {
                return self.refuse(line, "a table row must start with |");
            }
            (true, _) => None,
        };
        match keyword {
            None => self.describe(line),
            Some("") => self.refuse(line, "this line would not run: a step starts with Given, When, Then, And or But, a table row with | and a comment with #"),
            Some(keyword) => self.refuse(line, &format!("this is not a step. Did you mean `{keyword}`?")),
        }
    }

    fn describe(&mut self, line: &Line<'a>) {
        self.sifted.descriptions.entry(self.owner).or_default().push(line.raw);
        self.is_mid_sentence = line.kind != Kind::Blank && !ends_a_sentence(line.text);
    }

    fn keep(&mut self, line: &Line, kind: Kind, text: Cow<'a, str>) {
        self.sifted.skeleton.push(Kept { number: line.number, kind, text });
    }

    fn refuse(&mut self, line: &Line, cause: &str) {
        self.faults.push((line.number, cause.to_owned()));
    }
}
