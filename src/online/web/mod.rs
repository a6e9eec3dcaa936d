//! The routes, the sockets, the views that they send, and the pages that show them.

pub mod address;
mod capacity;
mod error;
mod feeds;
mod live;
mod pages;
mod request;
mod results;
mod routes;
mod serve;
mod site;
mod views;

use std::{sync::Arc, time::Duration};

pub use capacity::Capacity;
pub use feeds::Feeds;
pub use serve::{listen, serve};
pub use site::Site;

use self::{
    error::Error,
    views::{Encoded, View, Viewer},
};
use super::{
    hall::{Code, Draft, Refusal, Room},
    store::{Key, Store},
};

pub type App = Arc<Shared>;

/// What every request can reach.
pub struct Shared {
    pub store: Store,
    pub key: Key,
    pub feeds: Feeds,
    pub site: Site,
    pub capacity: Capacity,
    pub ping_interval: Duration,
}

impl Shared {
    fn holder_of(&self, secret: &str) -> Viewer {
        if self.key.opens(secret) { Viewer::Organizer } else { Viewer::Player(secret.parse().ok()) }
    }

    fn read<T>(&self, code: Code, look: impl FnOnce(&Room) -> Result<T, Error>) -> Result<T, Error> {
        self.store.read(|hall| look(hall.room(code)?))
    }

    async fn write<T: Send + 'static>(
        &self,
        command: impl FnOnce(&mut Draft) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Error> {
        Ok(self.store.write(command).await??)
    }

    fn view(&self, code: Code, viewer: Viewer) -> Result<Encoded, Error> {
        self.read(code, |room| Ok(Encoded::of(&View::of(room, code, viewer, &self.site)?)))
    }
}
