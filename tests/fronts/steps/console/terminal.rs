//! Steps for what a terminal adds to a game.

use super::launch;
use crate::{
    drivers::{command::arguments, terminal::Terminal},
    steps::prelude::*,
};

impl World {
    fn terminal(&mut self) -> &mut Terminal {
        self.terminal.as_mut().expect("nobody is at a terminal")
    }
}

#[when(expr = "the user sits down at a terminal to {string}")]
fn sits_down(world: &mut World, command: String) {
    assert!(world.terminal.is_none(), "this would throw away the game at the terminal");
    let folder = world.command.folder();
    let in_folder =
        |word: &str| if word.ends_with(".feature") { folder.join(word).display().to_string() } else { word.into() };
    let words: Vec<_> = arguments(&command).map(in_folder).collect();
    world.terminal = Some(Terminal::open(&world.scene, launch(words.iter().map(String::as_str))));
}

#[when(expr = "the user enters {string}")]
fn enters(world: &mut World, line: String) {
    world.terminal().enter(&line);
}

/// Since the last line was entered.
#[then(expr = "the terminal {should} show {text}")]
fn shows(world: &mut World, should: Should, phrase: Text) {
    should.mention(&phrase, &world.terminal().shown);
}

/// Whole lines, one after the other, since the last line was entered.
#[then("the terminal should show:")]
fn shows_lines(world: &mut World, step: &Step) {
    let shown = &world.terminal().shown;
    assert!(format!("\n{shown}").contains(&format!("\n{}\n", doc_string(step))), "it shows:\n{shown}");
}

#[then(expr = "the prompt {should} be {string}")]
fn prompt_is(world: &mut World, should: Should, prompt: String) {
    should.equal(prompt.trim_end(), world.terminal().prompt().trim_end());
}

#[then(expr = "the user {should} be at the shell")]
fn has_left(world: &mut World, should: Should) {
    let has_left = world.terminal().has_left;
    should.be_so(has_left, if has_left { "the user has left" } else { "the game is still listening" });
}
