//! How much a client may send, and how long it may take.

use std::time::Duration;

pub const LARGEST_MESSAGE: usize = 1024;
/// Room for the seats of a whole hall.
pub const LARGEST_LIST: usize = 256 * 1024;

/// How long a client has to finish what it has started to send, or to take what it is sent.
pub const PATIENCE: Duration = Duration::from_secs(15);
/// How long a connection with no permit may keep its file.
pub const BRIEF: Duration = Duration::from_secs(2);
