//! What every game does with a line, before and after its own reply.

use super::{
    Chance, Console, Next, Problem, Reply,
    launched::Launched,
    record::{LuckRecorder, Recording},
    style::{self, paint},
};
use crate::name::single_spaced;

/// The most characters in a line.
pub const LONGEST_LINE: usize = 1000;
pub const HOW_TO_LEAVE: &str = "Type help to see this again, or quit to leave.";

pub struct Session {
    pub launched: Launched,
    pub game: Box<dyn Console>,
    luck: LuckRecorder,
    /// An error, once the recording has had to stop.
    recording: Result<Option<Recording>, Problem>,
}

impl Session {
    pub fn start(launched: Launched, luck: Box<dyn Chance>) -> Result<Self, Problem> {
        let mut luck = LuckRecorder::new(luck);
        let game = (launched.open)(&mut luck)?;
        let create = |path| Recording::create(path, launched.options.overwrite, launched.title);
        let mut recording = launched.recording_path()?.map(create).transpose()?;
        let drawn = luck.take_steps();
        recording
            .iter_mut()
            .try_for_each(|file| file.begin_round(&launched.command, &drawn, game.opening().as_ref()))?;
        Ok(Self { launched, game, luck, recording: Ok(recording) })
    }

    /// Where the figures come from, and anything that the game says first.
    pub fn opening(&self) -> Vec<Reply> {
        self.launched.credit.map(Reply::new).into_iter().chain(self.game.opening()).collect()
    }

    /// Starts the game afresh, and returns anything that it says first.
    pub fn start_again(&mut self) -> Result<Reply, Problem> {
        self.game = (self.launched.open)(&mut self.luck)?;
        let (command, opening) = (self.launched.command.clone(), self.game.opening());
        let note = self.record(|file, luck| file.begin_round(&command, luck, opening.as_ref()));
        Ok(noted(opening.unwrap_or_default(), note))
    }

    /// The reply to a line as it was typed. A blank line gets none.
    pub fn hear(&mut self, typed: &[u8]) -> Option<Reply> {
        Some(match tidy(typed) {
            Ok(line) if line.is_empty() => return None,
            Ok(line) if line.eq_ignore_ascii_case("help") => {
                Reply::new(format!("{}\n{HOW_TO_LEAVE}", self.launched.help))
            }
            Ok(line) if ["quit", "exit"].iter().any(|word| line.eq_ignore_ascii_case(word)) => self.leave(),
            Ok(line) => self.answer(line),
            Err(unreadable) => refusal(unreadable),
        })
    }

    /// The reply to a player who leaves. Its text may be empty.
    pub fn leave(&self) -> Reply {
        Reply::new(self.game.parting().filter(|_| !self.game.is_over()).unwrap_or_default()).then(Next::Leave)
    }

    /// Fails if the recording stopped before the game did.
    pub fn end(self) -> Result<(), Problem> {
        self.recording.map(drop)
    }

    /// Of a line that stands for several commands, the last one's reply says it all.
    fn answer(&mut self, line: String) -> Reply {
        let (mut reply, mut note) = (Reply::default(), None);
        for command in self.game.spell_out(&line, &mut self.luck).unwrap_or_else(|| vec![line]) {
            reply = self.game.reply(&command, &mut self.luck).unwrap_or_else(refusal);
            note = note.or(self.record(|file, luck| file.add(luck, &command, &reply)));
        }
        noted(reply, note)
    }

    /// `write` is given the luck that the reply took. If it fails, play goes on, and this is the note that says so.
    fn record(&mut self, write: impl FnOnce(&mut Recording, &str) -> Result<(), Problem>) -> Option<String> {
        let luck = self.luck.take_steps();
        let problem = write(self.recording.as_mut().ok()?.as_mut()?, &luck).err()?;
        let note = paint(style::REFUSAL, format!("The recording stops here. {problem}"));
        self.recording = Err(problem);
        Some(note)
    }
}

fn noted(mut reply: Reply, note: Option<String>) -> Reply {
    reply.text.extend(note.map(|note| format!("\n{note}")));
    reply
}

pub fn refusal(reason: Problem) -> Reply {
    Reply::new(paint(style::REFUSAL, reason))
}

pub fn tidy(typed: &[u8]) -> Result<String, Problem> {
    if String::from_utf8_lossy(typed).trim_end_matches(['\r', '\n']).chars().count() > LONGEST_LINE {
        return Err(format!("A line has at most {LONGEST_LINE} characters").into());
    }
    let text = str::from_utf8(typed).map_err(|_| "That line is not UTF-8 text")?;
    let line = single_spaced(text.trim_start_matches('\u{feff}'));
    if line.chars().any(char::is_control) { Err("That line holds a control code".into()) } else { Ok(line) }
}
