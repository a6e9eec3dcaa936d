//! The lines that no step spells out: those that set the scene, a bystander's, one last move each, and a long game.

use rulebook::goose::{Board, Game, LAST, START};

use super::{Exchange, Match, Purpose, Solution, blame::MOVING, compare, mover_in, route};
use crate::judge::solution::{Blame, Trouble};

/// The second player, for a program that will not start with one.
const BYSTANDER: &str = "Zebedeo";

impl Solution {
    /// Does whatever must come before this line. `after` is where it will leave the scenario's players.
    pub(super) async fn prepare_for(&mut self, line: &str, after: &Game) {
        let mover = mover_in(line, &self.stated);
        let needs_bystander = self.habits.wants_two
            && self.stated.players().len() == 1
            && (mover.is_some() || self.stated.players()[0].space != START);
        if self.process.is_none() {
            self.set_the_scene(mover.as_deref(), needs_bystander, after).await;
        } else if needs_bystander && self.referee.players().len() == 1 {
            self.insist(&format!("add player {BYSTANDER}")).await;
        }
        if self.habits.takes_turns && mover.is_some() && self.referee.winner().is_none() {
            if self.whose_turn() == BYSTANDER {
                let Some(line) = route::harmless_move(&self.referee, BYSTANDER, after) else {
                    self.log.not_applicable("the bystander has no harmless move");
                };
                self.insist(&line).await;
            }
            if Some(self.whose_turn()) != mover {
                self.log.not_applicable("the program enforces a turn order, which the kata allows");
            }
        }
    }

    /// A program can announce one space and keep another, so each player makes one more move.
    pub(super) async fn follow_up(&mut self) {
        if self.habits.wants_two && self.referee.players().len() < 2 {
            return;
        }
        self.log.entries().blamed_step = self.brief.action(self.actions - 1);
        for player in self.referee.clone().players() {
            let name = if self.habits.takes_turns { self.whose_turn() } else { player.name.clone() };
            let Some(line) = route::harmless_move(&self.referee, &name, &self.referee) else { return };
            let exchange = self.exchange(&line, Purpose::FollowingUp).await;
            if exchange.likeness == Match::Wrong {
                // Declining it is no fault, since the kata does not ask for this move.
                if !compare::tells_of_a_move(&exchange.heard.lines, &exchange.before) {
                    return self.log.check_alive(&line, &exchange.heard);
                }
                panic!(
                    "wrong move on the move after, which shows where the player really stood\n{}",
                    exchange.difference()
                );
            }
        }
    }

    /// Two players creep along the board, in some fifty plain moves. Only a breakdown fails that.
    pub(super) async fn play_a_long_game(mut self) {
        self.process = Some(self.habits.launcher.start(&self.log));
        for name in ["Pippo", "Pluto"] {
            self.insist(&format!("add player {name}")).await;
        }
        while self.referee.players().iter().all(|player| player.space < LAST - 6) {
            let Some(line) = route::harmless_move(&self.referee, &self.whose_turn(), &self.referee) else { break };
            let Exchange { heard, likeness, .. } = self.exchange(&line, Purpose::SettingUp).await;
            if heard.has_crashed() {
                self.log.entries().blame = Some(Blame::Sure(MOVING));
                self.log.check_alive(&line, &heard);
            } else if likeness == Match::Wrong {
                break;
            }
        }
        self.log.entries().blame = None;
    }

    /// Starts a process, adds the players and walks each to their space.
    async fn set_the_scene(&mut self, mover: Option<&str>, needs_bystander: bool, after: &Game) {
        // Nothing typed selects a variant. The kata's own dialogue on a plain board has a second reading instead.
        self.referee = Game::new(if self.brief.is_from_source { self.stated.board() } else { Board::Full });
        let is_playable = route::with_players_of(&self.stated, self.referee.clone()).as_ref() == Some(&self.stated);
        // A winner is walked to three spaces short, and moves last.
        let (mut wanted, winner) = (self.stated.clone(), self.stated.winner().map(|winner| winner.name.clone()));
        let is_reachable = winner.as_ref().is_none_or(|winner| wanted.place(winner, LAST - 3).is_ok());
        let lines = match winner.as_deref().or(mover).filter(|_| self.habits.takes_turns) {
            Some(mover) => route::in_turns(&wanted, mover, needs_bystander.then_some(BYSTANDER), after),
            None => route::one_by_one(&wanted, needs_bystander.then_some(BYSTANDER)),
        };
        let Some(lines) = lines.filter(|_| is_playable && is_reachable) else {
            self.log.not_applicable("this board or position cannot be reached by typing");
        };
        self.process = Some(self.habits.launcher.start(&self.log));
        for line in lines.into_iter().chain(winner.map(|winner| format!("move {winner} 1, 2"))) {
            let name = mover_in(&line, &wanted).unwrap_or_else(|| line.replace("add player ", ""));
            self.log.entries().blamed_step = self.brief.given_that_names(&name);
            self.insist(&line).await;
        }
        self.log.entries().blamed_step = None;
    }

    async fn insist(&mut self, line: &str) {
        let exchange = self.exchange(line, Purpose::SettingUp).await;
        if exchange.likeness == Match::Wrong {
            if !compare::tells_of_a_move(&exchange.heard.lines, &exchange.before) {
                self.log.check_alive(&exchange.line, &exchange.heard);
                // How it welcomes a player is another scenario's to judge.
                if mover_in(line, &exchange.before).is_none() {
                    self.has_misjoined = true;
                    return;
                }
                let reason = format!("it could not be set up: `{line}` was answered with: {}", exchange.heard.shown());
                self.log.stop(Trouble::GivenUp, &reason);
            }
            panic!("wrong move while setting the scene\n{}", exchange.difference());
        }
    }

    /// In order of joining.
    fn whose_turn(&self) -> String {
        let players = self.referee.players();
        players[self.moves % players.len()].name.clone()
    }
}
