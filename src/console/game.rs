//! What the console needs of a game.

use std::path::Path;

use super::{
    chance::Chance,
    reply::{Problem, Reply},
};

/// One game's own flags, and how to start it.
pub trait Setup: clap::Args + 'static {
    /// The game, once started.
    type Game: Console;
    /// What the game is called.
    const TITLE: &str;
    /// How to play it.
    const HELP: &str;
    /// The shorthands that a terminal takes as well, each on a line after a line break.
    const SHORTHANDS: &str = "";

    /// Starts the game.
    fn open(&self, chance: &mut dyn Chance) -> Result<Self::Game, Problem>;

    /// The command that a recording starts with. It names no seed and no file, since the recording states what those gave.
    fn command(&self) -> String;

    /// The user's file that the game reads, if there is one.
    fn input(&self) -> Option<&Path> {
        None
    }

    /// Where the game's figures come from, if they are not the user's own.
    fn credit(&self) -> Option<&'static str> {
        None
    }
}

/// One game in progress.
pub trait Console: AtTerminal + 'static {
    /// What the game says before anything is typed.
    fn opening(&self) -> Option<Reply> {
        None
    }

    /// Answers a trimmed, single-spaced line. A refusal leaves the game as it was.
    fn reply(&mut self, line: &str, chance: &mut dyn Chance) -> Result<Reply, Problem>;

    /// The commands that a line stands for, if it is another way to say them. They are what is answered and recorded.
    ///
    /// A new spelling belongs here and not in `reply`, since a stored recording may hold the line with its refusal.
    fn spell_out(&self, _line: &str, _chance: &mut dyn Chance) -> Option<Vec<String>> {
        None
    }

    /// The last words to a player who leaves before the end.
    fn parting(&self) -> Option<String> {
        None
    }
}

/// What a game adds at a terminal. None of it reaches a pipe or a recording, which hold only lines and replies.
pub trait AtTerminal {
    /// Whether it is time to offer another round.
    fn is_over(&self) -> bool;

    /// What stands before the cursor.
    fn prompt(&self) -> String {
        "> ".to_owned()
    }

    /// The drawing for a reply that asks for one.
    fn board(&self) -> Option<String> {
        None
    }

    /// What to show, if the line only asks to see something and is no command.
    fn look(&self, _line: &str) -> Option<String> {
        None
    }

    /// The commands that a shorthand stands for, if the line is one.
    fn expand(&mut self, _line: &str) -> Option<Vec<String>> {
        None
    }

    /// A command that the terminal types by itself, before it asks the user again.
    fn next_command(&mut self) -> Option<String> {
        None
    }

    /// A remark that is due, now that the terminal has nothing more to type.
    fn remark(&mut self) -> Option<String> {
        None
    }

    /// The lines that bring the same players into another round.
    fn lines_for_a_rematch(&self) -> Vec<String> {
        Vec::new()
    }

    /// For a game that is played for points.
    fn score(&self) -> Option<usize> {
        None
    }
}
