//! What each event does to a room.

use std::{
    mem,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Audience, LastTick, Room};
use crate::{
    Die, name,
    online::hall::{Event, Joining, Recap, Refusal, Seat, Token},
    race::{self, Car, Choice, Driver, DriverId, Order, Race, Track},
};

impl Room {
    /// A refused event changes nothing.
    pub(in crate::online::hall) fn apply(&mut self, event: &Event) -> Result<Audience, Refusal> {
        let mut audience = Audience::Everybody;
        match event {
            Event::Joined { name, token, ticket } => {
                self.join(name, *token, *ticket);
                audience = Audience::NoPlayer;
            }
            Event::Joining(_) | Event::Locked(_) => {
                self.is_locked = matches!(event, Event::Joining(Joining::Locked) | Event::Locked(true));
                audience = Audience::NoPlayer;
            }
            Event::Removed { seat } => self.unseat(&[*seat])?,
            Event::Unseated { seats } => self.unseat(seats)?,
            Event::Ticked { order, dice, countdown } => self.tick(*order, dice, *countdown)?,
            Event::Chose { seat, choice, die } => {
                self.choose(*seat, *choice, *die)?;
                audience = Audience::Seat(*seat);
            }
            Event::Closed => self.race.close_tick()?,
            Event::Ended => {
                let is_open = self.race.waiting() > 0;
                self.race.call_off()?;
                self.last_tick = match (is_open, self.chosen) {
                    (false, _) => LastTick::Whole,
                    (true, 0) => LastTick::Undriven,
                    (true, _) => LastTick::CutShort,
                };
            }
            Event::Drew { seat } => {
                self.driver_in(*seat)?;
                self.prize = Some(*seat);
                self.recap_mut().into_iter().for_each(|recap| recap.award_prize(*seat));
            }
            Event::Restarted { track } => {
                let track = Track::new(*track)?;
                self.earlier.push(self.recap().ok_or(Refusal::StillRunning)?.clone());
                self.line_up(track);
            }
            Event::Reset { track } => {
                // Before the first tick it only changes the track.
                let seats_at_reset = if self.race.tick() > 0 { self.seats.len() } else { self.seats_at_reset };
                self.line_up(Track::new(*track)?);
                self.seats_at_reset = seats_at_reset;
            }
            Event::Opened { .. } | Event::Entered { .. } | Event::Replaced { .. } | Event::Deleted => {
                return Err(Refusal::Impossible("this race is open already"));
            }
        }
        Ok(if self.settle() { Audience::Everybody } else { audience })
    }

    fn driver_in(&self, seat: usize) -> Result<DriverId, race::Refusal> {
        self.seats.get(seat).and_then(Seat::driver).ok_or(race::Refusal::UnknownDriver)
    }

    /// Once the race is over, fixes its recap, so that no change of seats from now on is part of the race.
    fn recap_mut(&mut self) -> Option<&mut Recap> {
        self.recap()?;
        self.recap.get_mut().map(Arc::make_mut)
    }

    /// The name was checked when the event was made, by the rules of that day.
    fn join(&mut self, name: &str, token: Token, ticket: Option<Token>) {
        self.recap_mut();
        self.by_token.insert(token, self.seats.len());
        self.by_ticket.extend(ticket.map(|ticket| (ticket, self.seats.len())));
        self.add_seat(token, Some(name::single_spaced(name)));
    }

    /// With no name, it keeps the number of a player who was removed.
    fn add_seat(&mut self, token: Token, name: Option<String>) {
        let number = self.seats.len();
        let driver = name.map(|name| self.race.admit(name, Car::default()));
        self.seats.push(Seat::new(number, token, driver, self.race.tick()));
        if let Some(driver) = driver {
            self.by_driver.insert(driver, number);
            if self.race.outcome().is_none() {
                self.board.push(number, Car::default());
            }
        }
    }

    /// After the finish the outcome, the ranks and the debrief stand: nobody wins because the winner was removed.
    fn unseat(&mut self, seats: &[usize]) -> Result<(), Refusal> {
        if !seats.is_sorted_by(|one, next| one < next) {
            return Err(Refusal::Impossible("the seats are not in order"));
        }
        let drivers = seats.iter().map(|seat| self.driver_in(*seat)).collect::<Result<Vec<_>, _>>()?;
        let is_over = self.recap_mut().map(|recap| recap.forget(seats)).is_some();
        self.earlier.iter_mut().for_each(|recap| Arc::make_mut(recap).forget(seats));
        for (seat, driver) in seats.iter().zip(&drivers) {
            self.chosen -= usize::from(self.driver_at(*seat).and_then(Driver::last_move).is_some());
            self.removed_drivers += usize::from(self.seats[*seat].latest_choice().is_some());
            self.seats[*seat].vacate();
            self.by_driver.remove(driver);
        }
        if !is_over {
            self.race.remove_together(&drivers);
        }
        self.board.retain(|seat| is_over || self.seats[seat].driver().is_some());
        Ok(())
    }

    fn tick(&mut self, order: Order, dice: &str, countdown: Option<u32>) -> Result<(), Refusal> {
        let dice: Vec<Die> = dice.bytes().filter_map(|digit| Die::new(digit.wrapping_sub(b'0')).ok()).collect();
        if order == Order::ChooseLater && dice.len() != self.cars_that_can_move() {
            return Err(Refusal::Impossible("the dice do not match the cars"));
        }
        let before = self.race.tick();
        let mut rolled = 0;
        self.race.start_tick(order, || {
            rolled += 1;
            dice[rolled - 1]
        })?;
        // Closing the tick before may have ended the race instead.
        if self.race.tick() > before {
            self.order = order;
            self.chosen = 0;
        }
        self.deadline = countdown.map(|seconds| Instant::now() + Duration::from_secs(seconds.into()));
        Ok(())
    }

    fn choose(&mut self, seat: usize, choice: Choice, die: u8) -> Result<(), Refusal> {
        let die = Die::new(die).map_err(|_| Refusal::Impossible("a die shows 1 to 6"))?;
        let made = self.race.choose(self.driver_in(seat)?, choice, || die)?;
        self.seats[seat].note_move(self.race.tick(), made);
        self.chosen += 1;
        Ok(())
    }

    /// Puts the same people on the line of a new race.
    fn line_up(&mut self, track: Track) {
        let old = mem::take(self);
        *self = Self {
            race: Race::new(track),
            by_token: old.by_token,
            by_ticket: old.by_ticket,
            is_locked: old.is_locked,
            run: old.run + 1,
            order: old.order,
            earlier: old.earlier,
            ..Self::default()
        };
        for seat in old.seats {
            let driver = seat.driver().and_then(|id| old.race.driver(id));
            self.add_seat(seat.token(), driver.map(|driver| driver.name().to_owned()));
        }
    }

    /// Shows the room a tick that has just closed. Returns whether there was one.
    fn settle(&mut self) -> bool {
        let is_open = self.race.waiting() > 0;
        if !is_open {
            self.deadline = None;
        }
        let closed_ticks = self.race.tick() - u32::from(is_open || self.last_tick == LastTick::Undriven);
        if mem::replace(&mut self.closed_ticks, closed_ticks) == closed_ticks {
            return false;
        }
        for seat in &mut self.seats {
            if let Some(driver) = seat.driver().and_then(|id| self.race.driver(id)) {
                seat.close_tick(closed_ticks, driver.car());
            }
        }
        self.board = self.fresh_board();
        true
    }
}
