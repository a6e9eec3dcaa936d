//! Plain Rust tests, for what is about status codes, bytes or pixels.

mod bytes;
mod journal;
mod kept;
mod pixels;
mod protocol;

use crate::Test;

/// Lists a file's tests, which are `async fn`s. One that needs more than Rust is followed by `@` and its tag.
/// A test that is left off the list is dead code, which the lints refuse.
macro_rules! list {
    ($($test:ident $(@ $tag:ident)?,)*) => {
        pub fn tests() -> Vec<crate::Test> {
            vec![$(crate::Test {
                name: format!("{}::{}", module_path!().trim_start_matches("fronts::"), stringify!($test)),
                tags: vec![$(stringify!($tag).to_owned())?],
                run: Box::new(|| {
                    crate::block_on($test());
                    Ok(())
                }),
            }),*]
        }
    };
}
use list;

pub fn all() -> Vec<Test> {
    [bytes::tests(), journal::tests(), kept::tests(), pixels::tests(), protocol::tests()]
        .into_iter()
        .flatten()
        .collect()
}
