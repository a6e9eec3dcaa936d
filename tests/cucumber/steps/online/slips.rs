//! Steps for a slip of the thumb, a damaged journal, and what can be read from the back of the room.

use crate::{
    drivers::online::browser::{PROJECTOR, TAB},
    steps::prelude::*,
};

#[given("the journal has lost its last newline")]
fn loses_newline(world: &mut World) {
    world.online.drop_last_newline();
}

/// The second tap lands on whatever the first has brought to that spot.
#[when(expr = "{name} double-taps {string}")]
async fn double_taps(world: &mut World, name: Name, label: String) {
    world.online.browser.page(&name).double_tap(&label).await;
}

#[when(expr = "{user} hits Tab")]
async fn hits_tab(world: &mut World, name: User) {
    world.online.browser.page(&name).browser.press(TAB).await;
}

#[when(expr = "{user} scrolls to the end of the page")]
async fn scrolls(world: &mut World, name: User) {
    world.online.browser.page(&name).scroll_to_the_end().await;
}

/// Its name in lower case, a colon and its value.
#[then(expr = "the answer should have the header {string}")]
fn has_header(world: &mut World, header: String) {
    let headers = &world.online.answers.last().expect("nothing was sent").headers;
    assert!(headers.contains(&header), "its headers are {headers:?}");
}

#[then(expr = "the damaged journal should be kept as {string}")]
fn is_kept(world: &mut World, name: String) {
    let (damaged, _) = world.online.journal_then_and_now();
    assert_same(&damaged, &world.online.data_file(&name));
}

/// On the projector.
#[then(expr = "the debrief's text should be at least {int} pixels high")]
async fn text_is_large(world: &mut World, pixels: u32) {
    let smallest = world.online.browser.page(PROJECTOR).measure("smallestText").await;
    assert!(smallest >= pixels.into(), "the smallest has {smallest}");
}

/// On the projector, between the axis and the top of the scale.
#[then(expr = "the debrief's plots should be at least {int} pixels high")]
async fn plots_are_large(world: &mut World, pixels: u32) {
    let lowest = world.online.browser.page(PROJECTOR).measure("lowestPlot").await;
    assert!(lowest >= pixels.into(), "the lowest has {lowest}");
}
