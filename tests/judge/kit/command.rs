//! Runs one of a kit's commands to its end, within limits of time and output.

use std::{fmt, io, process::Stdio, time::Duration};

use rulebook::console::plain;
use tokio::{
    io::{AsyncRead, AsyncReadExt as _},
    process::Command,
    time::timeout,
};

use crate::{judge::solution::Unfit, program::Program};

/// How many lines of output a report shows.
const SHOWN: usize = 12;

/// Why a command gave no results.
#[derive(Clone)]
pub struct Stop {
    /// A word or two, for a table of marks.
    pub state: &'static str,
    pub what: String,
}

/// What a command that came to its end has printed.
pub struct Printed {
    pub has_succeeded: bool,
    pub output: String,
    pub errors: String,
}

/// Runs a command, with no input, to its end. Its children end with it.
pub async fn finish(command: &mut Command, patience: Duration, most_bytes: usize) -> Result<Printed, Stop> {
    let name = command.as_std().get_program().to_string_lossy().into_owned();
    let cannot_start =
        |error| Stop { state: "did not start", what: format!("needs {name}, which cannot be started: {error}") };
    let mut program = Program::start(command.stderr(Stdio::piped())).map_err(cannot_start)?;
    drop(program.input.take());
    let (mut output, mut errors) = (Vec::new(), Vec::new());
    let pipes = (program.output.take().expect("a pipe"), program.child.stderr.take().expect("a pipe"));
    let all = async {
        tokio::try_join!(read_all(pipes.0, &mut output, most_bytes), read_all(pipes.1, &mut errors, most_bytes))?;
        program.child.wait().await
    };
    let ending = timeout(patience, all).await;
    let [output, errors] = [output, errors].map(|bytes| String::from_utf8_lossy(&bytes).replace("\r\n", "\n"));
    let stop = |state, what: String| Stop { state, what: format!("{what}{}", last_words(&(output.clone() + &errors))) };
    match ending {
        Ok(Ok(status)) => Ok(Printed { has_succeeded: status.success(), output, errors }),
        Ok(Err(_)) => Err(stop("flooded", format!("flooded its output with over {} kB", most_bytes / 1000))),
        Err(_) => Err(stop("hung", format!("hung: it had not ended after {:.0} seconds", patience.as_secs_f64()))),
    }
}

async fn read_all(pipe: impl AsyncRead + Unpin, bytes: &mut Vec<u8>, most: usize) -> io::Result<()> {
    let read = pipe.take(most as u64).read_to_end(bytes).await?;
    if read < most { Ok(()) } else { Err(io::ErrorKind::FileTooLarge.into()) }
}

fn last_words(output: &str) -> String {
    let lines = shown(output);
    if lines.is_empty() { String::new() } else { format!("\nits output was:\n  {}", lines.replace('\n', "\n  ")) }
}

impl Stop {
    pub fn crashed(output: &str) -> Self {
        Self { state: "did not start", what: format!("stopped with no result{}", last_words(output)) }
    }

    pub fn has_hung(&self) -> bool {
        self.state == "hung"
    }

    pub fn as_unfit(&self, subject: &str) -> Unfit {
        let hint = if self.has_hung() { "If it is only slow, raise --patience." } else { "" };
        Unfit { state: self.state, ..Unfit::new(format!("{subject} {self}"), hint) }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.what)
    }
}

/// Without the frames of the tool's own stack. A long text has its middle left out.
pub fn shown(text: &str) -> String {
    let (mut lines, mut frame) = (Vec::new(), None);
    for line in text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("USING RUNNER")) {
        // Python quotes a frame's code below it, further in.
        let depth = line.len() - line.trim_start().len();
        frame = frame.filter(|own| depth > *own);
        let is_the_tools =
            ["site-packages", "<frozen ", "node_modules", "node:"].iter().any(|place| line.contains(place));
        frame = frame.or((depth > 0 && is_the_tools).then_some(depth));
        lines.extend(frame.is_none().then_some(line));
    }
    if lines.len() > SHOWN {
        lines.splice(SHOWN / 2..lines.len() - SHOWN / 2, ["…"]);
    }
    lines.iter().map(|line| plain(&format!("{line:.300}"))).collect::<Vec<_>>().join("\n")
}
