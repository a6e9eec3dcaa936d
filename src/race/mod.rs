//! Emerson's car race, a game about technical debt. Specified in `features/race/`.
//!
//! ```
//! use rulebook::{Die, race::{Choice, Order, Race}};
//!
//! let mut race = Race::default();
//! let ann = race.join("Ann")?;
//! let four = Die::new(4)?;
//!
//! race.start_tick(Order::ChooseFirst, || four)?;
//! assert_eq!(race.choose(ann, Choice::Super, || four)?.steps, 4);
//!
//! // The same roll is worth less, now that the car is damaged.
//! race.start_tick(Order::ChooseFirst, || four)?;
//! assert_eq!(race.choose(ann, Choice::Super, || four)?.steps, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod car;
mod driver;
pub(crate) mod hindsight;
mod position;
mod track;

use std::collections::BTreeMap;

pub use car::{Car, Choice, Move, WRECKED};
use driver::Turn;
pub use driver::{Driver, DriverId};
pub use hindsight::{Hindsight, Payoff};
pub use position::Position;
pub use track::Track;

use crate::{BadName, Die, name};

/// Whether drivers choose before or after they see their die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Order {
    /// Choose, then roll.
    #[default]
    ChooseFirst,
    /// Roll, then choose.
    ChooseLater,
}

/// How a race ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// One driver won, or several share the win.
    Won(Vec<DriverId>),
    /// No car can move again.
    AllWrecked,
    /// The organizer ended it.
    CalledOff,
}

/// Why the race did not allow something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum Refusal {
    #[error(transparent)]
    BadName(#[from] BadName),
    #[error("{0} is already in the race")]
    NameTaken(String),
    #[error("That driver is not in the race")]
    UnknownDriver,
    #[error("A track has {min} to {max} steps, not {0}", min = Track::SHORTEST, max = Track::LONGEST)]
    TrackLength(u32),
    #[error("A car starts before the final, with at most {WRECKED} damage")]
    ImpossibleCar,
    #[error("A tick needs at least one driver")]
    NoDrivers,
    #[error("No tick is open")]
    NoOpenTick,
    #[error("{0} has already driven in this tick")]
    AlreadyDriven(String),
    #[error("{0} drives from the next tick")]
    JoinedLate(String),
    #[error("{0} is wrecked and cannot move again")]
    Wrecked(String),
    #[error("The race is over")]
    Over,
}

/// One race, from the first driver joining to its outcome.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Race {
    track: Track,
    drivers: BTreeMap<DriverId, Driver>,
    by_name: BTreeMap<String, DriverId>,
    joined: u32,
    tick: u32,
    /// Counted as choices arrive, so that a choice costs the same in a field of any size.
    waiting: usize,
    outcome: Option<Outcome>,
}

impl Race {
    /// A race with no drivers yet.
    pub fn new(track: Track) -> Self {
        Self { track, ..Self::default() }
    }

    /// Puts a new car on the start line.
    pub fn join(&mut self, name: &str) -> Result<DriverId, Refusal> {
        self.join_with(name, Car::default())
    }

    /// Puts a car anywhere before the final, to pick up a race half-way.
    pub fn join_with(&mut self, name: &str, car: Car) -> Result<DriverId, Refusal> {
        let name = self.check_newcomer(name)?;
        if self.track.is_finished_by(car) || car.damage > WRECKED {
            return Err(Refusal::ImpossibleCar);
        }
        Ok(self.admit(name, car))
    }

    /// The name as it would be shown, if a newcomer may take it now.
    pub(crate) fn check_newcomer(&self, name: &str) -> Result<String, Refusal> {
        self.check_running()?;
        let name = name::checked(name)?;
        match self.find(&name) {
            Some(taken) => Err(Refusal::NameTaken(self.drivers[&taken].name.clone())),
            None => Ok(name),
        }
    }

    /// Checks nothing, so that a saved race keeps its drivers even if the rules for names grow stricter.
    pub(crate) fn admit(&mut self, name: String, car: Car) -> DriverId {
        let id = DriverId(self.joined);
        self.joined += 1;
        self.by_name.insert(name::key(&name), id);
        self.drivers.insert(id, Driver { name, car, turn: Turn::SittingOut, steps_lost: 0 });
        id
    }

    /// Takes a driver and their car out of the race.
    pub fn remove(&mut self, id: DriverId) -> Result<(), Refusal> {
        self.check_running()?;
        self.driver(id).ok_or(Refusal::UnknownDriver)?;
        self.remove_together(&[id]);
        Ok(())
    }

    /// Takes drivers out of a running race as one act, so that none of them wins by the others leaving.
    pub(crate) fn remove_together(&mut self, ids: &[DriverId]) {
        for driver in ids.iter().filter_map(|id| self.drivers.remove(id)) {
            self.by_name.remove(&name::key(&driver.name));
            self.waiting -= usize::from(driver.is_asked());
        }
        self.settle_once_all_chose();
    }

    /// Closes the open tick and, unless that ends the race, starts the next.
    ///
    /// A choose-later tick calls `roll` once for each car that can move, in order of joining.
    pub fn start_tick(&mut self, order: Order, mut roll: impl FnMut() -> Die) -> Result<(), Refusal> {
        self.check_running()?;
        if self.waiting > 0 {
            self.close_tick()?;
            if self.outcome.is_some() {
                return Ok(());
            }
        }
        if self.none_can_move() {
            return Err(Refusal::NoDrivers);
        }
        self.tick += 1;
        for driver in self.drivers.values_mut() {
            driver.turn = Turn::SittingOut;
            if !driver.car.is_wrecked() {
                driver.turn = Turn::Asked((order == Order::ChooseLater).then(&mut roll));
                self.waiting += 1;
            }
        }
        Ok(())
    }

    /// Moves a driver's car. Calls `roll` only if the driver has no die yet.
    pub fn choose(&mut self, id: DriverId, choice: Choice, roll: impl FnOnce() -> Die) -> Result<Move, Refusal> {
        self.check_open()?;
        let driver = self.drivers.get_mut(&id).ok_or(Refusal::UnknownDriver)?;
        let name = || driver.name.clone();
        let die = match driver.turn {
            Turn::Asked(seen) => seen.unwrap_or_else(roll),
            Turn::Moved(_) => return Err(Refusal::AlreadyDriven(name())),
            Turn::SittingOut if driver.car.is_wrecked() => return Err(Refusal::Wrecked(name())),
            Turn::SittingOut => return Err(Refusal::JoinedLate(name())),
        };
        let made = driver.car.drive(choice, die);
        driver.turn = Turn::Moved(made);
        driver.steps_lost += made.lost;
        self.waiting -= 1;
        self.settle_once_all_chose();
        Ok(made)
    }

    /// Closes the tick now. Whoever has not chosen stays put.
    pub fn close_tick(&mut self) -> Result<(), Refusal> {
        self.check_open()?;
        self.stop_asking();
        self.settle_once_all_chose();
        Ok(())
    }

    /// Ends the race with no winner.
    pub fn call_off(&mut self) -> Result<(), Refusal> {
        self.check_running()?;
        self.stop_asking();
        self.outcome = Some(Outcome::CalledOff);
        Ok(())
    }

    /// The track being raced on.
    pub fn track(&self) -> Track {
        self.track
    }

    /// The number of the latest tick, or 0 before the first.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// How many drivers have yet to choose. A tick is open while this is above 0.
    pub fn waiting(&self) -> usize {
        self.waiting
    }

    /// How the race ended, once it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The driver of this name, ignoring case and spacing.
    pub fn find(&self, name: &str) -> Option<DriverId> {
        self.by_name.get(&name::key(name)).copied()
    }

    /// One driver, unless they were removed.
    pub fn driver(&self, id: DriverId) -> Option<&Driver> {
        self.drivers.get(&id)
    }

    /// Every driver, in order of joining.
    pub fn drivers(&self) -> impl ExactSizeIterator<Item = (DriverId, &Driver)> {
        self.drivers.iter().map(|(id, driver)| (*id, driver))
    }

    /// Every driver with their rank, best first. Level cars share a rank.
    pub fn standings(&self) -> Vec<(usize, DriverId, &Driver)> {
        let mut field: Vec<_> = self.drivers().collect();
        field.sort_by_key(|(_, driver)| driver.car.standing());
        let mut ranked = Vec::with_capacity(field.len());
        for level in field.chunk_by(|(_, a), (_, b)| a.car == b.car) {
            let rank = ranked.len() + 1;
            ranked.extend(level.iter().map(|&(id, driver)| (rank, id, driver)));
        }
        ranked
    }

    fn check_running(&self) -> Result<(), Refusal> {
        self.outcome.as_ref().map_or(Ok(()), |_| Err(Refusal::Over))
    }

    fn check_open(&self) -> Result<(), Refusal> {
        self.check_running()?;
        if self.waiting == 0 { Err(Refusal::NoOpenTick) } else { Ok(()) }
    }

    fn none_can_move(&self) -> bool {
        self.drivers.values().all(|driver| driver.car.is_wrecked())
    }

    fn stop_asking(&mut self) {
        for driver in self.drivers.values_mut().filter(|driver| driver.is_asked()) {
            driver.turn = Turn::SittingOut;
        }
        self.waiting = 0;
    }

    fn settle_once_all_chose(&mut self) {
        if self.waiting > 0 {
            return;
        }
        let cars = self.drivers.values().map(|driver| driver.car);
        let Some(best) = cars.min_by_key(|car| car.standing()) else { return };
        if self.track.is_finished_by(best) {
            let winners = self.drivers().filter(|(_, driver)| driver.car == best);
            self.outcome = Some(Outcome::Won(winners.map(|(id, _)| id).collect()));
        } else if self.none_can_move() {
            self.outcome = Some(Outcome::AllWrecked);
        }
    }
}
