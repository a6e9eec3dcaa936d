//! `--fix`: rewrites steps into today's language.

use std::{
    collections::{BTreeMap, HashSet},
    process::ExitCode,
};

use cucumber::gherkin::{Step, StepType};

use super::{
    Vocabulary,
    advice::Adviser,
    binder::{Binder, Bound, Fault},
    outline::{Filled, template},
    slips::without_remark,
    with_plurals,
};
use crate::harness::{
    Case, Diagnostic, Plan, Specification,
    cases::{self, substitute},
    edits::{Edits, replace},
    writer::terminal::{notes, say},
};

type Sentences = Vec<(StepType, String)>;

pub fn fix(specification: &Specification, plan: &Plan, vocabulary: &Vocabulary) -> ExitCode {
    let (mut binder, mut adviser) = (Binder::new(vocabulary), Adviser::new(vocabulary));
    let (mut errors, mut left, mut steps, mut files) = (plan.errors.clone(), Vec::new(), 0, 0);
    let selected: HashSet<_> = plan.cases.iter().map(|case| &case.document.path).collect();
    for file in cases::all(&specification.documents).chunk_by(Case::is_in_file_of) {
        let document = file[0].document;
        if !document.is_whole || !selected.contains(&document.path) {
            continue;
        }
        let (edits, rewritten) = edits_for(file, &mut binder, &mut adviser, &mut left);
        match if edits.is_empty() { Ok(()) } else { replace(&document.path, &edits) } {
            Ok(()) => (steps, files) = (steps + rewritten, files + usize::from(!edits.is_empty())),
            Err(why) => errors.push(Diagnostic::new(&document.path, 0, format!("this file is left as it was: {why}"))),
        }
    }
    left.sort();
    left.dedup();
    left.iter().for_each(say);
    notes(errors.iter().map(ToString::to_string));
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    say(format_args!("Rewrote {} in {}, and left {}", counted(steps, "step"), counted(files, "file"), left.len()));
    if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The edits for the cases of one file, and how many steps they rewrite.
pub fn edits_for(
    file: &[Case],
    binder: &mut Binder,
    adviser: &mut Adviser,
    left: &mut Vec<Diagnostic>,
) -> (Edits, usize) {
    let scenarios: Vec<_> = file.iter().map(|case| (case, bind(case, binder, adviser))).collect();
    let rewritten = rewrite(&scenarios, left);
    (edits(&scenarios, &rewritten), rewritten.len())
}

/// Reads each undefined step as the one thing that it can mean, if there is one.
fn bind<'c>(case: &Case<'c>, binder: &mut Binder, adviser: &mut Adviser) -> Bound<'c> {
    binder.mended.clear();
    let bound = binder.bind(case);
    for (at, step) in bound.steps.iter().enumerate().filter(|(_, step)| matches!(step.binding, Err(Fault::Undefined))) {
        binder.mended.extend(adviser.certain(&bound, at).map(|meant| (step.text.clone(), meant)));
    }
    if binder.mended.is_empty() { bound } else { binder.bind(case) }
}

/// Today's sentences for each step that needs them and can have them, by its line.
fn rewrite(scenarios: &[(&Case, Bound)], left: &mut Vec<Diagnostic>) -> BTreeMap<usize, Sentences> {
    let mut uses = BTreeMap::<usize, Vec<(&Case, &Step, Result<(Sentences, bool), &str>)>>::new();
    for (case, bound) in scenarios {
        for (at, one) in bound.steps.iter().enumerate() {
            let sentences = match &one.binding {
                Err(Fault::SetUpAfterWhen) => Err("it sets up after a When"),
                Err(_) => Err("it is not understood; a run suggests steps for it"),
                Ok(_) if one.is_late => Err("it sets up after a When: start a new scenario with it"),
                Ok(_) => {
                    // The checks that it has had put before the last action come first.
                    let bindings = bound.steps[..=at].iter().filter_map(|one| one.binding.as_ref().ok());
                    let own = bindings.flat_map(|it| it.rewritten.iter().flatten()).filter(|it| it.origin == at);
                    let own: Sentences = own.map(|sentence| (sentence.keyword, sentence.text.clone())).collect();
                    let as_written = vec![(one.keyword, one.text.clone())];
                    let is_new = !own.is_empty() && own != as_written;
                    Ok((if is_new { own } else { as_written }, is_new))
                }
            };
            uses.entry(one.step.position.line).or_default().push((case, one.step, sentences));
        }
    }
    let mut rewritten = BTreeMap::new();
    for (line, uses) in uses {
        let (case, step, _) = uses[0];
        let all: Result<Vec<_>, _> = uses.into_iter().map(|(case, _, it)| it.map(|it| (case, it))).collect();
        let result = match all {
            Ok(all) if all.iter().all(|(_, (_, is_new))| !is_new) => continue,
            Ok(all) => agreed(step, &all),
            Err(cause) => Err(cause),
        };
        match result {
            Ok(sentences) => drop(rewritten.insert(line, sentences)),
            Err(cause) => {
                left.push(Diagnostic::new(&case.document.path, line, format!("left, as {cause}: {}", step.value)))
            }
        }
    }
    rewritten
}

/// The sentences that serve every scenario and row that has this step.
fn agreed(step: &Step, uses: &[(&Case, (Sentences, bool))]) -> Result<Sentences, &'static str> {
    let columns = uses[0].0.row.filter(|_| !uses[0].0.is_in_background(step)).map_or(&[][..], |row| row.columns);
    let mut placeholders = Vec::new();
    substitute(without_remark(&step.value).0, |name| {
        placeholders.extend(columns.iter().any(|column| column == name).then_some(name));
        None
    });
    if placeholders.is_empty() {
        // A scenario that has started its game already can do with the step that starts it.
        let (_, (longest, _)) = uses.iter().max_by_key(|(_, (own, _))| own.len()).expect("it is used");
        let agrees = uses.iter().all(|(_, (own, is_new))| own == longest || (!is_new && longest[1..] == *own));
        return agrees.then(|| longest.clone()).ok_or("its meaning differs between scenarios");
    }
    let keywords = |sentences: &Sentences| sentences.iter().map(|(keyword, _)| *keyword).collect::<Vec<_>>();
    let lines = |sentences: &Sentences| sentences.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join("\n");
    let texts: Vec<_> = uses.iter().map(|(_, (sentences, _))| lines(sentences)).collect();
    let cell = |case: &'_ Case<'_>, name: &str| {
        let row = case.row?;
        Some(row.cells[row.columns.iter().position(|column| column == name)?].clone())
    };
    let cells: Vec<Vec<_>> = uses
        .iter()
        .map(|(case, _)| placeholders.iter().map(|name| cell(case, name).unwrap_or_default()).collect())
        .collect();
    let rows: Vec<_> = texts
        .iter()
        .zip(&cells)
        .map(|(text, cells)| Filled { text, cells: cells.iter().map(String::as_str).collect() })
        .collect();
    let first = keywords(&uses[0].1.0);
    let shared =
        template(&step.value, &placeholders, &rows).filter(|_| uses.iter().all(|(_, (own, _))| keywords(own) == first));
    Ok(first.into_iter().zip(shared.ok_or("its words come from a table")?.lines().map(str::to_owned)).collect())
}

/// The new lines. A step that stays may need its keyword spelled out, if the one above it has changed.
fn edits(scenarios: &[(&Case, Bound)], rewritten: &BTreeMap<usize, Sentences>) -> Edits {
    let mut edits = Edits::new();
    for (case, bound) in scenarios {
        let (document, mut above) = (case.document, StepType::Given);
        let new_for = |line| rewritten.get(&line).map(|sentences| sentences.iter());
        let mut to_write: Vec<_> = bound.steps.iter().map(|one| new_for(one.step.position.line)).collect();
        for (at, one) in bound.steps.iter().enumerate() {
            let (line, written) = (one.step.position.line, one.step.keyword.as_str());
            // A later step that says `still` has its first sentences here, before the action.
            let sentences = one.binding.iter().flat_map(|binding| binding.rewritten.iter().flatten());
            let mut early = Vec::new();
            for origin in sentences.map(|sentence| sentence.origin).filter(|origin| *origin > at) {
                early.extend(to_write[origin].as_mut().and_then(Iterator::next));
            }
            let as_written = [(one.keyword, one.step.value.clone())];
            let own: Vec<_> = to_write[at].take().unwrap_or(as_written.iter()).collect();
            let remark = without_remark(&one.step.value).1.filter(|remark| own.iter().all(|it| !it.1.contains(remark)));
            let mut lines: Vec<_> = remark.into_iter().map(str::to_owned).collect();
            for (place, (keyword, text)) in early.iter().chain(&own).enumerate() {
                let is_typed = !document.untyped_steps.contains(&line);
                let fits = if is_typed { *keyword == one.keyword && place == 0 } else { *keyword == above };
                let word = match () {
                    () if written == "* " || (fits && place == 0) => written,
                    () if *keyword == above && (place > 0 || at > 0) => document.keyword(None),
                    () => document.keyword(Some(*keyword)),
                };
                lines.push(format!("{word}{}", with_plurals(text)));
                above = *keyword;
            }
            if lines != [format!("{written}{}", one.step.value)] {
                edits.entry(line).or_insert(lines);
            }
        }
    }
    edits
}
