//! A layer around cucumber-rs that keeps a run from being green by accident.
//!
//! It loads every file, checks its shape and matches its steps, and only then runs what was selected.

mod cases;
mod execute;
mod help;
mod load;
mod options;
mod outcome;
mod print;
mod reports;
mod select;
mod shape;
mod usage;
mod vocabulary;

use std::{path::Path, process::ExitCode};

use cases::Case;
use clap::{ColorChoice, Parser as _};
use execute::{BATCH, Executor};
use load::{Document, Problem};
use options::Options;
use outcome::{Outcome, Status};
use print::say;
use select::Selection;
use usage::Usage;
use vocabulary::Vocabulary;

pub async fn run() -> ExitCode {
    let options = Options::parse();
    match options.color {
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        ColorChoice::Auto => {}
    }

    let (vocabulary, mut problems) = (Vocabulary::new(), Vec::new());
    let selection = Selection::new(&options, &mut problems);
    let documents: Vec<_> = selection.files.iter().filter_map(|file| load(file, &vocabulary, &mut problems)).collect();
    let mut cases = cases::all(&documents);
    let usage = Usage::of(&cases, &vocabulary, &mut problems);
    let step_groups = || help::groups(&vocabulary, &usage);
    if options.steps {
        let mut groups = step_groups();
        let is_wanted = |title: &str| {
            selection.words().iter().any(|word| cases::slug(title).contains(cases::slug(word).trim_end_matches('s')))
        };
        groups.retain(|group| selection.words().is_empty() || is_wanted(&group.title));
        say(help::listing(&groups).trim_end());
        return ExitCode::SUCCESS;
    }
    // A file with a problem may hide the one use of a step.
    if options.is_full_run() && problems.is_empty() {
        problems.extend(usage.unused());
    }
    selection.narrow(&mut cases, &mut problems);
    if !problems.is_empty() {
        problems.sort();
        problems.extend(reports::write(&options, &[], &problems, &step_groups).err());
        print::problems(&problems);
        return ExitCode::FAILURE;
    }
    if options.list {
        cases.iter().for_each(|case| say(format_args!("{}: test", case.test_name())));
        if !options.is_quiet() {
            say(format_args!("\n{} tests, 0 benchmarks", cases.len()));
        }
        return ExitCode::SUCCESS;
    }

    let (outcomes, summary) = if options.dry_run {
        let summary = format!("{} scenarios checked, none run", cases.len());
        (vec![Outcome::not_run("a dry run"); cases.len()], summary)
    } else {
        run_cases(&cases, &options, &selection, |path| vocabulary.collection(usage.in_file(path))).await
    };
    let results: Vec<_> = cases.into_iter().zip(outcomes).collect();
    if !options.dry_run {
        print::failures(&results);
    }
    let reported = reports::write(&options, &results, &[], &step_groups).inspect_err(|problem| say(problem));
    say(format_args!("\n{summary}"));
    let has_failed = results.iter().any(|(_, outcome)| outcome.status == Status::Failed);
    if has_failed || reported.is_err() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn load(file: &Path, vocabulary: &Vocabulary, problems: &mut Vec<Problem>) -> Option<Document> {
    let mut faults = Vec::new();
    let document = Document::load(file, vocabulary, &mut faults);
    if let Some(document) = &document {
        shape::check(document, &mut faults);
    }
    problems.extend(faults.into_iter().map(|fault| Problem::new(file, fault)));
    document
}

/// Runs the cases batch by batch, and prints them in order as they finish. Also returns the summary.
async fn run_cases(
    cases: &[Case<'_>],
    options: &Options,
    selection: &Selection<'_>,
    steps_in: impl Fn(&Path) -> cucumber::step::Collection<crate::steps::World>,
) -> (Vec<Outcome>, String) {
    let concurrency = options.test_threads.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let mut executor = Executor::new(concurrency);
    let mut outcomes: Vec<_> =
        cases.iter().map(|case| selection.reason_to_ignore(case).map(Outcome::not_run)).collect();
    let mut printed = if options.is_quiet() { cases.len() } else { 0 };
    let mut print_finished = |outcomes: &[Option<Outcome>]| {
        while let Some(Some(outcome)) = outcomes.get(printed) {
            print::progress(options, cases[..printed].last(), &cases[printed], outcome);
            printed += 1;
        }
    };

    let to_run: Vec<_> = (0..cases.len()).filter(|at| outcomes[*at].is_none()).collect();
    let files = to_run.chunk_by(|a, b| std::ptr::eq(cases[*a].document, cases[*b].document));
    for places in files.flat_map(|file| file.chunks(if options.fail_fast { 1 } else { BATCH })) {
        let (batch, mut has_failed): (Vec<_>, _) = (places.iter().map(|at| &cases[*at]).collect(), false);
        let done = |place: usize, outcome: Outcome| {
            has_failed |= outcome.status == Status::Failed;
            outcomes[places[place]] = Some(outcome);
            print_finished(&outcomes);
        };
        executor.run(&batch, steps_in(batch[0].document.path()), done).await;
        if has_failed && options.fail_fast {
            break;
        }
    }
    print_finished(&outcomes);
    let outcomes =
        outcomes.into_iter().map(|outcome| outcome.unwrap_or_else(|| Outcome::not_run("an earlier scenario failed")));
    (outcomes.collect(), executor.summary().await)
}
