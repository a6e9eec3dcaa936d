//! The World of the console's scenarios: a dialogue or a terminal in this process, or the real command.

use std::fmt::{self, Debug};

use clap::Parser;
use rulebook::{
    console::{self, Launch, Next, Problem, Repl, Reply, Setup, plain},
    higher_lower::Deck,
};

use super::{
    Front, Refusal,
    command::{Command, arguments},
    luck::Luck,
};

#[derive(Default, cucumber::World)]
pub struct Console {
    pub luck: Luck,
    pub command: Command,
    /// What the game said to the last line, without colour.
    pub shown: String,
    pub next: Next,
    pub refusal: Refusal,
    pub deck: Option<Deck>,
    pub deck_notes: Vec<String>,
    game: Option<Box<dyn Game>>,
    /// The game as it stood before the last line.
    before: String,
    repl: Option<Repl>,
}

trait Game: console::Console + Debug {}
impl<T: console::Console + Debug> Game for T {}

#[derive(Parser)]
struct CommandLine {
    #[command(subcommand)]
    launch: Launch,
}

impl Console {
    /// Starts a game of which only lines and replies are seen, as in a recording.
    pub fn start(&mut self, command: &str) {
        fn open(setup: impl Setup<Game: Debug>, luck: &mut Luck) -> Box<dyn Game> {
            Box::new(setup.open(luck).expect("the game starts"))
        }
        let game = match self.launch(command) {
            Launch::Goose(play) => open(play.setup, &mut self.luck),
            Launch::Race(play) => open(play.setup, &mut self.luck),
            Launch::Battleship(play) => open(play.setup, &mut self.luck),
            Launch::Survivors(play) => open(play.setup, &mut self.luck),
            Launch::HigherLower(play) => open(play.setup, &mut self.luck),
        };
        self.show(game.opening().as_slice());
        self.game = Some(game);
    }

    pub fn write(&mut self, line: &str) {
        self.refusal.assert_none();
        self.before = format!("{:?}", self.game);
        let reply = self.game.as_mut().expect("no game has been started").reply(line, &mut self.luck);
        self.shown.clear();
        if let Some(reply) = self.accepted(reply) {
            self.show(&[reply]);
        }
    }

    pub fn assert_unchanged(&self) {
        assert_eq!(self.before, format!("{:?}", self.game));
    }

    pub fn sit_down(&mut self, command: &str) {
        let (repl, replies) = Repl::start(self.launch(command), Box::new(self.luck.clone())).expect("the game starts");
        self.show(&replies);
        self.repl = Some(repl);
    }

    pub fn enter(&mut self, line: &str) {
        assert!(self.next != Next::Leave, "the user has left");
        let replies = self.repl().hear(Some(line.as_bytes()));
        self.show(&replies);
    }

    pub fn repl(&mut self) -> &mut Repl {
        self.repl.as_mut().expect("nobody is at a terminal")
    }

    pub fn accepted<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|reason| self.refusal.0 = Some(plain(&reason.to_string()))).ok()
    }

    /// A recording goes in the scenario's own folder.
    fn launch(&mut self, command: &str) -> Launch {
        let folder = self.command.folder();
        let placed = |word: &str| if word.ends_with(".feature") { folder.join(word) } else { word.into() };
        CommandLine::try_parse_from(["rulebook"].into_iter().chain(arguments(command)).map(placed)).unwrap().launch
    }

    fn show(&mut self, replies: &[Reply]) {
        self.shown = replies.iter().map(|reply| plain(&reply.text)).collect::<Vec<_>>().join("\n");
        self.next = replies.iter().map(|reply| reply.next).rfind(|next| *next != Next::Listen).unwrap_or_default();
    }
}

impl Front for Console {
    async fn finish(&mut self) {
        self.refusal.assert_none();
        self.luck.assert_used_up();
    }
}

impl Debug for Console {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shown)
    }
}
