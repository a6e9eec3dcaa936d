//! Checks and runs a draft in its place in the file, as a run would, and works out what saving it would write.

use std::{
    collections::{BTreeSet, HashMap},
    ops::RangeInclusive,
    path::Path,
};

use cucumber::gherkin::Scenario;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    draft::{Draft, Source},
    hints::{self, Note},
    jobs::Bench,
    layout::laid_out,
};
use crate::harness::{
    Case, Diagnostic, Hooks, Plan, Specification, Status, Vocabulary,
    cases::chapter_of,
    edits::Edits,
    language::binder::Binder,
    lint,
    parser::{Document, grammar},
    writer::book::{live, messages::problems_in},
};

#[derive(Deserialize, Serialize)]
pub struct Saving {
    /// The line of the file that these lines go after.
    pub after: usize,
    pub lines: Vec<String>,
    pub is_wip: bool,
    pub finishes: Option<Finished>,
}

/// A `@wip` Rule or Feature that passes as a whole once it has the draft, so that its tag fails the run.
#[derive(Deserialize, Serialize)]
pub struct Finished {
    keyword: String,
    /// By the lines of the file as it is.
    pub untagging: Edits,
}

/// What is known of a draft so far. Lines are the file's, with the draft in it.
#[derive(Default)]
struct Trial {
    /// The line above the draft's first.
    offset: usize,
    html: String,
    /// The symbols that the pictures refer to.
    shared: &'static str,
    notes: Vec<Note>,
    failed_lines: Vec<usize>,
    ran: usize,
    is_unfinished: bool,
    /// The headings that need a `@wip` tag.
    to_tag: Vec<usize>,
    /// The line and keyword of a `@wip` heading over something that passes.
    covering: Option<(usize, String)>,
}

pub async fn of<W: Hooks>(draft: &Draft, bench: &mut Bench<'_, W>) -> Result<Value, String> {
    let source = Source::of(draft, bench.vocabulary)?;
    let (after, typed) = (source.place_of(draft)?, draft.lines()?);
    let lines = [vec![String::new()], laid_out(&typed, &source, source.rule_of(draft)?, draft.is_new_rule)?].concat();
    let (own, mut trial) = (after + 1..=after + lines.len(), Trial { offset: after + 1, ..Trial::default() });

    // Judged alone in a folder that is no game's, a draft with a new step would be taken for a kata, and get no advice.
    let is_of_a_game = chapter_of(&draft.file).is_some_and(|name| bench.vocabulary.game_of_chapter(&name).is_some());
    let (path, mut errors) = (if is_of_a_game { &draft.file } else { Path::new("draft.feature") }, Vec::new());
    let document = grammar::parse(path, &source.with(after, &lines), bench.vocabulary, &mut errors);
    let saving = match document.filter(|_| errors.is_empty()) {
        Some(document) => {
            let finishes = trial.run(document, &source, &own, bench).await;
            let saving = finishes.map(|finishes| trial.saving(after, lines, finishes));
            saving.and_then(|saving| saving.checked(&source, bench.vocabulary))
        }
        None => {
            trial.notes.extend(errors.iter().map(|error| hints::note(error, None, &own)));
            Err("It cannot be saved until every line can be read.".to_owned())
        }
    };
    let status = match trial {
        Trial { ran: 1.., is_unfinished: false, .. } => Status::Passed,
        _ if trial.failed_lines.is_empty() => Status::Pending,
        _ => Status::Failed,
    };
    let failed_lines: Vec<_> = trial.failed_lines.iter().map(|line| line.saturating_sub(trial.offset)).collect();
    Ok(json!({
        "version": source.version,
        "status": status,
        "html": trial.html,
        "shared": trial.shared,
        "notes": trial.notes,
        "failed_lines": failed_lines,
        "saving": saving,
    }))
}

impl Trial {
    /// Each scenario by itself, so that a fault in one hides nothing of another.
    async fn run<W: Hooks>(
        &mut self,
        document: Document,
        source: &Source,
        own: &RangeInclusive<usize>,
        bench: &mut Bench<'_, W>,
    ) -> Result<Option<Finished>, String> {
        let is_wip = |tags: &[String]| document.feature.tags.iter().chain(tags).any(|tag| tag == "wip");
        let unwritten = document.feature.rules.iter().filter(|it| it.scenarios.is_empty());
        let unwritten: Vec<_> = unwritten.filter(|it| own.contains(&it.position.line)).collect();
        self.is_unfinished |= !unwritten.is_empty();
        self.to_tag.extend(unwritten.iter().filter(|rule| !is_wip(&rule.tags)).map(|rule| rule.position.line));
        // The rest of the file is not on trial, and a rule with no scenario is about to be tagged.
        let excused = lint::document(&document);
        let scenarios = document.scenarios().map(|(_, scenario)| scenario.position.line);
        let scenarios: Vec<_> = scenarios.filter(|line| own.contains(line)).collect();

        let path = document.path.clone();
        let mut specification = Specification {
            documents: vec![document],
            errors: Vec::new(),
            warnings: Vec::new(),
            lines: HashMap::new(),
        };
        for line in scenarios {
            specification.lines.insert(path.clone(), vec![Some(line)]);
            let plan = Plan::new(&specification, bench.vocabulary, bench.options);
            let mut problems: Vec<_> = plan.errors.iter().filter(|error| !excused.contains(error)).cloned().collect();
            problems.extend(plan.unfinished.values().flat_map(|message| problems_in(message, &path)));
            problems.sort();
            problems.dedup();
            self.scenario(&plan.cases, &problems, own, bench).await;
        }

        let Some((line, keyword)) = self.covering.take() else { return Ok(None) };
        specification.lines.insert(path, vec![Some(line)]);
        let plan = Plan::new(&specification, bench.vocabulary, bench.options);
        for case in &plan.cases {
            if !plan.unfinished.is_empty() || bench.outcome(case).await.status != Status::Passed {
                return Ok(None);
            }
        }
        let (tagged, old): (_, Vec<_>) = (wip_lines(&plan.cases), source.text.lines().collect());
        if tagged.iter().any(|line| own.contains(line)) {
            return Err("It passes, so it cannot be saved as @wip. Remove that tag.".into());
        }
        let as_it_is = tagged.into_iter().map(|line| if line > *own.end() { line - own.clone().count() } else { line });
        Ok(Some(Finished { keyword, untagging: as_it_is.map(|line| (line, without_wip(old[line - 1]))).collect() }))
    }

    async fn scenario<W: Hooks>(
        &mut self,
        rows: &[Case<'_>],
        problems: &[Diagnostic],
        own: &RangeInclusive<usize>,
        bench: &mut Bench<'_, W>,
    ) {
        let (first, mut results) = (&rows[0], Vec::new());
        self.notes.extend(problems.iter().map(|problem| hints::note(problem, Some(first), own)));
        for case in rows.iter().filter(|_| problems.is_empty()) {
            let outcome = bench.outcome(case).await;
            if let Some(step) = outcome.failed_step.and_then(|at| case.written_steps().nth(at)) {
                self.failed_lines.extend([step.position.line].into_iter().chain(case.row.map(|row| row.line)));
            }
            self.shared = outcome.pictures.first().map_or(self.shared, |picture| picture.shared);
            if let Some(heading) = case.wip_heading().filter(|_| outcome.status == Status::Passed) {
                self.covering = Some((heading.line, heading.keyword.to_owned()));
            }
            results.push((case, outcome));
        }
        let failing = results.iter().filter(|(_, outcome)| outcome.status != Status::Passed).map(|(case, _)| *case);
        let failing: Vec<_> = if problems.is_empty() { failing.collect() } else { rows.iter().collect() };
        self.ran += results.len();
        self.is_unfinished |= !failing.is_empty();
        self.to_tag.extend(failing.iter().any(|case| !case.is_wip()).then_some(first.scenario.position.line));
        if problems.is_empty() {
            self.html += &live::scenario(&results, self.offset);
        } else {
            self.draw_the_start(first, bench).await;
        }
    }

    /// A scenario that is half written still shows its game, as far as its steps are understood.
    async fn draw_the_start<W: Hooks>(&mut self, case: &Case<'_>, bench: &mut Bench<'_, W>) {
        let bound = Binder::new(bench.vocabulary).bind(case).steps;
        let bindings: Vec<_> = bound.iter().map_while(|step| step.binding.ok()).collect();
        let Some(own) = bindings.len().checked_sub(bound.len() - case.scenario.steps.len()) else { return };
        if bindings.is_empty() {
            return;
        }
        let start = Scenario { steps: case.scenario.steps[..own].to_vec(), ..case.scenario.clone() };
        let mut case = case.clone();
        (case.scenario, case.bindings) = (&start, bindings);
        let pictures = bench.outcome(&case).await.pictures;
        self.shared = pictures.first().map_or(self.shared, |picture| picture.shared);
        self.html += &live::pictures(&pictures);
    }

    fn saving(&self, after: usize, typed: Vec<String>, finishes: Option<Finished>) -> Saving {
        let mut lines = vec![String::new()];
        for (text, line) in typed.into_iter().zip(after + 1..).skip_while(|(text, _)| text.is_empty()) {
            let margin = &text[..text.len() - text.trim_start().len()];
            lines.extend(self.to_tag.contains(&line).then(|| format!("{margin}@wip")));
            lines.push(text);
        }
        Saving { after, lines, is_wip: self.is_unfinished, finishes }
    }
}

impl Saving {
    /// Whatever was typed, the file must still be read, with all that it had as it was.
    fn checked(self, source: &Source, vocabulary: &Vocabulary) -> Result<Self, String> {
        let (own, mut errors) = (self.after + 1..=self.after + self.lines.len(), Vec::new());
        let new = grammar::parse(&source.document.path, &source.with(self.after, &self.lines), vocabulary, &mut errors);
        let (added, kept): (Vec<_>, Vec<_>) = new.iter().flat_map(headings).partition(|(line, _)| own.contains(line));
        if !errors.is_empty() || !kept.into_iter().map(|it| it.1).eq(headings(&source.document).map(|it| it.1)) {
            Err("It cannot be saved, since it would change the meaning of the lines around it.".into())
        } else if added.iter().any(|(_, (title, ..))| title.is_empty()) {
            Err("Give it a title, and it can be saved.".into())
        } else {
            Ok(self)
        }
    }
}

/// Each Rule and scenario by its line: its title, its tags and how many steps it has.
fn headings(document: &Document) -> impl Iterator<Item = (usize, (&str, &[String], usize))> {
    let rules = document.feature.rules.iter().map(|it| (it.position.line, (&*it.name, &*it.tags, 0)));
    rules.chain(document.scenarios().map(|(_, it)| (it.position.line, (&*it.name, &*it.tags, it.steps.len()))))
}

/// Those with a `@wip` tag over any of these cases.
fn wip_lines(cases: &[Case]) -> BTreeSet<usize> {
    let mut lines = BTreeSet::new();
    for case in cases {
        let tags = case.headings().flat_map(|heading| heading.tags.iter().zip(case.document.tag_lines(heading.line)));
        lines.extend(tags.filter(|(tag, _)| *tag == "wip").map(|(_, line)| line));
    }
    lines
}

fn without_wip(line: &str) -> Vec<String> {
    let rest: String = line.trim().split_inclusive([' ', '\t']).filter(|word| word.trim() != "@wip").collect();
    Vec::from_iter((!rest.is_empty()).then(|| rest.trim().to_owned()))
}
