//! `--against`, tried on our own games and on small programs with each quirk and fault in turn.

// The commands here are written for a Unix shell.
#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod class;
mod goose;
mod higher_lower;
mod real_programs;
mod shared;
mod survivors;

use std::{path::Path, process::Command};

use support::{ROOT, Run, run_in};

/// Builds one of `programs/` with `rustc` alone, and returns the command that runs it.
fn build(name: &str) -> String {
    // nextest runs each test in a process of its own, so each builds apart and then moves its result in.
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (built, program) = (scratch.path().join(name), Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
    let source = format!("tests/against/programs/{name}.rs");
    let status = Command::new("rustc").args(["--edition=2024", &source, "-o"]).arg(&built).current_dir(ROOT).status();
    assert!(status.unwrap().success());
    std::fs::rename(built, &program).unwrap();
    format!("'{}'", program.display())
}

fn against(command: &str, arguments: &[&str]) -> Run {
    run_in(ROOT, &[&["--against", command], arguments].concat())
}

/// The judge mostly waits, so a test's runs go side by side.
fn at_once<T: Send>(cases: impl IntoIterator<Item = T>, check: impl Fn(T) + Sync) {
    let check = &check;
    std::thread::scope(|scope| cases.into_iter().for_each(|case| drop(scope.spawn(move || check(case)))));
}

/// The verdict on each line of the scorecard.
fn verdicts(run: &Run) -> Vec<&str> {
    let card = run.output.split("\nScorecard\n").nth(1).unwrap_or_else(|| panic!("{}", run.output));
    let lines = card.lines().take_while(|line| line.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    lines.map(|line| line[31..line.len().min(47)].trim()).collect()
}

/// The scorecard begins with these verdicts, and the run fails only if one of them does.
#[track_caller]
fn assert_scores<const N: usize>(run: &Run, expected: [&str; N]) {
    assert_eq!(verdicts(run)[..N], expected, "{}", run.output);
    assert_eq!(run.passed, !expected.iter().any(|verdict| verdict.starts_with("FAIL")), "{}", run.output);
}

fn all_pass_but<const N: usize>(part: usize, verdict: &str) -> [&str; N] {
    std::array::from_fn(|at| if at + 1 == part { verdict } else { "pass" })
}
