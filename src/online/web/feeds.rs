//! Tells each connected screen when its view has changed.
//!
//! A feed holds no view, only the news that there is a newer one. So a slow phone skips views, and
//! nothing queues up for it.

use std::{
    collections::{BTreeMap, HashSet},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tokio::sync::Notify;

use crate::online::hall::{Audience, Code};

/// The projector and the organizer are at `None`, so they are told first.
type Place = (Code, Option<usize>);

#[derive(Default)]
pub struct Feeds(Mutex<Followers>);

#[derive(Default)]
struct Followers {
    /// The number tells the tabs of one seat apart.
    by_place: BTreeMap<(Place, u64), Arc<Notify>>,
    issued: u64,
}

/// It is taken off the list when it is dropped.
pub struct Feed<'a> {
    feeds: &'a Feeds,
    key: (Place, u64),
    pub changed: Arc<Notify>,
}

impl Feeds {
    pub fn follow(&self, code: Code, seat: Option<usize>) -> Feed<'_> {
        let mut followers = self.followers();
        followers.issued += 1;
        let feed = Feed { feeds: self, key: ((code, seat), followers.issued), changed: Arc::default() };
        followers.by_place.insert(feed.key, feed.changed.clone());
        feed
    }

    /// Tells each screen once of a batch of changes.
    pub fn announce(&self, changes: &[(Code, Audience)]) {
        let followers = self.followers();
        let tell = |code, first, last| {
            let feeds = followers.by_place.range(((code, first), 0)..=((code, last), u64::MAX));
            feeds.for_each(|(_, changed)| changed.notify_one());
        };
        let codes: HashSet<_> = changes.iter().map(|(code, _)| *code).collect();
        for code in codes {
            let audiences = || changes.iter().filter(|(other, _)| *other == code).map(|(_, audience)| *audience);
            if audiences().any(|audience| matches!(audience, Audience::Everybody)) {
                tell(code, None, Some(usize::MAX));
                continue;
            }
            tell(code, None, None);
            for audience in audiences() {
                if let Audience::Seat(seat) = audience {
                    tell(code, Some(seat), Some(seat));
                }
            }
        }
    }

    fn followers(&self) -> MutexGuard<'_, Followers> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Feed<'_> {
    fn drop(&mut self) {
        self.feeds.followers().by_place.remove(&self.key);
    }
}
