//! What one person does with their browser, and what they see in it.

use std::{
    cell::Cell,
    net::SocketAddr,
    path::Path,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use super::{
    ORGANIZER,
    webdriver::{Browser, Engine, TAB},
    wifi::{Signal, Wifi},
};
use crate::drivers::program::PATIENCE;

const EYES: &str = include_str!("eyes.js");

/// Stops every timer, as a sleeping phone does. They stay stopped, so all that follows is the work of waking.
const SLEEP: &str = "for (let timer = setTimeout(() => {}); timer > 0; timer--) clearTimeout(timer);
    window.setTimeout = () => 0;";
/// Every upgrade gets a plain error page, as it does from a proxy that will not pass it on.
const BLOCK_WEBSOCKETS: &str =
    "window.WebSocket = class extends WebSocket { constructor(url) { super(url + '/blocked'); } }";

/// A phone takes two taps on one spot for a double tap, unless they are this far apart.
const BETWEEN_TAPS: Duration = Duration::from_millis(1100);

pub struct Page {
    whose: String,
    pub browser: Browser,
    pub wifi: Wifi,
    size: (u32, u32),
    older_tab: Option<Value>,
    clicked_at: Cell<Option<Instant>>,
}

impl Page {
    pub async fn new(whose: &str, engine: Engine, size: (u32, u32), server: SocketAddr) -> Self {
        let browser = Browser::start(engine, size).await;
        Self {
            whose: whose.to_owned(),
            browser,
            wifi: Wifi::to(server).await,
            size,
            older_tab: None,
            clicked_at: Cell::default(),
        }
    }

    pub async fn open(&self, path: &str) {
        self.browser.go_to(&format!("http://{}{path}", self.wifi.address)).await;
    }

    /// Looks with one of the functions of `eyes.js` until `is_right`. Returns what it saw last.
    pub async fn watch(&self, eye: &str, argument: &str, is_right: impl Fn(&Value) -> bool) -> Value {
        let since = Instant::now();
        loop {
            let seen = self.browser.run(&format!("{EYES} return eyes.{eye}(arguments[0])"), json!([argument])).await;
            if since.elapsed() > PATIENCE || seen.as_ref().is_ok_and(&is_right) {
                return seen.unwrap_or_else(|why| panic!("the page cannot be read: {why}"));
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }

    /// The visible text of these elements, once it holds the phrase, or once it no longer does.
    pub async fn text(&self, elements: &str, phrase: &str, is_wanted: bool) -> String {
        // A page that is still blank would satisfy any denial.
        let is_right =
            |text: &Value| text.as_str().is_some_and(|text| !text.is_empty() && text.contains(phrase) == is_wanted);
        let text = self.watch("text", elements, is_right).await;
        self.photograph(phrase).await;
        let text = text.as_str().unwrap_or_default();
        assert!(!text.is_empty(), "the page of {} shows no text in {elements}", self.whose);
        text.to_owned()
    }

    /// Waits for the page to be ready for the next action.
    pub async fn wait_for(&self, elements: &str, phrase: &str) {
        let text = self.text(elements, phrase, true).await;
        assert!(text.contains(phrase), "the page of {} never said {phrase:?}, but: {text}", self.whose);
    }

    pub async fn click(&self, label: &str) {
        self.lift_thumb().await;
        self.act_on("control", label, "click", json!({})).await;
        self.clicked_at.set(Some(Instant::now()));
    }

    async fn lift_thumb(&self) {
        if let Some(at) = self.clicked_at.get().filter(|_| self.whose != ORGANIZER) {
            tokio::time::sleep(BETWEEN_TAPS.saturating_sub(at.elapsed())).await;
        }
    }

    pub async fn double_tap(&self, label: &str, pause_ms: u32) {
        self.lift_thumb().await;
        let spot = self.watch("spotOn", label, Value::is_object).await;
        assert!(spot.is_object(), "{} cannot use {label:?}", self.whose);
        self.browser.tap_twice(&spot["x"], &spot["y"], pause_ms).await;
    }

    pub async fn scroll_to_the_end(&self) {
        self.run("scrollTo(0, document.documentElement.scrollHeight)").await;
    }

    /// In pixels, by one of the functions of `eyes.js`.
    pub async fn measure(&self, eye: &str) -> f64 {
        let pixels = self.watch(eye, "", Value::is_number).await;
        self.photograph(eye).await;
        pixels.as_f64().expect("the page shows nothing to measure")
    }

    /// The page is no wider than its screen, and no text is off it, spills from its box, or runs into other text.
    pub async fn assert_everything_fits(&self) {
        self.assert_seen("misfits", "", json!([])).await;
        assert!(self.measure("width").await <= self.size.0.into(), "the page is wider than its screen");
    }

    pub async fn assert_seen(&self, eye: &str, argument: &str, expected: Value) {
        let seen = self.watch(eye, argument, |seen| *seen == expected).await;
        self.photograph(&format!("{eye} {argument}")).await;
        assert_eq!(seen, expected);
    }

    pub async fn pick(&self, option: &str) {
        self.act_on("option", option, "click", json!({})).await;
    }

    pub async fn fill_in(&self, label: &str, text: &str) {
        self.act_on("field", label, "clear", json!({})).await;
        self.act_on("field", label, "value", json!({ "text": text })).await;
    }

    pub async fn tab_to(&self, label: &str) -> &Browser {
        for _ in 0..10 {
            self.browser.press(TAB).await;
            if self.watch("focus", "", |_| true).await.as_str().is_some_and(|text| text.starts_with(label)) {
                return &self.browser;
            }
        }
        panic!("ten presses of Tab did not reach {label}");
    }

    pub async fn refresh(&self) {
        self.browser.command("POST /refresh", json!({})).await;
    }

    pub async fn open_tab(&mut self) {
        let url = self.browser.command("GET /url", Value::Null).await;
        self.older_tab = Some(self.browser.command("GET /window", Value::Null).await);
        let tab = self.browser.command("POST /window/new", json!({ "type": "window" })).await;
        self.browser.command("POST /window", json!({ "handle": tab["handle"] })).await;
        self.browser.resize(self.size).await;
        self.wifi.set(Signal::Good);
        self.browser.go_to(url.as_str().expect("a page has an address")).await;
    }

    pub async fn return_to_older_tab(&self) {
        let handle = self.older_tab.as_ref().expect("there is only one tab");
        self.browser.command("POST /window", json!({ "handle": handle })).await;
        self.wake().await;
    }

    pub async fn close_tab_and_reopen(&mut self) {
        self.open_tab().await;
        let newer = self.browser.command("GET /window", Value::Null).await;
        self.browser.command("POST /window", json!({ "handle": self.older_tab.take() })).await;
        self.browser.command("DELETE /window", Value::Null).await;
        self.browser.command("POST /window", json!({ "handle": newer })).await;
    }

    pub async fn sleep(&self) {
        self.run(SLEEP).await;
        self.wifi.set(Signal::Cut);
    }

    pub async fn wake(&self) {
        self.wifi.set(Signal::Good);
        self.run("document.dispatchEvent(new Event('visibilitychange'))").await;
    }

    pub async fn block_websockets(&self) {
        self.run(BLOCK_WEBSOCKETS).await;
    }

    pub async fn double_the_text(&self) {
        self.run("document.documentElement.style.fontSize = '200%'").await;
    }

    pub async fn turn(&mut self) {
        self.size = (self.size.1, self.size.0);
        self.browser.resize(self.size).await;
    }

    pub async fn run(&self, script: &str) -> Value {
        self.browser.run(script, json!([])).await.unwrap_or_else(|why| panic!("the script failed: {why}"))
    }

    /// With `RULEBOOK_SCREENSHOTS=DIR`, the page is saved there whenever a step has checked it.
    pub async fn photograph(&self, caption: &str) {
        if let Some(folder) = std::env::var_os("RULEBOOK_SCREENSHOTS") {
            let name =
                format!("{} {:?} {caption:.60}", self.whose, self.size).replace(|c: char| !c.is_alphanumeric(), "-");
            std::fs::write(Path::new(&folder).join(name + ".png"), self.browser.screenshot().await).expect("saved");
        }
    }

    /// Acts as soon as the element is there and can be used. The page may replace it in between.
    async fn act_on(&self, eye: &str, label: &str, action: &str, body: Value) {
        let since = Instant::now();
        loop {
            let element = self.watch(eye, label, Value::is_object).await;
            let Err(why) = self.browser.act_on(&element, action, body.clone()).await else { return };
            if since.elapsed() > PATIENCE {
                let text = self.watch("text", "body", |_| true).await;
                panic!("{} cannot use {label:?}: {why}\nThe page says: {text}", self.whose);
            }
        }
    }
}
