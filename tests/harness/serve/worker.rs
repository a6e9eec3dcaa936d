//! A second process of this executable, which does one job at a time and is killed if that takes too long.

use std::{env, io, process::Stdio, time::Duration};

use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt as _, AsyncWriteExt as _, BufReader},
    process::{Child, ChildStdin, ChildStdout, Command},
    time::timeout,
};

use super::jobs::{ANSWER, Job};

pub struct Worker {
    pub command: Command,
    /// It is kept between jobs, with the patterns that it has compiled and the outcomes that it knows.
    idle: Option<Process>,
}

/// It ends when its input does, so it cannot outlive the server.
struct Process {
    _child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Worker {
    pub fn new() -> Result<Self, String> {
        // Linux keeps this link good after cargo has replaced the file.
        let executable = if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { env::current_exe() };
        let mut command =
            Command::new(executable.map_err(|error| format!("this program cannot find itself: {error}"))?);
        command.args(["--worker", "--quiet"]).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        Ok(Self { command, idle: None })
    }

    /// If the caller stops waiting, the process is killed too.
    pub async fn ask(&mut self, job: &Job, limit: Duration) -> Result<Value, String> {
        let mut process = match self.idle.take() {
            Some(process) => process,
            None => self.start().map_err(|error| format!("It could not be started: {error}. Restart the book."))?,
        };
        let too_slow = |_| format!("It was stopped after {} seconds, which is the limit.", limit.as_secs());
        let answer = timeout(limit, process.ask(job)).await.map_err(too_slow)?;
        let answer = answer.map_err(|_| "It crashed, perhaps for want of memory.")?;
        self.idle = Some(process);
        answer
    }

    fn start(&mut self) -> io::Result<Process> {
        let mut child = self.command.spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        Ok(Process { _child: child, input, output: BufReader::new(output) })
    }
}

impl Process {
    async fn ask(&mut self, job: &Job) -> io::Result<Result<Value, String>> {
        self.input.write_all(format!("{}\n", serde_json::to_string(job)?).as_bytes()).await?;
        loop {
            let mut line = Vec::new();
            if self.output.read_until(b'\n', &mut line).await? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            } else if let Some(answer) = line.strip_prefix(ANSWER.as_bytes()) {
                return Ok(serde_json::from_slice(answer)?);
            }
        }
    }
}
