//! How a front is reached: in this process, as a command, over HTTP, or in a browser.

#[path = "../../support/client.rs"]
pub mod client;
pub mod command;
pub mod console;
pub mod luck;
pub mod online;
#[path = "../../support/program.rs"]
pub mod program;

/// The World of one front's scenarios.
pub trait Front: cucumber::World + std::fmt::Debug {
    /// Fails a scenario whose steps have all passed, if it has left a refusal unchecked or stated luck unused.
    async fn finish(&mut self);
}

/// The reason why the last action was refused, until a step has expected it.
#[derive(Default)]
pub struct Refusal(pub Option<String>);

impl Refusal {
    pub fn expected(&mut self) -> String {
        self.0.take().expect("in fact, it was accepted")
    }

    pub fn assert_none(&self) {
        assert_eq!(self.0, None, "an action was refused, and no step expects that");
    }
}
