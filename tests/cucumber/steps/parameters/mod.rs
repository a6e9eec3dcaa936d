//! The `{placeholders}` that steps are written with. `.vscode/settings.json` repeats them for editors.

use std::fmt;

/// Says how a parameter's text becomes its value, and lets a step use it as that value.
macro_rules! reads {
    ($type:ident as $value:ty, $read:expr) => {
        impl std::str::FromStr for $type {
            type Err = super::Unreadable;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let read: fn(&str) -> Result<$value, Box<dyn std::error::Error>> = $read;
                read(text).map(Self).map_err(|why| super::Unreadable(why.to_string()))
            }
        }

        impl std::ops::Deref for $type {
            type Target = $value;

            fn deref(&self) -> &$value {
                &self.0
            }
        }
    };
}

mod english;
mod games;

pub use english::*;
pub use games::*;

/// cucumber prints this with `{:?}`.
pub struct Unreadable(String);

impl fmt::Debug for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn last_word(text: &str) -> &str {
    text.rsplit(' ').next().unwrap_or(text)
}
