//! Connects a game to a terminal, or to a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use rustyline::{DefaultEditor, error::ReadlineError};

use super::{
    Luck, Next, Problem, Repl,
    launched::Launched,
    plain,
    session::{LONGEST_LINE, Session},
    wrapped,
};

/// Plays a game on standard input and output, until it or the input ends.
pub fn play(launched: Launched) -> Result<(), Problem> {
    let luck = Box::new(Luck::new(launched.options.seed));
    if io::stdin().is_terminal() { at_terminal(launched, luck) } else { in_pipe(launched, luck) }
}

fn in_pipe(launched: Launched, luck: Box<Luck>) -> Result<(), Problem> {
    let mut session = Session::start(launched, luck)?;
    let mut replies = session.opening();
    loop {
        for reply in replies {
            if !reply.text.is_empty() {
                writeln!(io::stdout(), "{}", plain(&reply.text))?;
                io::stdout().flush()?;
            }
            if reply.next == Next::Leave {
                return session.end();
            }
        }
        replies = match read_from_pipe()? {
            Some(line) => session.hear(&line).into_iter().collect(),
            None => vec![session.leave()],
        };
    }
}

fn read_from_pipe() -> io::Result<Option<Vec<u8>>> {
    // Enough bytes to tell that a line is too long. The rest of it is never held in memory.
    let enough = 4 * LONGEST_LINE + 8;
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    if (&mut input).take(enough as u64).read_until(b'\n', &mut line)? == enough && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then_some(line))
}

fn at_terminal(launched: Launched, luck: Box<Luck>) -> Result<(), Problem> {
    let (mut repl, mut replies) = Repl::start(launched, luck)?;
    let mut editor = DefaultEditor::new()?;
    loop {
        for reply in replies {
            if !reply.text.is_empty() {
                let columns = editor.dimensions().map_or(usize::MAX, |(columns, _)| columns.into());
                writeln!(anstream::stdout(), "{}", wrapped(&reply.text, columns))?;
            }
            match reply.next {
                Next::Listen => {}
                Next::Wipe => wipe(&mut editor)?,
                Next::Leave => return repl.end(),
            }
        }
        replies = repl.hear(read_from_terminal(&mut editor, &repl.prompt())?.as_deref());
    }
}

/// The next line, or `None` once the user has left.
fn read_from_terminal(editor: &mut DefaultEditor, prompt: &str) -> Result<Option<Vec<u8>>, Problem> {
    match editor.readline(prompt) {
        Ok(line) => {
            editor.add_history_entry(&line)?;
            Ok(Some(line.into_bytes()))
        }
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
        // The editor keeps the bad bytes to itself, so any bad byte stands in for them.
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => Ok(Some(vec![0xff])),
        Err(error) => Err(error.into()),
    }
}

fn wipe(editor: &mut DefaultEditor) -> Result<(), Problem> {
    read_from_terminal(editor, "Press Enter to hide the ships ")?;
    // The up arrow and the scrollback would both give the ships away.
    editor.clear_history()?;
    editor.clear_screen()?;
    write!(io::stdout(), "\x1b[2J\x1b[3J")?;
    Ok(io::stdout().flush()?)
}
