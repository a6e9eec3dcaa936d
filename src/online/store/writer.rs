//! The one task that changes the hall. It does all the jobs that are waiting, syncs once, and then answers.

use std::{
    io::{self, Write},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use tokio::{
    sync::mpsc,
    task::spawn_blocking,
    time::{Instant, sleep, timeout_at},
};

use super::journal::Journal;
use crate::online::hall::{Audience, Code, Draft, Hall, Record};

/// Once jobs come several at a time, they are gathered for this long, so that they share a sync.
const GATHERING: Duration = Duration::from_millis(10);
/// So many more in that time are a rush, and are gathered for as long as it lasts. A rush of choices soon closes
/// the tick, and then one view tells each phone of both. Sending views is most of the server's work.
const RUSH: usize = 24;
/// A rush is over once it has paused for this long.
const LULL: Duration = Duration::from_millis(40);
/// Bounds how long the first job of a rush waits.
const LONGEST_GATHERING: Duration = Duration::from_millis(500);
/// How soon a countdown tries again to close its tick, after the disk has refused.
const RETRY: Duration = Duration::from_secs(1);

/// Does its work, and returns how to answer. An answer that is dropped tells the caller that nothing was saved.
pub type Job = Box<dyn FnOnce(&mut Draft) -> Answer + Send>;
type Answer = Box<dyn FnOnce() + Send>;

/// What the writer shares with the readers.
pub struct Saved {
    hall: Mutex<Hall>,
    pub is_failing: AtomicBool,
}

impl Saved {
    pub fn new(hall: Hall) -> Self {
        Self { hall: Mutex::new(hall), is_failing: AtomicBool::new(false) }
    }

    pub fn hall(&self) -> MutexGuard<'_, Hall> {
        self.hall.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Writer {
    journal: Arc<Mutex<Journal>>,
    draft: Draft,
    saved: Arc<Saved>,
    inbox: mpsc::UnboundedReceiver<Job>,
    retry_at: Instant,
}

impl Writer {
    pub(super) fn new(journal: Journal, draft: Draft, saved: Arc<Saved>, inbox: mpsc::UnboundedReceiver<Job>) -> Self {
        Self { journal: Arc::new(Mutex::new(journal)), draft, saved, inbox, retry_at: Instant::now() }
    }

    /// Works until it cannot go on. `announce` is told whose screens each saved batch has changed.
    pub async fn run(mut self, announce: impl Fn(&[(Code, Audience)])) -> io::Error {
        loop {
            if let Err(error) = self.work(&announce).await {
                return error;
            }
        }
    }

    async fn work(&mut self, announce: impl Fn(&[(Code, Audience)])) -> io::Result<()> {
        let jobs = self.next_batch().await?;
        let started = Instant::now();
        let answers: Vec<_> = jobs.into_iter().map(|job| job(&mut self.draft)).collect();
        if started >= self.retry_at {
            self.draft.close_overdue_ticks(started.into_std());
        }
        let (records, changes) = self.draft.take_unsaved();
        if !records.is_empty() && !self.save(records).await? {
            return Ok(());
        }
        announce(&changes);
        answers.into_iter().for_each(|answer| answer());
        Ok(())
    }

    /// The jobs that are waiting, or none if a countdown runs out first.
    async fn next_batch(&mut self) -> io::Result<Vec<Job>> {
        let mut jobs = Vec::new();
        let alarm = self.draft.hall().next_deadline().map(|at| Instant::from_std(at).max(self.retry_at));
        let receiving = self.inbox.recv_many(&mut jobs, usize::MAX);
        let received = match alarm {
            Some(at) => timeout_at(at, receiving).await.ok(),
            None => Some(receiving.await),
        };
        if received == Some(0) {
            return Err(io::Error::other("the store has been closed"));
        }
        let latest = Instant::now() + LONGEST_GATHERING;
        let mut until = Instant::now() + GATHERING;
        while jobs.len() > 1 && Instant::now() < until {
            sleep(GATHERING).await;
            if !self.inbox.is_empty() && self.inbox.recv_many(&mut jobs, usize::MAX).await >= RUSH {
                until = latest.min(Instant::now() + LULL);
            }
        }
        Ok(jobs)
    }

    /// Brings the saved hall up to the draft or, if the disk refuses, the draft back to the saved hall.
    async fn save(&mut self, records: Vec<Record>) -> io::Result<bool> {
        let journal = self.journal.clone();
        let append =
            move || journal.lock().unwrap_or_else(PoisonError::into_inner).append(records.iter()).map(|()| records);
        let appended = spawn_blocking(append).await?;
        let was_failing = self.saved.is_failing.swap(appended.is_err(), Ordering::Relaxed);
        let mut hall = self.saved.hall();
        match appended {
            Ok(records) => {
                records.iter().try_for_each(|record| hall.apply(record).map(drop)).map_err(io::Error::other)?;
                Ok(true)
            }
            Err(error) => {
                if !was_failing {
                    let _ = writeln!(io::stderr(), "Nothing can be saved, so the race is waiting: {error}");
                }
                self.draft.start_over(hall.clone());
                self.retry_at = Instant::now() + RETRY;
                Ok(false)
            }
        }
    }
}
