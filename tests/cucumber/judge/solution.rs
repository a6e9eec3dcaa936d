//! Talks to a stranger's program one line at a time, and sorts its replies from its chatter.

use std::{collections::HashSet, sync::Arc, time::Duration};

use rulebook::console::plain;
use tokio::{
    io::AsyncReadExt as _,
    process::Command,
    time::{Instant, timeout, timeout_at},
};

use super::compare::Progress;
use crate::drivers::program::Program;

/// A reply that is not the one expected is over once the program has been quiet this long.
const QUIET: Duration = Duration::from_millis(300);
/// After the reply that was expected, anything that takes it back has this long to arrive.
const AFTERTHOUGHT: Duration = Duration::from_millis(10);
/// More bytes than this in answer to one line is a flood.
const FLOOD: usize = 100_000;
/// How many lines of output a report shows.
const SHOWN: usize = 8;
/// A name that no menu would use as its example.
const STRANGER: &str = "Zebedeo";

/// How to start the program, and what is known of its habits.
#[derive(Clone, Debug)]
pub struct Launcher {
    command: String,
    /// The line that it needs between the players joining and the first move.
    start_with: Option<String>,
    /// How long it may take to start and answer. Later replies get a fifth of this.
    patience: Duration,
    /// Its banner and menus.
    chatter: Arc<HashSet<String>>,
    prompt: String,
}

#[derive(Debug)]
pub struct Solution {
    launcher: Launcher,
    program: Program,
    pub typed: Vec<String>,
    /// Output after the last line end.
    unfinished: Vec<u8>,
    /// The last few lines of output, chatter included.
    recent: Vec<String>,
}

/// What came back for one line.
#[derive(Debug)]
pub struct Heard {
    /// Without colour, prompts, echo or chatter.
    pub lines: Vec<String>,
    ending: Ending,
    recent: Vec<String>,
}

#[derive(Debug, PartialEq)]
enum Ending {
    Answered,
    Silent(Duration),
    Exited(String),
    Flooded,
}

impl Launcher {
    /// Tries the program once, to learn its chatter and to fail early if it is no Goose game at all.
    pub async fn probe(command: &str, start_with: Option<&str>, patience: Duration) -> Result<Self, String> {
        let (command, start_with) = (command.to_owned(), start_with.map(str::to_owned));
        let launcher = Self { command, start_with, patience, chatter: Arc::default(), prompt: String::new() };
        let mut solution = launcher.start()?;
        let is_reply = |line: &String| line.to_lowercase().contains(&STRANGER.to_lowercase());
        let names_them =
            |lines: &[String]| if lines.iter().any(is_reply) { Progress::Complete } else { Progress::NotYet };
        let joining = format!("add player {STRANGER}");
        let heard = solution.listen(&joining, patience, names_them).await;
        if heard.lines.iter().any(is_reply) && heard.ending == Ending::Answered {
            let mut lines = heard.lines;
            lines.extend(solution.listen("", QUIET, |_| Progress::NotYet).await.lines);
            let prompt = plain(&String::from_utf8_lossy(&solution.unfinished)).trim().to_owned();
            let unprompted = |line: &String| line.trim_start_matches(prompt.as_str()).trim().to_owned();
            let chatter = Arc::new(lines.iter().filter(|line| !is_reply(line)).map(unprompted).collect());
            return Ok(Self { chatter, prompt: if is_reply(&prompt) { String::new() } else { prompt }, ..launcher });
        }
        // It may welcome a player without naming them.
        if heard.ending == Ending::Answered {
            let moved = solution.ask(&format!("move {STRANGER} 1, 2"), names_them).await;
            if moved.lines.iter().any(is_reply) {
                return Ok(launcher);
            }
        }
        let advice = match heard.ending {
            Ending::Silent(_) | Ending::Answered => {
                "\nIt must flush its output after each reply. If it is slow to start, raise --patience."
            }
            _ => "",
        };
        let trouble = heard.trouble().unwrap_or("gave no answer".to_owned());
        Err(format!("`{}` was sent `{joining}`, and {trouble}\n{}{advice}", launcher.command, heard.last_output()))
    }

    pub fn start(&self) -> Result<Solution, String> {
        let mut shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
        if cfg!(windows) {
            shell.args(["/C", &format!("{} 2>&1", self.command)]);
        } else {
            // C and Python hold their output back when it goes to a pipe, unless told not to.
            let unbuffered =
                r#"exec 2>&1; command -v stdbuf >/dev/null && exec stdbuf -oL sh -c "$0"; exec sh -c "$0""#;
            shell.args(["-c", unbuffered, &self.command]);
        }
        let program = Program::start(shell.env("PYTHONUNBUFFERED", "1"))
            .map_err(|error| format!("no shell can be started: {error}"))?;
        Ok(Solution { launcher: self.clone(), program, typed: Vec::new(), unfinished: Vec::new(), recent: Vec::new() })
    }
}

impl Solution {
    /// Types a line, and listens until the reply is complete or the program has no more to say.
    pub async fn ask(&mut self, line: &str, progress: impl Fn(&[String]) -> Progress) -> Heard {
        if line.to_lowercase().starts_with("move")
            && let Some(start) = self.launcher.start_with.take()
        {
            self.listen(&start, QUIET, |_| Progress::NotYet).await;
        }
        let patience = if self.typed.is_empty() { self.launcher.patience } else { self.launcher.patience / 5 };
        self.listen(line, patience, progress).await
    }

    async fn listen(&mut self, line: &str, patience: Duration, progress: impl Fn(&[String]) -> Progress) -> Heard {
        if !line.is_empty() {
            self.typed.push(line.to_owned());
            // If it has stopped reading, its output tells why.
            let _ = timeout(patience, self.program.send(line.as_bytes())).await;
        }
        let (deadline, mut lines, mut bytes, mut chunk) = (Instant::now() + patience, Vec::new(), 0, [0; 4096]);
        let ending = loop {
            let so_far: Vec<_> = lines.iter().cloned().chain(self.sifted(&self.unfinished, line)).collect();
            let until = match (progress(&lines), progress(&so_far)) {
                (Progress::Complete, _) => deadline.min(Instant::now() + AFTERTHOUGHT),
                (_, Progress::NotYet) => deadline,
                _ => deadline.min(Instant::now() + QUIET),
            };
            match timeout_at(until, self.program.output.as_mut().expect("a pipe").read(&mut chunk)).await {
                Ok(Ok(0) | Err(_)) => break Ending::Exited(self.exit_status().await),
                Ok(Ok(read)) => {
                    bytes += read;
                    self.unfinished.extend(&chunk[..read]);
                }
                Err(_) if !so_far.is_empty() => break Ending::Answered,
                Err(_) => break Ending::Silent(patience),
            }
            while let Some(end) = self.unfinished.iter().position(|byte| b"\r\n".contains(byte)) {
                let raw: Vec<_> = self.unfinished.drain(..=end).collect();
                lines.extend(self.sifted(&raw, line));
                self.remember(&raw);
            }
            if bytes > FLOOD {
                break Ending::Flooded;
            }
        };
        // A reply need not end its line.
        if let Some(last) =
            self.sifted(&self.unfinished, line).filter(|_| !line.is_empty() && progress(&lines) != Progress::Complete)
        {
            lines.push(last);
            let raw = std::mem::take(&mut self.unfinished);
            self.remember(&raw);
        }
        Heard { lines, ending, recent: self.recent.clone() }
    }

    /// What a line of output says, if anything, beyond prompts, chatter and the echo of what was `typed`.
    fn sifted(&self, raw: &[u8], typed: &str) -> Option<String> {
        let text = plain(&String::from_utf8_lossy(raw));
        let prompt = self.launcher.prompt.as_str();
        let text = text.trim().trim_start_matches(prompt).trim_end_matches(prompt).trim();
        let text = text.strip_suffix(typed).unwrap_or(text).trim();
        (text.contains(char::is_alphanumeric) && !self.launcher.chatter.contains(text))
            .then(|| text.chars().take(1000).collect())
    }

    fn remember(&mut self, raw: &[u8]) {
        let text = plain(&String::from_utf8_lossy(raw));
        self.recent.extend((!text.trim().is_empty()).then(|| text.trim_end().chars().take(200).collect()));
        self.recent.drain(..self.recent.len().saturating_sub(SHOWN));
    }

    async fn exit_status(&mut self) -> String {
        match timeout(QUIET, self.program.child.wait()).await {
            Ok(Ok(status)) => format!("stopped ({status})"),
            _ => "closed its output".to_owned(),
        }
    }
}

impl Heard {
    /// What the program did instead of answering.
    pub fn trouble(&self) -> Option<String> {
        match &self.ending {
            Ending::Answered => None,
            Ending::Silent(patience) => Some(format!("gave no answer in {patience:.0?}")),
            Ending::Exited(how) => Some(how.clone()),
            Ending::Flooded => Some(format!("flooded its output with over {} kB", FLOOD / 1000)),
        }
    }

    pub fn has_stopped(&self) -> bool {
        matches!(self.ending, Ending::Exited(_))
    }

    pub fn has_flooded(&self) -> bool {
        self.ending == Ending::Flooded
    }

    pub fn shown(&self) -> String {
        self.lines[..self.lines.len().min(SHOWN)].join("\n          ")
    }

    pub fn last_output(&self) -> String {
        // A long stack trace names its cause at the top.
        let top = if self.lines.len() > SHOWN { self.lines[..3].join("\n  ") + "\n  …\n  " } else { String::new() };
        if self.recent.is_empty() {
            "it printed nothing".to_owned()
        } else {
            format!("its last output was:\n  {top}{}", self.recent.join("\n  "))
        }
    }
}
