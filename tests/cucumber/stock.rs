//! Runs `features/` with nothing but cucumber-rs: `cargo run --example stock`. Copy this to start a project of your own.

#![allow(dead_code, reason = "the harness, the book and the judge ask more of the World than this does")]

mod drivers;
mod steps;
mod world;

use cucumber::{World as _, event::ScenarioFinished};
use futures::FutureExt as _;

#[tokio::main]
async fn main() {
    world::World::cucumber()
        .fail_on_skipped()
        .after(|_, _, scenario, ending, world| match (ending, world) {
            (ScenarioFinished::StepPassed, Some(world)) => world.finish(scenario.position.line).boxed_local(),
            _ => async {}.boxed_local(),
        })
        .filter_run_and_exit("features", |feature, rule, scenario| {
            let tags = feature.tags.iter().chain(rule.into_iter().flat_map(|rule| &rule.tags));
            !tags.chain(&scenario.tags).any(|tag| tag == "wip")
        })
        .await;
}
