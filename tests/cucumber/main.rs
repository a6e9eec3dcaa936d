//! Runs the specification in `features/`. The steps are in `steps/`; see `docs/runner.md` for the rest.

#[path = "../support/client.rs"]
mod client;
mod drivers;
mod harness;
mod judge;
mod steps;

use std::process::ExitCode;

#[tokio::main(worker_threads = 1)]
async fn main() -> ExitCode {
    tokio::spawn(drivers::program::stop_all_on_interrupt());
    harness::run().await
}
