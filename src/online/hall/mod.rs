//! Every race on the server: its rooms, their seats, and the events that change them. It knows no HTTP and no disk.

mod board;
pub mod debrief;
mod draft;
mod event;
mod id;
mod recap;
mod refusal;
mod room;
mod seat;
mod trails;

use std::{sync::Arc, time::Instant};

pub use board::Leader;
pub use draft::{Dice, Draft, Tap};
pub use event::{ChoiceName, Event, Joining, OrderName, Record};
pub use id::{Code, Token};
pub use recap::{Ending, Recap, Standing};
pub use refusal::Refusal;
pub use room::{Audience, Phase, Room};
pub use seat::Seat;
use trails::Trails;

/// A clone shares each room until one of the two changes it.
#[derive(Clone, Default)]
pub struct Hall {
    /// Oldest first.
    rooms: Vec<(Code, Arc<Room>)>,
    trails: Trails,
}

impl Hall {
    pub fn room(&self, code: Code) -> Result<&Room, Refusal> {
        Ok(&self.rooms[self.place_of(code)?].1)
    }

    /// Oldest first.
    pub fn rooms(&self) -> impl DoubleEndedIterator<Item = (Code, &Room)> + ExactSizeIterator {
        self.rooms.iter().map(|(code, room)| (*code, &**room))
    }

    /// Changes the hall by one record, whether new or replayed. A refused one changes nothing.
    pub fn apply(&mut self, (code, event): &Record) -> Result<Audience, Refusal> {
        let place = self.place_of(*code);
        match event {
            Event::Opened { track } if place.is_err() => {
                self.rooms.push((*code, Arc::new(Room::new(*track)?)));
                self.trails.begin(*code);
            }
            Event::Deleted => {
                self.rooms.remove(place?);
                self.trails.retain(|code| self.rooms.iter().any(|(other, _)| *other == code));
            }
            Event::Entered { from } => {
                place.and(self.place_of(*from))?;
                self.trails.lead(*from, *code);
            }
            Event::Replaced { by } => {
                place?;
                if self.replaced_by(*code) != Some(*by) {
                    self.trails.cut_after(*code);
                    self.trails.lead(*code, *by);
                }
            }
            Event::Locked(false) => {
                Arc::make_mut(&mut self.rooms[place?].1).apply(event)?;
                self.trails.cut_after(*code);
            }
            _ => return Arc::make_mut(&mut self.rooms[place?].1).apply(event),
        }
        Ok(Audience::Everybody)
    }

    /// The race that the people of this one are in now, if that is another. This one may have been deleted.
    pub fn replaced_by(&self, code: Code) -> Option<Code> {
        let exists = |code: &Code| self.rooms.iter().any(|(other, _)| other == code);
        self.trails.of(code).iter().copied().rfind(exists).filter(|present| *present != code)
    }

    /// The race, for what is done only where the people are.
    fn occupied(&self, code: Code) -> Result<&Room, Refusal> {
        let room = self.room(code)?;
        self.replaced_by(code).map_or(Ok(room), |present| Err(Refusal::Moved(present)))
    }

    /// When the first countdown runs out.
    pub fn next_deadline(&self) -> Option<Instant> {
        self.rooms().filter_map(|(_, room)| room.deadline()).min()
    }

    fn place_of(&self, code: Code) -> Result<usize, Refusal> {
        let place = self.rooms.iter().rposition(|(other, _)| *other == code);
        place.ok_or_else(|| self.replaced_by(code).map_or(Refusal::NoSuchRace, Refusal::Deleted))
    }
}
