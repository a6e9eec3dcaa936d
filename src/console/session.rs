//! One sitting at a game: what every game does with a line, before and after its own reply.

use super::{
    Console, Launch, Luck, Next, Problem, Reply,
    style::{self, paint},
};
use crate::name::single_spaced;

/// The most characters in a line.
pub const LONGEST_LINE: usize = 1000;

pub struct Session {
    game: Box<dyn Console>,
    luck: Luck,
    help: String,
}

impl Session {
    /// Starts the game, and returns anything that it says first.
    pub fn start(launch: &Launch) -> Result<(Self, Option<Reply>), Problem> {
        let mut luck = Luck::new(launch.options().seed);
        let (game, opening) = launch.open(&mut luck)?;
        let help = format!("{}\nType help to see this again, or quit to leave.", launch.about().1);
        Ok((Self { game, luck, help }, opening))
    }

    /// The reply to a line as it was typed. A blank line gets none.
    pub fn hear(&mut self, typed: &[u8]) -> Option<Reply> {
        let answer = match tidy(typed) {
            Ok(line) if line.is_empty() => return None,
            Ok(line) if line.eq_ignore_ascii_case("help") => Ok(Reply::new(&self.help)),
            Ok(line) if ["quit", "exit"].iter().any(|word| line.eq_ignore_ascii_case(word)) => Ok(self.leave()),
            Ok(line) => self.game.reply(&line, &mut self.luck),
            Err(unreadable) => Err(unreadable),
        };
        Some(answer.unwrap_or_else(|refusal| Reply::new(paint(style::REFUSAL, refusal))))
    }

    /// The reply to a player who leaves. Its text may be empty.
    pub fn leave(&self) -> Reply {
        Reply::new(self.game.parting().unwrap_or_default()).then(Next::Leave)
    }

    pub fn help(&self) -> &str {
        &self.help
    }

    pub fn prompt(&self) -> String {
        self.game.prompt()
    }
}

fn tidy(typed: &[u8]) -> Result<String, Problem> {
    if String::from_utf8_lossy(typed).trim_end_matches(['\r', '\n']).chars().count() > LONGEST_LINE {
        return Err(format!("A line has at most {LONGEST_LINE} characters").into());
    }
    let text = str::from_utf8(typed).map_err(|_| "That line is not UTF-8 text")?;
    let line = single_spaced(text.trim_start_matches('\u{feff}'));
    if line.chars().any(char::is_control) { Err("That line holds a control code".into()) } else { Ok(line) }
}
