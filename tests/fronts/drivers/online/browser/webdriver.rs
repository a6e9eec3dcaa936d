//! One browser, driven over the WebDriver protocol by a driver on the PATH.

use std::{fs, net::TcpListener, process::Stdio, time::Duration};

use base64::{Engine as _, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{net::TcpStream, process::Command};

use crate::drivers::{
    client::Client,
    program::{Program, patiently},
};

pub const ENTER: &str = "\u{e007}";
pub const TAB: &str = "\u{e004}";

/// Without this, WebKit's toolbar keeps its window wider than a phone.
const NARROW_TOOLBAR: &str = "* { min-width: 0; padding: 0; margin: 0; }";

#[derive(Clone, Copy, PartialEq)]
pub enum Engine {
    Chromium,
    /// It needs a display.
    WebKit,
}

pub struct Browser {
    engine: Engine,
    client: Client,
    session: String,
    _driver: Program,
    _home: TempDir,
}

impl Browser {
    pub async fn start(engine: Engine, size: (u32, u32)) -> Self {
        let home = TempDir::new().expect("a temporary folder");
        let (driver, client, capabilities) = match engine {
            Engine::Chromium => start_chromedriver(&home).await,
            Engine::WebKit => start_webkit_driver(&home).await,
        };
        let body = json!({ "capabilities": { "alwaysMatch": capabilities } });
        let opened = send(client, "POST /session", body).await.unwrap_or_else(|why| panic!("no browser: {why}"));
        let session = opened["sessionId"].as_str().expect("a session has an id").to_owned();
        let browser = Self { engine, client, session, _driver: driver, _home: home };
        browser.resize(size).await;
        browser
    }

    /// If the browser will not close, it is killed with its driver.
    pub async fn quit(self) {
        let _ = self.attempt("DELETE", Value::Null).await;
    }

    /// `route` is a method, and a path under the session's.
    pub async fn attempt(&self, route: &str, body: Value) -> Result<Value, String> {
        let (method, path) = route.split_once(' ').unwrap_or((route, ""));
        send(self.client, &format!("{method} /session/{}{path}", self.session), body).await
    }

    pub async fn command(&self, route: &str, body: Value) -> Value {
        self.attempt(route, body).await.unwrap_or_else(|why| panic!("the browser refused {route}: {why}"))
    }

    pub async fn go_to(&self, url: &str) {
        self.command("POST /url", json!({ "url": url })).await;
    }

    pub async fn run(&self, script: &str, arguments: Value) -> Result<Value, String> {
        self.attempt("POST /execute/sync", json!({ "script": script, "args": arguments })).await
    }

    /// `action` is one such as `click`.
    pub async fn act_on(&self, element: &Value, action: &str, body: Value) -> Result<Value, String> {
        let id = element.as_object().and_then(|element| element.values().next()?.as_str()).ok_or("not an element")?;
        self.attempt(&format!("POST /element/{id}/{action}"), body).await
    }

    pub async fn press(&self, key: &str) {
        let actions = ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key }));
        let body = json!({ "actions": [{ "type": "key", "id": "keys", "actions": actions }] });
        self.command("POST /actions", body).await;
    }

    pub async fn tap_twice(&self, x: &Value, y: &Value, pause_ms: u32) {
        let [down, up] = ["pointerDown", "pointerUp"].map(|kind| json!({ "type": kind, "button": 0 }));
        let (reach, pause) =
            (json!({ "type": "pointerMove", "x": x, "y": y }), json!({ "type": "pause", "duration": pause_ms }));
        let actions = json!([reach, down, up, pause, down, up]);
        self.command("POST /actions", json!({ "actions": [{ "type": "pointer", "id": "thumb", "actions": actions }] }))
            .await;
    }

    /// WebDriver cannot mark a key press as a repeat, so this needs Chromium.
    pub async fn hold_enter(&self) {
        let repeats = std::iter::repeat_n(("keyDown", true), 30);
        for (kind, is_repeat) in [("keyDown", false)].into_iter().chain(repeats).chain([("keyUp", false)]) {
            let key = json!({ "type": kind, "autoRepeat": is_repeat, "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13 });
            self.tell_chromium("Input.dispatchKeyEvent", key).await;
            tokio::time::sleep(Duration::from_millis(30)).await;
        }
    }

    async fn tell_chromium(&self, command: &str, params: Value) {
        self.command("POST /goog/cdp/execute", json!({ "cmd": command, "params": params })).await;
    }

    pub async fn resize(&self, (width, height): (u32, u32)) {
        if self.engine == Engine::WebKit {
            self.command("POST /window/rect", json!({ "width": width, "height": height })).await;
        } else {
            let params = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
            self.tell_chromium("Emulation.setDeviceMetricsOverride", params).await;
        }
    }

    /// As a PNG file.
    pub async fn screenshot(&self) -> Vec<u8> {
        let encoded = self.command("GET /screenshot", Value::Null).await;
        BASE64_STANDARD.decode(encoded.as_str().unwrap_or_default()).expect("a picture")
    }
}

async fn send(client: Client, route: &str, body: Value) -> Result<Value, String> {
    let what = format!("the browser to answer {route}");
    let answer = patiently(&what, client.call(route, "", body)).await.map_err(|error| error.to_string())?;
    let value = answer.json()["value"].take();
    if answer.status == 200 { Ok(value) } else { Err(format!("{} {}", value["error"], value["message"])) }
}

fn start(command: &mut Command, home: &TempDir) -> Program {
    let name = command.as_std().get_program().to_owned();
    let started = Program::start(command.env("TMPDIR", home.path()).stderr(Stdio::null()));
    started.unwrap_or_else(|error| panic!("{} must be on the PATH: {error}", name.display()))
}

async fn start_chromedriver(home: &TempDir) -> (Program, Client, Value) {
    let mut driver = start(Command::new("chromedriver").arg("--port=0"), home);
    let port = loop {
        if let Some((_, port)) = driver.line().await.expect("chromedriver runs").split_once("successfully on port ") {
            break port.trim_end_matches('.').parse().expect("a port");
        }
    };
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
        --disable-component-update --disable-sync --disable-dev-shm-usage --no-proxy-server --hide-scrollbars";
    let mut arguments: Vec<_> = flags.split_whitespace().collect();
    arguments.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    #[cfg(unix)]
    arguments.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let options = json!({ "args": arguments, "prefs": { "download.default_directory": home.path() } });
    (driver, Client { port }, json!({ "goog:chromeOptions": options }))
}

async fn start_webkit_driver(home: &TempDir) -> (Program, Client, Value) {
    for toolkit in ["gtk-3.0", "gtk-4.0"] {
        let folder = home.path().join(toolkit);
        fs::create_dir(&folder).and_then(|()| fs::write(folder.join("gtk.css"), NARROW_TOOLBAR)).expect("written");
    }
    // This driver cannot pick a port and say which.
    let free = TcpListener::bind("127.0.0.1:0").and_then(|listener| listener.local_addr()).expect("a free port");
    let mut command = Command::new("WebKitWebDriver");
    command.args(["--host=127.0.0.1", &format!("--port={}", free.port())]);
    command.envs(["XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"].map(|name| (name, home.path())));
    let driver = start(&mut command, home);
    let listening = async {
        while TcpStream::connect(free).await.is_err() {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    patiently("WebKitWebDriver to listen", listening).await;
    (driver, Client { port: free.port() }, json!({ "proxy": { "proxyType": "direct" } }))
}
