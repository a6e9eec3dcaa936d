//! Shares out the process's open files, so that a crowd cannot shut the organizer out.
//!
//! A connection that gets a [`Permit`] may stay. Once those run out, the spare files serve one request
//! each, and so keep turning over: further phones poll, and the organizer still gets through.

use std::{
    io::{self, Write},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// For the process's own files, and for the connections that have no permit.
const SPARE_FILES: u64 = 64;
/// How many projectors may stay connected on spare files.
const SPARE_SCREENS: usize = 4;
/// How long the server counts as crowded after it has run out.
const REMEMBERED: Duration = Duration::from_secs(10);

/// Shared by a connection and by the WebSocket that it turns into.
pub type Permit = Arc<OwnedSemaphorePermit>;

pub struct Capacity {
    pub open_files: u64,
    /// How many connections may stay.
    pub phones: usize,
    permits: Arc<Semaphore>,
    spare_screens: Arc<Semaphore>,
    ran_out_at: Mutex<Option<Instant>>,
}

impl Capacity {
    /// Raises the limit of open files as far as the system allows.
    pub fn of_this_process() -> Self {
        let open_files = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
        let phones = open_files - SPARE_FILES.min(open_files / 4 * 3);
        let phones = usize::try_from(phones).unwrap_or(usize::MAX).min(Semaphore::MAX_PERMITS);
        Self {
            open_files,
            phones,
            permits: Arc::new(Semaphore::new(phones)),
            spare_screens: Arc::new(Semaphore::new(SPARE_SCREENS)),
            ran_out_at: Mutex::default(),
        }
    }

    pub fn permit(&self) -> Option<Permit> {
        let permit = self.permits.clone().try_acquire_owned().ok();
        if permit.is_none() && self.ran_out_at().replace(Instant::now()).is_none() {
            let limit = self.open_files;
            let _ =
                writeln!(io::stderr(), "The limit of {limit} open files is reached, so further phones will be slower");
        }
        permit.map(Arc::new)
    }

    pub fn permit_for_screen(&self) -> Option<Permit> {
        self.spare_screens.clone().try_acquire_owned().ok().map(Arc::new)
    }

    pub fn is_crowded(&self) -> bool {
        self.ran_out_at().is_some_and(|at| at.elapsed() < REMEMBERED)
    }

    fn ran_out_at(&self) -> MutexGuard<'_, Option<Instant>> {
        self.ran_out_at.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
