//! The standings that the room sees: those of the last closed tick.

use std::{cell::OnceCell, sync::Arc};

use serde_json::{json, value::RawValue};

use crate::race::Car;

const LEADERS: usize = 10;

/// Its size depends on the track, not on the crowd, so a join or a rank costs the same in any hall.
#[derive(Default)]
pub struct Board {
    /// How many cars stand in each way, best first.
    pub crowd: Vec<(Car, usize)>,
    leaders: Vec<(String, Car)>,
    /// The leaders as JSON, made once for all the phones.
    top: OnceCell<Option<Arc<RawValue>>>,
}

impl Board {
    pub fn add(&mut self, name: &str, car: Car) {
        match self.crowd.binary_search_by_key(&car.standing(), |(other, _)| other.standing()) {
            Ok(at) => self.crowd[at].1 += 1,
            Err(at) => self.crowd.insert(at, (car, 1)),
        }
        let place = self.leaders.partition_point(|(_, other)| other.standing() <= car.standing());
        if place < LEADERS {
            self.leaders.insert(place, (name.to_owned(), car));
            self.leaders.truncate(LEADERS);
            self.top.take();
        }
    }

    pub fn rank(&self, car: Car) -> usize {
        let ahead = self.crowd.iter().take_while(|(other, _)| other.standing() < car.standing());
        1 + ahead.map(|(_, cars)| cars).sum::<usize>()
    }

    pub fn top(&self) -> Option<Arc<RawValue>> {
        let entry = |(name, car): &(String, Car)| json!({ "rank": self.rank(*car), "name": name, "position": car.position, "damage": car.damage });
        let make =
            || serde_json::value::to_raw_value(&self.leaders.iter().map(entry).collect::<Vec<_>>()).ok().map(Arc::from);
        self.top.get_or_init(make).clone()
    }
}
