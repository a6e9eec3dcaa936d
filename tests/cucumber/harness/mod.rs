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
mod schedule;
mod scorecard;
mod select;
mod shape;
mod usage;
mod vocabulary;

use std::{path::Path, process::ExitCode, time::Duration};

use cases::Case;
use clap::{ColorChoice, Parser as _};
use load::{Document, Problem};
use options::Options;
use outcome::{Outcome, Status};
use print::say;
use select::Selection;
use usage::Usage;
use vocabulary::Vocabulary;

use crate::judge::Launcher;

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
    if options.steps {
        say(help::listing(&help::groups(&usage), selection.words()).trim_end());
        return ExitCode::SUCCESS;
    }
    // A file with a problem may hide the one use of a step.
    if options.is_full_run() && problems.is_empty() {
        problems.extend(usage.unused());
    }
    selection.narrow(&mut cases, &mut problems);

    let result = match () {
        () if !problems.is_empty() => Err(problems),
        () if options.list => Ok(print::list(&options, &cases)),
        () => run_and_report(cases, &options, &usage).await.map_err(|problem| vec![problem]),
    };
    result.unwrap_or_else(|mut problems| {
        problems.sort();
        problems.extend(reports::write(&options, &[], &problems, &usage).err());
        print::problems(&problems);
        ExitCode::FAILURE
    })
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

async fn run_and_report(cases: Vec<Case<'_>>, options: &Options, usage: &Usage<'_>) -> Result<ExitCode, Problem> {
    let (outcomes, summary) = if options.dry_run {
        (vec![Outcome::not_run("a dry run"); cases.len()], format!("{} scenarios checked, none run", cases.len()))
    } else {
        schedule::run(&cases, options, usage, launcher(options).await?).await
    };
    let results: Vec<_> = cases.into_iter().zip(outcomes).collect();
    if !options.dry_run {
        print::failures(options, &results);
    }
    if options.against.is_some() {
        say(format_args!("\n{}", scorecard::of(&results)));
    }
    let reported = reports::write(options, &results, &[], usage).inspect_err(|problem| say(problem));
    say(format_args!("\n{summary}"));
    let has_failed = results.iter().any(|(_, outcome)| outcome.status == Status::Failed);
    Ok(if has_failed || reported.is_err() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

async fn launcher(options: &Options) -> Result<Option<Launcher>, Problem> {
    let Some(command) = &options.against else { return Ok(None) };
    let probed = Launcher::probe(command, options.start_with.as_deref(), Duration::from_secs(options.patience)).await;
    probed.map(Some).map_err(|cause| Problem::new(Path::new("--against"), (0, cause)))
}
