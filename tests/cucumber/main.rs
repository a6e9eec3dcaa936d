//! Runs the specification in `features/`. The steps are in `steps/`; see `docs/runner.md` for the rest.

mod against;
#[path = "../support/client.rs"]
mod client;
mod program;
mod runner;
mod steps;

use std::process::ExitCode;

#[tokio::main(worker_threads = 1)]
async fn main() -> ExitCode {
    tokio::spawn(program::stop_all_on_interrupt());
    runner::run().await
}
