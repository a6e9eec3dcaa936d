//! The rules of five games, as specified in this crate's `features/` folder.
//!
//! The rules do no I/O and read no clock: dice, shuffles and the time are passed in.
//! An action returns what happened, or a `Refusal` that names the reason and changes nothing.

#![warn(missing_docs)]

pub mod battleship;
pub mod goose;
pub mod higher_lower;
pub mod race;
pub mod survivors;

// The fronts are public only so that the binary and the steps can reach them. What they promise
// is their commands, flags and routes, not their Rust items.
#[cfg(feature = "console")]
#[doc(hidden)]
#[allow(missing_docs)]
pub mod console;
#[cfg(feature = "online")]
#[doc(hidden)]
pub mod online;

mod die;
mod name;

pub use die::{Die, NoSuchFace};
pub use name::BadName;
