//! Steps that drive the pages in headless Chromium, through chromedriver on the PATH.
//!
//! With `RULEBOOK_SCREENSHOTS=DIR`, each page is saved there whenever a step has checked it.

use std::{collections::BTreeMap, path::Path, time::Duration};

use cucumber::{given, then, when};
use fantoccini::{
    Client, ClientBuilder, Locator,
    actions::{InputSource as _, KeyAction, KeyActions},
    key::Key,
};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::Command;

use crate::{
    drivers::program::{PATIENCE, Program},
    steps::{
        World,
        parameters::{Choice, Name, Number, Text},
        tables::assert_is,
    },
};

const ORGANIZER: &str = "the organizer";
const PROJECTOR: &str = "the projector";

/// Each person has a browser of their own, so they share no storage.
#[derive(Debug, Default)]
pub struct State {
    pages: BTreeMap<String, Client>,
    driver: Option<(Program, String, TempDir)>,
}

type Checked<T = ()> = Result<T, Box<dyn std::error::Error>>;

impl State {
    pub async fn close(&mut self) {
        for page in std::mem::take(&mut self.pages).into_values() {
            // If the browser will not close, it is killed with its driver.
            let _ = page.close().await;
        }
    }

    fn page(&self, whose: &str) -> &Client {
        self.pages.get(whose).unwrap_or_else(|| panic!("{whose} has no page open"))
    }

    async fn driver_url(&mut self) -> Checked<String> {
        if self.driver.is_none() {
            let profiles = TempDir::new()?;
            let mut command = Command::new("chromedriver");
            let started = Program::start(
                command.arg("--port=0").env("TMPDIR", profiles.path()).stderr(std::process::Stdio::null()),
            );
            let mut driver = started.map_err(|error| format!("chromedriver must be on the PATH: {error}"))?;
            let port = loop {
                if let Some((_, port)) =
                    driver.line().await.ok_or("chromedriver has stopped")?.split_once("successfully on port ")
                {
                    break port.trim_end_matches('.').to_owned();
                }
            };
            self.driver = Some((driver, format!("http://127.0.0.1:{port}"), profiles));
        }
        Ok(self.driver.as_ref().map(|(_, url, _)| url.clone()).unwrap_or_default())
    }

    async fn open(&mut self, whose: &str, (width, height): (u32, u32), url: &str) -> Checked<&Client> {
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
            --disable-component-update --disable-sync --disable-dev-shm-usage --no-proxy-server";
        let mut arguments: Vec<_> = flags.split_whitespace().collect();
        arguments.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        #[cfg(unix)]
        arguments.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let metrics =
            json!({ "width": width, "height": height, "pixelRatio": 1, "mobile": width < 600, "touch": false });
        let options = json!({ "args": arguments, "mobileEmulation": { "deviceMetrics": metrics } });
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities([("goog:chromeOptions".to_owned(), options)].into_iter().collect());
        let page = builder.connect(&self.driver_url().await?).await?;
        page.goto(url).await?;
        Ok(self.pages.entry(whose.to_owned()).or_insert(page))
    }

    /// Waits until the visible text of these elements holds the phrase.
    async fn expect(&self, whose: &str, elements: &str, phrase: &str) -> Checked {
        let (page, since) = (self.page(whose), std::time::Instant::now());
        let script = "return [...document.querySelectorAll(arguments[0])].map((one) => one.innerText).join(' ').replace(/\\s+/g, ' ')";
        loop {
            let text = page.execute(script, vec![elements.into()]).await?;
            if text.as_str().is_some_and(|text| text.contains(phrase)) {
                break;
            }
            assert!(since.elapsed() < PATIENCE, "the page of {whose} says: {text}");
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        if let Some(folder) = std::env::var_os("RULEBOOK_SCREENSHOTS") {
            let name = format!("{whose} {phrase}").replace(|c: char| !c.is_alphanumeric(), "-");
            std::fs::write(Path::new(&folder).join(name + ".png"), page.screenshot().await?)?;
        }
        Ok(())
    }

    /// Clicks a button as soon as it is there and can be used.
    async fn click(&self, whose: &str, label: &str) -> Checked {
        let usable = "not(@disabled or @aria-disabled='true' or ancestor-or-self::*[@hidden])";
        let button = format!("//button[starts-with(normalize-space(), '{label}') and {usable}]");
        let waiting = self.page(whose).wait().at_most(PATIENCE).every(Duration::from_millis(50));
        Ok(waiting
            .for_element(Locator::XPath(&button))
            .await
            .map_err(|_| format!("{whose} has no {label} button to click"))?
            .click()
            .await?)
    }
}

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
