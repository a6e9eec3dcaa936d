//! A child process that takes its own children with it when it is dropped.

use std::{io, process::Stdio, time::Duration};

use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{Child, ChildStdin, ChildStdout, Command},
};

/// How long a step waits for one of our own programs. It guards against a hang, and measures nothing.
pub const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub struct Program {
    pub child: Child,
    pub input: Option<ChildStdin>,
    pub output: Option<BufReader<ChildStdout>>,
    /// Kept, since `child` forgets it on exit while grandchildren may live on.
    group: Option<u32>,
}

/// The `rulebook` binary that cargo built with these tests.
pub fn rulebook() -> Command {
    Command::new(env!("CARGO_BIN_EXE_rulebook"))
}

/// Waits for something that our own code must do.
pub async fn patiently<T>(what: &str, future: impl Future<Output = T>) -> T {
    tokio::time::timeout(PATIENCE, future).await.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

impl Program {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
        Ok(Self {
            input: child.stdin.take(),
            output: child.stdout.take().map(BufReader::new),
            group: child.id(),
            child,
        })
    }

    pub async fn send(&mut self, line: &[u8]) -> io::Result<()> {
        self.input.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(&[line, b"\n"].concat()).await
    }

    /// The next line of output, or `None` at its end.
    pub async fn line(&mut self) -> Option<String> {
        let mut line = String::new();
        let read = patiently("a line of output", self.output.as_mut()?.read_line(&mut line)).await;
        (read.ok()? > 0).then(|| line.trim_end().to_owned())
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(group) = self.group.and_then(|id| rustix::process::Pid::from_raw(id as i32)) {
            // It fails only if the whole group has gone already.
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
    }
}
