//! The race at a terminal: ticks that start by themselves, computer drivers, and the lesson at the end.

use super::{replies::Race, table::Computer};
use crate::{
    Die,
    console::{
        AtTerminal,
        style::{self, paint},
        words::after,
    },
    prose::Verdict,
    race::{Car, Choice, Driver, DriverId, Hindsight, Order, Payoff},
};

pub const SHORTHANDS: &str = "
  n [DIE], s [DIE]    the same, for the driver whom the prompt names
  add computers       race Careful, Reckless and Sprinter
  add computer NAME   race one of them
After the first tick, each next one starts by itself.";

impl AtTerminal for Race {
    fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    fn prompt(&self) -> String {
        if self.waits_for_enter() {
            return format!("Enter for tick {}> ", self.game.tick() + 1);
        }
        let Some(driver) = self.person_asked() else { return "> ".to_owned() };
        let stays_put = is_stuck(driver.car()) || driver.die().is_some_and(|die| stays_on_normal(driver.car(), die));
        format!("{}, n{} or s> ", driver.name(), if stays_put { " (no move)" } else { "" })
    }

    fn board(&self) -> Option<String> {
        Some(self.standings())
    }

    fn expand(&mut self, line: &str) -> Option<Vec<String>> {
        if line.eq_ignore_ascii_case("add computers") {
            return Some(Computer::ALL.into_iter().map(|computer| self.seat(computer)).collect());
        }
        if let Some(name) = after(line, "add computer") {
            let computer = Computer::ALL.into_iter().find(|computer| computer.name().eq_ignore_ascii_case(name))?;
            return Some(vec![self.seat(computer)]);
        }
        if line.is_empty() && self.waits_for_enter() {
            return Some(vec![self.next_tick()]);
        }
        let (word, die) = line.split_once(' ').unwrap_or((line, ""));
        let choice = match word.to_lowercase().as_str() {
            "n" | "normal" => Choice::Normal,
            "s" | "super" => Choice::Super,
            _ => return None,
        };
        if !die.chars().all(|c| c.is_ascii_digit()) {
            return None;
        }
        // Whoever has been typing a choice in every tick may well go on.
        if self.waits_for_enter() {
            return Some(vec![self.next_tick()]);
        }
        // Before the first tick, the choice also says that everybody has joined.
        let is_first = self.game.tick() == 0;
        let driver = if is_first { self.people().next() } else { self.person_asked() }?;
        Some(
            is_first
                .then(|| "tick".to_owned())
                .into_iter()
                .chain([format!("{} {choice} {die}", driver.name())])
                .collect(),
        )
    }

    /// The computers drive once the people have, and then the next tick starts.
    fn next_command(&mut self) -> Option<String> {
        if self.is_over() || self.game.tick() == 0 || self.person_asked().is_some() || self.waits_for_enter() {
            return None;
        }
        let mut asked = self.game.drivers().map(|(_, driver)| driver).filter(|driver| driver.is_asked());
        let Some(driver) = asked.next() else { return Some(self.next_tick()) };
        let choice = self.table.computers[driver.name()].choice(driver.car(), self.game.track());
        Some(format!("{} {choice}", driver.name()))
    }

    fn remark(&mut self) -> Option<String> {
        if self.is_over() {
            return (!std::mem::replace(&mut self.table.has_debriefed, true)).then(|| self.debrief());
        }
        let driver = self.person_asked()?;
        let remark = format!(
            "{} is stuck on normal: with {} damage, only super still moves the car",
            driver.name(),
            driver.car().damage
        );
        let id = self.game.find(driver.name())?;
        (is_stuck(driver.car()) && self.table.told_of_being_stuck.insert(id)).then(|| paint(style::REFUSAL, remark))
    }

    fn lines_for_a_rematch(&self) -> Vec<String> {
        let kind = |name| if self.table.computers.contains_key(name) { "computer" } else { "player" };
        self.game.drivers().map(|(_, driver)| format!("add {} {}", kind(driver.name()), driver.name())).collect()
    }
}

impl Race {
    /// The command that adds a computer. A person who has its name keeps the car.
    fn seat(&mut self, computer: Computer) -> String {
        if self.game.find(&computer.name()).is_none() {
            self.table.computers.insert(computer.name(), computer);
        }
        format!("add player {}", computer.name())
    }

    fn next_tick(&self) -> String {
        if self.table.order == Order::ChooseFirst { "tick" } else { "tick later" }.to_owned()
    }

    /// With no person left to drive, the rest of the race would scroll by at once.
    fn waits_for_enter(&self) -> bool {
        let is_between_ticks = self.game.tick() > 0 && self.game.waiting() == 0 && !self.is_over();
        is_between_ticks && self.people().all(|driver| driver.car().is_wrecked())
    }

    fn people(&self) -> impl Iterator<Item = &Driver> {
        self.game.drivers().map(|(_, driver)| driver).filter(|driver| !self.table.computers.contains_key(driver.name()))
    }

    fn person_asked(&self) -> Option<&Driver> {
        self.people().find(|driver| driver.is_asked())
    }

    fn debrief(&self) -> String {
        let line = |(id, driver): (DriverId, &Driver)| {
            let mut hindsight = Hindsight::default();
            (1..=self.game.tick()).for_each(|tick| hindsight.record(self.table.moves.get(&(id, tick)).copied()));
            let without = hindsight.without_super().last().unwrap_or_default().position;
            let at_least = if driver.car().is_wrecked() { "at least " } else { "" };
            let Verdict { in_brief, is_good_news, .. } = Verdict::on(&self.game, driver, hindsight.payoff());
            if hindsight.payoff() == Payoff::NeverBorrowed {
                return format!("  {}: step {without}, and {in_brief}", driver.name());
            }
            let verdict = paint(if is_good_news { style::GOOD } else { style::BAD }, in_brief);
            format!("  {}: step {} against {at_least}{without}. {verdict}", driver.name(), driver.car().position)
        };
        let lines: Vec<_> = self.game.drivers().map(line).collect();
        format!("\nEach driver against their own dice, driven without super:\n{}\n", lines.join("\n"))
    }
}

/// Whether no die would move the car at normal speed.
fn is_stuck(car: Car) -> bool {
    Die::ALL.into_iter().all(|die| stays_on_normal(car, die))
}

fn stays_on_normal(mut car: Car, die: Die) -> bool {
    car.drive(Choice::Normal, die).steps == 0
}
