//! The lines that say a file's steps in today's language.

use std::collections::BTreeMap;

use cucumber::gherkin::{Step, StepType};

use super::{
    advice::Adviser,
    binder::{Binder, Bound, BoundStep, Fault},
    outline::{Filled, template},
    slips::without_remark,
    with_plurals,
};
use crate::harness::{Case, Diagnostic, cases::substitute, edits::Edits};

type Sentences = Vec<(StepType, String)>;

/// What one scenario or row makes of a written step.
struct Use<'a> {
    case: &'a Case<'a>,
    step: &'a Step,
    /// Any checks that it needs before the last action come first.
    sentences: Sentences,
    is_new: bool,
    /// Why it cannot be rewritten.
    obstacle: Option<&'static str>,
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
    let mut by_line = BTreeMap::<usize, Vec<Use>>::new();
    for one in scenarios.iter().flat_map(|(case, bound)| uses(case, bound)) {
        by_line.entry(one.step.position.line).or_default().push(one);
    }
    by_line.retain(|_, uses| uses.iter().any(|one| one.is_new || one.obstacle.is_some()));
    let mut rewritten = BTreeMap::new();
    for (line, uses) in by_line {
        let Use { case, step, .. } = uses[0];
        match uses.iter().find_map(|one| one.obstacle).map_or_else(|| agreed(&uses), Err) {
            Ok(sentences) => rewritten.extend([(line, sentences)]),
            Err(why) => {
                left.push(Diagnostic::new(&case.document.path, line, format!("left, as {why}: {}", step.value)))
            }
        }
    }
    rewritten
}

fn uses<'a>(case: &'a Case<'a>, bound: &Bound<'a>) -> Vec<Use<'a>> {
    let mut by_origin = vec![Sentences::new(); bound.steps.len()];
    let bindings = bound.steps.iter().filter_map(|one| one.binding.as_ref().ok());
    for sentence in bindings.flat_map(|binding| binding.rewritten.iter().flatten()) {
        by_origin[sentence.origin].push((sentence.keyword, sentence.text.clone()));
    }
    let is_game_in_doubt = !bound.is_game_known && bound.steps.iter().any(|one| one.binding.is_err());
    let read = |(one, sentences): (&BoundStep<'a>, Sentences)| {
        let as_written = vec![(one.keyword, one.text.clone())];
        let is_new = !sentences.is_empty() && sentences != as_written;
        let obstacle = match one.binding {
            Err(Fault::SetUpAfterWhen) => Some("it sets up after a When"),
            Err(_) => Some("it is not understood; a run suggests steps for it"),
            Ok(_) if one.is_late => Some("it sets up after a When, and needs a scenario of its own"),
            Ok(_) => (is_new && is_game_in_doubt).then_some("no step tells which game its scenario plays"),
        };
        Use { case, step: one.step, sentences: if is_new { sentences } else { as_written }, is_new, obstacle }
    };
    bound.steps.iter().zip(by_origin).map(read).collect()
}

/// The sentences that serve every scenario and row that has a step.
fn agreed(uses: &[Use]) -> Result<Sentences, &'static str> {
    let Use { case, step, .. } = uses[0];
    let mut placeholders = Vec::new();
    substitute(without_remark(&step.value).0, |name| {
        placeholders.extend((cell(case, name).is_some() && !case.is_in_background(step)).then_some(name));
        None
    });
    if placeholders.is_empty() {
        let longest =
            uses.iter().map(|one| &one.sentences).max_by_key(|sentences| sentences.len()).expect("it is used");
        // A scenario that starts its own game can do with a step before it that does.
        let agrees = |one: &Use| one.sentences == *longest || (!one.is_new && one.sentences == longest[1..]);
        return uses.iter().all(agrees).then(|| longest.clone()).ok_or("its meaning differs between scenarios");
    }
    let keywords = |one: &Use| one.sentences.iter().map(|(keyword, _)| *keyword).collect::<Vec<_>>();
    let rows = uses.iter().map(|one| Filled {
        text: one.sentences.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join("\n"),
        cells: placeholders.iter().map(|name| cell(one.case, name).unwrap_or_default()).collect(),
    });
    let shared = template(&step.value, &placeholders, &rows.collect::<Vec<_>>());
    let shared = shared.filter(|_| uses.iter().all(|one| keywords(one) == keywords(&uses[0])));
    let lines = shared.ok_or("its words come from a table")?;
    Ok(keywords(&uses[0]).into_iter().zip(lines.lines().map(str::to_owned)).collect())
}

fn cell<'a>(case: &Case<'a>, column: &str) -> Option<&'a str> {
    let row = case.row?;
    Some(&row.cells[row.columns.iter().position(|name| name == column)?])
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
                let as_written = if document.untyped_steps.contains(&line) { above } else { one.keyword };
                let word = if written == "* " || (place == 0 && *keyword == as_written) {
                    written
                } else {
                    document.keyword(Some(*keyword).filter(|keyword| *keyword != above || at + place == 0))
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
