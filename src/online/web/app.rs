//! What every request can reach.

use std::{sync::Arc, time::Duration};

use super::{
    capacity::Capacity,
    encoded::Encoded,
    error::Error,
    feeds::Feeds,
    site::Site,
    views::{View, Viewer},
};
use crate::online::{
    hall::{Code, Draft, Refusal, Room},
    store::{Key, Store},
};

pub type App = Arc<Shared>;

pub struct Shared {
    pub store: Store,
    pub key: Key,
    pub feeds: Feeds,
    pub site: Site,
    pub capacity: Capacity,
    pub ping_interval: Duration,
}

impl Shared {
    pub(super) fn holder_of(&self, secret: &str) -> Viewer {
        if self.key.opens(secret) { Viewer::Organizer } else { Viewer::Player(secret.parse().ok()) }
    }

    pub(super) fn read<T>(&self, code: Code, look: impl FnOnce(&Room) -> Result<T, Error>) -> Result<T, Error> {
        self.store.read(|hall| look(hall.room(code)?))
    }

    pub(super) async fn write<T: Send + 'static>(
        &self,
        command: impl FnOnce(&mut Draft) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Error> {
        Ok(self.store.write(command).await??)
    }

    pub(super) fn view(&self, code: Code, viewer: Viewer) -> Result<Encoded, Error> {
        self.store.read(|hall| Ok(Encoded::of(&View::of(hall, code, viewer, &self.site)?)))
    }
}
