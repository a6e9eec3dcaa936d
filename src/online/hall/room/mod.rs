//! One race and the seats in it, changed only by applying events.

mod changes;

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
    time::Instant,
};

use serde::Serialize;
use serde_json::value::RawValue;

use super::{
    Ending, Recap, Refusal, Seat, Standing, Token,
    board::Board,
    debrief::{Debrief, Entrant},
};
use crate::{
    name,
    race::{self, Driver, DriverId, Order, Outcome, Race, Track},
};

#[derive(Clone, Default)]
pub struct Room {
    /// Once it is over it keeps every driver, so the seats say who is still here.
    race: Race,
    /// In order of joining. A removed player's seat stays, so that the numbers do.
    seats: Vec<Seat>,
    by_token: HashMap<Token, usize>,
    by_ticket: HashMap<Token, usize>,
    /// Those who are still here.
    by_driver: HashMap<DriverId, usize>,
    is_locked: bool,
    run: u32,
    order: Order,
    deadline: Option<Instant>,
    chosen: usize,
    closed_ticks: u32,
    last_tick: LastTick,
    board: Board,
    prize: Option<usize>,
    /// How many were removed during this race, after they had driven in it.
    removed_drivers: usize,
    /// Those in the seats below this had their race thrown away by a reset.
    seats_at_reset: usize,
    /// It is made once the race is over, when it is first asked for or before the seats change.
    recap: OnceLock<Arc<Recap>>,
    earlier: Vec<Arc<Recap>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Lobby,
    Open,
    Closed,
    Over,
}

/// How the tick stood in which the race was ended.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum LastTick {
    #[default]
    Whole,
    /// Some were still choosing.
    CutShort,
    /// Nobody had chosen, so it is no part of the debrief.
    Undriven,
}

/// Whose screens an event changes. The organizer's and the projector's always do.
#[derive(Clone, Copy)]
pub enum Audience {
    NoPlayer,
    Seat(usize),
    Everybody,
}

impl Room {
    pub(super) fn new(track: u32) -> Result<Self, Refusal> {
        Ok(Self { race: Race::new(Track::new(track)?), ..Self::default() })
    }

    pub fn race(&self) -> &Race {
        &self.race
    }

    pub fn phase(&self) -> Phase {
        match (self.race.outcome(), self.race.tick(), self.race.waiting()) {
            (Some(_), ..) => Phase::Over,
            (_, 0, _) => Phase::Lobby,
            (.., 0) => Phase::Closed,
            _ => Phase::Open,
        }
    }

    /// Which of these people's races this is, counted from 1.
    pub fn round(&self) -> usize {
        self.earlier.len() + 1
    }

    /// How often the cars have gone back to the line, for another race or after a trial.
    pub fn run(&self) -> u32 {
        self.run
    }

    pub fn players(&self) -> usize {
        self.by_driver.len()
    }

    /// How many have ever joined.
    pub fn joins(&self) -> usize {
        self.seats.len()
    }

    pub fn is_locked(&self) -> bool {
        self.is_locked
    }

    /// That of the latest tick.
    pub fn order(&self) -> Order {
        self.order
    }

    /// When the open tick closes by itself. After a restart the countdown runs again in full.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// How many drivers have chosen in the latest tick.
    pub fn chosen(&self) -> usize {
        self.chosen
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The leaders of the last closed tick, as JSON.
    pub fn top(&self) -> Option<&RawValue> {
        self.board.top(|seat| self.driver_at(seat).map(Driver::name))
    }

    /// The seat that a token holds, and its driver.
    pub fn seat_of(&self, token: Option<Token>) -> Result<(&Seat, &Driver), Refusal> {
        let seat = *token.and_then(|token| self.by_token.get(&token)).ok_or(Refusal::NeedsToken)?;
        Ok((&self.seats[seat], self.driver_at(seat).ok_or(Refusal::Removed)?))
    }

    /// `None` if the player has been removed.
    pub fn driver_at(&self, seat: usize) -> Option<&Driver> {
        self.race.driver(self.seats.get(seat)?.driver()?)
    }

    /// The seats that are taken, with their drivers.
    pub fn seated(&self) -> impl DoubleEndedIterator<Item = (&Seat, &Driver)> {
        self.seats.iter().filter_map(|seat| Some((seat, self.race.driver(seat.driver()?)?)))
    }

    pub fn has_won(&self, seat: &Seat) -> bool {
        let Some(Outcome::Won(winners)) = self.race.outcome() else { return false };
        seat.driver().is_some_and(|id| winners.binary_search(&id).is_ok())
    }

    /// Whether the seat was taken after the finish.
    pub fn is_for_next_race(&self, seat: &Seat) -> bool {
        self.recap().is_some_and(|recap| seat.number() >= recap.joins)
    }

    /// Whether this run began with the organizer throwing away a race that the seat was in.
    pub fn was_reset_for(&self, seat: &Seat) -> bool {
        seat.number() < self.seats_at_reset
    }

    pub fn prize_winner(&self) -> Option<&Driver> {
        self.driver_at(self.prize?)
    }

    /// Everybody, best first, as the cars stand now.
    pub fn standings(&self) -> Vec<Standing> {
        let board = self.fresh_board();
        let standing = |(rank, seat, car)| {
            let driver = self.driver_at(seat)?;
            Some(Standing {
                seat,
                rank,
                name: driver.name().to_owned(),
                car,
                steps_lost: driver.steps_lost(),
                has_won: self.has_won(&self.seats[seat]),
                has_prize: self.prize == Some(seat),
            })
        };
        board.places().filter_map(standing).collect()
    }

    /// This race's, once it is over.
    pub fn recap(&self) -> Option<&Arc<Recap>> {
        let outcome = self.race.outcome()?;
        Some(self.recap.get_or_init(|| {
            let entrants: Vec<_> = self.seated().map(|(seat, driver)| Entrant { seat, driver }).collect();
            let (ticks, was_cut_short) = (self.closed_ticks as usize, self.last_tick == LastTick::CutShort);
            Arc::new(Recap {
                round: self.round(),
                track: self.race.track().steps(),
                ending: outcome.into(),
                joins: self.joins(),
                standings: self.standings(),
                removed_winners: Vec::new(),
                debrief: Arc::new(Debrief::of(&self.race, ticks, &entrants, self.removed_drivers, was_cut_short)),
            })
        }))
    }

    /// The earlier race to set beside this one: the latest that ran to its end, or else the latest that anybody drove in.
    pub fn race_to_compare(&self) -> Option<&Recap> {
        let driven = || self.earlier.iter().filter(|recap| recap.debrief.driven_ticks() > 0);
        driven().rfind(|recap| recap.ending != Ending::Ended).or_else(|| driven().next_back()).map(|recap| &**recap)
    }

    /// The races that these people ran before this one, oldest first.
    pub fn earlier(&self) -> &[Arc<Recap>] {
        &self.earlier
    }

    pub(super) fn token_for(&self, ticket: Token) -> Option<Token> {
        self.by_ticket.get(&ticket).map(|seat| self.seats[*seat].token())
    }

    /// The name as it would be shown, if nobody in the room has it.
    pub(super) fn check_newcomer(&self, name: &str) -> Result<String, race::Refusal> {
        let name = name::checked(name)?;
        let holder = self.race.find(&name).and_then(|id| self.driver_at(*self.by_driver.get(&id)?));
        holder.map_or(Ok(name), |holder| Err(race::Refusal::NameTaken(holder.name().to_owned())))
    }

    /// A name spelled to the letter comes first, since an old journal may hold two that now count as one.
    pub(super) fn seat_named(&self, name: &str) -> Option<&Seat> {
        let exact = self.seated().find(|(_, driver)| driver.name() == name).map(|(seat, _)| seat);
        exact.or_else(|| Some(&self.seats[*self.by_driver.get(&self.race.find(name)?)?]))
    }

    /// How many dice a choose-later tick needs.
    pub(super) fn cars_that_can_move(&self) -> usize {
        self.race.drivers().filter(|(_, driver)| !driver.car().is_wrecked()).count()
    }

    /// The rules' standings of those who are still here.
    fn fresh_board(&self) -> Board {
        let mut board = Board::default();
        for (_, id, driver) in self.race.standings() {
            if let Some(seat) = self.by_driver.get(&id) {
                board.push(*seat, driver.car());
            }
        }
        board
    }
}
