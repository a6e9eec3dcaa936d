//! Steps for the console.

mod command;
mod deck;
mod dialogue;
mod terminal;
