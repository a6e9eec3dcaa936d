//! What the organizer and the players may do. Each command decides on an event, and settles its chance.

use std::{mem, time::Instant};

use rand::seq::IndexedRandom;

use super::{
    Audience, Code, Event, Hall, Joining, Phase, Record, Refusal, Token,
    refusal::{LONGEST_COUNTDOWN, MOST_RACES, MOST_ROUNDS, MOST_TICKS},
};
use crate::{
    Die,
    race::{self, Choice, Order},
};

pub type Dice = Box<dyn FnMut() -> Die + Send>;

/// A choice, and the tick that it was meant for. `run` keeps a delayed one out of a later race.
#[derive(Clone, Copy, serde::Deserialize)]
pub struct Tap {
    run: Option<u32>,
    tick: u32,
    #[serde(with = "super::ChoiceName")]
    choice: Choice,
}

/// The hall, with changes that are yet to be saved.
pub struct Draft {
    hall: Hall,
    unsaved: Vec<Record>,
    changes: Vec<(Code, Audience)>,
    max_players: usize,
    dice: Dice,
}

impl Draft {
    pub fn new(hall: Hall, max_players: usize, dice: Dice) -> Self {
        Self { hall, unsaved: Vec::new(), changes: Vec::new(), max_players, dice }
    }

    pub fn hall(&self) -> &Hall {
        &self.hall
    }

    /// What has happened since the last call, and whose screens it changes.
    pub fn take_unsaved(&mut self) -> (Vec<Record>, Vec<(Code, Audience)>) {
        (mem::take(&mut self.unsaved), mem::take(&mut self.changes))
    }

    /// Forgets the changes that could not be saved.
    pub fn start_over(&mut self, saved: Hall) {
        self.hall = saved;
    }

    /// The people of a race that it `replaces` move to it.
    pub fn create(&mut self, track: u32, replaces: Option<Code>) -> Result<Code, Refusal> {
        if self.hall.rooms().len() >= MOST_RACES {
            return Err(Refusal::TooManyRaces);
        }
        replaces.map(|old| self.hall.room(old)).transpose()?;
        let mut code = Code::random();
        while self.hall.room(code).is_ok() {
            code = Code::random();
        }
        self.commit(code, Event::Opened { track })?;
        if let Some(from) = replaces {
            self.commit_to_trail(code, Event::Entered { from })?;
        }
        Ok(code)
    }

    pub fn join(&mut self, code: Code, name: &str, ticket: Option<Token>) -> Result<Token, Refusal> {
        let room = self.hall.room(code)?;
        if let Some(token) = ticket.and_then(|ticket| room.token_for(ticket)) {
            return Ok(token);
        }
        if self.hall.occupied(code)?.is_locked() {
            return Err(Refusal::Locked);
        }
        if room.players() >= self.max_players {
            return Err(Refusal::Full(self.max_players));
        }
        let name = room.check_newcomer(name)?;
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
        let room = self.hall.occupied(code)?;
        if countdown.is_some_and(|seconds| !(1..=LONGEST_COUNTDOWN).contains(&seconds)) {
            return Err(Refusal::Countdown);
        }
        match room.race().tick() {
            now if after.is_some_and(|after| after != now) => return Err(Refusal::OtherTick(now)),
            MOST_TICKS.. => return Err(Refusal::TooManyTicks),
            _ => {}
        }
        let needed = if order == Order::ChooseLater { room.cars_that_can_move() } else { 0 };
        let dice = (0..needed).map(|_| char::from(b'0' + (self.dice)().pips())).collect();
        self.commit(code, Event::Ticked { order, dice, countdown })?;
        Ok(self.hall.room(code)?.race().tick())
    }

    /// The same choice again is accepted, and moves nothing.
    pub fn choose(&mut self, code: Code, token: Option<Token>, tap: Tap) -> Result<(), Refusal> {
        let room = self.hall.room(code)?;
        let (seat, driver) = room.seat_of(token)?;
        if seat.latest_choice() == Some((tap.tick, tap.choice)) {
            return Ok(());
        }
        if tap.run.is_some_and(|run| run != room.run()) || tap.tick != room.race().tick() {
            return Err(Refusal::OtherTick(room.race().tick()));
        }
        // The rules refuse a driver who is not asked, so no real die is spent on one.
        let die = match (driver.die(), driver.is_asked()) {
            (Some(seen), _) => seen.pips(),
            (None, true) => (self.dice)().pips(),
            (None, false) => 1,
        };
        self.commit(code, Event::Chose { seat: seat.number(), choice: tap.choice, die })
    }

    pub fn close_tick(&mut self, code: Code) -> Result<(), Refusal> {
        self.commit(code, Event::Closed)
    }

    pub fn close_overdue_ticks(&mut self, now: Instant) {
        let overdue = self.hall.rooms().filter(|(_, room)| room.deadline().is_some_and(|at| at <= now));
        for code in overdue.map(|(code, _)| code).collect::<Vec<_>>() {
            // Only an open tick has a deadline, so this is not refused.
            let _ = self.close_tick(code);
        }
    }

    /// If a car has reached the final in the open tick, closing that tick is what ends the race.
    pub fn end(&mut self, code: Code) -> Result<(), Refusal> {
        let race = self.hall.room(code)?.race();
        let is_won = race.drivers().any(|(_, driver)| race.track().is_finished_by(driver.car()));
        self.commit(code, if is_won { Event::Closed } else { Event::Ended })
    }

    pub fn lock(&mut self, code: Code, is_locked: bool) -> Result<(), Refusal> {
        self.commit(code, Event::Joining(if is_locked { Joining::Locked } else { Joining::Open }))
    }

    /// Brings the people back to a race that they have left, which is locked or open as it was.
    pub fn bring_back(&mut self, code: Code) -> Result<(), Refusal> {
        self.hall.room(code)?;
        self.hall.replaced_by(code).map_or(Ok(()), |from| self.commit_to_trail(code, Event::Entered { from }))
    }

    /// Refuses a command that was meant for another `run` of the cars.
    pub fn check_run(&self, code: Code, run: Option<u32>) -> Result<(), Refusal> {
        let now = self.hall.room(code)?.run();
        if run.is_none_or(|run| run == now) { Ok(()) } else { Err(Refusal::OtherRun) }
    }

    /// Removes the player of this `name` and those in `seats`: all of them, or none.
    pub fn remove(&mut self, code: Code, name: Option<&str>, mut seats: Vec<usize>) -> Result<(), Refusal> {
        if let Some(name) = name {
            seats.push(self.hall.room(code)?.seat_named(name).ok_or(race::Refusal::UnknownDriver)?.number());
        }
        seats.sort_unstable();
        seats.dedup();
        self.commit(code, Event::Unseated { seats })
    }

    /// Drawing again changes nothing, so nobody can draw until they like the result.
    pub fn draw_prize(&mut self, code: Code) -> Result<(), Refusal> {
        let room = self.hall.occupied(code)?;
        let winners: Vec<_> = room.recap().iter().flat_map(|recap| recap.winners()).collect();
        if winners.iter().any(|winner| winner.has_prize) {
            return Ok(());
        }
        let seat = winners.choose(&mut rand::rng()).ok_or(Refusal::NoWinner)?.seat;
        self.commit(code, Event::Drew { seat })
    }

    pub fn race_again(&mut self, code: Code, track: Option<u32>) -> Result<(), Refusal> {
        let room = self.hall.occupied(code)?;
        if room.round() >= MOST_ROUNDS {
            return Err(Refusal::TooManyRounds);
        }
        self.commit(code, Event::Restarted { track: track.unwrap_or(room.race().track().steps()) })
    }

    /// Throws the race so far away, as after a trial.
    pub fn reset(&mut self, code: Code, track: Option<u32>) -> Result<(), Refusal> {
        let track = track.unwrap_or(self.hall.room(code)?.race().track().steps());
        self.commit(code, Event::Reset { track })
    }

    pub fn change_track(&mut self, code: Code, track: u32) -> Result<(), Refusal> {
        match self.hall.room(code)?.phase() {
            Phase::Lobby => self.reset(code, Some(track)),
            _ => Err(Refusal::Started),
        }
    }

    /// Returns the race that its people are in afterwards, if they have one.
    pub fn delete(&mut self, code: Code) -> Result<Option<Code>, Refusal> {
        self.commit_to_trail(code, Event::Deleted).map(|()| self.hall.replaced_by(code))
    }

    /// For an event that may move the people, which shows in every race that they have been in.
    fn commit_to_trail(&mut self, code: Code, event: Event) -> Result<(), Refusal> {
        self.commit(code, event)?;
        self.changes.extend(self.hall.trails.of(code).iter().map(|other| (*other, Audience::Everybody)));
        Ok(())
    }

    fn commit(&mut self, code: Code, event: Event) -> Result<(), Refusal> {
        let record = (code, event);
        self.changes.push((code, self.hall.apply(&record)?));
        self.unsaved.push(record);
        Ok(())
    }
}
