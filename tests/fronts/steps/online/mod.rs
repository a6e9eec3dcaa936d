//! Steps for what the server adds to the race. The race's own steps work online too.

mod browser;
mod debrief;
mod hosting;
mod organizer;
mod players;
mod requests;
mod screens;
mod venue;
