//! One of our own games, in this process. Each game's file adds its actions and questions.

use rulebook::console::{Console, Next, Setup, plain};

use super::{Refusal, Scene};

/// The console holds the library's game, so the checks are the same however it was started.
pub struct Local<C> {
    pub console: C,
    pub(super) scene: Scene,
    /// It was started by a command, so an action that can be typed is.
    is_at_console: bool,
    pub(super) next: Next,
}

impl<C: Console> Local<C> {
    pub(super) fn new(scene: &Scene, console: C) -> Box<Self> {
        Box::new(Self { console, scene: scene.clone(), is_at_console: false, next: Next::Listen })
    }

    /// Starts a game as its command does.
    pub fn launch(scene: &Scene, setup: &impl Setup<Game = C>) -> Box<Self> {
        let console = setup.open(&mut scene.luck.clone()).unwrap_or_else(|problem| panic!("{problem}"));
        scene.note(Ok(console.opening().map(|reply| plain(&reply.text))));
        Box::new(Self { is_at_console: true, ..*Self::new(scene, console) })
    }

    pub(super) fn is_at_console(&self) -> bool {
        self.is_at_console
    }

    pub(super) fn enter(&mut self, line: &str) -> bool {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let reply = self.console.reply(&line, &mut self.scene.luck);
        self.next = reply.as_ref().map_or(Next::Listen, |reply| reply.next);
        // Dice that the user threw and typed in have been rolled too.
        if reply.as_ref().is_ok_and(|reply| reply.text.contains(" rolls ")) {
            self.scene.luck.note_roll();
        }
        self.scene.note(reply.map(|reply| Some(plain(&reply.text))).map_err(Refusal::from))
    }

    /// Types the line at a console, and otherwise calls the library. Returns whether it was accepted.
    pub(super) fn act<R: Into<Refusal>>(
        &mut self,
        line: &str,
        call: impl FnOnce(&mut C) -> Result<Option<String>, R>,
    ) -> bool {
        if self.is_at_console { self.enter(line) } else { self.scene.note(call(&mut self.console).map_err(R::into)) }
    }

    /// Calls the library, for what has no command.
    pub fn call<T, R: Into<Refusal>>(&mut self, call: impl FnOnce(&mut C) -> Result<T, R>) -> bool {
        self.scene.note(call(&mut self.console).map(|_| None).map_err(R::into))
    }
}
