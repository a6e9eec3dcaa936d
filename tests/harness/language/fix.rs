//! `--fix`: applies the suggestions that are certain to the selected files.

use std::{collections::HashSet, process::ExitCode};

use super::{Vocabulary, advice::Adviser, binder::Binder};
use crate::harness::{
    Case, Diagnostic, Plan, Specification, cases,
    edits::{Edits, replace},
    writer::terminal::{counted, notes, say},
};

pub fn fix(specification: &Specification, plan: &Plan, vocabulary: &Vocabulary) -> ExitCode {
    let (mut binder, mut adviser) = (Binder::new(vocabulary), Adviser::new(vocabulary));
    let (mut errors, mut left, mut steps, mut files) = (plan.errors.clone(), Vec::new(), 0, 0);
    let selected: HashSet<_> = plan.cases.iter().map(|case| &case.document.path).collect();
    for file in cases::all(&specification.documents).chunk_by(Case::is_in_file_of) {
        let (document, mut edits) = (file[0].document, Edits::new());
        if !document.is_whole || !selected.contains(&document.path) {
            continue;
        }
        for bound in file.iter().map(|case| binder.bind(case)) {
            for (at, one) in bound.steps.iter().enumerate().filter(|(_, one)| one.binding.is_err()) {
                let (line, written) = (one.step.position.line, &one.step.value);
                match adviser.certain(&bound, at).filter(|_| *written == one.text) {
                    Some(text) => edits.extend([(line, vec![format!("{}{text}", one.step.keyword)])]),
                    None => left.push(Diagnostic::new(&document.path, line, format!("left: {written}"))),
                }
            }
        }
        match if edits.is_empty() { Ok(()) } else { replace(&document.path, &edits) } {
            Ok(()) => (steps, files) = (steps + edits.len(), files + usize::from(!edits.is_empty())),
            Err(why) => errors.push(Diagnostic::new(&document.path, 0, format!("this file is left as it was: {why}"))),
        }
    }
    left.sort();
    left.dedup();
    left.iter().for_each(say);
    notes(errors.iter().map(ToString::to_string));
    say(format_args!("Rewrote {} in {}, and left {}", counted(steps, "step"), counted(files, "file"), left.len()));
    if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
