//! Steps for what a terminal adds to a game.

use rulebook::console::{Next, wrapped};

use crate::{drivers::console::Console, steps::prelude::*};

#[given(expr = "the user sits down at a terminal to {string}")]
fn sits_down(console: &mut Console, command: String) {
    console.sit_down(&command);
}

#[given(expr = "the user enters {string}")]
#[when(expr = "the user enters {string}")]
fn enters(console: &mut Console, line: String) {
    console.enter(&line);
}

/// Since the last line was entered.
#[then(expr = "the terminal {should} show {string}")]
fn shows(console: &mut Console, should: Should, phrase: String) {
    should.mention(&phrase, &console.shown);
}

/// Whole lines, one after the other.
#[then("the terminal should show:")]
fn shows_lines(console: &mut Console, step: &Step) {
    let shown = &console.shown;
    assert!(format!("\n{shown}\n").contains(&format!("\n{}\n", doc_string(step))), "it shows:\n{shown}");
}

#[then(expr = "a terminal of {int} columns should show:")]
fn shows_wrapped(console: &mut Console, columns: usize, step: &Step) {
    assert_same(doc_string(step), &wrapped(&console.shown, columns));
}

#[then(expr = "the prompt should be {string}")]
fn prompt_is(console: &mut Console, prompt: String) {
    assert_same(&prompt, console.repl().prompt().trim_end());
}

#[then(expr = "the user {should} be at the shell")]
fn has_left(console: &mut Console, should: Should) {
    should.be_so(console.next == Next::Leave, &console.shown);
}
