//! What a phone is told about its own car.

use std::ops::Not;

use serde::Serialize;

use crate::{
    Die,
    online::hall::{ChoiceName, Phase, Refusal, Room, Token, debrief::Personal},
    race::{Choice, Driver, Move},
};

#[derive(Serialize)]
pub struct Me<'a> {
    name: &'a str,
    position: u32,
    damage: u32,
    die: Option<u8>,
    rank: usize,
    /// How many cars are ranked.
    out_of: usize,
    asked: bool,
    wrecked: bool,
    won: bool,
    steps_lost: u32,
    #[serde(rename = "move")]
    last_move: Option<Made>,
    /// The first tick that asks this player to choose.
    first_tick: u32,
    /// The latest tick in which they chose, by which a phone knows that its tap arrived.
    chose_in: Option<u32>,
    /// The move of the tick before this one, so that it can be told even if this one began at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    move_before: Option<Made>,
    #[serde(skip_serializing_if = "Not::not")]
    was_reset: bool,
    /// The seat was taken after the finish.
    #[serde(skip_serializing_if = "Not::not")]
    for_next_race: bool,
    gives: Offers,
    /// Once the race is over, if they drove.
    #[serde(skip_serializing_if = "Option::is_none")]
    own_dice: Option<Personal>,
}

#[derive(Serialize)]
struct Made {
    #[serde(with = "ChoiceName")]
    choice: Choice,
    rolled: u8,
    steps: u32,
    lost: u32,
}

/// The fewest and the most steps that each choice would give this car.
#[derive(Serialize)]
struct Offers {
    normal: [u32; 2],
    #[serde(rename = "super")]
    fast: [u32; 2],
    /// Going super would wreck it.
    wreck: bool,
}

impl<'a> Me<'a> {
    pub fn of(room: &'a Room, token: Option<Token>) -> Result<Self, Refusal> {
        let (seat, driver) = room.seat_of(token)?;
        let car = driver.car();
        let is_over = room.phase() == Phase::Over;
        Ok(Self {
            name: driver.name(),
            position: car.position,
            damage: car.damage,
            die: driver.die().map(Die::pips),
            rank: room.board().rank(seat.shown()),
            out_of: room.board().crowd().map(|(_, cars)| cars).sum(),
            asked: driver.is_asked(),
            wrecked: car.is_wrecked(),
            won: room.has_won(seat),
            steps_lost: driver.steps_lost(),
            last_move: driver.last_move().map(Made::from),
            first_tick: seat.first_tick(),
            chose_in: seat.latest_choice().map(|(tick, _)| tick),
            move_before: seat
                .latest_move()
                .filter(|(tick, _)| tick + 1 == room.race().tick())
                .map(|(_, made)| made.into()),
            was_reset: room.was_reset_for(seat),
            for_next_race: room.is_for_next_race(seat),
            gives: Offers::to(driver),
            own_dice: is_over.then(|| Personal::of(room.race(), driver, seat.hindsight())).flatten(),
        })
    }
}

impl From<Move> for Made {
    fn from(made: Move) -> Self {
        Self { choice: made.choice, rolled: made.die.pips(), steps: made.steps, lost: made.lost }
    }
}

impl Offers {
    /// Tries each choice on a copy of the car: with the die in hand, or else with every face.
    fn to(driver: &Driver) -> Self {
        let in_hand = driver.die().filter(|_| driver.is_asked());
        let outcomes = |choice| {
            Die::ALL.into_iter().filter(move |face| in_hand.is_none_or(|die| die == *face)).map(move |die| {
                let mut car = driver.car();
                (car.drive(choice, die).steps, car)
            })
        };
        let range = |choice| {
            outcomes(choice).fold([u32::MAX, 0], |[fewest, most], (steps, _)| [fewest.min(steps), most.max(steps)])
        };
        Self {
            normal: range(Choice::Normal),
            fast: range(Choice::Super),
            wreck: outcomes(Choice::Super).any(|(_, car)| car.is_wrecked()),
        }
    }
}
