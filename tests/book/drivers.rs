//! What the fronts drive a browser with.

#![allow(dead_code, reason = "the fronts use the rest")]

#[path = "../support/client.rs"]
pub mod client;
#[path = "../support/program.rs"]
pub mod program;
#[path = "../fronts/drivers/online/browser/webdriver.rs"]
pub mod webdriver;
