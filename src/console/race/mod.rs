//! The car race, with one person typing for the table.

mod replies;
mod table;
mod terminal;

pub use replies::Race;

use super::{Chance, Problem, Setup};
use crate::race::Track;

const HELP: &str = "\
Be first to the final. Normal goes 1 step on an odd die and 2 on an even one.
Super goes as far as the die and adds 1 damage. Each damage costs a step on
every later move, and 6 wreck the car.
  add player NAME     join the race
  tick                everybody chooses, then sees their die (also: tick first)
  tick later          everybody sees their die, then chooses
  NAME normal [DIE]   drive; add DIE if you rolled it yourself
  NAME super [DIE]
  standings           show the track";

#[derive(Debug, clap::Args)]
pub struct Flags {
    /// The steps from the start line to the final, 10 to 1000
    #[arg(long, value_name = "N", default_value_t = Track::default().steps())]
    track: u32,
}

impl Setup for Flags {
    type Game = Race;
    const TITLE: &str = "Emerson's car race";
    const HELP: &str = HELP;
    const SHORTHANDS: &str = terminal::SHORTHANDS;

    fn open(&self, _: &mut dyn Chance) -> Result<Race, Problem> {
        Ok(Race::new(Track::new(self.track)?))
    }

    fn command(&self) -> String {
        format!("rulebook race --track {}", self.track)
    }
}
