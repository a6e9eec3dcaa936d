//! Somebody's Goose game, with our own playing along as the referee.
//!
//! A reply that tells the referee's move is passed on in the kata's words, so the steps need not know of
//! wording. Any other is passed on as it came.

mod blame;
mod compare;
mod dice;
mod meaning;
mod probe;
mod route;
mod seating;

use std::collections::HashMap;

use async_trait::async_trait;
pub use blame::PRANK;
use blame::Purpose;
use compare::{Match, Told};
pub use probe::{Habits, probe};
use rulebook::{
    console::{Chance, Console as _, Luck, goose::Goose, plain},
    goose::{Board, Game},
};

use super::{Blame, Brief, Heard, Log, Process, Progress, Trouble};
use crate::{
    drivers::{Driver, GooseDriver, Refusal},
    world,
};

pub struct Solution {
    habits: Habits,
    luck: world::Luck,
    log: Log,
    brief: Brief,
    process: Option<Process>,
    /// The game as the scenario has it.
    stated: Game,
    /// Whoever the scenario's lines have moved, or sent to another space.
    moved: Vec<String>,
    /// How many of those lines have been played.
    actions: usize,
    /// A player's joining was not answered as it should be, so the program may not know them.
    has_misjoined: bool,
    /// The game as the program should have it: maybe with a bystander, or with the Bridge on a plain board.
    referee: Game,
    /// The moves made, which say whose turn it is.
    moves: usize,
    /// What the program said of each player's latest move.
    last_moves: HashMap<String, String>,
    /// The latest reply, if it told another move than the referee's.
    dissent: Option<Dissent>,
    /// Held back, since a wrong move found later matters more.
    wording: Option<Rewording>,
}

/// A reply that means the right thing in other words.
struct Rewording {
    message: String,
    /// The step that has the right words.
    step: Option<usize>,
}

struct Dissent {
    message: String,
    before: Game,
    mover: String,
    told: Told,
    /// The one that typed the line.
    step: Option<usize>,
    /// A step quotes the reply, or has asked where the program put somebody, so the scenario is the judge of that.
    is_checked: bool,
}

/// A line, with what the referee and the program made of it.
struct Exchange {
    line: String,
    before: Game,
    /// The referee's reply, or its refusal.
    due: Result<String, String>,
    heard: Heard,
    likeness: Match,
}

impl Solution {
    pub fn new(habits: &Habits, brief: &Brief, luck: &world::Luck, log: &Log) -> Self {
        Self {
            habits: habits.clone(),
            luck: luck.clone(),
            log: log.clone(),
            brief: brief.clone(),
            process: None,
            stated: Game::default(),
            moved: Vec::new(),
            actions: 0,
            has_misjoined: false,
            referee: Game::default(),
            moves: 0,
            last_moves: HashMap::new(),
            dissent: None,
            wording: None,
        }
    }

    /// Types a line, which the referee plays too.
    async fn exchange(&mut self, line: &str, purpose: Purpose) -> Exchange {
        if is_a_move(line) {
            self.habits.check_moves(&self.log);
        }
        let before = self.referee.clone();
        let (due, after) = reply_of(before.clone(), line, &mut Luck::new(None));
        let (Ok(expected) | Err(expected)) = &due;
        let process = self.process.as_mut().expect("it has been started");
        if mover_in(line, &before).is_some() && self.moves == 0 {
            self.habits.start_play(process).await;
        }
        let progress = |lines: &[String]| match (purpose, line.strip_prefix("add player ")) {
            (Purpose::SettingUp, Some(name)) => probe::welcome(name, lines),
            // Only in the kata's own words is it certain that nothing is left to tell.
            (Purpose::Playing, _) if !compare::is_exact(expected, lines, &before) => {
                compare::progress(expected, lines, &before).min(Progress::Some)
            }
            _ => compare::progress(expected, lines, &before),
        };
        let heard = process.ask(Some(line), progress).await;
        self.moves += usize::from(due.is_ok() && mover_in(line, &before).is_some());
        self.referee = after;
        let is_a_stray_prank = compare::told(&heard.lines, &before).pranked.is_some() && !expected.contains("there is");
        let mut likeness = compare::reply(line, &due, &heard.lines, &before);
        if is_a_stray_prank && self.brief.part.is_none_or(|part| part == PRANK) {
            likeness = Match::Wrong;
        }
        let exchange = Exchange { line: line.to_owned(), before, due, heard, likeness };
        let told = compare::about_a_player(&exchange.heard.lines, &exchange.before);
        let last_move = mover_in(line, &exchange.before).and_then(|mover| self.last_moves.insert(mover, told));
        let (own, last_move) = (self.brief.part, last_move.unwrap_or_default());
        let at_fault = || blame::feature_at_fault(&exchange, &last_move, purpose, own, self.habits.moves_truly);
        self.log.entries().blame = match likeness {
            Match::Wrong
                if self.has_misjoined && !compare::tells_of_a_move(&exchange.heard.lines, &exchange.before) =>
            {
                Some(Blame::Likely(blame::JOINING))
            }
            Match::Wrong => at_fault().map(Blame::Sure),
            _ => None,
        };
        // A refusal that the kata does not word may be silent, but a stack trace is not a refusal.
        let Exchange { heard, due, .. } = &exchange;
        let must_answer = due.is_ok() || self.brief.is_from_source;
        if heard.has_flooded() || (heard.has_stopped() && due.is_err()) || (heard.lines.is_empty() && must_answer) {
            self.log.check_alive(line, heard);
        }
        exchange
    }

    /// Types one of the scenario's own lines, to which the steps may quote `our_words`.
    /// The error is a reply that means something else than the referee's.
    async fn play(&mut self, line: &str, our_words: &str) -> Result<(), String> {
        let mut exchange = self.exchange(line, Purpose::Playing).await;
        if exchange.likeness == Match::Wrong {
            self.try_other_readings(&mut exchange);
            self.log.entries().blame.take_if(|_| exchange.likeness != Match::Wrong);
        }
        let Exchange { before, heard, likeness, due, .. } = &exchange;
        let what = if due.as_ref().is_ok_and(|due| compare::is_move(due)) { "move" } else { "reply" };
        let quoting = |words: &str| self.brief.check_that_quotes(self.actions, words);
        let (step, action) = (quoting(our_words), self.brief.action(self.actions));
        let is_quoted = quoting(&heard.lines.join("\n")).is_some();
        self.actions += 1;
        // A coach's own scenario may ask for a reply that our game does not have.
        let is_asked_for = step.is_none() && is_quoted;
        match likeness {
            Match::Exact => return Ok(()),
            Match::Reworded if !is_asked_for => {
                if self.brief.is_from_source || (self.brief.is_strict && step.is_some()) {
                    let gist = if what == "move" { "the move is right" } else { "the reply means the same" };
                    let message = format!("{gist}, but the wording differs\n{}", exchange.difference());
                    self.wording.get_or_insert(Rewording { message, step: step.or(action) });
                }
                return Ok(());
            }
            _ => {}
        }
        if !compare::tells_of_a_move(&heard.lines, before) {
            self.log.check_alive(line, heard);
        }
        self.dissent = Some(Dissent {
            message: format!("wrong {what}\n{}", exchange.difference()),
            mover: mover_in(line, before).unwrap_or_default(),
            told: compare::told(&heard.lines, before),
            before: before.clone(),
            step: action,
            is_checked: is_quoted,
        });
        Err(heard.lines.join("\n"))
    }

    /// The prank is optional, and the first moves may be played on a board that already has the Bridge.
    fn try_other_readings(&mut self, exchange: &mut Exchange) {
        let Exchange { line, before, heard, .. } = &*exchange;
        let (without_prank, after) = reply_of(before.clone().without_prank(), line, &mut Luck::new(None));
        let is_a_prank = after.players() != self.referee.players();
        if is_a_prank && compare::reply(line, &without_prank, &heard.lines, before) != Match::Wrong {
            self.log.not_applicable("the program does not play the prank here, which is optional");
        }
        if let Some(full) = route::on_full_board(before).filter(|_| before.board() == Board::Plain) {
            let (due, after) = reply_of(full, line, &mut Luck::new(None));
            (exchange.likeness, self.referee) = (compare::reply(line, &due, &heard.lines, before), after);
        }
    }

    /// A reply that no step has looked at must still tell the right move.
    fn settle_dissent(&self) {
        if let Some(dissent) = self.dissent.as_ref().filter(|dissent| !dissent.is_checked) {
            self.log.entries().blamed_step = dissent.step;
            panic!("{}", dissent.message);
        }
    }

    /// What the scenario has only stated, the program has not been asked.
    fn assert_started(&self) {
        if self.process.is_none() {
            self.log.not_applicable("this scenario types nothing into the program");
        }
    }
}

impl Exchange {
    fn difference(&self) -> String {
        let (Ok(expected) | Err(expected)) = &self.due;
        format!("expected: {expected}\n but got: {}", self.heard.shown())
    }
}

#[async_trait(?Send)]
impl GooseDriver for Solution {
    fn position(&mut self) -> &mut Game {
        if self.process.is_some() {
            self.log.not_applicable("a program cannot be set up in mid-game");
        }
        &mut self.stated
    }

    async fn throw_dice(&mut self, moves: usize) -> Vec<[u32; 2]> {
        // A game on the program's own dice is short, and a crash in it may be any feature's.
        if self.habits.moves_truly {
            Self::new(&self.habits, &self.brief, &self.luck, &self.log).play_a_long_game().await;
        }
        dice::collect(&self.habits, &self.log, moves).await
    }

    async fn space(&mut self, name: &str) -> u8 {
        self.assert_started();
        let agreed = self.stated.player(name).unwrap_or_else(|refusal| panic!("{refusal}")).clone();
        let Some(Dissent { before, mover, told, is_checked, message, .. }) = &mut self.dissent else {
            return agreed.space;
        };
        let place = before.players().iter().position(|player| player.name == agreed.name);
        let space = match told.pranked {
            _ if *mover == agreed.name => told.mover,
            Some((pranked, space)) if Some(pranked) == place => Some(space),
            _ => place.map(|place| before.players()[place].space.into()),
        };
        *is_checked |= space != Some(agreed.space.into());
        space.and_then(|space| space.try_into().ok()).unwrap_or_else(|| panic!("{message}"))
    }

    async fn has_moved(&mut self, name: &str) -> bool {
        let space = self.space(name).await;
        self.stated.player(name).is_ok_and(|player| self.moved.contains(&player.name) || player.space != space)
    }

    async fn type_line(&mut self, line: &str) -> Result<String, Refusal> {
        self.settle_dissent();
        if self.dissent.is_some() {
            self.log.not_applicable("the program has left the rules that the referee knows");
        }
        let dice_rolled = self.luck.dice_rolled();
        let (in_the_katas_words, after) = reply_of(self.stated.clone(), line, &mut self.luck);
        // The program has dice of its own, so those that the scenario assumes are typed out.
        let assumed = in_the_katas_words.iter().filter(|_| self.luck.dice_rolled() > dice_rolled);
        let dice = assumed.filter_map(|reply| compare::dice_thrown(std::slice::from_ref(reply), "")).next();
        let line = dice.map_or(line.to_owned(), |[first, second]| format!("{line} {first}, {second}"));
        self.prepare_for(&line, &after).await;
        let elsewhere = self.stated.players().iter().filter(|player| !after.players().contains(player));
        let mover = mover_in(&line, &self.stated).filter(|_| in_the_katas_words.is_ok());
        self.moved.extend(elsewhere.map(|player| player.name.clone()).chain(mover));
        self.stated = after;
        let (Ok(our_words) | Err(our_words)) = &in_the_katas_words;
        match self.play(&line, our_words).await {
            Ok(()) => Ok(in_the_katas_words?),
            Err(its_own_words) => Ok(its_own_words),
        }
    }

    async fn players(&mut self) -> Vec<String> {
        if let Some(dissent) = self.dissent.as_ref().filter(|dissent| dissent.mover.is_empty()) {
            panic!("{}", dissent.message);
        }
        self.stated.players().iter().map(|player| player.name.clone()).collect()
    }

    async fn winner(&mut self) -> Option<String> {
        self.assert_started();
        match &self.dissent {
            Some(dissent) => dissent.told.has_won.then(|| dissent.mover.clone()),
            None => self.stated.winner().map(|player| player.name.clone()),
        }
    }

    async fn finish(&mut self) {
        self.settle_dissent();
        // A scenario that is only about joining must not fail over a fault in moving.
        let has_tried_a_move = self.log.entries().typed.iter().flatten().any(|line| is_a_move(line));
        if has_tried_a_move && self.process.is_some() && self.dissent.is_none() {
            self.follow_up().await;
        }
        if let Some(Rewording { message, step }) = &self.wording {
            self.log.entries().blamed_step = *step;
            self.log.stop(Trouble::Wording, message);
        }
    }
}

#[async_trait(?Send)]
impl Driver for Solution {
    async fn snapshot(&mut self) -> String {
        self.dissent.as_ref().map_or_else(|| format!("{:?}", self.stated), |dissent| dissent.message.clone())
    }

    async fn is_over(&mut self) -> bool {
        self.winner().await.is_some()
    }
}

fn reply_of(game: Game, line: &str, luck: &mut dyn Chance) -> (Result<String, String>, Game) {
    let mut console = Goose::new(game);
    let reply = console.reply(&line.split_whitespace().collect::<Vec<_>>().join(" "), luck);
    (reply.map(|reply| plain(&reply.text)).map_err(|refusal| refusal.to_string()), console.game)
}

fn is_a_move(line: &str) -> bool {
    line.to_lowercase().starts_with("move")
}

/// The player whom a line moves, if it is a move by one who has joined.
fn mover_in(line: &str, game: &Game) -> Option<String> {
    let rest = line.to_lowercase().strip_prefix("move ")?.to_owned() + " ";
    let names = game.players().iter().map(|player| player.name.clone());
    names.filter(|name| rest.starts_with(&(name.to_lowercase() + " "))).max_by_key(String::len)
}
