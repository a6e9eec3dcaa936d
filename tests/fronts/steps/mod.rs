//! The step definitions. Each front has a World, and so sentences, of its own.

mod console;
mod online;
mod prelude;
