//! `--serve`, started in a folder of the test's own.

use std::{
    io::{BufRead as _, BufReader, Read as _, Write as _},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::support::{Folder, RUNNER};

/// It guards against a hang, and measures nothing.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const FILE: &str = "features/race/a.feature";
pub const FEATURE: &str = "\
Feature: Joining

  Rule: Anyone may join

    Scenario: Ann
      When Ann joins the race
      Then there should be 1 driver

  # Not agreed with the organizers.
  @names
  Rule: Names differ

    Scenario: Twice
      Given Ann joins the race
      When Ann joins the race
      Then it should be refused
";
pub const PASSING: &str = "Scenario: Bob\nWhen Bob joins the race\nThen there should be 1 driver";

pub struct Server {
    process: Child,
    pub link: String,
    /// Such as `127.0.0.1:8642`.
    pub host: String,
    pub key: String,
}

pub fn folder() -> Folder {
    Folder::new().with(FILE, FEATURE)
}

/// For the first rule of `FEATURE`.
pub fn draft(text: &str) -> Value {
    json!({ "file": FILE, "rule": "Anyone may join", "text": text })
}

#[track_caller]
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(50));
    }
}

impl Server {
    pub fn start(folder: &Folder) -> Self {
        Self::start_with(&RUNNER, folder, &["--port", "0"])
    }

    pub fn start_with(executable: &Path, folder: &Folder, arguments: &[&str]) -> Self {
        let mut command = Command::new(executable);
        command.arg("--serve").args(arguments).current_dir(folder.path()).env_remove("CUCUMBER_FILTER_TAGS");
        let (mut process, mut line) = (command.stdout(Stdio::piped()).spawn().unwrap(), String::new());
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let link = line.split_whitespace().last().expect("a link").to_owned();
        let ["http:", "", host, key, ""] = link.split('/').collect::<Vec<_>>()[..] else { panic!("{line}") };
        Self { process, host: host.to_owned(), key: key.to_owned(), link }
    }

    /// The status and the body. `route` is a method and a path.
    pub fn send(&self, route: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut answer, length) = (TcpStream::connect(&self.host).unwrap(), String::new(), body.len());
        let request =
            format!("{route} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub fn get(&self, path: &str) -> String {
        self.send(&format!("GET /{}/{path}", self.key), &format!("Host: {}", self.host), "").1
    }

    pub fn post(&self, path: &str, draft: &Value) -> Value {
        let (route, headers) = (format!("POST /{}/{path}", self.key), format!("Host: {}", self.host));
        serde_json::from_str(&self.send(&route, &headers, &draft.to_string()).1).unwrap()
    }

    /// As the page does it: for the file as it was when the draft was tried.
    pub fn save(&self, mut draft: Value) -> Value {
        draft["version"] = self.post("try", &draft)["version"].as_str().unwrap_or_default().into();
        self.post("save", &draft)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[track_caller]
pub fn assert_refused(answer: Value, cause: &str) {
    assert!(answer["refusal"].as_str().is_some_and(|refusal| refusal.contains(cause)), "{answer}");
}
