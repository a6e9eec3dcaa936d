//! Tries a program before it is judged, to learn its habits and to stop early if it cannot be played at all.

use std::{rc::Rc, time::Duration};

use futures::StreamExt as _;
use rulebook::{console::Luck, goose::Game};

use super::{
    compare::{self, Match, claims_a_move, tells_of_a_move},
    reply_of,
};
use crate::judge::solution::{Heard, Launcher, Log, Process, Progress, Trouble, Unfit};

/// Names that no menu would use as its example.
const STRANGERS: [&str; 2] = ["Zebedeo", "Quirino"];

/// What the kata leaves open, and this program has settled in its own way.
#[derive(Clone)]
pub struct Habits {
    pub launcher: Launcher,
    pub wants_two: bool,
    pub takes_turns: bool,
    /// Whether it gets a plain move from Start right. If not, no other wrong move proves anything more.
    pub moves_truly: bool,
    /// How it answers a move, if it makes none.
    pub moves_nobody: Option<Unfit>,
}

/// What became of a trial move.
enum Trial {
    /// And each move was told as the kata has it, in whatever words.
    Moved {
        is_true: bool,
    },
    Declined(Heard),
    /// That is for a scenario to report.
    BrokeDown,
}

impl Habits {
    /// Types the line, if there is one, that goes between the players joining and the first move.
    pub async fn start_play(&self, process: &mut Process) {
        if let Some(line) = &self.launcher.start_with {
            process.tell(Some(line)).await;
        }
    }

    /// Stops a scenario that needs a move, if the program makes none.
    pub fn check_moves(&self, log: &Log) {
        if self.moves_nobody.is_some() {
            log.stop(Trouble::NotBuilt, "it moves nobody yet");
        }
    }

    /// Has the first of this many players make these moves.
    async fn try_moves(&self, players: usize, moves: &[&str]) -> Trial {
        let (mut process, mut game) = (self.launcher.start(&Log::default()), Game::default());
        for name in &STRANGERS[..players] {
            game.add_player(name).expect("the name is free");
            // None of the last welcome may be left over, to be taken for a move.
            let is_last = game.players().len() == players;
            let progress = |lines: &[String]| if is_last { any_reply(lines) } else { welcome(name, lines) };
            process.ask(Some(&format!("add player {name}")), progress).await;
        }
        self.start_play(&mut process).await;
        let mut is_true = true;
        for (at, dice) in moves.iter().enumerate() {
            let told = if at + 1 == moves.len() { Progress::Complete } else { Progress::Some };
            let progress = |lines: &[String]| if tells_of_a_move(lines, &game) { told } else { Progress::NotYet };
            let line = format!("move {} {dice}", STRANGERS[0]);
            let mut heard = process.ask(Some(line.trim_end()), progress).await;
            if heard.is_silent() {
                // The next reply tells a program that passes over a line from one that is slow or stuck.
                let next = process.ask(Some("add player Ultimo"), any_reply).await;
                if next.is_silent() {
                    return Trial::BrokeDown;
                }
                heard.lines = next.lines;
            }
            if tells_of_a_move(&heard.lines, &game) || claims_a_move(&heard.lines, &game) {
                let (due, after) = reply_of(game.clone(), &line, &mut Luck::new(None));
                is_true &= compare::reply(&line, &due, &heard.lines, &game) != Match::Wrong;
                game = after;
                continue;
            }
            return if heard.has_crashed() || heard.has_flooded() { Trial::BrokeDown } else { Trial::Declined(heard) };
        }
        Trial::Moved { is_true }
    }
}

fn any_reply(lines: &[String]) -> Progress {
    if lines.is_empty() { Progress::NotYet } else { Progress::Some }
}

/// How much has come of the reply to a player's joining.
pub fn welcome(name: &str, lines: &[String]) -> Progress {
    if lines.iter().any(|line| line.contains(name)) { Progress::Complete } else { any_reply(lines) }
}

/// `will_move` is whether any scenario to be run moves a player.
pub async fn probe(launcher: Launcher, will_move: bool, concurrency: usize) -> Result<Habits, Unfit> {
    let launcher =
        with_chatter(Launcher { afterthought: Duration::from_millis(10), may_echo: true, ..launcher }).await?;
    let habits = Habits { launcher, wants_two: false, takes_turns: false, moves_truly: true, moves_nobody: None };
    if !will_move {
        return Ok(habits);
    }
    let plays: [(usize, &[&str]); 4] = [(1, &["1, 2"]), (2, &["1, 2"]), (2, &["1, 2", "2, 2"]), (2, &[""])];
    let try_all = || {
        let trials = futures::stream::iter(plays).map(|(players, moves)| habits.try_moves(players, moves));
        trials.buffered(concurrency).collect::<Vec<_>>()
    };
    let mut trials = try_all().await;
    // It may only be slow.
    if trials.iter().all(|trial| matches!(trial, Trial::Declined(_))) {
        habits.launcher.is_second_try.set(true);
        trials = try_all().await;
        habits.launcher.is_second_try.set(false);
    }
    let [alone, in_company, twice, own_dice] = std::array::from_fn(|at| &trials[at]);
    // A prompt may read like a move, though hardly like the right one.
    let rank = |trial: &Trial| if let Trial::Moved { is_true } = trial { Some(*is_true) } else { None };
    let moves_nobody = match (alone, in_company, own_dice) {
        (Trial::Declined(_), Trial::Declined(heard), Trial::Declined(_)) => Some(Unfit::new(
            format!("it was sent `move {} 1, 2`, and moved nobody\n{}", STRANGERS[0], heard.last_output()),
            "If it needs a line such as `play` once the players have joined, give it with --start-with LINE.",
        )),
        _ => None,
    };
    Ok(Habits {
        wants_two: rank(alone) < rank(in_company),
        takes_turns: rank(twice) < rank(in_company),
        moves_truly: rank(alone).max(rank(in_company)) == Some(true),
        moves_nobody,
        ..habits
    })
}

async fn with_chatter(launcher: Launcher) -> Result<Launcher, Unfit> {
    let mut process = launcher.start(&Log::default());
    let is_reply = |line: &String| line.to_lowercase().contains(&STRANGERS[0].to_lowercase());
    let names_them = |lines: &[String]| if lines.iter().any(is_reply) { Progress::Complete } else { Progress::NotYet };
    let joining = format!("add player {}", STRANGERS[0]);
    let heard = process.ask(Some(&joining), names_them).await;
    if heard.trouble().is_some() {
        return Err(Unfit::after(&launcher, &joining, &heard, "", ""));
    }
    // It may welcome a player without naming them, and then there is no telling its banner from its reply.
    if !heard.lines.iter().any(is_reply) {
        // But one that prints a banner and hangs has nothing for the next player.
        let joining = format!("add player {}", STRANGERS[1]);
        let heard = process.ask(Some(&joining), any_reply).await;
        return if heard.is_silent() { Err(Unfit::after(&launcher, &joining, &heard, "", "")) } else { Ok(launcher) };
    }
    let lines = [heard.lines, process.tell(None).await.lines].concat();
    // A prompt may have a line of its own.
    let prompt = Some(process.prompt()).filter(|open| !open.is_empty()).or(lines.last().cloned()).unwrap_or_default();
    let unprompted = |line: &String| line.trim_start_matches(prompt.as_str()).trim().to_owned();
    let chatter = Rc::new(lines.iter().filter(|line| !is_reply(line)).map(unprompted).collect());
    Ok(Launcher { chatter, prompt: if is_reply(&prompt) { String::new() } else { prompt }, ..launcher })
}
