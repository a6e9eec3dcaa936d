//! `--fix`: rewrites the selected files' steps into today's language.

use std::{collections::HashSet, process::ExitCode};

use super::{Vocabulary, advice::Adviser, binder::Binder, rewrite::edits_for};
use crate::harness::{
    Case, Diagnostic, Plan, Specification, cases,
    edits::replace,
    writer::terminal::{counted, notes, say},
};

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
    say(format_args!("Rewrote {} in {}, and left {}", counted(steps, "step"), counted(files, "file"), left.len()));
    if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
