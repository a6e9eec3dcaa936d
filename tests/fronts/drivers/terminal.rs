//! A game at a terminal, in this process and with the stated luck.

use rulebook::console::{Launch, Next, Repl, Reply, plain};

use super::Scene;

pub struct Terminal {
    repl: Repl,
    /// What has appeared since the last line was entered.
    pub shown: String,
    pub has_left: bool,
}

impl Terminal {
    pub fn open(scene: &Scene, launch: Launch) -> Self {
        let (repl, replies) =
            Repl::start(launch, Box::new(scene.luck.clone())).unwrap_or_else(|problem| panic!("{problem}"));
        let mut terminal = Self { repl, shown: String::new(), has_left: false };
        terminal.show(&replies);
        terminal
    }

    pub fn enter(&mut self, line: &str) {
        assert!(!self.has_left, "the user has left");
        let replies = self.repl.hear(Some(line.as_bytes()));
        self.show(&replies);
    }

    pub fn prompt(&self) -> String {
        self.repl.prompt()
    }

    fn show(&mut self, replies: &[Reply]) {
        self.shown = replies.iter().map(|reply| plain(&reply.text) + "\n").collect();
        self.has_left = replies.iter().any(|reply| reply.next == Next::Leave);
    }
}
