//! What anybody may be told about a finished race. A player who was removed since is never named.

use serde::Serialize;

use crate::online::hall::{Ending, Leader, Recap, Room, Standing, debrief::Debrief};

const NAMED_WINNERS: usize = 5;

#[derive(Serialize)]
pub struct RecapView<'a> {
    round: usize,
    track: u32,
    result: Verdict<'a>,
    top: Vec<Leader<'a>>,
    debrief: &'a Debrief,
}

#[derive(Serialize)]
pub struct Verdict<'a> {
    reason: Ending,
    /// The first few of those who are still here.
    winners: Vec<&'a str>,
    /// With those who have been removed since.
    winner_count: usize,
    removed_winners: usize,
    winning_car: Option<WinningCar>,
    prize: Option<&'a str>,
}

#[derive(Serialize)]
struct WinningCar {
    position: u32,
    damage: u32,
}

impl<'a> RecapView<'a> {
    pub fn of(recap: &'a Recap) -> Self {
        let prize = recap.winners().iter().find(|winner| winner.has_prize).map(|winner| winner.name.as_str());
        let leader = |one: &'a Standing| Leader {
            rank: one.rank,
            name: &one.name,
            position: one.car.position,
            damage: one.car.damage,
        };
        Self {
            round: recap.round,
            track: recap.track,
            result: Verdict::new(recap, prize),
            top: recap.leaders().map(leader).collect(),
            debrief: &recap.debrief,
        }
    }
}

impl<'a> Verdict<'a> {
    /// The room knows who has the prize, so this costs the same however many share the win.
    pub fn of_latest(room: &'a Room, recap: &'a Recap) -> Self {
        Self::new(recap, room.prize_winner().map(|driver| driver.name()))
    }

    fn new(recap: &'a Recap, prize: Option<&'a str>) -> Self {
        let winners = recap.winners().iter().take(NAMED_WINNERS).map(|winner| winner.name.as_str()).collect();
        let removed_winners = recap.removed_winners.len();
        let winner_count = recap.winners().len() + removed_winners;
        let winning_car = recap.winning_car().map(|car| WinningCar { position: car.position, damage: car.damage });
        Self { reason: recap.ending, winners, winner_count, removed_winners, winning_car, prize }
    }
}
