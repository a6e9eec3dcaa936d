//! A second driver behind the Goose steps: somebody else's program, on its standard input and output.
//!
//! Our own game plays along as the *referee*. It knows where everybody should be, finds the moves
//! that set a scenario up, and says what the replies are that no step spells out.

mod compare;
mod dice;
mod route;
mod solution;

use compare::{Match, Progress};
use rulebook::{
    Die,
    console::{Console as _, Goose, Luck, plain},
    goose::{Board, Game},
};
pub use solution::Launcher;
use solution::{Heard, Solution};

/// Why a scenario did not pass. A step panics with it, and the runner sorts it by its kind.
pub struct Finding {
    pub kind: Kind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    WrongMove,
    Wording,
    /// It crashed, hung or flooded its output.
    Breakdown,
    NotApplicable,
}

/// One scenario's game with a fresh process.
#[derive(Debug)]
pub struct Driver {
    launcher: Launcher,
    /// The scenario is one of the kata's dialogues, so its wording counts.
    is_dialogue: bool,
    solution: Option<Solution>,
    referee: Game,
    /// The program has taken the other reading of a dialogue, so the scenario's own replies no longer hold.
    has_other_reading: bool,
    /// The latest line, until its reply has been judged.
    exchange: Option<Exchange>,
    /// Held back, since a wrong move found later matters more.
    wording: Option<String>,
}

#[derive(Debug)]
struct Exchange {
    line: String,
    before: Game,
    /// The referee's reply, or its refusal.
    due: Result<String, String>,
    heard: Heard,
    purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Purpose {
    SetUp,
    Scenario,
    FollowUp,
}

impl Driver {
    pub fn new(launcher: Launcher, is_dialogue: bool) -> Self {
        Self {
            launcher,
            is_dialogue,
            solution: None,
            referee: Game::default(),
            has_other_reading: false,
            exchange: None,
            wording: None,
        }
    }

    /// Types a line. `game` is the scenario's game before it, and `dice` are any that it assumed.
    pub async fn write(&mut self, game: &Game, line: &str, dice: &[Die]) {
        if self.solution.is_none() {
            self.set_up(game).await;
        } else if !self.has_other_reading && *game != self.referee {
            not_applicable("players cannot be put on a space in mid-game");
        }
        let line = if let [first, second] = dice { format!("{line} {first}, {second}") } else { line.to_owned() };
        self.send(&line, Purpose::Scenario).await;
    }

    /// Judges the latest reply against the one that the scenario spells out.
    pub fn expect(&mut self, reply: &str) {
        let mut exchange = self.exchange.take().unwrap_or_else(|| not_applicable("no line was typed"));
        if !self.has_other_reading {
            exchange.due = exchange.due.map(|_| reply.to_owned()).map_err(|_| reply.to_owned());
        }
        self.judge(exchange, self.is_dialogue);
    }

    /// A program can announce one space and keep another, so each player makes one more move.
    pub async fn finish(&mut self) {
        if self.solution.is_none() {
            not_applicable("this scenario types nothing into a game of Goose");
        }
        for player in self.referee.clone().players() {
            self.judge_unchecked();
            if let Some(dice) = route::follow_up(&self.referee, &player.name) {
                self.send(&route::typed(&player.name, dice), Purpose::FollowUp).await;
            }
        }
        self.judge_unchecked();
        if let Some(message) = self.wording.take() {
            self.fail(Kind::Wording, &message);
        }
    }

    /// Fails the scenario, with the lines that reproduce the failure.
    pub fn fail(&self, kind: Kind, message: &str) -> ! {
        let typed: String =
            self.solution.iter().flat_map(|solution| &solution.typed).map(|line| format!("\n  {line}")).collect();
        std::panic::panic_any(Finding { kind, message: format!("{message}\nto reproduce it, type:{typed}") })
    }

    /// Starts a process, adds the players and walks each to their space.
    async fn set_up(&mut self, game: &Game) {
        let Some(routes) = route::to_positions(game).filter(|_| self.can_play(game)) else {
            not_applicable("this board or position cannot be reached by typing");
        };
        self.referee = route::emptied(game);
        self.solution = Some(self.launcher.start().unwrap_or_else(|error| self.fail(Kind::Breakdown, &error)));
        let joins = game.players().iter().map(|player| format!("add player {}", player.name));
        for line in joins.chain(routes) {
            self.send(&line, Purpose::SetUp).await;
        }
    }

    /// Nothing typed selects a variant. The kata's own dialogue on a plain board has a second reading instead.
    fn can_play(&self, game: &Game) -> bool {
        route::emptied(game) == Game::default() || self.is_dialogue
    }

    async fn send(&mut self, line: &str, purpose: Purpose) {
        self.judge_unchecked();
        let before = self.referee.clone();
        let (due, after) = reply_of(before.clone(), line);
        self.referee = after;
        let (Ok(expected) | Err(expected)) = &due;
        let heard = self.ask(line, |lines| compare::progress(expected, lines, &before)).await;
        self.exchange = Some(Exchange { line: line.to_owned(), before, due, heard, purpose });
    }

    async fn ask(&mut self, line: &str, progress: impl Fn(&[String]) -> Progress) -> Heard {
        self.solution.as_mut().expect("it has been set up").ask(line, progress).await
    }

    /// A reply that no step has spelled out must still tell the right move.
    fn judge_unchecked(&mut self) {
        if let Some(exchange) = self.exchange.take() {
            self.judge(exchange, false);
        }
    }

    fn judge(&mut self, exchange: Exchange, wording_counts: bool) {
        let Exchange { line, before, due, heard, purpose } = &exchange;
        let (Ok(expected) | Err(expected)) = due;
        let mut likeness = compare::reply(due, &heard.lines, before);
        // A refusal that the kata does not word may be silent, but a stack trace is not a refusal.
        if heard.has_flooded()
            || (heard.has_stopped() && due.is_err())
            || (heard.lines.is_empty() && (due.is_ok() || wording_counts))
        {
            self.check_alive(line, heard);
        }
        if likeness == Match::Wrong {
            likeness = self.in_another_reading(&exchange);
        }
        let difference = format!("expected: {expected}\n but got: {}", heard.shown());
        match likeness {
            Match::Exact => {}
            Match::Reworded if wording_counts => {
                self.wording.get_or_insert(format!("the move is right, but the wording differs\n{difference}"));
            }
            Match::Reworded => {}
            Match::Wrong => {
                let has_moved = compare::tells_of_a_move(&heard.lines, before);
                if !has_moved {
                    self.check_alive(line, heard);
                }
                // The kata does not forbid a turn order, which may rule out the moves that only we ask for.
                let was_declined = due.is_ok() && !has_moved;
                let when = match purpose {
                    Purpose::SetUp if was_declined => {
                        not_applicable(&format!("`{line}` was answered with: {}", heard.shown()))
                    }
                    Purpose::FollowUp if was_declined => return self.referee = before.clone(),
                    Purpose::SetUp => " while setting the scene",
                    Purpose::FollowUp => " on the move after, which shows where the player really stood",
                    Purpose::Scenario => "",
                };
                self.fail(Kind::WrongMove, &format!("wrong move{when}\n{difference}"))
            }
        }
    }

    /// The prank is optional, and the first moves may be played on a board that already has the Bridge.
    fn in_another_reading(&mut self, Exchange { line, before, heard, .. }: &Exchange) -> Match {
        let likeness = |due| compare::reply(&due, &heard.lines, before);
        if likeness(reply_of(before.clone().without_prank(), line).0) != Match::Wrong
            && before.board() == Board::Full
            && self.was_prank(before, line)
        {
            not_applicable("the program does not play the prank here, which is optional");
        }
        let Some(full) = route::on_full_board(before).filter(|_| before.board() == Board::Plain) else {
            return Match::Wrong;
        };
        let (due, after) = reply_of(full, line);
        (self.referee, self.has_other_reading) = (after, true);
        likeness(due)
    }

    fn was_prank(&self, before: &Game, line: &str) -> bool {
        reply_of(before.clone().without_prank(), line).1.players() != self.referee.players()
    }

    fn check_alive(&self, line: &str, heard: &Heard) {
        if let Some(trouble) = heard.trouble() {
            self.fail(Kind::Breakdown, &format!("after `{line}` the program {trouble}\n{}", heard.last_output()));
        }
    }
}

fn reply_of(game: Game, line: &str) -> (Result<String, String>, Game) {
    let mut console = Goose(game);
    let reply = console.reply(line, &mut Luck::new(None));
    (reply.map(|reply| plain(&reply.text)).map_err(|refusal| refusal.to_string()), console.0)
}

fn not_applicable(reason: &str) -> ! {
    std::panic::panic_any(Finding { kind: Kind::NotApplicable, message: reason.to_owned() })
}
