//! Starts, kills and starves the server.

use std::{fs, io::Write as _, path::PathBuf};

use tokio::process::Command;

use super::{Online, server::command};

impl Online {
    /// Starts the command, and picks up the newest race in its journal.
    pub async fn start_command(&mut self, mut command: Command) {
        self.host.start(&mut command).await;
        assert!(self.host.complaint.is_none(), "it gave up: {:?}", self.host.complaint);
        let races = self.get("/api/races").await.json();
        self.codes = races
            .as_array()
            .into_iter()
            .flatten()
            .rev()
            .flat_map(|race| race["code"].as_str())
            .map(str::to_owned)
            .collect();
        if let Some(code) = self.codes.last() {
            self.code = code.clone();
            self.connect_screens().await;
        }
    }

    pub async fn restart(&mut self) {
        self.restart_with("").await;
    }

    /// Kills the server first. `torn` is what the crash leaves at the end of the journal.
    pub async fn restart_with(&mut self, torn: &str) {
        if self.other_folder.is_none() {
            self.begin_action().await;
        }
        self.host.kill().await;
        let mut journal = fs::File::options().append(true).open(self.journal_path()).expect("there is a journal");
        journal.write_all(torn.as_bytes()).expect("it is written");
        self.start_command(command()).await;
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

    pub fn journal_path(&mut self) -> PathBuf {
        self.host.folder().join("journal.jsonl")
    }
}
