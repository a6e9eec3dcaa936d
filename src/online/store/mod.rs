//! The journal, and the one writer.

pub mod journal;
pub mod writer;
