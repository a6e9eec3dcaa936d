//! Tries a program before it is judged, to learn its habits and to stop early if it cannot be played at all.

use std::{rc::Rc, time::Duration};

use rulebook::goose::Game;

use super::compare::tells_of_a_move;
use crate::judge::solution::{Heard, Launcher, Log, Process, Progress};

/// Names that no menu would use as its example.
const STRANGERS: [&str; 2] = ["Zebedeo", "Quirino"];

/// What the kata leaves open, and this program has settled in its own way.
#[derive(Clone)]
pub struct Habits {
    pub launcher: Launcher,
    pub wants_two: bool,
    pub takes_turns: bool,
}

impl Habits {
    /// Types the line, if there is one, that goes between the players joining and the first move.
    pub async fn start_play(&self, process: &mut Process) {
        if let Some(line) = &self.launcher.start_with {
            process.tell(Some(line)).await;
        }
    }

    /// Whether the last of these moves is made, with this many players. A move that is not gets the answer instead.
    async fn try_moves(&self, players: usize, moves: &[&str]) -> Result<(), Heard> {
        let (mut process, mut game) = (self.launcher.start(&Log::default()), Game::default());
        for name in &STRANGERS[..players] {
            game.add_player(name).expect("the name is free");
            process.ask(Some(&format!("add player {name}")), any_reply).await;
        }
        self.start_play(&mut process).await;
        for dice in moves {
            let progress =
                |lines: &[String]| if tells_of_a_move(lines, &game) { Progress::Some } else { Progress::NotYet };
            let heard = process.ask(Some(format!("move {} {dice}", STRANGERS[0]).trim_end()), progress).await;
            if !tells_of_a_move(&heard.lines, &game) {
                return Err(heard);
            }
        }
        Ok(())
    }
}

pub fn any_reply(lines: &[String]) -> Progress {
    if lines.is_empty() { Progress::NotYet } else { Progress::Some }
}

/// `will_move` is whether any scenario to be run moves a player.
pub async fn probe(launcher: Launcher, will_move: bool) -> Result<Habits, String> {
    let launcher =
        with_chatter(Launcher { afterthought: Duration::from_millis(10), may_echo: true, ..launcher }).await?;
    let habits = Habits { launcher, wants_two: false, takes_turns: false };
    if !will_move {
        return Ok(habits);
    }
    let (alone, in_company, twice, own_dice) = futures::join!(
        habits.try_moves(1, &["1, 2"]),
        habits.try_moves(2, &["1, 2"]),
        habits.try_moves(2, &["1, 2", "2, 2"]),
        habits.try_moves(2, &[""]),
    );
    match (&alone, &in_company) {
        (Err(_), Err(heard)) if own_dice.is_err() => {
            let complaint = habits.launcher.complain(&format!("move {} 1, 2", STRANGERS[0]), heard, "moved nobody");
            Err(format!(
                "{complaint}\nIf it needs a line such as `play` once the players have joined, give it with --start-with LINE.\n\
                 If it cannot move players yet, judge what it has with --tags @kata-1."
            ))
        }
        _ => Ok(Habits {
            wants_two: alone.is_err() && in_company.is_ok(),
            takes_turns: in_company.is_ok() && twice.is_err(),
            ..habits
        }),
    }
}

async fn with_chatter(launcher: Launcher) -> Result<Launcher, String> {
    let mut process = launcher.start(&Log::default());
    let is_reply = |line: &String| line.to_lowercase().contains(&STRANGERS[0].to_lowercase());
    let names_them = |lines: &[String]| if lines.iter().any(is_reply) { Progress::Complete } else { Progress::NotYet };
    let joining = format!("add player {}", STRANGERS[0]);
    let heard = process.ask(Some(&joining), names_them).await;
    if heard.trouble().is_some() {
        return Err(launcher.complain(&joining, &heard, ""));
    }
    // It may welcome a player without naming them, and then there is no telling its banner from its reply.
    if !heard.lines.iter().any(is_reply) {
        return Ok(launcher);
    }
    let lines = [heard.lines, process.tell(None).await.lines].concat();
    let prompt = process.prompt();
    let unprompted = |line: &String| line.trim_start_matches(prompt.as_str()).trim().to_owned();
    let chatter = Rc::new(lines.iter().filter(|line| !is_reply(line)).map(unprompted).collect());
    Ok(Launcher { chatter, prompt: if is_reply(&prompt) { String::new() } else { prompt }, ..launcher })
}
