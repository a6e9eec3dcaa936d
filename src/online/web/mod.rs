//! Routes, sockets, views and pages.

pub mod address;
pub mod feeds;
pub mod live;
pub mod pages;
pub mod request;
pub mod routes;
pub mod serve;
pub mod views;
