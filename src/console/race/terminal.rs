//! The race at a terminal: ticks that start by themselves, computer drivers, and the lesson at the end.

use super::{replies::Race, table::Computer};
use crate::{
    Die,
    console::{
        AtTerminal,
        style::{self, paint},
        words::{after, counted},
    },
    race::{Choice, Driver, DriverId, Hindsight, Order, Payoff},
};

pub const SHORTHANDS: &str = "
  n [DIE], s [DIE]    the same, for the driver whom the prompt names
  add computers       race Careful, Reckless and Sprinter (or: add computer NAME)
After the first tick, each next one starts by itself.";

impl AtTerminal for Race {
    fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    fn prompt(&self) -> String {
        self.person_asked().map_or("> ".to_owned(), |driver| format!("{}, n or s> ", driver.name()))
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
        let (word, die) = line.split_once(' ').unwrap_or((line, ""));
        let choice = match word.to_lowercase().as_str() {
            "n" | "normal" => Choice::Normal,
            "s" | "super" => Choice::Super,
            _ => return None,
        };
        if !die.chars().all(|c| c.is_ascii_digit()) {
            return None;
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
        if self.is_over() || self.game.tick() == 0 || self.person_asked().is_some() {
            return None;
        }
        let mut asked = self.game.drivers().map(|(_, driver)| driver).filter(|driver| driver.is_asked());
        Some(match (asked.next(), self.table.order) {
            (Some(driver), _) => {
                format!(
                    "{} {}",
                    driver.name(),
                    self.table.computers[driver.name()].choice(driver.car(), self.game.track())
                )
            }
            (None, Order::ChooseFirst) => "tick".to_owned(),
            (None, Order::ChooseLater) => "tick later".to_owned(),
        })
    }

    fn remark(&mut self) -> Option<String> {
        if self.is_over() {
            return (!std::mem::replace(&mut self.table.has_debriefed, true)).then(|| self.debrief());
        }
        let driver = self.person_asked()?;
        let is_stuck = Die::ALL.into_iter().all(|die| driver.car().drive(Choice::Normal, die).steps == 0);
        let remark = format!(
            "{} is stuck on normal: with {} damage, only super still moves the car",
            driver.name(),
            driver.car().damage
        );
        let id = self.game.find(driver.name())?;
        (is_stuck && self.table.told_of_being_stuck.insert(id)).then(|| paint(style::REFUSAL, remark))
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
            let verdict = match hindsight.payoff() {
                Payoff::NeverBorrowed => return format!("  {}: step {without}, and never went super", driver.name()),
                Payoff::PaidOff { ahead } => {
                    paint(style::GOOD, format!("Super paid off, by {}", counted(ahead, "step")))
                }
                Payoff::BrokeEven => "Super gained nothing".to_owned(),
                Payoff::CameDue { tick, .. } => paint(style::BAD, format!("The debt came due at tick {tick}")),
            };
            format!("  {}: step {} against {at_least}{without}. {verdict}", driver.name(), driver.car().position)
        };
        let lines: Vec<_> = self.game.drivers().map(line).collect();
        format!("\nEach driver against their own dice, driven without super:\n{}\n", lines.join("\n"))
    }
}
