//! Steps for the race online.

mod browser;
mod debrief;
mod hosting;
mod organizer;
mod players;
mod race;
mod room;
mod screens;
mod venue;
