//! A sitting at a terminal, in this process and with the stated luck.

use rulebook::console::{Launch, Next, Reply, Sitting, plain};

use super::Scene;

pub struct Terminal {
    sitting: Sitting,
    /// What has appeared since the last line was entered.
    pub shown: String,
    pub has_left: bool,
}

impl Terminal {
    pub fn open(scene: &Scene, launch: Launch) -> Self {
        let (sitting, replies) =
            Sitting::start(launch, Box::new(scene.luck.clone())).unwrap_or_else(|problem| panic!("{problem}"));
        let mut terminal = Self { sitting, shown: String::new(), has_left: false };
        terminal.show(&replies);
        terminal
    }

    pub fn enter(&mut self, line: &str) {
        assert!(!self.has_left, "the user has left");
        let replies = self.sitting.hear(Some(line.as_bytes()));
        self.show(&replies);
    }

    pub fn prompt(&self) -> String {
        self.sitting.prompt()
    }

    fn show(&mut self, replies: &[Reply]) {
        self.shown = replies.iter().map(|reply| plain(&reply.text) + "\n").collect();
        self.has_left = replies.iter().any(|reply| reply.next == Next::Leave);
    }
}
