//! Writes a game down as a feature file, while it is played.
//!
//! Users keep these files, so the steps written here must go on being understood.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{
    Chance, Problem, Reply, plain,
    words::{listed, timestamp},
};
use crate::{
    Die,
    battleship::{Fleet, Square, UpperGrid},
    higher_lower::{Account, Deck},
};

/// These keep a recording within what the runner will read.
const MOST_REPLIES: usize = 10_000;
const LARGEST_FILE: u64 = 10_000_000;

/// Luck that notes how it fell as the steps that would state it.
pub struct LuckRecorder {
    luck: Box<dyn Chance>,
    dice: Vec<Die>,
    steps: Vec<String>,
}

impl LuckRecorder {
    pub fn new(luck: Box<dyn Chance>) -> Self {
        Self { luck, dice: Vec::new(), steps: Vec::new() }
    }

    /// The `Given` steps for all the luck since the last call.
    pub fn take_steps(&mut self) -> String {
        let dice = (!self.dice.is_empty()).then(|| format!("the dice will show {}", listed(self.dice.drain(..))));
        self.steps.drain(..).chain(dice).map(|step| format!("    Given {step}\n")).collect()
    }
}

impl Chance for LuckRecorder {
    fn die(&mut self) -> Die {
        let die = self.luck.die();
        self.dice.push(die);
        die
    }

    fn fleet(&mut self) -> Fleet {
        let fleet = self.luck.fleet();
        self.steps.push(format!("the next random fleet will be:{}", doc_string(&fleet.to_string())));
        fleet
    }

    /// It needs no step, since the recording holds a command for each ship.
    fn fleet_around(&mut self, placed: &Fleet) -> Fleet {
        self.luck.fleet_around(placed)
    }

    fn shot(&mut self, grid: &UpperGrid) -> Option<Square> {
        self.luck.shot(grid).inspect(|square| self.steps.push(format!("the computer will fire at {square}")))
    }

    fn deck(&mut self, load: &dyn Fn() -> Result<Deck, Problem>) -> Result<Deck, Problem> {
        self.luck.deck(load).inspect(|deck| self.steps.push(format!("the shuffled deck will be:{}", table(deck))))
    }

    fn now(&mut self) -> SystemTime {
        let now = self.luck.now();
        self.steps.push(format!("the clock will read {}", timestamp(now)));
        now
    }
}

/// A file that is a passing feature after every write.
pub struct Recording {
    path: PathBuf,
    file: File,
    title: &'static str,
    rounds: usize,
    length: u64,
    replies: usize,
}

impl Recording {
    /// Creates the file. It is whole once its first round has begun.
    pub fn create(path: &Path, overwrite: bool, title: &'static str) -> Result<Self, Problem> {
        let file = open_alone(path, overwrite).map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => format!("Another game is recording to {}. Pick another name", path.display()),
            io::ErrorKind::AlreadyExists => {
                format!("{} exists already. Pick another name, or add --overwrite", path.display())
            }
            _ => format!("{}: {error}", path.display()),
        })?;
        Ok(Self { path: path.to_owned(), file, title, length: 0, replies: 0, rounds: 0 })
    }

    /// Each round is a scenario. `luck` is what the game drew as it started.
    pub fn begin_round(&mut self, command: &str, luck: &str, opening: Option<&Reply>) -> Result<(), Problem> {
        self.rounds += 1;
        let heading = match self.rounds {
            1 => format!(
                "Feature: {}, recorded
  A game played at the console, with its luck written out. If a reply looks
  wrong, change it to the one you expected: this is then a failing test.

  Scenario: The game as it was played",
                self.title
            ),
            round => format!("\n  Scenario: Round {round}"),
        };
        let then = opening.map_or("the system should wait for a command".to_owned(), responds);
        self.append(&format!("{heading}\n{luck}    When the user starts \"{command}\"\n    Then {then}\n"))
    }

    pub fn add(&mut self, luck: &str, line: &str, reply: &Reply) -> Result<(), Problem> {
        self.replies += 1;
        if self.replies > MOST_REPLIES || self.length > LARGEST_FILE {
            let megabytes = LARGEST_FILE / 1_000_000;
            return Err(format!(
                "{}: a recording holds at most {MOST_REPLIES} replies or {megabytes} MB",
                self.path.display()
            )
            .into());
        }
        self.append(&format!("\n{luck}    When the user writes \"{line}\"\n    Then {}\n", responds(reply)))
    }

    /// One write, so that an interrupt falls before it or after it.
    fn append(&mut self, text: &str) -> Result<(), Problem> {
        self.file.write_all(text.as_bytes()).map_err(|error| {
            // Half an exchange would spoil the rest. If even this fails, the error says enough.
            let _ = self.file.set_len(self.length);
            format!("{}: {error}", self.path.display())
        })?;
        self.length += text.len() as u64;
        Ok(())
    }
}

/// Opens an empty file that no other game can record to. While another game has it, that is `WouldBlock`.
fn open_alone(path: &Path, overwrite: bool) -> io::Result<File> {
    let mut options = File::options();
    // A lock would keep out readers too on Windows. This is FILE_SHARE_READ.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
    let file = options.write(true).create(true).create_new(!overwrite).open(path)?;
    // A device such as /dev/null is neither locked nor emptied.
    if file.metadata()?.is_file() {
        // A folder that has no locks is no reason not to record.
        #[cfg(not(windows))]
        if let Err(taken @ std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(taken.into());
        }
        file.set_len(0)?;
    }
    Ok(file)
}

fn responds(reply: &Reply) -> String {
    let text = plain(&reply.text);
    if text.contains('\n') {
        format!("the system should respond:{}", doc_string(&text))
    } else {
        format!("the system should respond \"{text}\"")
    }
}

fn doc_string(text: &str) -> String {
    let fence = if text.contains(r#"""""#) || text.contains(r#"\"\"\""#) { "```" } else { r#"""""# };
    [fence].into_iter().chain(text.lines()).chain([fence]).map(|line| format!("\n      {line}")).collect()
}

fn table(deck: &Deck) -> String {
    let cells = |Account { profile, followers }: &Account| {
        [&profile.name, &followers.to_string(), &profile.description, &profile.country]
            .map(|cell| cell.replace('\\', r"\\").replace('|', r"\|"))
    };
    let header = ["name", "followers", "description", "country"].map(str::to_owned);
    let rows: Vec<_> = [header].into_iter().chain(deck.accounts().iter().map(cells)).collect();
    // One very long cell does not widen every row.
    let widths: [usize; 4] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0).min(60));
    let padded =
        |row: &[String; 4]| row.iter().zip(widths).map(|(cell, width)| format!(" {cell:width$} |")).collect::<String>();
    rows.iter().map(|row| format!("\n      |{}", padded(row))).collect()
}
