//! Steps that drive the pages in a browser.

use std::time::Duration;

use fantoccini::{
    Locator,
    actions::{InputSource as _, KeyAction, KeyActions},
    key::Key,
};
use serde_json::{Value, json};

use crate::{drivers::online::Checked, steps::prelude::*};

const ORGANIZER: &str = "the organizer";
const PROJECTOR: &str = "the projector";

impl World {
    fn url(&self, path: &str) -> String {
        format!("http://{}/{path}", self.online.host.client().address())
    }

    async fn join_from_phone(&mut self, name: &str, preparation: &str) -> Checked {
        let url = self.url(&format!("?race={}", self.online.code));
        let page = self.online.browser.open(name, (360, 640), &url).await?;
        page.execute(preparation, Vec::new()).await?;
        self.online.browser.expect(name, "body", "Your name").await?;
        self.online.browser.page(name).active_element().await?.send_keys(&format!("{name}{}", Key::Enter)).await?;
        self.online.browser.expect(name, "body", "You are in").await
    }
}

#[given(expr = "the organizer opens the private link and creates a race of {number} steps")]
async fn organizer_creates(world: &mut World, steps: Number) -> Checked {
    let url = world.url(&format!("organizer#key={}", world.online.host.key));
    let browser = &mut world.online.browser;
    browser.open(ORGANIZER, (1100, 900), &url).await?;
    browser.expect(ORGANIZER, "body", "always goes super finishes").await?;
    let track = browser.page(ORGANIZER).find(Locator::Id("track")).await?;
    track.clear().await?;
    track.send_keys(&steps.to_string()).await?;
    browser.click(ORGANIZER, "Create a new race").await?;
    browser.expect(ORGANIZER, "body", &format!("{} steps to the final", *steps)).await?;
    world.online.code = browser.page(ORGANIZER).find(Locator::Id("code")).await?.text().await?;
    world.start("race", Game::OnlineRace);
    Ok(())
}

#[given("the projector page is open")]
async fn projector_open(world: &mut World) -> Checked {
    let link = world.online.browser.page(ORGANIZER).find(Locator::Id("projector")).await?.prop("href").await?;
    world.online.browser.open(PROJECTOR, (1280, 720), &link.ok_or("there is no link to it")?).await?;
    world.online.browser.expect(PROJECTOR, "body", &world.online.code).await
}

#[given(expr = "{name} joins from a phone")]
async fn joins(world: &mut World, name: Name) -> Checked {
    world.join_from_phone(&name, "").await
}

#[given(expr = "{name} joins from a phone whose WebSockets are blocked")]
async fn joins_blocked(world: &mut World, name: Name) -> Checked {
    // Every upgrade gets a plain error page, as it does from a proxy that will not pass it on.
    let block = "window.WebSocket = class extends WebSocket { constructor(url) { super(url + '/blocked'); } }";
    world.join_from_phone(&name, block).await
}

#[when(expr = "the organizer clicks {text}")]
async fn organizer_clicks(world: &mut World, label: Text) -> Checked {
    world.online.browser.click(ORGANIZER, &label).await
}

#[when(expr = "{name} clicks {text}")]
async fn clicks(world: &mut World, name: Name, label: Text) -> Checked {
    world.online.browser.click(&name, &label).await
}

#[when(expr = "{name} refreshes the page")]
async fn refreshes(world: &mut World, name: Name) -> Checked {
    Ok(world.online.browser.page(&name).refresh().await?)
}

#[when("the organizer closes the tab and opens it again")]
async fn reopens(world: &mut World) -> Checked {
    let page = world.online.browser.page(ORGANIZER);
    let (url, tab) = (page.current_url().await?, page.new_window(true).await?);
    page.close_window().await?;
    page.switch_to_window(tab.handle).await?;
    Ok(page.goto(url.as_str()).await?)
}

#[when(expr = "{name} tabs to {text} and presses Enter")]
async fn tabs_to(world: &mut World, name: Name, label: Text) -> Checked {
    let page = world.online.browser.page(&name);
    let press = |key: Key| {
        KeyActions::new("keyboard".to_owned())
            .then(KeyAction::Down { value: key.into() })
            .then(KeyAction::Up { value: key.into() })
    };
    for _ in 0..5 {
        page.perform_actions(press(Key::Tab)).await?;
        if page.active_element().await?.text().await?.starts_with(&*label) {
            return Ok(page.perform_actions(press(Key::Enter)).await?);
        }
    }
    Err("five presses of Tab did not reach it".into())
}

#[when(expr = "the race is played out, with {name} on {choice} and {name} on {choice}")]
async fn played_out(
    world: &mut World,
    first: Name,
    first_choice: Choice,
    second: Name,
    second_choice: Choice,
) -> Checked {
    let online = &world.online;
    loop {
        let view = online.view("").await;
        let Some(last_tick) = view["tick"].as_u64().filter(|_| view["phase"] != "over") else { return Ok(()) };
        let tick = last_tick + 1;
        online.browser.click(ORGANIZER, "Start a choose-first tick").await?;
        for (name, choice) in [(&first, &first_choice), (&second, &second_choice)] {
            let is_wrecked = |car: &Value| car["name"] == **name && car["damage"] == rulebook::race::WRECKED;
            if !view["top"].as_array().is_some_and(|cars| cars.iter().any(is_wrecked)) {
                online.browser.expect(name, "#status", &format!("Tick {tick}.")).await?;
                online
                    .browser
                    .click(name, if **choice == rulebook::race::Choice::Super { "Super" } else { "Normal" })
                    .await?;
            }
        }
        crate::drivers::program::patiently("the tick to close", async {
            while online.view("").await["phase"] == "open" {
                tokio::time::sleep(Duration::from_millis(50)).await
            }
        })
        .await;
    }
}

#[then(expr = "{name}'s page says {text}")]
async fn page_says(world: &mut World, name: Name, phrase: Text) -> Checked {
    world.online.browser.expect(&name, "body", &phrase).await
}

#[then(expr = "the {word}'s page says {text}")]
async fn staff_page_says(world: &mut World, whose: String, phrase: Text) -> Checked {
    world.online.browser.expect(&format!("the {whose}"), "body", &phrase).await
}

#[then(expr = "{name}'s screen reader announces {text}")]
async fn announces(world: &mut World, name: Name, phrase: Text) -> Checked {
    world.online.browser.expect(&name, "[role=status]", &phrase).await
}

#[then(expr = "{name}'s page fits the width of the phone")]
async fn fits(world: &mut World, name: Name) -> Checked {
    assert_is(
        json!(360),
        world.online.browser.page(&name).execute("return document.documentElement.scrollWidth", Vec::new()).await?,
    );
    Ok(())
}
