//! The step definitions. Each front has a World, and so sentences, of its own.

mod console;
#[path = "../../cucumber/steps/deck_table.rs"]
mod deck_table;
mod online;
mod prelude;
