//! The rules of five games, as specified in this crate's `features/` folder.
//!
//! The rules do no I/O and read no clock: dice, shuffles and the time are passed in.
//! An action returns what happened, or a `Refusal` that names the reason and changes nothing.
//!
//! Is it ever worth going super? A thousand races of each strategy say how many ticks it takes:
//!
//! ```
//! use rulebook::{Die, race::{Car, Choice, Track}, rand::{SeedableRng, rngs::StdRng}};
//!
//! let (track, mut rng) = (Track::default(), StdRng::seed_from_u64(1));
//! let mut average_ticks = |strategy: fn(Car) -> Choice| {
//!     let mut ticks = 0;
//!     for _ in 0..1000 {
//!         let mut car = Car::default();
//!         while !track.is_finished_by(car) && !car.is_wrecked() {
//!             car.drive(strategy(car), Die::roll(&mut rng));
//!             ticks += 1;
//!         }
//!     }
//!     f64::from(ticks) / 1000.0
//! };
//!
//! let careful = average_ticks(|_| Choice::Normal);
//! let borrows_early = average_ticks(|car| if car.position == 0 { Choice::Super } else { Choice::Normal });
//! let borrows_late = average_ticks(|car| if car.position >= 19 { Choice::Super } else { Choice::Normal });
//! assert!(borrows_late < careful && careful < borrows_early);
//! ```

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
#[cfg(feature = "online")]
#[doc(hidden)]
pub mod spreadsheet;

mod die;
mod name;
#[cfg(feature = "console")]
mod prose;
mod word;

pub use die::{Die, NoSuchFace};
pub use name::{BadName, is_same_name};
/// The version of `rand` that dice, fleets and decks are drawn with.
pub use rand;
pub use word::UnknownWord;
