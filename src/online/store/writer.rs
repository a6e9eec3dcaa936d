//! The one thread that owns the races.
//!
//! It does all the jobs that are waiting, syncs the journal once, and only then answers them and
//! updates the screens. Reads wait their turn too, so nobody sees a die that a crash could unroll.

use std::{
    io::{self, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use tokio::sync::oneshot;

use crate::online::{
    hall::Hall, hall::event::Event, hall::refusal::Refusal, store::journal::Journal, web::feeds::Feeds,
};

/// Bounds how long the first job of a batch waits, and the memory that a batch takes.
const LARGEST_BATCH: usize = 2048;

/// Does its work, and returns how to answer once it is known whether the batch was saved.
type Job = Box<dyn FnOnce(&mut Hall, &mut Feeds) -> Answer + Send>;
type Answer = Box<dyn FnOnce(bool)>;

/// The way to reach the writer. A connection has one job waiting at most, which bounds the queue.
#[derive(Clone)]
pub struct Writer(mpsc::Sender<Job>);

impl Writer {
    /// Rebuilds the hall from the journal. The receiver hears why, if the writer ever has to stop.
    pub fn start(hall: Hall, journal: Journal) -> io::Result<(Self, oneshot::Receiver<io::Error>)> {
        let mut desk = Desk { hall, journal, feeds: Feeds::default() };
        desk.rebuild()?;
        let ((jobs, inbox), (stop, stopped)) = (mpsc::channel(), oneshot::channel());
        thread::Builder::new()
            .name("writer".to_owned())
            .spawn(move || desk.work(&inbox).map_err(|error| stop.send(error)))?;
        Ok((Self(jobs), stopped))
    }

    pub async fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Hall, &mut Feeds) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        let job: Job = Box::new(move |hall, feeds| {
            let result = job(hall, feeds);
            Box::new(move |is_saved| drop(reply.send(if is_saved { result } else { Err(Refusal::NotSaved) })))
        });
        self.0.send(job).map_err(|_| Refusal::NotSaved)?;
        answer.await.unwrap_or(Err(Refusal::NotSaved))
    }
}

struct Desk {
    hall: Hall,
    journal: Journal,
    feeds: Feeds,
}

impl Desk {
    fn work(&mut self, inbox: &mpsc::Receiver<Job>) -> io::Result<()> {
        loop {
            let alarm = self.hall.next_deadline().map(|(at, _)| at).into_iter().chain(self.feeds.next_overview).min();
            let first = match inbox
                .recv_timeout(alarm.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now())))
            {
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                received => received.ok(),
            };
            let batch = first.into_iter().chain(inbox.try_iter()).take(LARGEST_BATCH);
            let answers: Vec<_> = batch.map(|job| job(&mut self.hall, &mut self.feeds)).collect();
            if let Some((_, code)) = self.hall.next_deadline().filter(|(at, _)| *at <= Instant::now()) {
                self.hall.commit(code, Event::Closed).map_err(io::Error::other)?;
            }
            let is_saved = self.save()?;
            answers.into_iter().for_each(|answer| answer(is_saved));
        }
    }

    /// Makes the batch durable and publishes it or, if the disk refuses, undoes it.
    fn save(&mut self) -> io::Result<bool> {
        let (mut lines, mut changes) = (Vec::new(), Vec::new());
        for (record, audience) in std::mem::take(&mut self.hall.unsaved) {
            serde_json::to_writer(&mut lines, &record)?;
            lines.push(b'\n');
            changes.push((record.0, audience));
        }
        if let Some(Err(error)) = (!lines.is_empty()).then(|| self.journal.append(&lines)) {
            let _ = writeln!(io::stderr(), "Nothing can be saved, so the race is waiting: {error}");
            return self.rebuild().map(|()| false);
        }
        self.feeds.publish(&self.hall, &changes);
        Ok(true)
    }

    fn rebuild(&mut self) -> io::Result<()> {
        self.hall.rooms.clear();
        self.journal.replay(|record| self.hall.apply(&record).map(drop))
    }
}
