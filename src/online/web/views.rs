//! What each screen is told. No view has a field for a token, or for another player's die.

use std::{sync::Arc, time::Instant};

use serde::{Serialize, Serializer};
use serde_json::{Value, json, value::RawValue};

use crate::online::{
    hall::Hall,
    hall::debrief,
    hall::event::OrderName,
    hall::refusal::Refusal,
    hall::room::Room,
    hall::secret::{Code, Token},
};
use crate::race::{Driver, Order, Outcome};

/// Who is looking. A player's token may be missing or false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    Player(Option<Token>),
    Screen,
    Organizer,
}

impl Viewer {
    pub fn token(self) -> Option<Token> {
        if let Self::Player(token) = self { token } else { None }
    }
}

/// It is kept as data and written out on sending, so a waiting phone holds no copy of the top ten.
#[derive(Serialize)]
pub struct View {
    /// Counts the races that these people have run.
    round: usize,
    track: u32,
    tick: u32,
    phase: &'static str,
    #[serde(with = "OrderName")]
    order: Order,
    /// Milliseconds, so that no device's clock matters.
    #[serde(serialize_with = "time_left")]
    closes_in: Option<Instant>,
    players: usize,
    top: Option<Arc<RawValue>>,
    result: Option<Box<Ending>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    me: Option<Me>,
    /// For the projector and the organizer.
    #[serde(skip_serializing_if = "Option::is_none")]
    hall: Option<Box<Value>>,
}

#[derive(Serialize)]
struct Ending {
    reason: &'static str,
    /// The first five.
    winners: Vec<String>,
    winner_count: usize,
    prize: Option<String>,
}

#[derive(Serialize)]
struct Me {
    name: String,
    position: u32,
    damage: u32,
    die: Option<u8>,
    rank: usize,
    asked: bool,
    wrecked: bool,
    won: bool,
    steps_lost: u32,
    #[serde(rename = "move")]
    last_move: Option<Made>,
}

#[derive(Serialize)]
struct Made {
    #[serde(with = "crate::online::hall::event::ChoiceName")]
    choice: crate::race::Choice,
    steps: u32,
    lost: u32,
}

impl View {
    pub fn of(hall: &Hall, code: Code, viewer: Viewer) -> Result<Self, Refusal> {
        let room = hall.room(code)?;
        let (me, hall) = match viewer {
            Viewer::Player(token) => (Some(me(room, token)?), None),
            _ => (None, Some(Box::new(overview(hall, code, room, viewer)))),
        };
        Ok(Self {
            round: room.round(),
            track: room.race.track().steps(),
            tick: room.race.tick(),
            phase: phase(room),
            order: room.order,
            closes_in: room.deadline,
            players: room.race.drivers().len(),
            top: room.board.top(),
            result: room.race.outcome().map(|outcome| Box::new(ending(room, outcome))),
            me,
            hall,
        })
    }
}

pub fn phase(room: &Room) -> &'static str {
    match (room.race.outcome(), room.race.tick(), room.race.waiting()) {
        (Some(_), ..) => "over",
        (_, 0, _) => "lobby",
        (.., 0) => "closed",
        _ => "open",
    }
}

pub fn join_url(hall: &Hall, code: Code) -> Option<String> {
    hall.public_url.as_ref().map(|base| format!("{base}/?race={code}"))
}

fn me(room: &Room, token: Option<Token>) -> Result<Me, Refusal> {
    let (seat, driver) = room.seat_of(token)?;
    let (seat, car) = (&room.seats[seat], driver.car());
    Ok(Me {
        name: driver.name().to_owned(),
        position: car.position,
        damage: car.damage,
        die: driver.die().map(crate::Die::pips),
        rank: room.board.rank(seat.shown()),
        asked: driver.is_asked(),
        wrecked: car.is_wrecked(),
        won: seat.driver.is_some_and(|id| room.winning_drivers().binary_search(&id).is_ok()),
        steps_lost: driver.steps_lost(),
        last_move: driver.last_move().map(|made| Made { choice: made.choice, steps: made.steps, lost: made.lost }),
    })
}

fn ending(room: &Room, outcome: &Outcome) -> Ending {
    Ending {
        reason: match outcome {
            Outcome::Won(_) => "won",
            Outcome::AllWrecked => "wrecked",
            Outcome::CalledOff => "ended",
        },
        winners: room.winners.0.clone(),
        winner_count: room.winners.1,
        prize: room.prize.and_then(|seat| room.driver_at(seat)).map(|driver| driver.name().to_owned()),
    }
}

fn overview(hall: &Hall, code: Code, room: &Room, viewer: Viewer) -> Value {
    let drivers = || room.seated().map(|(_, driver)| driver);
    let crowd = room
        .board
        .crowd
        .iter()
        .map(|(car, cars)| json!({ "position": car.position, "damage": car.damage, "cars": cars }));
    let mut overview = json!({
        "code": code,
        "join_url": join_url(hall, code),
        "locked": room.is_locked,
        "chosen": room.chosen,
        "waiting": room.race.waiting(),
        "newest": drivers().rev().take(30).map(Driver::name).collect::<Vec<_>>(),
        "crowd": crowd.collect::<Vec<_>>(),
        "debrief": room.race.outcome().map(|_| debrief::chart(room)),
    });
    if viewer == Viewer::Organizer && (1..=10).contains(&room.race.waiting()) {
        overview["waiting_for"] = drivers().filter(|driver| driver.is_asked()).map(Driver::name).collect();
    }
    overview
}

fn time_left<S: Serializer>(deadline: &Option<Instant>, serializer: S) -> Result<S::Ok, S::Error> {
    deadline.map(|at| at.saturating_duration_since(Instant::now()).as_millis() as u64).serialize(serializer)
}
