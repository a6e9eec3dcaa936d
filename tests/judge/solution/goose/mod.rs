//! Somebody's Goose game, with our own playing along as the referee.
//!
//! A reply that tells the referee's move is passed on in the kata's words, so the steps need not know of
//! wording. Any other is passed on as it came.

mod compare;
mod dice;
mod meaning;
mod probe;
mod route;
mod seating;

use async_trait::async_trait;
use compare::{Match, Told};
pub use probe::{Habits, probe};
use rulebook::{
    console::{Chance, Console as _, Luck, goose::Goose, plain},
    goose::{Board, Game, START},
};

use super::{Brief, Heard, Log, Process, Trouble};
use crate::{
    drivers::{Driver, GooseDriver, Refusal},
    world,
};

/// The kata's last feature, which is optional.
pub const PRANK: usize = 7;
const BEFORE_ANY_PRANK: &str = "the move goes wrong before any prank, which is another feature's to judge";
const AT_THE_BRIDGE: &str = "the move goes wrong at The Bridge, which is another feature's to judge";

pub struct Solution {
    habits: Habits,
    luck: world::Luck,
    log: Log,
    brief: Brief,
    process: Option<Process>,
    /// The game as the scenario has it.
    stated: Game,
    /// The game as the Givens left it.
    opening: Game,
    /// The game as the program should have it: maybe with a bystander, or with the Bridge on a plain board.
    referee: Game,
    /// The moves made, which say whose turn it is.
    moves: usize,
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
            opening: Game::default(),
            referee: Game::default(),
            moves: 0,
            dissent: None,
            wording: None,
        }
    }

    /// Types a line, which the referee plays too.
    async fn exchange(&mut self, line: &str) -> Exchange {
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
        let heard = process.ask(Some(line), |lines| compare::progress(expected, lines, &before)).await;
        self.moves += usize::from(due.is_ok() && mover_in(line, &before).is_some());
        self.referee = after;
        let is_a_stray_prank = compare::told(&heard.lines, &before).pranked.is_some() && !expected.contains("there is");
        if self.brief.part == Some(PRANK) && is_a_stray_prank {
            self.log.note_excuse(None);
        } else if self.brief.part == Some(PRANK) && is_roundabout(expected) && !expected.contains("there is") {
            self.log.note_excuse(Some(BEFORE_ANY_PRANK));
        }
        if heard.trouble().is_some() && is_over_an_unstated_bridge(line, &before) {
            self.log.note_excuse(Some(AT_THE_BRIDGE));
        }
        // A refusal that the kata does not word may be silent, but a stack trace is not a refusal.
        let must_answer = due.is_ok() || self.brief.is_from_source;
        if heard.has_flooded() || (heard.has_stopped() && due.is_err()) || (heard.lines.is_empty() && must_answer) {
            self.log.check_alive(line, &heard);
        }
        let mut likeness = compare::reply(line, &due, &heard.lines, &before);
        if is_a_stray_prank && self.brief.part.is_none_or(|part| part == PRANK) {
            likeness = Match::Wrong;
        }
        Exchange { line: line.to_owned(), before, due, heard, likeness }
    }

    /// Types one of the scenario's own lines, to which the steps may quote `our_words`.
    /// The error is a reply that means something else than the referee's.
    async fn play(&mut self, line: &str, our_words: &str) -> Result<(), String> {
        let mut exchange = self.exchange(line).await;
        if exchange.likeness == Match::Wrong {
            self.try_other_readings(&mut exchange);
        }
        let Exchange { before, heard, likeness, due, .. } = &exchange;
        let what = if due.as_ref().is_ok_and(|due| compare::is_move(due)) { "move" } else { "reply" };
        let step = self.brief.step_that_quotes(our_words);
        // A coach's own scenario may ask for a reply that our game does not have.
        let is_asked_for = step.is_none() && self.brief.step_that_quotes(&heard.lines.join("\n")).is_some();
        match likeness {
            Match::Exact => return Ok(()),
            Match::Reworded if !is_asked_for => {
                if self.brief.is_from_source || (self.brief.is_strict && step.is_some()) {
                    let gist = if what == "move" { "the move is right" } else { "the reply means the same" };
                    let message = format!("{gist}, but the wording differs\n{}", exchange.difference());
                    self.wording.get_or_insert(Rewording { message, step: step.or(self.brief.step_that_quotes(line)) });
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
            is_checked: self.brief.step_that_quotes(&heard.lines.join("\n")).is_some(),
        });
        Err(heard.lines.join("\n"))
    }

    /// The prank is optional, and the first moves may be played on a board that already has the Bridge.
    fn try_other_readings(&mut self, exchange: &mut Exchange) {
        let Exchange { line, before, heard, .. } = &*exchange;
        let (without_prank, after) = reply_of(before.clone().without_prank(), line, &mut Luck::new(None));
        if after.players() != self.referee.players() {
            if compare::reply(line, &without_prank, &heard.lines, before) != Match::Wrong {
                self.log.not_applicable("the program does not play the prank here, which is optional");
            }
            let space = mover_in(line, before).and_then(|name| Some(u32::from(after.player(&name).ok()?.space)));
            if compare::told(&heard.lines, before).mover != space {
                self.log.not_applicable(BEFORE_ANY_PRANK);
            }
        }
        if let Some(full) = route::on_full_board(before).filter(|_| before.board() == Board::Plain) {
            let (due, after) = reply_of(full, line, &mut Luck::new(None));
            let likeness = compare::reply(line, &due, &heard.lines, before);
            let tells_of_it = heard.lines.iter().any(|line| line.to_lowercase().contains("bridge"));
            if likeness == Match::Wrong && tells_of_it && is_over_an_unstated_bridge(line, before) {
                self.log.not_applicable(AT_THE_BRIDGE);
            }
            (exchange.likeness, self.referee) = (likeness, after);
        }
    }

    /// A reply that no step has looked at must still tell the right move.
    fn settle_dissent(&self) {
        if let Some(dissent) = self.dissent.as_ref().filter(|dissent| !dissent.is_checked) {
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
        dice::collect(&self.habits, &self.log, moves).await
    }

    async fn space(&mut self, name: &str) -> u8 {
        self.assert_started();
        let agreed = self.stated.player(name).unwrap_or_else(|refusal| panic!("{refusal}")).clone();
        let Some(Dissent { before, mover, told, is_checked, message }) = &mut self.dissent else { return agreed.space };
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
        self.opening.player(name).map_or(START, |player| player.space) != space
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
        let has_tried_a_move = self.log.typed().iter().flatten().any(|line| is_a_move(line));
        if has_tried_a_move && self.dissent.is_none() {
            self.follow_up().await;
        }
        if let Some(Rewording { message, step }) = &self.wording {
            self.log.blame(*step);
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

/// Whether the referee's reply tells of a bounce, the Bridge or a goose.
fn is_roundabout(reply: &str) -> bool {
    [" bounces!", " jumps to ", " moves again "].iter().any(|leg| reply.contains(leg))
}

/// Whether a move on a plain board lands where the program may well have its Bridge.
fn is_over_an_unstated_bridge(line: &str, game: &Game) -> bool {
    let full = route::on_full_board(game).filter(|_| game.board() == Board::Plain);
    full.is_some_and(|full| {
        reply_of(full, line, &mut Luck::new(None)).0.is_ok_and(|reply| reply.contains("The Bridge"))
    })
}

/// The player whom a line moves, if it is a move by one who has joined.
fn mover_in(line: &str, game: &Game) -> Option<String> {
    let rest = line.to_lowercase().strip_prefix("move ")?.to_owned() + " ";
    let names = game.players().iter().map(|player| player.name.clone());
    names.filter(|name| rest.starts_with(&(name.to_lowercase() + " "))).max_by_key(String::len)
}
