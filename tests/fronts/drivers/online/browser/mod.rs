//! The pages in real browsers. Each person has one of their own, so they share no storage.
//!
//! They are all headless Chromium, except that with `RULEBOOK_PHONES=webkit` the phones are WebKit.

mod page;
mod webdriver;
mod wifi;

use std::{collections::BTreeMap, time::Duration};

pub use page::Page;
use rulebook::race::Choice;
use serde_json::json;
use webdriver::Engine;
pub use webdriver::{ENTER, TAB};
pub use wifi::Signal;

use super::{Online, Seat};
use crate::drivers::program::patiently;

pub const ORGANIZER: &str = "organizer";
pub const PROJECTOR: &str = "projector";

#[derive(Default)]
pub struct Browsers(BTreeMap<String, Page>);

impl Browsers {
    pub async fn close(&mut self) {
        for page in std::mem::take(&mut self.0).into_values() {
            page.browser.quit().await;
        }
    }
}

impl Online {
    pub fn page(&mut self, whose: &str) -> &mut Page {
        self.browser.0.get_mut(whose).unwrap_or_else(|| panic!("{whose} has no page open"))
    }

    /// Starts this person's browser if need be. `CODE` in the path stands for the race's code.
    pub async fn open_page(&mut self, whose: &str, path: &str) -> &Page {
        if !self.browser.0.contains_key(whose) {
            let is_webkit = std::env::var("RULEBOOK_PHONES").is_ok_and(|engine| engine == "webkit");
            let (engine, size) = match whose {
                ORGANIZER => (Engine::Chromium, (1100, 900)),
                PROJECTOR => (Engine::Chromium, (1280, 720)),
                _ => (if is_webkit { Engine::WebKit } else { Engine::Chromium }, (360, 560)),
            };
            let page = Page::new(whose, engine, size, self.host.client().address()).await;
            self.browser.0.insert(whose.to_owned(), page);
        }
        let page = &self.browser.0[whose];
        page.open(&path.replace("CODE", &self.code)).await;
        page
    }

    pub async fn open_private_link(&mut self) -> &Page {
        let code = self.code.clone();
        let page = self.open_page(ORGANIZER, &format!("/organizer#key={}", self.host.key)).await;
        page.wait_for("body", "always goes super finishes").await;
        if !code.is_empty() {
            page.wait_for("body", "Who is in").await;
        }
        page
    }

    pub async fn create_race_by_page(&mut self, steps: u32) {
        let page = self.open_private_link().await;
        page.fill_in("Steps to the final", &steps.to_string()).await;
        page.click("Create a new race").await;
        page.wait_for("body", &format!("{steps} steps to the final")).await;
        self.code = page.text("#code", "", true).await;
    }

    /// By the link on the organizer's page, if that is open.
    pub async fn open_projector(&mut self) {
        let link = match self.browser.0.get(ORGANIZER) {
            Some(page) => page.run("return document.getElementById('projector').getAttribute('href')").await,
            None => json!("screen?race=CODE"),
        };
        let page = self.open_page(PROJECTOR, &format!("/{}", link.as_str().expect("there is a link to it"))).await;
        page.text("body", "Connecting", false).await;
    }

    /// The other steps can then drive this seat too.
    pub async fn join_from_phone(&mut self, name: &str, has_websockets: bool) {
        let stored_token = format!("return localStorage.getItem('rulebook token {}')", self.code);
        let page = self.open_page(name, "/?race=CODE").await;
        if !has_websockets {
            page.block_websockets().await;
        }
        page.fill_in("Your name", &format!("{name}{ENTER}")).await;
        page.wait_for("body", "You are in").await;
        let token = page.run(&stored_token).await.as_str().expect("the phone keeps its token").to_owned();
        self.seats.push(Seat { name: name.to_owned(), token, tabs: Vec::new() });
    }

    /// The driver must be the last to choose in the tick.
    pub async fn double_tap_across_a_tick(&self, name: &str, label: &str) {
        let start_tick = async {
            self.wait_for_the_tick_to_close().await;
            self.call("POST …/ticks", &self.host.key, json!({})).await;
        };
        tokio::join!(self.browser.0[name].double_tap(label, 700), start_tick);
    }

    /// Everybody clicks the same button in each tick, until the race is over.
    pub async fn click_to_the_end(&mut self, drivers: &[(&str, Choice)]) {
        while self.view("").await["phase"] != "over" {
            let tick = self.view("").await["tick"].as_u64().unwrap_or_default() + 1;
            self.page(ORGANIZER).click("Start a choose-first tick").await;
            for (name, choice) in drivers {
                if self.phone(name).await["me"]["wrecked"] == false {
                    let page = self.page(name);
                    page.wait_for("#status", &format!("Tick {tick}.")).await;
                    page.click(if *choice == Choice::Super { "Super" } else { "Normal" }).await;
                }
            }
            self.wait_for_the_tick_to_close().await;
        }
    }

    async fn wait_for_the_tick_to_close(&self) {
        let closing = async {
            while self.view("").await["phase"] == "open" {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        patiently("the tick to close", closing).await;
    }
}
