//! Steps for an oversized file, and for the order in which a terminal shows things.

use crate::steps::prelude::*;

#[given(expr = "the file {string} opens with a line of {int} commas")]
fn opens_with_commas(world: &mut World, name: String, commas: usize) {
    world.command.put_line_first(&name, &",".repeat(commas));
}

#[given(expr = "the command may use {int} MB of memory")]
fn limits_memory(world: &mut World, megabytes: u32) {
    world.command.megabytes = Some(megabytes);
}

/// One after the other, since the last line was entered.
#[then("the terminal should show these lines:")]
fn shows_lines(world: &mut World, step: &Step) {
    let shown = &world.terminal.as_ref().expect("nobody is at a terminal").shown;
    assert!(shown.contains(&doc_string(step)), "it shows:\n{shown}");
}
