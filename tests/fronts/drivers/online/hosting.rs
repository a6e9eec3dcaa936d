//! Starts, kills and starves the server.

use std::{fs, io::Write as _, path::PathBuf};

use serde_json::Value;
use tokio::process::Command;

use super::{Online, server::command};

impl Online {
    pub fn start_in_process(&mut self) {
        self.host.start_in_process(self.scene.luck.clone());
    }

    /// Starts the command, and picks up the newest race in its journal.
    pub async fn start_command(&mut self, mut command: Command) {
        self.host.start(&mut command).await;
        assert!(self.host.complaint.is_none(), "it gave up: {:?}", self.host.complaint);
        if let Some(code) = self.get("/api/races").await.json()[0]["code"].as_str() {
            self.code = code.to_owned();
            self.connect_screens().await;
        }
    }

    /// `torn` is what the crash leaves at the end of the journal.
    pub async fn kill_and_restart(&mut self, torn: &str) {
        self.host.kill().await;
        let mut journal = fs::File::options().append(true).open(self.journal_path()).expect("there is a journal");
        journal.write_all(torn.as_bytes()).expect("it is written");
        self.start_command(command()).await;
    }

    /// Returns whether it was created.
    pub async fn create_race(&mut self, body: Value) -> bool {
        let Some(answer) = self.command("POST /api/races", body).await else { return false };
        self.code = answer.field("code");
        self.seats.clear();
        self.connect_screens().await;
        true
    }

    pub fn write_journal(&mut self, text: String) {
        assert!(!self.journal_path().exists(), "this would throw away the journal that is there");
        fs::write(self.journal_path(), &text).expect("it is written");
        self.journal = Some(text);
    }

    pub fn drop_last_newline(&mut self) {
        let text = self.journal.take().expect("no step has written a journal");
        fs::remove_file(self.journal_path()).expect("there is a journal");
        self.write_journal(text.trim_end().to_owned());
    }

    pub fn data_file(&mut self, name: &str) -> String {
        fs::read_to_string(self.host.folder().join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// As a step wrote it, and as it is now.
    pub fn journal_then_and_now(&mut self) -> (String, String) {
        let written = self.journal.clone().expect("no step has written a journal");
        (written, fs::read_to_string(self.journal_path()).expect("there is a journal"))
    }

    /// Every file that the pages lead to, with the status that the server gives it.
    pub async fn files_of_the_pages(&self) -> Vec<(String, u16)> {
        let reference = regex::Regex::new(r#"(?:href="|src="|from "|url\()(?:\./)?([^")]+)"#).expect("valid");
        let (mut paths, mut files) = (["", "screen", "organizer"].map(str::to_owned).to_vec(), Vec::new());
        while let Some(path) = paths.get(files.len()).cloned() {
            let file = self.get(&format!("/{path}")).await;
            for found in reference.captures_iter(&file.body) {
                if !paths.iter().any(|known| *known == found[1]) {
                    paths.push(found[1].to_owned());
                }
            }
            files.push((path, file.status));
        }
        files
    }

    fn journal_path(&mut self) -> PathBuf {
        self.host.folder().join("journal.jsonl")
    }
}
