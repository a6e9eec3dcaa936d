//! Released phrases of the browser scenarios that the features no longer use.

use crate::steps::{online::hosting::started, prelude::*};

#[given("the host command is started with a public address")]
async fn started_in_public(world: &mut World) {
    world.online.host.arguments.push("--public-url=https://race.example.org".to_owned());
    started(world).await;
}
