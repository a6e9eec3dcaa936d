//! What goes wrong with the laptop and the room's network.

use std::mem;

use serde_json::Value;
use tempfile::TempDir;

use super::{Online, server::command};
use crate::drivers::program::patiently;

impl Online {
    /// The server has a new key there, and no races.
    pub async fn start_on_another_folder(&mut self) {
        self.host.kill().await;
        let own = self.host.folder.replace(TempDir::new().expect("a temporary folder"));
        self.host.start(&mut command()).await;
        self.other_folder = mem::replace(&mut self.host.folder, own);
    }

    /// Every player opens a WebSocket, and keeps it if the server lets them.
    pub async fn connect_every_phone(&mut self) {
        for at in 0..self.seats.len() {
            let tab = self.open_screen(&self.seats[at].token).await;
            if tab.messages[0]["kind"] != "crowded" {
                self.seats[at].tabs.push(tab);
            }
        }
    }

    /// Returns once the server has hung up on `silent`. Meanwhile `other` answers its pings.
    pub async fn outwait(&mut self, silent: &str, other: &str) {
        let silent = self.seat_of(silent).tabs.remove(0).socket;
        let other = &mut self.seat_of(other).tabs[0].socket;
        tokio::select! {
            () = patiently("the server to hang up", silent.ignore_everything()) => {}
            _ = other.receive() => panic!("the server has disturbed a phone that answers"),
        }
    }

    pub async fn server_status(&self) -> Value {
        self.get("/api/server").await.json()
    }
}
