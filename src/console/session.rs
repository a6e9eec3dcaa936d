//! One sitting at a game: what every game does with a line, before and after its own reply.

use super::{
    Console, Luck, Next, Problem, Reply, Setup,
    launch::Play,
    record::{LuckRecorder, Recording},
    style::{self, paint},
};
use crate::name::single_spaced;

/// The most characters in a line.
pub const LONGEST_LINE: usize = 1000;

pub struct Session {
    game: Box<dyn Console>,
    luck: LuckRecorder,
    help: String,
    /// An error, once the recording has had to stop.
    recording: Result<Option<Recording>, Problem>,
}

impl Session {
    /// Starts the game, and returns anything that it says first.
    pub fn start<S: Setup>(play: &Play<S>) -> Result<(Self, Option<Reply>), Problem> {
        let mut luck = LuckRecorder::new(Luck::new(play.seed));
        let game = Box::new(play.setup.open(&mut luck)?);
        let (command, drawn, opening) = (play.setup.command(), luck.take_steps(), game.opening());
        let start = |path| Recording::start(path, play.overwrite, (S::TITLE, &command), &drawn, opening.as_ref());
        let recording = Ok(play.record.as_deref().map(start).transpose()?);
        let help = format!("{}\nType help to see this again, or quit to leave.", S::HELP);
        Ok((Self { game, luck, help, recording }, opening))
    }

    /// The reply to a line as it was typed. A blank line gets none.
    pub fn hear(&mut self, typed: &[u8]) -> Option<Reply> {
        Some(match tidy(typed) {
            Ok(line) if line.is_empty() => return None,
            Ok(line) if line.eq_ignore_ascii_case("help") => Reply::new(&self.help),
            Ok(line) if ["quit", "exit"].iter().any(|word| line.eq_ignore_ascii_case(word)) => self.leave(),
            Ok(line) => self.play(&line),
            Err(unreadable) => refusal(unreadable),
        })
    }

    /// The reply to a player who leaves. Its text may be empty.
    pub fn leave(&self) -> Reply {
        Reply::new(self.game.parting().unwrap_or_default()).then(Next::Leave)
    }

    /// Fails if the recording stopped before the game did.
    pub fn end(self) -> Result<(), Problem> {
        self.recording.map(drop)
    }

    pub fn help(&self) -> &str {
        &self.help
    }

    pub fn prompt(&self) -> String {
        self.game.prompt()
    }

    fn play(&mut self, line: &str) -> Reply {
        let mut reply = self.game.reply(line, &mut self.luck).unwrap_or_else(refusal);
        let luck = self.luck.take_steps();
        if let Ok(Some(recording)) = &mut self.recording
            && let Err(problem) = recording.add(&luck, line, &reply)
        {
            reply.text += &format!("\n{}", paint(style::REFUSAL, format!("The recording stops here. {problem}")));
            self.recording = Err(problem);
        }
        reply
    }
}

fn refusal(reason: Problem) -> Reply {
    Reply::new(paint(style::REFUSAL, reason))
}

fn tidy(typed: &[u8]) -> Result<String, Problem> {
    if String::from_utf8_lossy(typed).trim_end_matches(['\r', '\n']).chars().count() > LONGEST_LINE {
        return Err(format!("A line has at most {LONGEST_LINE} characters").into());
    }
    let text = str::from_utf8(typed).map_err(|_| "That line is not UTF-8 text")?;
    let line = single_spaced(text.trim_start_matches('\u{feff}'));
    if line.chars().any(char::is_control) { Err("That line holds a control code".into()) } else { Ok(line) }
}
