//! The latest view of each screen that is connected.
//!
//! A feed holds one view, which the next replaces. A slow phone skips views; nothing queues up for it.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::sync::watch;

use crate::online::{
    hall::Hall,
    hall::refusal::Refusal,
    hall::room::Audience,
    hall::secret::Code,
    web::views::{View, Viewer},
};

/// The projector and the organizer are told of a stream of joins or choices this often.
const OVERVIEW_INTERVAL: Duration = Duration::from_millis(200);

/// A refusal ends the feed: the player was removed, or the race deleted.
pub type News = Result<Arc<View>, Refusal>;

/// The order in which screens are told. Going by seat walks memory in the order it was allocated.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Organizer,
    Screen,
    Seat(usize),
}

#[derive(Default)]
pub struct Feeds {
    by_race: HashMap<Code, BTreeMap<Place, (Viewer, watch::Sender<News>)>>,
    /// The races whose overview is out of date, and when it is next sent.
    stale: HashSet<Code>,
    pub next_overview: Option<Instant>,
}

impl Feeds {
    /// The view now, and the views to come.
    pub fn follow(
        &mut self,
        hall: &Hall,
        code: Code,
        viewer: Viewer,
    ) -> Result<(Arc<View>, watch::Receiver<News>), Refusal> {
        let view = Arc::new(View::of(hall, code, viewer)?);
        let place = match viewer {
            Viewer::Organizer => Place::Organizer,
            Viewer::Screen => Place::Screen,
            Viewer::Player(token) => Place::Seat(hall.room(code)?.seat_of(token)?.0),
        };
        let (_, feed) = self
            .by_race
            .entry(code)
            .or_default()
            .entry(place)
            .or_insert_with(|| (viewer, watch::Sender::new(Ok(view.clone()))));
        Ok((view, feed.subscribe()))
    }

    /// Tells each screen once of a batch of changes, all of them durable by now.
    pub fn publish(&mut self, hall: &Hall, changes: &[(Code, Audience)]) {
        let everybody: HashSet<_> = changes
            .iter()
            .filter(|(_, audience)| matches!(audience, Audience::Everybody))
            .map(|(code, _)| *code)
            .collect();
        for &(code, audience) in changes.iter().filter(|(code, _)| !everybody.contains(code)) {
            self.stale.insert(code);
            if let Audience::Seat(seat) = audience {
                self.send(hall, code, Place::Seat(seat));
            }
        }
        for code in everybody {
            self.stale.remove(&code);
            let Some(feeds) = self.by_race.get_mut(&code) else { continue };
            feeds.retain(|_, (viewer, feed)| feed.send(View::of(hall, code, *viewer).map(Arc::new)).is_ok());
            if hall.room(code).is_err() {
                self.by_race.remove(&code);
            }
        }
        if self.next_overview.is_none_or(|due| due <= Instant::now()) {
            self.next_overview = (!self.stale.is_empty()).then(|| Instant::now() + OVERVIEW_INTERVAL);
            for code in std::mem::take(&mut self.stale) {
                [Place::Screen, Place::Organizer].into_iter().for_each(|place| self.send(hall, code, place));
            }
        }
    }

    fn send(&self, hall: &Hall, code: Code, place: Place) {
        if let Some((viewer, feed)) = self.by_race.get(&code).and_then(|feeds| feeds.get(&place)) {
            feed.send_modify(|news| *news = View::of(hall, code, *viewer).map(Arc::new));
        }
    }
}
