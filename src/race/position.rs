//! A race between two ticks, as a score sheet has it.

use super::{Car, Race, Refusal, Track, WRECKED};

/// What it takes to pick a race up. It may hold anything; [`Race::resume`] checks it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The track.
    pub track: Track,
    /// How many ticks have been played.
    pub tick: u32,
    /// Each driver's name and car, in order of joining.
    pub cars: Vec<(String, Car)>,
}

impl Race {
    /// The race in this position. Once a tick has been played, a car on or past the final has won it.
    pub fn resume(Position { track, tick, cars }: Position) -> Result<Self, Refusal> {
        let mut race = Self { tick, ..Self::new(track) };
        for (name, car) in cars {
            let name = race.check_newcomer(&name)?;
            if car.damage > WRECKED || (race.tick == 0 && track.is_finished_by(car)) {
                return Err(Refusal::ImpossibleCar);
            }
            race.admit(name, car);
        }
        if race.tick > 0 {
            race.settle_once_all_chose();
        }
        Ok(race)
    }

    /// The track, the tick and where each car stands.
    pub fn position(&self) -> Position {
        let cars = self.drivers().map(|(_, driver)| (driver.name.clone(), driver.car)).collect();
        Position { track: self.track, tick: self.tick, cars }
    }
}
