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

use std::{iter, sync::Arc, time::Instant};

pub use board::Leader;
pub use draft::{Dice, Draft, Tap};
pub use event::{ChoiceName, Event, OrderName, Record};
pub use id::{Code, Token};
pub use recap::{Ending, Recap, Standing};
pub use refusal::Refusal;
pub use room::{Audience, Phase, Room};
pub use seat::Seat;

/// A clone shares each room until one of the two changes it.
#[derive(Clone, Default)]
pub struct Hall {
    /// Oldest first.
    rooms: Vec<(Code, Arc<Room>)>,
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
        match (event, self.place_of(*code)) {
            (Event::Opened { track }, Err(_)) => self.rooms.push((*code, Arc::new(Room::new(*track)?))),
            (Event::Deleted, place) => drop(self.rooms.remove(place?)),
            (_, place) => return Arc::make_mut(&mut self.rooms[place?].1).apply(event),
        }
        Ok(Audience::Everybody)
    }

    /// The race that the people of this one have moved on to, or else this one.
    fn present(&self, code: Code) -> Code {
        let next = |code: &Code| self.room(*code).ok()?.replaced_by().filter(|next| self.room(*next).is_ok());
        iter::successors(Some(code), next).take(self.rooms.len()).last().unwrap_or(code)
    }

    /// The races that one room has been through, this one among them.
    fn same_room_as(&self, code: Code) -> Vec<Code> {
        let present = self.present(code);
        self.rooms().map(|(other, _)| other).filter(|other| self.present(*other) == present).collect()
    }

    /// When the first countdown runs out.
    pub fn next_deadline(&self) -> Option<Instant> {
        self.rooms().filter_map(|(_, room)| room.deadline()).min()
    }

    fn place_of(&self, code: Code) -> Result<usize, Refusal> {
        self.rooms.iter().rposition(|(other, _)| *other == code).ok_or(Refusal::NoSuchRace)
    }
}
