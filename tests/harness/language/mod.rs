//! From the words of a step to the definition that runs, and help for words that have none.

pub mod advice;
pub mod binder;
pub mod fix;
pub mod glossary;
pub mod internals;
mod rephrase;
mod sieve;
pub mod snippet;
mod step_file;
mod suggest;
mod synonyms;
mod template;
mod values;
mod vocabulary;
mod words;

pub use step_file::StepFile;
pub use vocabulary::{Chapter, Definition, Vocabulary};
