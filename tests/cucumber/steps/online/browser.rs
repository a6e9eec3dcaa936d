//! Steps that use the pages in a browser. `(the ){name}` is a player, the organizer or the projector.

use serde_json::{Value, json};

use crate::{
    drivers::online::browser::{ENTER, Page, Signal},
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

#[given(expr = "the organizer opens the private link and creates a race of {number} steps")]
async fn organizer_creates(world: &mut World, steps: Number) {
    world.online.create_race_by_page(*steps).await;
    world.start("race", Game::OnlineRace);
}

#[given("the projector page is open")]
async fn projector_open(world: &mut World) {
    world.online.open_projector().await;
}

#[when(expr = "{name} joins from a phone")]
async fn joins(world: &mut World, name: Name) {
    world.online.join_from_phone(&name, true).await;
}

#[when(expr = "{name} joins from a phone whose WebSockets are blocked")]
async fn joins_blocked(world: &mut World, name: Name) {
    world.online.join_from_phone(&name, false).await;
}

/// A path on the server. Here and below, CODE stands for the race's code.
#[when(expr = "(the ){name} browses to {text}")]
async fn browses(world: &mut World, name: Name, path: Text) {
    world.online.open_page(&name, &path).await;
}

/// A button or a checkbox, by the start of its label.
#[when(expr = "(the ){name} clicks {text}")]
async fn clicks(world: &mut World, name: Name, label: Text) {
    world.page(&name).click(&label).await;
}

/// From a drop-down list.
#[when(expr = "(the ){name} selects {text}")]
async fn selects(world: &mut World, name: Name, option: Text) {
    world.page(&name).pick(&option).await;
}

#[when(expr = "(the ){name} fills in {name} with {text}")]
async fn fills_in(world: &mut World, name: Name, label: Name, text: Text) {
    let text = world.with_code(&text);
    world.page(&name).fill_in(&label, &text).await;
}

#[when(expr = "(the ){name} hits Enter")]
async fn hits_enter(world: &mut World, name: Name) {
    world.page(&name).browser.press(ENTER).await;
}

#[when(expr = "(the ){name} tabs to {text} and presses Enter")]
async fn tabs_to(world: &mut World, name: Name, label: Text) {
    world.page(&name).tab_to(&label).await.press(ENTER).await;
}

#[when(expr = "(the ){name} tabs to {text} and holds Enter")]
async fn tabs_to_and_holds(world: &mut World, name: Name, label: Text) {
    world.page(&name).tab_to(&label).await.hold_enter().await;
}

#[when(expr = "(the ){name} refreshes the page")]
async fn refreshes(world: &mut World, name: Name) {
    world.page(&name).refresh().await;
}

#[when(expr = "(the ){name} closes the tab and opens it again")]
async fn reopens(world: &mut World, name: Name) {
    world.page(&name).close_tab_and_reopen().await;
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
#[when(expr = "(the ){name}'s connection stalls")]
fn stalls(world: &mut World, name: Name) {
    world.page(&name).wifi.set(Signal::Stalled);
}

#[when(expr = "(the ){name}'s connection recovers")]
fn recovers(world: &mut World, name: Name) {
    world.page(&name).wifi.set(Signal::Good);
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

#[then(expr = "(the ){name}'s page{not} say(s) {text}")]
async fn page_says(world: &mut World, name: Name, not: Not, phrase: Text) {
    let phrase = world.with_code(&phrase);
    not.mentions(&phrase, &world.page(&name).text("body", &phrase, not.is_affirmed).await);
}

#[then(expr = "{name}'s screen reader announces {text}")]
async fn announces(world: &mut World, name: Name, phrase: Text) {
    AFFIRMED.mentions(&phrase, &world.page(&name).text("[role=status]", &phrase, true).await);
}

#[then(expr = "(the ){name}'s page shows {text} without scrolling")]
async fn in_view(world: &mut World, name: Name, phrase: Text) {
    let phrase = world.with_code(&phrase);
    assert_seen(world.page(&name), "inView", &phrase, json!(true)).await;
}

#[then(expr = "(the ){name}'s page shows {number} chart(s) of two lines")]
async fn shows_charts(world: &mut World, name: Name, charts: Number) {
    assert_seen(world.page(&name), "charts", "", json!(vec![2; charts.count()])).await;
}

#[then(expr = "the field {name} on (the ){name}'s page holds {text}")]
async fn field_holds(world: &mut World, label: Name, name: Name, text: Text) {
    assert_seen(world.page(&name), "value", &label, json!(*text)).await;
}

/// No text is off the page, spills from its box, or runs into other text.
#[then(expr = "everything fits on (the ){name}'s page")]
async fn everything_fits(world: &mut World, name: Name) {
    assert_seen(world.page(&name), "misfits", "", json!([])).await;
}

#[then(expr = "{name}'s page fits the width of the phone")]
async fn fits(world: &mut World, name: Name) {
    assert_seen(world.page(&name), "width", "", json!(360)).await;
}

async fn assert_seen(page: &Page, eye: &str, argument: &str, expected: Value) {
    let seen = page.watch(eye, argument, |seen| *seen == expected).await;
    page.photograph(&format!("{eye} {argument}")).await;
    assert_is(expected, seen);
}
