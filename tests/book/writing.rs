//! The live book in Chromium, by keyboard, on a small phone.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::{
    drivers::webdriver::{Browser, ENTER, Engine, TAB},
    server::{FEATURE, FILE, PATIENCE, Server, folder},
    support::RUNNER,
};

const ESCAPE: &str = "\u{e00c}";
const DOWN: &str = "\u{e015}";

struct Page(Browser);

impl Page {
    async fn of(server: &Server) -> Self {
        let page = Self(Browser::start(Engine::Chromium, (360, 640)).await);
        page.0.go_to(&server.link).await;
        page.until("document.querySelector('.scenario.passed')").await;
        page
    }

    async fn value(&self, expression: &str) -> Value {
        self.0.run(&format!("return {expression}"), json!([])).await.unwrap()
    }

    async fn until(&self, condition: &str) {
        let start = Instant::now();
        while self.value(&format!("Boolean({condition})")).await != true {
            let seen = self.value("[draft_text.value, draft_form.innerText, live_bar.innerText]").await;
            assert!(start.elapsed() < PATIENCE, "gave up waiting for {condition}, with {seen}");
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }

    async fn says(&self, id: &str, words: &str) {
        self.until(&format!("!document.querySelector('.is-stale') && {id}.textContent.includes({})", json!(words)))
            .await;
    }

    async fn types(&self, keys: &str) {
        let press = |key: char| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key }));
        let actions: Vec<_> = keys.replace('\n', ENTER).replace('\t', TAB).chars().flat_map(press).collect();
        self.0
            .command("POST /actions", json!({ "actions": [{ "type": "key", "id": "keys", "actions": actions }] }))
            .await;
    }

    async fn opens(&self, button: &str) {
        self.value(&format!("document.querySelector('{button}').focus()")).await;
        self.types("\n").await;
        self.until("draft_text.value && draft_verdict.textContent").await;
    }

    async fn tabs_to_and_presses(&self, words: &str) {
        self.types(ESCAPE).await;
        for _ in 0..10 {
            self.types("\t").await;
            if self.value("document.activeElement.textContent").await == words {
                return self.types("\n").await;
            }
        }
        panic!("Tab does not reach {words}");
    }
}

#[tokio::test]
#[ignore = "needs Chromium and chromedriver"]
async fn a_scenario_and_a_rule_are_written_and_saved_by_keyboard() {
    let folder = folder();
    let server = Server::start(&folder);
    let page = Page::of(&server).await;

    page.opens("#race-a-names-differ > .add").await;
    page.types("<i>Worn\nGi\tZed's car is on\t7\t1\t\nAnd starts a new tick\t\n").await;
    page.types(&format!("When Zed goes su{DOWN}\n4\nThen Zed's car is on step 9")).await;
    page.says("draft_notes", "undefined step").await;
    page.tabs_to_and_presses("Then Zed's car should be on step 9").await;
    page.says("draft_verdict", "It fails. It will be saved as @wip.").await;
    page.says("draft_result", "Failed at line 5").await;
    page.types("\u{e003}10").await;
    page.says("draft_verdict", "It passes.").await;
    assert_eq!(page.value("draft_result.querySelectorAll('figure').length").await, 2);
    assert_eq!(page.value("document.documentElement.scrollWidth").await, 360);
    page.tabs_to_and_presses("Save").await;
    page.says("live_news", "Saved in features/race/a.feature, at line 18.").await;
    page.until("document.querySelector('#race-a-i-worn.passed h5')?.textContent.includes('<i>Worn')").await;

    page.opens("[data-new-rule]").await;
    page.types("Counting\nScenario Outline: Some\nWhen <n> drivers join the race\nThen there should be 2 drivers\n")
        .await;
    page.types("Examples:\n|n|\n|2|\n|100|\n").await;
    page.says("draft_result", "Failed in the row on line 8").await;
    page.tabs_to_and_presses("Save as @wip").await;
    page.says("live_news", "Saved as @wip").await;
    let added = "
    Scenario: <i>Worn
      Given Zed's car is on step 7 with 1 damage
      And the organizer starts a new tick
      When Zed goes super and rolls 4
      Then Zed's car should be on step 10

  Rule: Counting
    @wip
    Scenario Outline: Some
      When <n> drivers join the race
      Then there should be 2 drivers
      Examples:
        | n   |
        | 2   |
        | 100 |
";
    assert_eq!(folder.read(FILE), format!("{FEATURE}{added}"));
    page.0.quit().await;
}

#[tokio::test]
#[ignore = "needs Chromium and chromedriver"]
async fn a_draft_and_the_readers_place_outlast_edits_a_reload_and_a_restart() {
    let folder = folder();
    let server = Server::start(&folder);
    let page = Page::of(&server).await;
    page.opens("#race-a-twice .copy").await;
    page.types("Mine").await;
    page.says("draft_verdict", "It passes.").await;
    let text = "Scenario: Mine\n  Given Ann joins the race\n  When Ann joins the race\n  Then it should be refused";
    let place = "[draft_text.value, document.activeElement.id, draft_form.getBoundingClientRect().top]";
    let before = page.value(place).await;
    assert_eq!(json!([before[0], before[1]]), json!([text, "draft_text"]));

    let longer = FEATURE.replace("may join\n", &format!("may join\n{}", "    More words.\n\n".repeat(9)));
    let folder = folder.with(FILE, &longer);
    page.until("document.body.textContent.includes('More words')").await;
    let after = page.value(place).await;
    assert_eq!(json!([after[0], after[1]]), json!([text, "draft_text"]));
    assert!((after[2].as_f64().unwrap() - before[2].as_f64().unwrap()).abs() < 1.0, "{before} became {after}");

    let folder = folder.with(FILE, "Feture: Joining");
    page.says("draft_verdict", "a.feature:1: ").await;
    page.says("live_state", "a.feature:1: ").await;
    let folder = folder.with(FILE, &longer).with("src/lib.rs", "");
    page.says("live_state", "needs a restart").await;
    page.until("document.querySelector('#race-a-twice + #draft_form')").await;

    page.0.command("POST /refresh", json!({})).await;
    page.says("draft_verdict", "It passes.").await;
    let port = server.host.split_once(':').unwrap().1.to_owned();
    drop(server);
    page.says("live_state", "The book has stopped").await;
    let server = Server::start_with(&RUNNER, &folder, &["--port", &port]);
    page.value("sessionStorage.clear()").await;
    page.0.go_to(&server.link).await;
    page.says("live_drafts", "Scenario: Mine").await;
    page.opens("#live_drafts button").await;
    assert_eq!(page.value("draft_text.value").await, text);
    page.tabs_to_and_presses("Save").await;
    page.says("live_news", "Saved in").await;
    assert_eq!(page.value("localStorage.length").await, 0);
    folder.run(&[]).passes(3);
    page.0.quit().await;
}
