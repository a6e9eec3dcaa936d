//! Steps that use the pages in a browser.

use serde_json::json;

use crate::{
    drivers::online::{
        Online,
        browser::{ENTER, Signal, TAB},
    },
    steps::prelude::*,
};

#[given("the organizer opens the private link")]
#[when("the organizer opens the private link")]
async fn opens_private_link(online: &mut Online) {
    online.open_private_link().await;
}

#[given(expr = "the organizer opens the private link and creates a race of {int} steps")]
async fn organizer_creates(online: &mut Online, steps: u32) {
    online.create_race_by_page(steps).await;
}

#[given("the projector page is opened")]
async fn projector_open(online: &mut Online) {
    online.open_projector().await;
}

#[given(expr = "{name} joins from a phone")]
#[when(expr = "{name} joins from a phone")]
async fn joins(online: &mut Online, name: Name) {
    online.join_from_phone(&name, true).await;
}

#[given(expr = "{name} joins from a phone whose WebSockets are blocked")]
async fn joins_blocked(online: &mut Online, name: Name) {
    online.join_from_phone(&name, false).await;
}

/// A path on the server. Here and below, CODE stands for the race's code.
#[given(expr = "{name} browses to {string}")]
#[when(expr = "{name} browses to {string}")]
async fn browses(online: &mut Online, user: Name, path: String) {
    online.open_page(&user, &path).await;
}

/// Until their page says so. A click needs no such step: it waits for its button.
#[given(expr = "{name} waits for {string}")]
async fn waits_for(online: &mut Online, user: Name, phrase: String) {
    let phrase = phrase.replace("CODE", &online.code);
    online.page(&user).wait_for("body", &phrase).await;
}

/// A button or a checkbox, by the start of its label.
#[given(expr = "{name} clicks {string}")]
#[when(expr = "{name} clicks {string}")]
async fn clicks(online: &mut Online, user: Name, label: String) {
    let label = label.replace("CODE", &online.code);
    online.page(&user).click(&label).await;
}

/// The second tap lands on whatever the first has brought to that spot.
#[when(expr = "{name} double-taps {string}")]
async fn double_taps(online: &mut Online, name: Name, label: String) {
    online.page(&name).double_tap(&label, 300).await;
}

#[when(expr = "{name} taps {string} twice, {int} ms apart")]
async fn taps_twice(online: &mut Online, name: Name, label: String, pause: u32) {
    online.page(&name).double_tap(&label, pause).await;
}

/// The organizer starts the next tick as soon as the server has the first tap.
#[when(expr = "{name} double-taps {string}, and a tick starts in between")]
async fn double_taps_across_a_tick(online: &mut Online, name: Name, label: String) {
    online.double_tap_across_a_tick(&name, &label).await;
}

/// From a drop-down list.
#[given(expr = "{name} selects {string}")]
#[when(expr = "{name} selects {string}")]
async fn selects(online: &mut Online, user: Name, option: String) {
    online.page(&user).pick(&option).await;
}

#[given(expr = "{name} fills in {string} with {string}")]
#[when(expr = "{name} fills in {string} with {string}")]
async fn fills_in(online: &mut Online, user: Name, label: String, text: String) {
    let text = text.replace("CODE", &online.code);
    online.page(&user).fill_in(&label, &text).await;
}

#[given(expr = "{name} presses Enter")]
#[when(expr = "{name} presses Enter")]
async fn presses_enter(online: &mut Online, user: Name) {
    online.page(&user).browser.press(ENTER).await;
}

#[when(expr = "{name} presses Tab")]
async fn presses_tab(online: &mut Online, user: Name) {
    online.page(&user).browser.press(TAB).await;
}

#[given(expr = "{name} tabs to {string} and presses Enter")]
#[when(expr = "{name} tabs to {string} and presses Enter")]
async fn tabs_to(online: &mut Online, user: Name, label: String) {
    online.page(&user).tab_to(&label).await.press(ENTER).await;
}

#[when(expr = "{name} tabs to {string} and holds Enter")]
async fn tabs_to_and_holds(online: &mut Online, user: Name, label: String) {
    online.page(&user).tab_to(&label).await.hold_enter().await;
}

#[given(expr = "{name} scrolls to the end of the page")]
async fn scrolls(online: &mut Online, user: Name) {
    online.page(&user).scroll_to_the_end().await;
}

#[when(expr = "{name} refreshes the page")]
async fn refreshes(online: &mut Online, user: Name) {
    online.page(&user).refresh().await;
}

#[given(expr = "{name} closes the tab and opens it again")]
#[when(expr = "{name} closes the tab and opens it again")]
async fn reopens(online: &mut Online, user: Name) {
    online.page(&user).close_tab_and_reopen().await;
}

#[given(expr = "{name} opens the page in a newer tab")]
async fn opens_newer_tab(online: &mut Online, name: Name) {
    online.page(&name).open_tab().await;
}

#[when(expr = "{name} goes back to the older tab")]
async fn returns_to_older_tab(online: &mut Online, name: Name) {
    online.page(&name).return_to_older_tab().await;
}

#[given(expr = "{name} doubles the size of the text")]
#[when(expr = "{name} doubles the size of the text")]
async fn doubles_text(online: &mut Online, name: Name) {
    online.page(&name).double_the_text().await;
}

#[given(expr = "{name} turns the phone")]
#[when(expr = "{name} turns the phone")]
async fn turns_phone(online: &mut Online, name: Name) {
    online.page(&name).turn().await;
}

/// Nothing gets through, and neither end is told.
#[given(expr = "{name}'s connection stalls")]
#[when(expr = "{name}'s connection stalls")]
fn stalls(online: &mut Online, user: Name) {
    online.page(&user).wifi.set(Signal::Stalled);
}

#[when(expr = "{name}'s connection recovers")]
fn recovers(online: &mut Online, user: Name) {
    online.page(&user).wifi.set(Signal::Good);
}

#[given(expr = "{name}'s phone falls asleep")]
async fn sleeps(online: &mut Online, name: Name) {
    online.page(&name).sleep().await;
}

#[when(expr = "{name}'s phone wakes up")]
async fn wakes(online: &mut Online, name: Name) {
    online.page(&name).wake().await;
}

#[when(expr = "the race is played out, with {name} on {word} and {name} on {word}")]
async fn played_out(online: &mut Online, first: Name, first_choice: Choice, second: Name, second_choice: Choice) {
    online.click_to_the_end(&[(&first, first_choice), (&second, second_choice)]).await;
}

#[then(expr = "{name}'s page {should} say {string}")]
async fn page_says(online: &mut Online, user: Name, should: Should, phrase: String) {
    let phrase = phrase.replace("CODE", &online.code);
    should.mention(&phrase, &online.page(&user).text("body", &phrase, should == Should::Yes).await);
}

#[then(expr = "{name}'s screen reader should announce {string}")]
async fn announces(online: &mut Online, name: Name, phrase: String) {
    Should::Yes.mention(&phrase, &online.page(&name).text("[role=status]", &phrase, true).await);
}

#[then(expr = "{name}'s page should show {string} without scrolling")]
async fn in_view(online: &mut Online, user: Name, phrase: String) {
    let phrase = phrase.replace("CODE", &online.code);
    online.page(&user).assert_seen("inView", &phrase, json!(true)).await;
}

#[then(expr = "{name}'s page should show {int} chart(s) of two lines")]
async fn shows_charts(online: &mut Online, user: Name, charts: u32) {
    online.page(&user).assert_seen("charts", "", json!(vec![2; charts as usize])).await;
}

#[then(expr = "the field {string} on {name}'s page should hold {string}")]
async fn field_holds(online: &mut Online, label: String, user: Name, text: String) {
    online.page(&user).assert_seen("value", &label, json!(text)).await;
}

#[then(expr = "everything should fit on {name}'s page")]
async fn everything_fits(online: &mut Online, user: Name) {
    online.page(&user).assert_everything_fits().await;
}

#[then(expr = "the keyboard on {name}'s page should be at {string}")]
async fn has_focus(online: &mut Online, user: Name, text: String) {
    online.page(&user).assert_seen("focus", "", json!(text)).await;
}

#[then(expr = "{name}'s page should show the field {string} without scrolling")]
async fn field_in_view(online: &mut Online, user: Name, label: String) {
    online.page(&user).assert_seen("fieldInView", &label, json!(true)).await;
}
