//! Feeds the cases to the executor batch by batch, and prints them in order as they finish.

use super::{
    cases::Case,
    execute::{BATCH, Executor},
    options::Options,
    outcome::{Outcome, Status},
    print,
    select::reason_to_ignore,
    usage::Usage,
};
use crate::judge::Launcher;

/// Each case's outcome, and cucumber's summary.
pub async fn run(
    cases: &[Case<'_>],
    options: &Options,
    usage: &Usage<'_>,
    against: Option<Launcher>,
) -> (Vec<Outcome>, String) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    // Another program is mostly waited for, so two of them fit on a core.
    let concurrency = options.test_threads.map_or(if against.is_some() { 2 * cores } else { cores }, usize::from);
    let mut executor = Executor::new(concurrency, against);
    let mut outcomes: Vec<_> = cases.iter().map(|case| reason_to_ignore(options, case).map(Outcome::not_run)).collect();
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
        executor.run(&batch, usage.steps_in(batch[0].document.path()), done).await;
        if has_failed && options.fail_fast {
            break;
        }
    }
    print_finished(&outcomes);
    let outcomes =
        outcomes.into_iter().map(|outcome| outcome.unwrap_or_else(|| Outcome::not_run("an earlier scenario failed")));
    (outcomes.collect(), executor.summary().await)
}
