//! Writes scenarios out as Gherkin that behave, cucumber-js and cucumber-rs all read as we do.
//!
//! Our own parser forgives more than theirs, so a file is never copied as it is.

use std::fmt::Write as _;

use cucumber::gherkin::{Background, Step, StepType};

use crate::harness::{
    Case,
    cases::substitute,
    parser::{Document, straightened},
};

/// With one of these, behave or cucumber-rs passes a scenario whose steps are not written.
const EXCUSING_TAGS: [&str; 2] = ["wip", "allow.skipped"];

/// A case, and what each of its steps is: a Given, a When or a Then.
#[derive(Clone)]
pub struct Typed<'a> {
    pub case: &'a Case<'a>,
    pub keywords: Vec<StepType>,
}

struct Printer<'a> {
    document: &'a Document,
    text: String,
}

/// These cases are of one file.
pub fn feature(cases: &[Typed]) -> String {
    let document = cases[0].case.document;
    let (feature, mut printer) = (&document.feature, Printer { document, text: String::new() });
    printer.text.extend(document.language().map(|language| format!("# language: {language}\n")));
    printer.heading(0, feature.position.line, &feature.tags, &feature.keyword, &feature.name);
    printer.description(1, &feature.description, false);
    let shared = printer.background(1, &feature.background, &cases[0].keywords);
    for of_rule in cases.chunk_by(|a, b| a.case.is_in_rule_of(b.case)) {
        let (mut depth, mut shared) = (1, shared);
        if let Some(rule) = of_rule[0].case.rule {
            printer.heading(1, rule.position.line, &rule.tags, &rule.keyword, &rule.name);
            printer.description(2, &rule.description, false);
            depth = 2;
            shared += printer.background(depth, &rule.background, &of_rule[0].keywords[shared..]);
        }
        of_rule
            .chunk_by(|a, b| a.case.is_in_scenario_of(b.case))
            .for_each(|rows| printer.scenario(depth, rows, shared));
    }
    printer.text
}

/// A scenario that needs no Background, in English. Each step's `ty` gives its keyword.
pub fn scenario(title: &str, tags: &[String], own: &[Step]) -> String {
    format!("{}Scenario: {title}\n{}", tag_line(0, tags.iter()), steps(own))
}

pub fn steps(steps: &[Step]) -> String {
    steps.iter().map(|step| written_out(1, &format!("{:?} ", step.ty), &step.value, step)).collect()
}

impl Typed<'_> {
    /// As they run, each with the `ty` of its keyword.
    pub fn steps(&self) -> Vec<Step> {
        self.case.steps().into_iter().zip(&self.keywords).map(|(step, ty)| Step { ty: *ty, ..step }).collect()
    }

    /// Its own, and not its Backgrounds', each with its place among the steps.
    pub fn checks(&self) -> impl Iterator<Item = (usize, Step)> {
        let steps = self.steps().into_iter().enumerate();
        steps.filter(|(_, step)| step.ty == StepType::Then && !self.case.is_in_background(step))
    }
}

impl Printer<'_> {
    fn heading(&mut self, depth: usize, line: usize, tags: &[String], keyword: &str, name: &str) {
        self.text += if depth == 0 { "" } else { "\n" };
        self.comments(depth, self.document.tag_lines(line).first().map_or(line, |first| *first));
        self.text += &(tag_line(depth, tags.iter()) + &indented(depth, &format!("{keyword}: {name}")));
    }

    fn comments(&mut self, depth: usize, line: usize) {
        self.text.extend(self.document.comments_above(line).map(|comment| indented(depth, comment)));
    }

    /// A line that some parser would take for Gherkin is quoted.
    fn description(&mut self, depth: usize, description: &Option<String>, is_above_steps: bool) {
        let mut is_fenced = false;
        for line in description.iter().flat_map(|text| text.lines()) {
            let is_a_fence = ["```", "\"\"\"", "'''"].iter().any(|fence| line.trim_start().starts_with(fence));
            let is_quoted = is_fenced || is_a_fence || self.document.looks_like_gherkin(line, is_above_steps);
            is_fenced ^= is_a_fence;
            self.text += &indented(depth, &format!("{}{line}", if is_quoted { "> " } else { "" }));
        }
    }

    /// Returns how many steps it has.
    fn background(&mut self, depth: usize, background: &Option<Background>, keywords: &[StepType]) -> usize {
        let Some(background) = background.as_ref().filter(|it| !it.steps.is_empty()) else { return 0 };
        self.heading(depth, background.position.line, &[], &background.keyword, &background.name);
        self.description(depth + 1, &background.description, true);
        self.steps(depth + 1, &background.steps, keywords);
        background.steps.len()
    }

    /// `shared` is how many of its steps come from Backgrounds.
    fn scenario(&mut self, depth: usize, rows: &[Typed], shared: usize) {
        let (scenario, keywords) = (rows[0].case.scenario, &rows[0].keywords[shared..]);
        let line = scenario.position.line;
        if !rows.iter().all(|row| is_filled_in_plainly(row.case)) {
            for Typed { case, keywords } in rows {
                let tags = [&scenario.tags[..], case.row.map_or(&[], |row| &row.examples.tags)].concat();
                self.heading(depth, line, &tags, self.document.scenario_keyword(false), &case.title());
                self.description(depth + 1, &scenario.description, true);
                self.steps(depth + 1, &case.steps()[shared..], &keywords[shared..]);
            }
            return;
        }
        let lacks_its_keyword = rows[0].case.row.is_some() && !self.document.is_outline(scenario);
        let keyword = if lacks_its_keyword { self.document.scenario_keyword(true) } else { &scenario.keyword };
        self.heading(depth, line, &scenario.tags, keyword, &scenario.name);
        self.description(depth + 1, &scenario.description, true);
        self.steps(depth + 1, &scenario.steps, keywords);
        let rows: Vec<_> = rows.iter().filter_map(|row| row.case.row).collect();
        for rows in rows.chunk_by(|a, b| a.examples.position == b.examples.position) {
            let examples = rows[0].examples;
            let name = examples.name.as_deref().unwrap_or_default();
            self.heading(depth + 1, examples.position.line, &examples.tags, &examples.keyword, name);
            // behave allows no description here.
            let description = examples.description.iter().flat_map(|text| text.lines());
            self.text.extend(description.map(|line| indented(depth + 2, &format!("# {line}"))));
            self.text += &table(depth + 2, [rows[0].columns].into_iter().chain(rows.iter().map(|row| row.cells)));
        }
    }

    /// An `And` stays only where the step above it is of its own kind.
    fn steps(&mut self, depth: usize, steps: &[Step], keywords: &[StepType]) {
        for (at, step) in steps.iter().enumerate() {
            let follows_its_like = at > 0 && keywords[at - 1] == keywords[at];
            let keyword = match self.document.untyped_steps.contains(&step.position.line) {
                true if !follows_its_like => self.document.keyword(Some(keywords[at])),
                true if step.keyword == "* " => self.document.keyword(None),
                _ => &step.keyword,
            };
            self.comments(depth, step.position.line);
            self.text += &written_out(depth, keyword, &straightened(step.value.clone()), step);
        }
    }
}

/// Whether any Cucumber gets our sentences from this row. An empty cell, for one, leaves it two spaces in a row.
fn is_filled_in_plainly(case: &Case) -> bool {
    let Some(row) = case.row else { return true };
    let cell = |name: &str| Some(row.cells[row.columns.iter().position(|column| column == name)?].as_str());
    let is_plain = |step: &Step| substitute(&straightened(step.value.clone()), cell) == case.text_of(step).trim();
    // behave does not undo an escaped backslash or line end.
    case.scenario.steps.iter().all(is_plain) && row.cells.iter().all(|cell| !cell.contains(['\\', '\n']))
}

fn written_out(depth: usize, keyword: &str, sentence: &str, step: &Step) -> String {
    let mut text = indented(depth, &format!("{keyword}{}", sentence.trim_start()));
    text.extend(step.table.iter().map(|own| table(depth + 1, own.rows.iter().map(Vec::as_slice))));
    if let Some(content) = &step.docstring {
        // behave knows no backticks, and cucumber-rs would take a media type for the first line.
        let block = format!("\"\"\"\n{}\n\"\"\"", content.replace("\"\"\"", r#"\"\"\""#));
        block.split('\n').for_each(|line| match line {
            "" => text.push('\n'),
            _ => drop(writeln!(text, "{}{line}", "  ".repeat(depth + 1))),
        });
    }
    text
}

fn table<'a>(depth: usize, rows: impl Iterator<Item = &'a [String]>) -> String {
    let escaped = |cell: &String| cell.replace('\\', r"\\").replace('|', r"\|").replace('\n', r"\n");
    let rows: Vec<Vec<_>> = rows.map(|row| row.iter().map(escaped).collect()).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(200);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let padded = |(cell, width): (&String, &usize)| format!(" {cell:width$} |");
    rows.iter()
        .map(|row| indented(depth, &format!("|{}", String::from_iter(row.iter().zip(&widths).map(padded)))))
        .collect()
}

fn tag_line<'a>(depth: usize, tags: impl Iterator<Item = &'a String>) -> String {
    let tags: Vec<_> = tags.filter(|tag| !EXCUSING_TAGS.contains(&tag.as_str())).map(|tag| format!("@{tag}")).collect();
    if tags.is_empty() { String::new() } else { indented(depth, &tags.join(" ")) }
}

fn indented(depth: usize, line: &str) -> String {
    format!("{}{line}", "  ".repeat(depth)).trim_end().to_owned() + "\n"
}
