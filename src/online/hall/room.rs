//! One race and the seats in it, changed only by applying events.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use crate::online::{
    hall::board::Board, hall::debrief::Standing, hall::event::Event, hall::refusal::Refusal, hall::secret::Token,
};
use crate::{
    Die,
    race::{self, Car, Choice, Driver, DriverId, Order, Outcome, Race, Track},
};

#[derive(Default)]
pub struct Room {
    pub race: Race,
    /// In order of joining. A removed player's seat stays, so that the numbers do.
    pub seats: Vec<Seat>,
    by_token: HashMap<Token, usize>,
    by_ticket: HashMap<Token, usize>,
    pub is_locked: bool,
    pub order: Order,
    /// When the open tick closes by itself. After a restart the countdown runs again in full.
    pub deadline: Option<Instant>,
    /// How many drivers have chosen in the latest tick.
    pub chosen: usize,
    pub closed_ticks: u32,
    pub board: Board,
    /// The first few winners' names, and how many there are.
    pub winners: (Vec<String>, usize),
    pub prize: Option<usize>,
    /// The results of the races that these people ran before.
    pub earlier: Vec<Vec<Standing>>,
}

pub struct Seat {
    pub token: Token,
    /// `None` once removed.
    pub driver: Option<DriverId>,
    /// The latest choice and its tick, by which a repeat is known.
    pub chosen: Option<(u32, Choice)>,
    /// It joined after the first tick had started.
    pub is_late: bool,
    /// The car as each tick closed, since joining.
    pub trail: Vec<Car>,
}

/// Whose screens an event changes. The organizer's and the projector's always do.
#[derive(Clone, Copy)]
pub enum Audience {
    NoPlayer,
    Seat(usize),
    Everybody,
}

impl Seat {
    /// The car as the room last saw it.
    pub fn shown(&self) -> Car {
        self.trail.last().copied().unwrap_or_default()
    }
}

impl Room {
    pub fn new(track: u32) -> Result<Self, Refusal> {
        Ok(Self { race: Race::new(Track::new(track)?), ..Self::default() })
    }

    /// Which of these people's races this is, counted from 1.
    pub fn round(&self) -> usize {
        self.earlier.len() + 1
    }

    /// A refused event changes nothing.
    pub fn apply(&mut self, event: &Event) -> Result<Audience, Refusal> {
        let mut audience = Audience::Everybody;
        match event {
            Event::Joined { name, token, ticket } => return self.join(name, *token, *ticket),
            Event::Locked(is_locked) => {
                self.is_locked = *is_locked;
                return Ok(Audience::NoPlayer);
            }
            Event::Removed { seat } => {
                let has_chosen = self.driver_at(*seat).is_some_and(|driver| driver.last_move().is_some());
                self.race.remove(self.driver_in(*seat)?)?;
                self.chosen -= usize::from(has_chosen);
                self.seats[*seat].driver = None;
                self.draw_board();
            }
            Event::Ticked { order, dice, countdown } => self.tick(*order, dice, *countdown)?,
            Event::Chose { seat, choice, die } => {
                let die = Die::new(*die).map_err(|error| Refusal::Unreadable(error.to_string()))?;
                self.race.choose(self.driver_in(*seat)?, *choice, || die)?;
                self.seats[*seat].chosen = Some((self.race.tick(), *choice));
                self.chosen += 1;
                audience = Audience::Seat(*seat);
            }
            Event::Closed => self.race.close_tick()?,
            Event::Ended => self.race.call_off()?,
            Event::Drew { seat } => self.prize = self.driver_in(*seat).map(|_| Some(*seat))?,
            Event::Restarted { track } => self.restart(Track::new(*track)?)?,
            Event::Opened { .. } | Event::Deleted => {
                return Err(Refusal::Unreadable("this race is open already".into()));
            }
        }
        Ok(if self.settle() { Audience::Everybody } else { audience })
    }

    /// The number and driver of the seat that a token holds.
    pub fn seat_of(&self, token: Option<Token>) -> Result<(usize, &Driver), Refusal> {
        let seat = *token.and_then(|token| self.by_token.get(&token)).ok_or(Refusal::NeedsToken)?;
        Ok((seat, self.driver_at(seat).ok_or(Refusal::Removed)?))
    }

    pub fn token_for(&self, ticket: Token) -> Option<Token> {
        self.by_ticket.get(&ticket).map(|seat| self.seats[*seat].token)
    }

    pub fn driver_at(&self, seat: usize) -> Option<&Driver> {
        self.race.driver(self.driver_in(seat).ok()?)
    }

    /// The seats that are taken, with their drivers.
    pub fn seated(&self) -> impl DoubleEndedIterator<Item = (&Seat, &Driver)> {
        self.seats.iter().filter_map(|seat| Some((seat, self.race.driver(seat.driver?)?)))
    }

    /// In order of joining, which is also the order of their ids.
    pub fn winning_drivers(&self) -> &[DriverId] {
        if let Some(Outcome::Won(winners)) = self.race.outcome() { winners } else { &[] }
    }

    pub fn seat_number(&self, driver: DriverId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.driver == Some(driver))
    }

    /// How many dice a choose-later tick needs.
    pub fn cars_that_can_move(&self) -> usize {
        self.race.drivers().filter(|(_, driver)| !driver.car().is_wrecked()).count()
    }

    fn driver_in(&self, seat: usize) -> Result<DriverId, race::Refusal> {
        self.seats.get(seat).and_then(|seat| seat.driver).ok_or(race::Refusal::UnknownDriver)
    }

    fn join(&mut self, name: &str, token: Token, ticket: Option<Token>) -> Result<Audience, Refusal> {
        let id = self.race.join(name)?;
        self.by_token.insert(token, self.seats.len());
        self.by_ticket.extend(ticket.map(|ticket| (ticket, self.seats.len())));
        self.seats.push(Seat {
            token,
            driver: Some(id),
            chosen: None,
            is_late: self.race.tick() > 0,
            trail: Vec::new(),
        });
        self.board.add(self.race.driver(id).map_or(name, Driver::name), Car::default());
        Ok(Audience::NoPlayer)
    }

    fn tick(&mut self, order: Order, dice: &str, countdown: Option<u32>) -> Result<(), Refusal> {
        let dice: Vec<Die> = dice.bytes().filter_map(|digit| Die::new(digit.wrapping_sub(b'0')).ok()).collect();
        if order == Order::ChooseLater && dice.len() != self.cars_that_can_move() {
            return Err(Refusal::Unreadable("the dice do not match the cars".into()));
        }
        let (mut rolled, before) = (0, self.race.tick());
        self.race.start_tick(order, || {
            rolled += 1;
            dice[rolled - 1]
        })?;
        // Closing the tick before may have ended the race instead.
        if self.race.tick() > before {
            (self.order, self.chosen) = (order, 0);
        }
        self.deadline = countdown.map(|seconds| Instant::now() + Duration::from_secs(seconds.into()));
        Ok(())
    }

    fn restart(&mut self, track: Track) -> Result<(), Refusal> {
        self.race.outcome().ok_or(Refusal::StillRunning)?;
        self.earlier.push(Standing::all(self));
        let old = std::mem::replace(&mut self.race, Race::new(track));
        for seat in &mut self.seats {
            let name = seat.driver.and_then(|id| old.driver(id)).map(Driver::name);
            *seat = Seat {
                token: seat.token,
                driver: name.and_then(|name| self.race.join(name).ok()),
                chosen: None,
                is_late: false,
                trail: Vec::new(),
            };
        }
        (self.closed_ticks, self.chosen, self.prize) = (0, 0, None);
        self.draw_board();
        Ok(())
    }

    /// Shows the room a tick that has just closed. Returns whether there was one.
    fn settle(&mut self) -> bool {
        let is_open = self.race.waiting() > 0;
        if !is_open {
            self.deadline = None;
            let names = self.winning_drivers().iter().filter_map(|id| Some(self.race.driver(*id)?.name().to_owned()));
            self.winners = (names.take(5).collect(), self.winning_drivers().len());
        }
        let closed_ticks = self.race.tick() - u32::from(is_open);
        if std::mem::replace(&mut self.closed_ticks, closed_ticks) == closed_ticks {
            return false;
        }
        for seat in &mut self.seats {
            seat.trail.extend(seat.driver.and_then(|id| self.race.driver(id)).map(Driver::car));
        }
        self.draw_board();
        true
    }

    fn draw_board(&mut self) {
        let mut board = Board::default();
        self.seated().for_each(|(seat, driver)| board.add(driver.name(), seat.shown()));
        self.board = board;
    }
}
