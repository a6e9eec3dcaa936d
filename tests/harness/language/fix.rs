//! `--fix`: applies the suggestions that are certain to the selected files.

use std::{
    collections::{BTreeMap, HashSet},
    process::ExitCode,
};

use super::{
    Vocabulary,
    advice::Adviser,
    binder::{Binder, BoundStep, Fault},
    words::without_remark,
};
use crate::harness::{
    Case, Diagnostic, Plan, Specification, cases,
    edits::{Edits, replace},
    writer::terminal::{counted, notes, say},
};

/// What one scenario or row wants of a step.
#[derive(Clone, PartialEq)]
enum Verdict {
    Keep,
    Rewrite(Vec<String>),
    /// With the reason.
    Leave(&'static str),
}

pub fn fix(specification: &Specification, plan: &Plan, vocabulary: &Vocabulary) -> ExitCode {
    let (mut binder, mut adviser) = (Binder::new(vocabulary), Adviser::new(vocabulary));
    let (mut errors, mut left, mut steps, mut files) = (plan.errors.clone(), 0, 0, 0);
    let selected: HashSet<_> = plan.cases.iter().map(|case| &case.document.path).collect();
    for file in cases::all(&specification.documents).chunk_by(Case::is_in_file_of) {
        let (document, mut edits) = (file[0].document, Edits::new());
        if !document.is_whole || !selected.contains(&document.path) {
            continue;
        }
        for (line, (written, verdict)) in verdicts(file, &mut binder, &mut adviser) {
            match verdict {
                Verdict::Keep => {}
                Verdict::Rewrite(lines) => edits.extend([(line, lines)]),
                Verdict::Leave(why) => {
                    say(Diagnostic::new(&document.path, line, format!("left, as {why}: {written:.300}")));
                    left += 1;
                }
            }
        }
        match if edits.is_empty() { Ok(()) } else { replace(&document.path, &edits) } {
            Ok(()) => (steps, files) = (steps + edits.len(), files + usize::from(!edits.is_empty())),
            Err(why) => errors.push(Diagnostic::new(&document.path, 0, format!("this file is left as it was: {why}"))),
        }
    }
    notes(errors.iter().map(ToString::to_string));
    say(format_args!("Rewrote {} in {}, and left {left}", counted(steps, "step"), counted(files, "file")));
    if left > 0 {
        say("Run without --fix for advice on those");
    }
    if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// For each step of a file, by its line. A step that several scenarios or rows share must suit them all.
fn verdicts<'c>(file: &[Case<'c>], binder: &mut Binder, adviser: &mut Adviser) -> BTreeMap<usize, (&'c str, Verdict)> {
    let mut verdicts = BTreeMap::new();
    for rows in file.chunk_by(Case::is_in_scenario_of) {
        let games = adviser.games_of(&binder.bind(&rows[0]));
        for case in rows {
            for one in binder.bind(case).steps {
                let verdict = verdict_on(&one, &games, binder.vocabulary, adviser);
                let (_, known) = verdicts.entry(one.step.position.line).or_insert((&*one.step.value, verdict.clone()));
                if *known != verdict {
                    *known = Verdict::Leave("it differs between the scenarios or rows that share it");
                }
            }
        }
    }
    verdicts
}

fn verdict_on(one: &BoundStep, games: &[&'static str], vocabulary: &Vocabulary, adviser: &mut Adviser) -> Verdict {
    let is_of_the_game = || vocabulary.matching(&one.text).iter().any(|it| games.iter().any(|game| it.is_for(game)));
    match one.binding {
        Ok(_) | Err(Fault::OtherGame) if is_of_the_game() => Verdict::Keep,
        _ if one.may_be_reworded(vocabulary) => match adviser.certain(games, one, one.keyword) {
            Some(certain) => {
                let first = one.step.keyword.as_str();
                let next = if ["Given ", "When ", "Then "].contains(&first) { "And " } else { first };
                let steps =
                    certain.texts().enumerate().map(|(at, text)| [if at == 0 { first } else { next }, text].concat());
                Verdict::Rewrite(
                    without_remark(&one.step.value).1.map(str::to_owned).into_iter().chain(steps).collect(),
                )
            }
            None => Verdict::Leave("no sentence is certain to mean the same"),
        },
        _ => Verdict::Leave("its words are not what is wrong"),
    }
}
