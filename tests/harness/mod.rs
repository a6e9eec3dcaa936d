//! A layer around cucumber-rs that keeps a run from being green by accident. It works with any `World`.
//!
//! The `parser` reads the files, the `plan` selects scenarios and matches their steps, the `runner` runs them,
//! and the `writer` reports. See `docs/runner.md`.

mod cases;
mod diagnostic;
mod files;
mod glossary;
pub mod internals;
mod lint;
mod options;
mod outcome;
mod parser;
mod plan;
mod runner;
mod select;
mod suggest;
mod vocabulary;
mod writer;

pub use cases::Case;
pub use diagnostic::Diagnostic;
pub use options::{Options, quoted};
pub use outcome::{Outcome, Results, Status};
pub use parser::Specification;
pub use plan::Plan;
pub use runner::{Runner, StepInfo};
pub use vocabulary::{Chapter, Vocabulary};
pub use writer::Writer;
