//! The pages in headless Chromium, through chromedriver on the PATH.
//!
//! With `RULEBOOK_SCREENSHOTS=DIR`, each page is saved there whenever a step has checked it.

use std::{collections::BTreeMap, path::Path, time::Duration};

use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::json;
use tempfile::TempDir;
use tokio::process::Command;

use crate::drivers::program::{PATIENCE, Program};

/// Each person has a browser of their own, so they share no storage.
#[derive(Debug, Default)]
pub struct Browsers {
    pages: BTreeMap<String, Client>,
    driver: Option<(Program, String, TempDir)>,
}

pub type Checked<T = ()> = Result<T, Box<dyn std::error::Error>>;

impl Browsers {
    pub async fn close(&mut self) {
        for page in std::mem::take(&mut self.pages).into_values() {
            // If the browser will not close, it is killed with its driver.
            let _ = page.close().await;
        }
    }

    pub fn page(&self, whose: &str) -> &Client {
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

    pub async fn open(&mut self, whose: &str, (width, height): (u32, u32), url: &str) -> Checked<&Client> {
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
    pub async fn expect(&self, whose: &str, elements: &str, phrase: &str) -> Checked {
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
    pub async fn click(&self, whose: &str, label: &str) -> Checked {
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
