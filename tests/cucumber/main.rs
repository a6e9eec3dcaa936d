//! Runs the specification in `features/`.

mod program;
mod steps;

use cucumber::World as _;
use futures::FutureExt as _;

#[tokio::main]
async fn main() {
    steps::World::cucumber()
        .fail_on_skipped()
        .after(|_, _, _, _, world| {
            async {
                if let Some(world) = world {
                    world.finish().await
                }
            }
            .boxed_local()
        })
        .run_and_exit("features")
        .await;
}
