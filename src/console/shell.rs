//! Connects a session to a terminal, or to a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use rustyline::{DefaultEditor, error::ReadlineError};

use super::{
    Next, Problem, Reply, Setup,
    launch::Play,
    plain,
    session::{LONGEST_LINE, Session},
    style::{self, paint},
};

/// Plays a game on standard input and output, until it or the input ends.
pub fn play<S: Setup>(play: &Play<S>) -> Result<(), Problem> {
    let (mut session, opening) = Session::start(play)?;
    let mut screen: Box<dyn Screen> = if io::stdin().is_terminal() {
        writeln!(anstream::stdout(), "{}\n{}\n", paint(style::TITLE, S::TITLE), session.help())?;
        Box::new(Terminal(DefaultEditor::new()?))
    } else {
        Box::new(Pipe)
    };
    for reply in play.setup.credit().map(Reply::new).iter().chain(&opening) {
        screen.show(reply)?;
    }
    loop {
        let reply = match screen.read(&session.prompt())? {
            Some(line) => session.hear(&line),
            None => Some(session.leave()),
        };
        let Some(reply) = reply else { continue };
        if !reply.text.is_empty() {
            screen.show(&reply)?;
        }
        if reply.next == Next::Leave {
            return session.end();
        }
    }
}

trait Screen {
    /// The next line, or `None` once the user has left.
    fn read(&mut self, prompt: &str) -> Result<Option<Vec<u8>>, Problem>;
    fn show(&mut self, reply: &Reply) -> Result<(), Problem>;
}

struct Pipe;

impl Screen for Pipe {
    fn read(&mut self, _prompt: &str) -> Result<Option<Vec<u8>>, Problem> {
        // Enough bytes to tell that a line is too long. The rest of it is never held in memory.
        let enough = 4 * LONGEST_LINE + 8;
        let (mut input, mut line) = (io::stdin().lock(), Vec::new());
        if (&mut input).take(enough as u64).read_until(b'\n', &mut line)? == enough && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        Ok((!line.is_empty()).then_some(line))
    }

    fn show(&mut self, reply: &Reply) -> Result<(), Problem> {
        let mut output = io::stdout().lock();
        writeln!(output, "{}", plain(&reply.text))?;
        Ok(output.flush()?)
    }
}

struct Terminal(DefaultEditor);

impl Screen for Terminal {
    fn read(&mut self, prompt: &str) -> Result<Option<Vec<u8>>, Problem> {
        match self.0.readline(prompt) {
            Ok(line) => {
                self.0.add_history_entry(&line)?;
                Ok(Some(line.into_bytes()))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            // The editor keeps the bad bytes to itself, so any bad byte stands in for them.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => Ok(Some(vec![0xff])),
            Err(error) => Err(error.into()),
        }
    }

    fn show(&mut self, reply: &Reply) -> Result<(), Problem> {
        if let Some(picture) = &reply.picture {
            writeln!(anstream::stdout(), "\n{picture}\n")?;
        }
        writeln!(anstream::stdout(), "{}", reply.text)?;
        if reply.next == Next::Wipe {
            self.read("Press Enter to hide the ships ")?;
            // The up arrow and the scrollback would both give the ships away.
            self.0.clear_history()?;
            self.0.clear_screen()?;
            write!(io::stdout(), "\x1b[2J\x1b[3J")?;
            io::stdout().flush()?;
        }
        Ok(())
    }
}
