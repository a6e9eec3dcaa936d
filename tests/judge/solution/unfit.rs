//! Why a program cannot be judged at all.

use std::fmt;

use super::{Heard, Launcher, Process, Progress, Trouble};

const NOT_JUDGED: &str = "not judged";
const HUNG: &str = "hung";
const REPLIT: &str = "`from replit import clear` works only on Replit. Delete that line and the calls of clear(), \
                      or put a file replit.py beside the program, with the one line: def clear(): pass";
const TERMINAL: &str = "If it wants a terminal: the judge has none to give, and talks through pipes. It must read lines \
                        from standard input, and not through System.console(), curses, raw keys or /dev/tty.";

#[derive(Clone)]
pub struct Unfit {
    /// A word or two, for a table of marks.
    pub state: &'static str,
    pub why: String,
    /// For whoever runs the judge. Only this may name a flag.
    pub hint: &'static str,
}

impl Unfit {
    pub fn new(why: String, hint: &'static str) -> Self {
        Self { state: NOT_JUDGED, why, hint }
    }

    /// `fault` and `hint` are for a program that did answer what was `sent`.
    pub fn after(launcher: &Launcher, sent: &str, heard: &Heard, fault: &str, hint: &'static str) -> Self {
        let sent = if sent.is_empty() { "was started".to_owned() } else { format!("was sent `{sent}`") };
        let (state, what, hint) = match heard.trouble() {
            Some((Trouble::Silence, what)) => (
                HUNG,
                format!("{what}. Does it read standard input, and flush its output after each reply?"),
                "If it is slow to start, raise --patience.",
            ),
            Some((_, what)) if heard.has_stopped() => ("did not start", what, ""),
            Some((_, what)) => ("flooded", what, ""),
            None => (NOT_JUDGED, fault.to_owned(), hint),
        };
        let mut why = format!("`{}` {sent}, and {what}\n{}", launcher.command, heard.last_output());
        if heard.has_crashed() && why.contains("'replit'") {
            why = format!("{why}\n{REPLIT}");
        } else if heard.has_stopped() && may_want_a_terminal(&heard.lines) {
            why = format!("{why}\n{TERMINAL}");
        }
        Self { state, why, hint }
    }

    /// A program may print its banner and then hang, which only a further line shows.
    pub async fn or_hung(self, process: &mut Process) -> Self {
        let any_reply = |lines: &[String]| if lines.is_empty() { Progress::NotYet } else { Progress::Some };
        let is_deaf = self.state == NOT_JUDGED && process.ask(Some("?"), any_reply).await.is_silent();
        Self { state: if is_deaf { HUNG } else { self.state }, ..self }
    }
}

/// It has stopped without a word, or with one of these.
fn may_want_a_terminal(output: &[String]) -> bool {
    let signs = ["console", "terminal", "tty", "ioctl", "curses", "termios", "rawmode", "raw mode", "interactive"];
    let output = output.join("\n").to_lowercase().replace("console.log", "").replace("pretty", "");
    output.is_empty() || signs.iter().any(|sign| output.contains(sign))
}

impl fmt::Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", format!("{}\n{}", self.why, self.hint).trim_end())
    }
}
