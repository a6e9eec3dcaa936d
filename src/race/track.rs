//! The length of the race, and the odds that follow from it.

use super::{Car, Choice, Refusal};
use crate::Die;

/// The distance from the start line to the final: 10 to 1000 steps, 22 by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Track(u32);

impl Default for Track {
    fn default() -> Self {
        Self(22)
    }
}

impl Track {
    pub(crate) const SHORTEST: u32 = 10;
    pub(crate) const LONGEST: u32 = 1000;

    /// A track of this many steps.
    pub fn new(steps: u32) -> Result<Self, Refusal> {
        match steps {
            Self::SHORTEST..=Self::LONGEST => Ok(Self(steps)),
            _ => Err(Refusal::TrackLength(steps)),
        }
    }

    /// Its length.
    pub fn steps(self) -> u32 {
        self.0
    }

    /// The chance, from 0 to 1, that a car that always goes super reaches the final.
    /// It is worked out over every run of dice, not sampled.
    pub fn always_super_chance(self) -> f64 {
        self.chance_from(Car::default())
    }

    /// Whether a car is on or past the final.
    pub fn is_finished_by(self, car: Car) -> bool {
        car.position >= self.0
    }

    /// How far a car is from the final: 0, once it is on or past it.
    pub fn steps_left(self, car: Car) -> u32 {
        self.0.saturating_sub(car.position)
    }

    fn chance_from(self, car: Car) -> f64 {
        if self.is_finished_by(car) {
            return 1.0;
        }
        if car.is_wrecked() {
            return 0.0;
        }
        let after = |die| {
            let mut car = car;
            car.drive(Choice::Super, die);
            self.chance_from(car)
        };
        Die::ALL.map(after).iter().sum::<f64>() / 6.0
    }
}
