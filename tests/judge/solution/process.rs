//! The one way to start a stranger's program, talk to it a line at a time, and stop it.

use std::{cell::Cell, collections::HashSet, path::PathBuf, rc::Rc, time::Duration};

use rulebook::console::plain;
use tokio::{
    io::AsyncReadExt as _,
    process::Command,
    time::{Instant, timeout, timeout_at},
};

use super::{Cue, Log, Trouble, cue::waits_for_enter};
use crate::program::Program;

/// A reply that is not the one expected is over once the program has been quiet this long, on a first try.
const QUIET: Duration = Duration::from_millis(300);
/// A second try has this many times the patience.
const MORE_PATIENCE: u32 = 3;
/// More bytes than this in answer to one line is a flood.
const FLOOD: usize = 100_000;
/// How many lines of output a report shows.
const SHOWN: usize = 8;

/// How to start the program, and what is known of its output.
#[derive(Clone, Default)]
pub struct Launcher {
    pub command: String,
    pub folder: Option<PathBuf>,
    /// A line that it needs before play begins.
    pub start_with: Option<String>,
    /// How long it may take to start and answer. Later replies get a fifth of this.
    pub patience: Rc<Cell<Duration>>,
    /// While this is set, every wait is longer.
    pub is_second_try: Rc<Cell<bool>>,
    /// After the reply that was expected, anything that takes it back has this long to arrive.
    pub afterthought: Duration,
    /// Its banner and menus, which are no part of a reply.
    pub chatter: Rc<HashSet<String>>,
    pub prompt: String,
    /// Whether a line that ends in what was typed is an echo.
    pub may_echo: bool,
    /// For a program whose reply is complete when it asks its next question.
    pub cue: Option<Cue>,
}

/// Dropping it kills the program and its children.
pub struct Process {
    launcher: Launcher,
    log: Log,
    program: Program,
    has_answered: bool,
    /// Output after the last line end.
    unfinished: Vec<u8>,
    /// The last few lines of output, chatter included.
    recent: Vec<String>,
}

/// How much of a reply has come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    /// Nothing, or only the likes of "Rolling the dice...".
    NotYet,
    Some,
    Complete,
    /// The game is over, so nothing that follows matters.
    Last,
}

/// What came back for one line.
pub struct Heard {
    /// Without colour, prompts, echo or chatter.
    pub lines: Vec<String>,
    ending: Ending,
    recent: Vec<String>,
}

#[derive(PartialEq)]
enum Ending {
    Answered,
    Silent(Duration),
    /// How, and whether that was a success.
    Exited(String, bool),
    Flooded,
}

impl Launcher {
    pub fn start(&self, log: &Log) -> Process {
        log.entries().typed = Some(Vec::new());
        let mut shell = shell(&self.command);
        // On a pipe, Python holds its output back, and on Windows it does not write UTF-8.
        shell.env("PYTHONUNBUFFERED", "1").env("PYTHONIOENCODING", "utf-8");
        shell.current_dir(self.folder.as_deref().unwrap_or(".".as_ref()));
        let program = Program::start(&mut shell).expect("a shell can be started");
        let (launcher, log) = (self.clone(), log.clone());
        Process { launcher, log, program, has_answered: false, unfinished: Vec::new(), recent: Vec::new() }
    }

    fn longer(&self, wait: Duration) -> Duration {
        wait * if self.is_second_try.get() { MORE_PATIENCE } else { 1 }
    }

    /// How long a program may pause in mid-reply, when it is given the benefit of the doubt.
    fn longest_pause(&self) -> Duration {
        QUIET.max(self.patience.get() / 4)
    }

    fn quiet(&self) -> Duration {
        if self.is_second_try.get() { self.longest_pause() } else { QUIET }
    }
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    // cmd has quoting rules of its own, and strips one pair of quotes from around the whole.
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{command} 2>&1\""));
    shell
}

#[cfg(not(windows))]
fn shell(command: &str) -> Command {
    // C holds its output back when it goes to a pipe, unless told not to.
    let unbuffered = r#"exec 2>&1; command -v stdbuf >/dev/null && exec stdbuf -oL sh -c "$0"; exec sh -c "$0""#;
    let mut shell = Command::new("sh");
    // stdbuf preloads a library, and AddressSanitizer would refuse to come second.
    let theirs = std::env::var("ASAN_OPTIONS").unwrap_or_default();
    shell.args(["-c", unbuffered, command]).env("ASAN_OPTIONS", format!("verify_asan_link_order=0:{theirs}"));
    shell
}

impl Process {
    /// Types a line, if there is one, and listens until the reply is complete or the program has no more to say.
    pub async fn ask(&mut self, line: Option<&str>, progress: impl Fn(&[String]) -> Progress) -> Heard {
        let patience = self.launcher.longer(self.launcher.patience.get()) / if self.has_answered { 5 } else { 1 };
        self.has_answered = true;
        self.listen(line, patience, &progress).await
    }

    /// Like `ask`, where no reply is due.
    pub async fn tell(&mut self, line: Option<&str>) -> Heard {
        self.listen(line, self.launcher.quiet(), &|_| Progress::NotYet).await
    }

    /// What it has printed since its last line end.
    pub fn prompt(&self) -> String {
        plain(&String::from_utf8_lossy(&self.unfinished)).trim().to_owned()
    }

    fn last_line(&self) -> String {
        Some(self.prompt())
            .filter(|prompt| !prompt.is_empty())
            .or_else(|| self.recent.last().cloned())
            .unwrap_or_default()
    }

    async fn listen(
        &mut self,
        line: Option<&str>,
        patience: Duration,
        progress: &dyn Fn(&[String]) -> Progress,
    ) -> Heard {
        let typed = line.unwrap_or_default();
        if line.is_some() {
            self.log.entries().typed.get_or_insert_default().push(typed.to_owned());
            // What it had left open on its last line was a prompt.
            self.unfinished.clear();
            // If it has stopped reading, its output tells why.
            let _ = timeout(patience, self.program.send(typed.as_bytes())).await;
        }
        let (mut lines, mut bytes, mut chunk) = (Vec::new(), 0, vec![0; 16_384]);
        let (launcher, since) = (self.launcher.clone(), Instant::now());
        // Output puts the deadline off, but not for ever.
        let (mut deadline, last_call) = (since + patience, since + launcher.longer(launcher.patience.get()));
        let cue = &launcher.cue;
        let ending = loop {
            let so_far: Vec<_> = lines.iter().cloned().chain(self.sifted(&self.unfinished, typed)).collect();
            let told = progress(&so_far);
            let wait = match (cue, told) {
                (_, Progress::Last) => Duration::ZERO,
                (Some(cue), Progress::Complete) if cue.ends(&self.last_line()) => Duration::ZERO,
                (Some(_), Progress::Some | Progress::Complete) if waits_for_enter(&self.prompt()) => Duration::ZERO,
                // What comes now is learnt as the cue. A line left open is a prompt, but after a whole one more may come.
                (Some(cue), Progress::Complete) if cue.is_worth_waiting_for() => {
                    if self.prompt().is_empty() {
                        launcher.longest_pause()
                    } else {
                        launcher.quiet()
                    }
                }
                (_, Progress::Complete) if progress(&lines) == told => launcher.longer(launcher.afterthought),
                (_, Progress::NotYet) => patience,
                _ => launcher.quiet(),
            };
            if wait.is_zero() {
                break Ending::Answered;
            }
            let until = deadline.min(Instant::now() + wait);
            match timeout_at(until, self.program.output.as_mut().expect("a pipe").read(&mut chunk)).await {
                Ok(Ok(0) | Err(_)) => break self.exit(patience).await,
                Ok(Ok(read)) => {
                    bytes += read;
                    self.unfinished.extend(&chunk[..read]);
                    deadline = deadline.max(last_call.min(Instant::now() + patience));
                }
                Err(_) if told == Progress::Complete => {
                    match cue {
                        Some(cue) => cue.learn(&self.last_line()),
                        None => self.log.entries().has_cut_a_reply |= progress(&lines) != told,
                    }
                    break Ending::Answered;
                }
                Err(_) => {
                    self.log.entries().has_cut_a_reply = true;
                    break if bytes > 0 && !so_far.is_empty() { Ending::Answered } else { Ending::Silent(patience) };
                }
            }
            let whole = self.unfinished.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |end| end + 1);
            for raw in self.unfinished.drain(..whole).collect::<Vec<_>>().split(|byte| b"\r\n".contains(byte)) {
                lines.extend(self.sifted(raw, typed));
                self.remember(raw);
            }
            if bytes > FLOOD {
                break Ending::Flooded;
            }
        };
        // A reply need not end its line, and a question is part of the reply that asks it.
        let is_part_of_it = |_: &String| cue.is_some() || (line.is_some() && progress(&lines) != Progress::Complete);
        if let Some(last) = self.sifted(&self.unfinished, typed).filter(is_part_of_it) {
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
        let text = text.strip_suffix(typed).filter(|_| self.launcher.may_echo).unwrap_or(text).trim();
        // A prompt may count the turns.
        let is_the_prompt =
            !prompt.is_empty() && text.replace(char::is_numeric, "") == prompt.replace(char::is_numeric, "");
        let is_news = text.contains(char::is_alphanumeric) && !is_the_prompt && !self.launcher.chatter.contains(text);
        is_news.then(|| text.to_owned())
    }

    fn remember(&mut self, raw: &[u8]) {
        let text = plain(&String::from_utf8_lossy(&raw[..raw.len().min(300)]));
        self.recent.extend((!text.trim().is_empty()).then(|| text.trim_end().to_owned()));
        self.recent.drain(..self.recent.len().saturating_sub(SHOWN));
    }

    async fn exit(&mut self, patience: Duration) -> Ending {
        match timeout(patience, self.program.child.wait()).await {
            Ok(Ok(status)) => Ending::Exited(format!("stopped ({status})"), status.success()),
            _ => Ending::Exited("closed its output".to_owned(), true),
        }
    }
}

impl Heard {
    /// What the program did instead of answering.
    pub fn trouble(&self) -> Option<(Trouble, String)> {
        match &self.ending {
            Ending::Answered => None,
            Ending::Silent(patience) => Some((Trouble::Silence, format!("gave no answer in {patience:?}"))),
            Ending::Exited(how, _) => Some((Trouble::Breakdown, how.clone())),
            Ending::Flooded => Some((Trouble::Breakdown, format!("flooded its output with over {} kB", FLOOD / 1000))),
        }
    }

    pub fn has_stopped(&self) -> bool {
        matches!(self.ending, Ending::Exited(..))
    }

    pub fn has_crashed(&self) -> bool {
        matches!(self.ending, Ending::Exited(_, false))
    }

    pub fn is_silent(&self) -> bool {
        matches!(self.ending, Ending::Silent(_))
    }

    pub fn has_flooded(&self) -> bool {
        self.ending == Ending::Flooded
    }

    pub fn shown(&self) -> String {
        let lines: Vec<String> = self.lines.iter().take(SHOWN).map(|line| line.chars().take(1000).collect()).collect();
        lines.join("\n          ")
    }

    /// This reply alone, indented. A long one has its middle left out.
    pub fn quoted(&self) -> String {
        let mut lines: Vec<_> = self.lines.iter().map(String::as_str).collect();
        if lines.len() > 2 * SHOWN {
            lines.splice(SHOWN..lines.len() - SHOWN, ["…"]);
        }
        lines.iter().map(|line| format!("\n  {line:.300}")).collect()
    }

    pub fn last_output(&self) -> String {
        // A long stack trace names its cause at the top.
        let top = self.lines.iter().take(3).filter(|_| self.lines.len() > SHOWN).map(|line| format!("{line:.300}\n  "));
        let top = top.collect::<String>() + if self.lines.len() > SHOWN { "…\n  " } else { "" };
        if self.recent.is_empty() {
            "it printed nothing".to_owned()
        } else {
            format!("its last output was:\n  {top}{}", self.recent.join("\n  "))
        }
    }
}
