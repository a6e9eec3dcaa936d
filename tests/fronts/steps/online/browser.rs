//! Steps that use the pages in a browser.

use serde_json::{Value, json};

use crate::{
    drivers::online::browser::{ENTER, PROJECTOR, Page, Signal, TAB},
    steps::prelude::*,
};

impl World {
    fn page(&mut self, whose: &str) -> &mut Page {
        self.online.browser.page(whose)
    }

    fn with_code(&self, text: &str) -> String {
        text.replace("CODE", &self.online.code)
    }
}

#[when("the organizer opens the private link")]
async fn opens_private_link(world: &mut World) {
    world.online.open_private_link().await;
}

#[when(expr = "the organizer opens the private link and creates a race of {int} steps")]
async fn organizer_creates(world: &mut World, steps: u32) {
    world.online.create_race_by_page(steps).await;
    world.start(Game::OnlineRace);
}

#[when("the projector page is opened")]
async fn projector_open(world: &mut World) {
    world.online.open_projector().await;
}

#[when(expr = "{name} joins from a phone")]
async fn joins(world: &mut World, name: Name) {
    world.scene.bring_in(&name);
    world.online.join_from_phone(&name, true).await;
}

#[when(expr = "{name} joins from a phone whose WebSockets are blocked")]
async fn joins_blocked(world: &mut World, name: Name) {
    world.scene.bring_in(&name);
    world.online.join_from_phone(&name, false).await;
}

/// A path on the server. Here and below, CODE stands for the race's code.
#[when(expr = "{user} browses to {string}")]
async fn browses(world: &mut World, user: User, path: String) {
    world.online.open_page(&user, &path).await;
}

/// Until their page says so. A click needs no such step: it waits for its button.
#[when(expr = "{user} waits for {string}")]
async fn waits_for(world: &mut World, user: User, phrase: String) {
    let phrase = world.with_code(&phrase);
    world.page(&user).wait_for("body", &phrase).await;
}

/// A button or a checkbox, by the start of its label.
#[when(expr = "{user} clicks {string}")]
async fn clicks(world: &mut World, user: User, label: String) {
    world.page(&user).click(&label).await;
}

/// The second tap lands on whatever the first has brought to that spot.
#[when(expr = "{name} double-taps {string}")]
async fn double_taps(world: &mut World, name: Name, label: String) {
    world.page(&name).double_tap(&label).await;
}

/// From a drop-down list.
#[when(expr = "{user} selects {string}")]
async fn selects(world: &mut World, user: User, option: String) {
    world.page(&user).pick(&option).await;
}

#[when(expr = "{user} fills in {string} with {string}")]
async fn fills_in(world: &mut World, user: User, label: String, text: String) {
    let text = world.with_code(&text);
    world.page(&user).fill_in(&label, &text).await;
}

#[when(expr = "{user} presses Enter")]
async fn presses_enter(world: &mut World, user: User) {
    world.page(&user).browser.press(ENTER).await;
}

#[when(expr = "{user} presses Tab")]
async fn presses_tab(world: &mut World, user: User) {
    world.page(&user).browser.press(TAB).await;
}

#[when(expr = "{user} tabs to {string} and presses Enter")]
async fn tabs_to(world: &mut World, user: User, label: String) {
    world.page(&user).tab_to(&label).await.press(ENTER).await;
}

#[when(expr = "{user} tabs to {string} and holds Enter")]
async fn tabs_to_and_holds(world: &mut World, user: User, label: String) {
    world.page(&user).tab_to(&label).await.hold_enter().await;
}

#[when(expr = "{user} scrolls to the end of the page")]
async fn scrolls(world: &mut World, user: User) {
    world.page(&user).scroll_to_the_end().await;
}

#[when(expr = "{user} refreshes the page")]
async fn refreshes(world: &mut World, user: User) {
    world.page(&user).refresh().await;
}

#[when(expr = "{user} closes the tab and opens it again")]
async fn reopens(world: &mut World, user: User) {
    world.page(&user).close_tab_and_reopen().await;
}

#[when(expr = "{name} opens the page in a newer tab")]
async fn opens_newer_tab(world: &mut World, name: Name) {
    world.page(&name).open_tab().await;
}

#[when(expr = "{name} goes back to the older tab")]
async fn returns_to_older_tab(world: &mut World, name: Name) {
    world.page(&name).return_to_older_tab().await;
}

#[when(expr = "{name} doubles the size of the text")]
async fn doubles_text(world: &mut World, name: Name) {
    world.page(&name).double_the_text().await;
}

#[when(expr = "{name} turns the phone")]
async fn turns_phone(world: &mut World, name: Name) {
    world.page(&name).turn().await;
}

/// Nothing gets through, and neither end is told.
#[when(expr = "{user}'s connection stalls")]
fn stalls(world: &mut World, user: User) {
    world.page(&user).wifi.set(Signal::Stalled);
}

#[when(expr = "{user}'s connection recovers")]
fn recovers(world: &mut World, user: User) {
    world.page(&user).wifi.set(Signal::Good);
}

#[when(expr = "{name}'s phone falls asleep")]
async fn sleeps(world: &mut World, name: Name) {
    world.page(&name).sleep().await;
}

#[when(expr = "{name}'s phone wakes up")]
async fn wakes(world: &mut World, name: Name) {
    world.page(&name).wake().await;
}

#[when(expr = "the race is played out, with {name} on {choice} and {name} on {choice}")]
async fn played_out(world: &mut World, first: Name, first_choice: Choice, second: Name, second_choice: Choice) {
    world.online.click_to_the_end(&[(&first, *first_choice), (&second, *second_choice)]).await;
}

#[then(expr = "{user}'s page {should} say {string}")]
async fn page_says(world: &mut World, user: User, should: Should, phrase: String) {
    let phrase = world.with_code(&phrase);
    should.mention(&phrase, &world.page(&user).text("body", &phrase, should == Should::Yes).await);
}

#[then(expr = "{name}'s screen reader should announce {string}")]
async fn announces(world: &mut World, name: Name, phrase: String) {
    assert_mentions(&phrase, &world.page(&name).text("[role=status]", &phrase, true).await);
}

#[then(expr = "{user}'s page should show {string} without scrolling")]
async fn in_view(world: &mut World, user: User, phrase: String) {
    let phrase = world.with_code(&phrase);
    assert_seen(world.page(&user), "inView", &phrase, json!(true)).await;
}

#[then(expr = "{user}'s page should show {int} chart(s) of two lines")]
async fn shows_charts(world: &mut World, user: User, charts: u32) {
    assert_seen(world.page(&user), "charts", "", json!(vec![2; charts as usize])).await;
}

#[then(expr = "the field {string} on {user}'s page should hold {string}")]
async fn field_holds(world: &mut World, label: String, user: User, text: String) {
    assert_seen(world.page(&user), "value", &label, json!(text)).await;
}

/// The page is no wider than its screen, and no text is off it, spills from its box, or runs into other text.
#[then(expr = "everything should fit on {user}'s page")]
async fn everything_fits(world: &mut World, user: User) {
    let page = world.page(&user);
    assert_seen(page, "misfits", "", json!([])).await;
    assert!(!page.scrolls_sideways().await, "the page is wider than its screen");
}

/// On the projector.
#[then(expr = "the debrief's text should be at least {int} pixels high")]
async fn text_is_large(world: &mut World, pixels: u32) {
    let smallest = world.page(PROJECTOR).measure("smallestText").await;
    assert!(smallest >= pixels.into(), "the smallest has {smallest}");
}

/// On the projector, between the axis and the top of the scale.
#[then(expr = "the debrief's plots should be at least {int} pixels high")]
async fn plots_are_large(world: &mut World, pixels: u32) {
    let lowest = world.page(PROJECTOR).measure("lowestPlot").await;
    assert!(lowest >= pixels.into(), "the lowest has {lowest}");
}

async fn assert_seen(page: &Page, eye: &str, argument: &str, expected: Value) {
    let seen = page.watch(eye, argument, |seen| *seen == expected).await;
    page.photograph(&format!("{eye} {argument}")).await;
    assert_is(expected, seen);
}
