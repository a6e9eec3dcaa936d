//! Every race on the server, and what the organizer and the players may do in one.

pub mod board;
pub mod debrief;
pub mod event;
pub mod refusal;
pub mod room;
pub mod secret;

use std::time::Instant;

use rand::seq::IndexedRandom;

use crate::online::{
    hall::event::{Event, Record},
    hall::refusal::{LONGEST_COUNTDOWN, MOST_RACES, MOST_ROUNDS, MOST_TICKS, Refusal},
    hall::room::{Audience, Room},
    hall::secret::{Code, Token},
    web::request::ChoiceBody,
};
use crate::{
    Die,
    race::{self, Order},
};

pub struct Hall {
    /// Oldest first.
    pub rooms: Vec<(Code, Room)>,
    /// What has happened since the journal was last written, and whose screens it changes.
    pub unsaved: Vec<(Record, Audience)>,
    pub public_url: Option<String>,
    max_players: usize,
    dice: Box<dyn FnMut() -> Die + Send>,
}

impl Hall {
    pub fn new(public_url: Option<String>, max_players: usize, dice: Box<dyn FnMut() -> Die + Send>) -> Self {
        Self { rooms: Vec::new(), unsaved: Vec::new(), public_url, max_players, dice }
    }

    pub fn room(&self, code: Code) -> Result<&Room, Refusal> {
        Ok(&self.rooms[self.place_of(code)?].1)
    }

    /// Changes the hall by one record, whether new or replayed.
    pub fn apply(&mut self, (code, event): &Record) -> Result<Audience, Refusal> {
        match (event, self.place_of(*code)) {
            (Event::Opened { track }, Err(_)) => self.rooms.push((*code, Room::new(*track)?)),
            (Event::Deleted, place) => drop(self.rooms.remove(place?)),
            (_, place) => return self.rooms[place?].1.apply(event),
        }
        Ok(Audience::Everybody)
    }

    /// Applies a new event, and queues it for the journal.
    pub fn commit(&mut self, code: Code, event: Event) -> Result<(), Refusal> {
        let record = (code, event);
        let audience = self.apply(&record)?;
        self.unsaved.push((record, audience));
        Ok(())
    }

    pub fn create(&mut self, track: u32) -> Result<Code, Refusal> {
        if self.rooms.len() >= MOST_RACES {
            return Err(Refusal::TooManyRaces);
        }
        loop {
            let code = Code::random();
            if self.room(code).is_err() {
                return self.commit(code, Event::Opened { track }).map(|()| code);
            }
        }
    }

    pub fn join(&mut self, code: Code, name: String, ticket: Option<Token>) -> Result<Token, Refusal> {
        let room = self.room(code)?;
        if let Some(token) = ticket.and_then(|ticket| room.token_for(ticket)) {
            return Ok(token);
        }
        if room.is_locked {
            return Err(Refusal::Locked);
        }
        if room.race.drivers().len() >= self.max_players {
            return Err(Refusal::Full(self.max_players));
        }
        let token = Token::random();
        self.commit(code, Event::Joined { name, token, ticket }).map(|()| token)
    }

    /// `after` is the tick that the organizer was looking at, if they say.
    pub fn tick(
        &mut self,
        code: Code,
        order: Order,
        countdown: Option<u32>,
        after: Option<u32>,
    ) -> Result<u32, Refusal> {
        let room = self.room(code)?;
        if countdown.is_some_and(|seconds| !(1..=LONGEST_COUNTDOWN).contains(&seconds)) {
            return Err(Refusal::Countdown);
        }
        match room.race.tick() {
            now if after.is_some_and(|after| after != now) => return Err(Refusal::OtherTick(now)),
            MOST_TICKS.. => return Err(Refusal::TooManyTicks),
            _ => {}
        }
        let needed = if order == Order::ChooseLater { room.cars_that_can_move() } else { 0 };
        let dice = (0..needed).map(|_| char::from(b'0' + (self.dice)().pips())).collect();
        self.commit(code, Event::Ticked { order, dice, countdown })?;
        Ok(self.room(code)?.race.tick())
    }

    /// Returns whether the car moved: it does not when the same choice comes again.
    pub fn choose(&mut self, code: Code, token: Option<Token>, body: ChoiceBody) -> Result<bool, Refusal> {
        let ChoiceBody { round, tick, choice } = body;
        let room = self.room(code)?;
        let (seat, driver) = room.seat_of(token)?;
        if room.seats[seat].chosen == Some((tick, choice)) {
            return Ok(false);
        }
        if tick != room.race.tick() || round.is_some_and(|round| round != room.round()) {
            return Err(Refusal::OtherTick(room.race.tick()));
        }
        // The rules refuse a driver who is not asked, so no real die is spent on one.
        let die = match (driver.die(), driver.is_asked()) {
            (Some(seen), _) => seen.pips(),
            (None, true) => (self.dice)().pips(),
            (None, false) => 1,
        };
        self.commit(code, Event::Chose { seat, choice, die }).map(|()| true)
    }

    pub fn remove(&mut self, code: Code, name: &str) -> Result<(), Refusal> {
        let room = self.room(code)?;
        let seat = room.race.find(name).and_then(|driver| room.seat_number(driver));
        self.commit(code, Event::Removed { seat: seat.ok_or(race::Refusal::UnknownDriver)? })
    }

    /// Drawing again changes nothing, so nobody can draw until they like the result.
    pub fn draw_prize(&mut self, code: Code) -> Result<(), Refusal> {
        let room = self.room(code)?;
        let seat = room.winning_drivers().choose(&mut rand::rng()).and_then(|driver| room.seat_number(*driver));
        if room.prize.is_some() {
            Ok(())
        } else {
            self.commit(code, Event::Drew { seat: seat.ok_or(Refusal::NoWinner)? })
        }
    }

    pub fn race_again(&mut self, code: Code, track: Option<u32>) -> Result<(), Refusal> {
        let room = self.room(code)?;
        if room.round() >= MOST_ROUNDS {
            return Err(Refusal::TooManyRounds);
        }
        self.commit(code, Event::Restarted { track: track.unwrap_or(room.race.track().steps()) })
    }

    /// The countdown that runs out first.
    pub fn next_deadline(&self) -> Option<(Instant, Code)> {
        self.rooms.iter().filter_map(|(code, room)| Some((room.deadline?, *code))).min_by_key(|(at, _)| *at)
    }

    fn place_of(&self, code: Code) -> Result<usize, Refusal> {
        self.rooms.iter().rposition(|(other, _)| *other == code).ok_or(Refusal::NoSuchRace)
    }
}
