//! Keeps the hall on disk.
//!
//! There are two copies of the hall. The one [`Writer`] makes each change in a draft, and applies it to
//! the saved hall only once the journal has it. Everybody reads the saved hall, so nobody sees a die that
//! a crash could unroll, and no read waits for the disk or fails with it.

mod file;
mod journal;
mod key;
mod setting;
mod writer;

use std::{
    io,
    path::Path,
    sync::{Arc, atomic::Ordering},
};

pub use key::Key;
pub use setting::Setting;
use tokio::sync::{mpsc, oneshot};
pub use writer::Writer;

use self::{
    journal::Journal,
    writer::{Job, Saved},
};
use super::hall::{Dice, Draft, Hall};

/// The disk refused a change, so it has not happened.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("The server cannot save to its disk, so nothing has changed")]
pub struct NotSaved;

pub struct Store {
    saved: Arc<Saved>,
    /// A connection has one job waiting at most, which bounds the queue.
    jobs: mpsc::UnboundedSender<Job>,
}

impl Store {
    /// Rebuilds the hall from the journal in `folder`. Nothing can be written until the writer runs.
    ///
    /// The note tells of any lines that were left out.
    pub fn open(
        folder: &Path,
        may_recover: bool,
        max_players: usize,
        dice: Dice,
    ) -> io::Result<(Self, Writer, Option<String>)> {
        let mut journal = Journal::open(folder)?;
        let mut hall = Hall::default();
        let note = journal.replay(may_recover, |record| hall.apply(&record).map(drop))?;
        let draft = Draft::new(hall.clone(), max_players, dice);
        let saved = Arc::new(Saved::new(hall));
        let (jobs, inbox) = mpsc::unbounded_channel();
        Ok((Self { saved: saved.clone(), jobs }, Writer::new(journal, draft, saved, inbox), note))
    }

    pub fn read<T>(&self, look: impl FnOnce(&Hall) -> T) -> T {
        look(&self.saved.hall())
    }

    /// Returns once the change is durable, and can be read.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Draft) -> T + Send + 'static,
    ) -> Result<T, NotSaved> {
        let (reply, answer) = oneshot::channel();
        let job: Job = Box::new(move |draft| {
            let result = change(draft);
            Box::new(move || drop(reply.send(result)))
        });
        self.jobs.send(job).map_err(|_| NotSaved)?;
        answer.await.map_err(|_| NotSaved)
    }

    /// Whether the disk refused the latest write.
    pub fn is_failing(&self) -> bool {
        self.saved.is_failing.load(Ordering::Relaxed)
    }
}
