//! The routes, the sockets, the views that they send, and the pages that show them.

pub mod address;
mod app;
mod capacity;
mod encoded;
mod error;
mod feeds;
mod limits;
mod live;
mod pages;
mod request;
mod results;
mod routes;
mod serve;
mod short_link;
mod site;
mod views;

pub use app::{App, Shared};
pub use capacity::Capacity;
pub use feeds::Feeds;
pub use serve::{listen, serve};
pub use site::Site;
