//! One player's place in a room.

use super::Token;
use crate::race::{Car, Choice, DriverId, Hindsight, Move};

#[derive(Clone)]
pub struct Seat {
    number: usize,
    token: Token,
    /// `None` once removed.
    driver: Option<DriverId>,
    /// The first tick that asks this player to choose.
    first_tick: u32,
    latest_move: Option<(u32, Move)>,
    /// The car as the room last saw it.
    shown: Car,
    /// Every closed tick of the race, also those before joining.
    hindsight: Hindsight,
}

impl Seat {
    /// A seat taken once `tick` has started. Its hindsight is filled in when the next tick closes.
    pub(super) fn new(number: usize, token: Token, driver: Option<DriverId>, tick: u32) -> Self {
        let hindsight = Hindsight::default();
        Self { number, token, driver, first_tick: tick + 1, latest_move: None, shown: Car::default(), hindsight }
    }

    /// Counts the room's joins from 0.
    pub fn number(&self) -> usize {
        self.number
    }

    pub fn first_tick(&self) -> u32 {
        self.first_tick
    }

    /// The latest choice and its tick, by which a repeat is known.
    pub fn latest_choice(&self) -> Option<(u32, Choice)> {
        self.latest_move.map(|(tick, made)| (tick, made.choice))
    }

    /// With its tick.
    pub fn latest_move(&self) -> Option<(u32, Move)> {
        self.latest_move
    }

    pub fn shown(&self) -> Car {
        self.shown
    }

    pub fn hindsight(&self) -> &Hindsight {
        &self.hindsight
    }

    pub(super) fn token(&self) -> Token {
        self.token
    }

    pub(super) fn driver(&self) -> Option<DriverId> {
        self.driver
    }

    pub(super) fn note_move(&mut self, tick: u32, made: Move) {
        self.latest_move = Some((tick, made));
    }

    /// Notes that `tick` has closed, and left the car as it is.
    pub(super) fn close_tick(&mut self, tick: u32, car: Car) {
        if self.hindsight == Hindsight::default() {
            (1..tick).for_each(|_| self.hindsight.record(None));
        }
        self.hindsight.record(self.latest_move.filter(|(at, _)| *at == tick).map(|(_, made)| made));
        self.shown = car;
    }

    pub(super) fn vacate(&mut self) {
        self.driver = None;
        self.hindsight = Hindsight::default();
    }
}
