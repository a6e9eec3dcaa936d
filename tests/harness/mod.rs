//! A layer around cucumber-rs that keeps a run from being green by accident. It works with any `World`.
//!
//! The `parser` reads the files, the `plan` selects scenarios and has the `language` bind their steps, the `runner`
//! runs them, and the `writer` reports. See `docs/runner.md`.

mod cases;
mod diagnostic;
mod edits;
mod files;
pub mod kit;
mod language;
mod lint;
mod options;
mod outcome;
pub mod output;
mod parser;
pub mod picture;
mod plan;
mod runner;
mod select;
pub mod serve;
pub mod spoil;
mod writer;

pub use cases::Case;
pub use diagnostic::Diagnostic;
use language::glossary;
pub use language::{Chapter, StepFile, Vocabulary, fix::fix};
pub use options::{Options, quoted, report_path};
pub use outcome::{Outcome, Results, Status};
pub use parser::Specification;
pub use plan::Plan;
pub use runner::{Hooks, Runner};
pub use writer::Writer;
