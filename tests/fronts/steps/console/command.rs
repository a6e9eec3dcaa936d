//! Steps that run the real `rulebook` command.

use crate::steps::prelude::*;

#[given(expr = "a file {string} with:")]
fn a_file(world: &mut World, name: String, step: &Step) {
    world.command.write_file(&name, raw_doc_string(step).as_bytes());
}

#[given(expr = "the file {string} opens with a line of {int} commas")]
fn opens_with_commas(world: &mut World, name: String, commas: usize) {
    world.command.put_line_first(&name, &",".repeat(commas));
}

#[given(expr = "the command may use {int} MB of memory")]
fn limits_memory(world: &mut World, megabytes: u32) {
    world.command.megabytes = Some(megabytes);
}

#[given(expr = "{string} is running")]
fn is_running(world: &mut World, command: String) {
    world.command.start(&command);
}

#[when(expr = "the user runs {string}")]
async fn runs(world: &mut World, command: String) {
    world.command.run(&command, "").await;
}

#[when(expr = "the user runs {string} and types:")]
async fn runs_and_types(world: &mut World, command: String, step: &Step) {
    world.command.run(&command, &doc_string(step)).await;
}

/// The lines are separated by semicolons.
#[when(expr = "the user plays {string} in {string} with the seed {int}")]
async fn plays_with_seed(world: &mut World, lines: String, command: String, seed: u64) {
    world.command.run(&format!("{command} --seed {seed}"), &lines.replace("; ", "\n")).await;
}

#[when(expr = "a script sends the line {text}")]
async fn sends(world: &mut World, line: Text) {
    world.command.send(line.as_bytes()).await;
}

/// As one line. `\xff` stands for that byte.
#[when(expr = "a script sends the bytes {text}")]
async fn sends_bytes(world: &mut World, text: Text) {
    let mut pieces = text.split("\\x");
    let mut line = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        line.push(piece.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()).expect("two hex digits after \\x"));
        line.extend(piece[2..].bytes());
    }
    world.command.send(&line).await;
}

#[when(expr = "a script sends a line of {int} characters")]
async fn sends_long_line(world: &mut World, characters: usize) {
    world.command.send(&vec![b'x'; characters]).await;
}

#[when("the command is killed")]
async fn killed(world: &mut World) {
    world.command.running().child.kill().await.expect("it is killed");
}

#[when("the script stops reading the replies")]
fn output_closed(world: &mut World) {
    world.command.running().output = None;
}

#[then(expr = "the command should answer {text} before its input ends")]
async fn answers(world: &mut World, reply: Text) {
    assert_same(&reply, &world.command.running().line().await.expect("the command has exited"));
}

#[then(expr = "the command should exit with code {int}")]
async fn exits(world: &mut World, code: i32) {
    let (status, errors) = (world.command.result().await.status, world.command.errors().await);
    assert!(status.code() == Some(code), "{status}: {errors}");
}

#[then("the output should be:")]
async fn output_is(world: &mut World, step: &Step) {
    assert_same(&format!("{}\n", doc_string(step)), &world.command.output().await);
}

#[then(expr = "the output {should} mention {string}")]
async fn output_mentions(world: &mut World, should: Should, phrase: String) {
    let output = world.command.output().await;
    assert!(!output.is_empty(), "the command printed nothing. Its error is: {}", world.command.errors().await);
    should.mention(&phrase, &output);
}

#[then(expr = "the error {should} mention {text}")]
async fn error_mentions(world: &mut World, should: Should, phrase: Text) {
    should.mention(&phrase, &world.command.errors().await);
}

#[then("the first two games should be the same, and the third different")]
fn seeds_repeat(world: &mut World) {
    let [first, second, third] = &world.command.finished[..] else { panic!("three games are needed") };
    assert_is(first, second);
    assert!(first != third, "the third game went the same way");
}

#[then(expr = "the file {string} should end with:")]
fn file_ends_with(world: &mut World, name: String, step: &Step) {
    let text = world.command.read_file(&name);
    assert!(text.trim_end().ends_with(&doc_string(step)), "it holds:\n{text}");
}

/// For a scenario that quotes a recording as an earlier release wrote it.
#[then(expr = "the file {string} should end with this, in any release's words:")]
fn file_ends_with_in_any_words(world: &mut World, name: String, step: &Step) {
    let released = |text: &str| text.replace("should respond", "responds").replace("should wait", "waits");
    let text = world.command.read_file(&name);
    assert!(released(text.trim_end()).ends_with(&released(&doc_string(step))), "it holds:\n{text}");
}

#[then(expr = "the file {string} {should} mention {string}")]
fn file_mentions(world: &mut World, name: String, should: Should, phrase: String) {
    should.mention(&phrase, &world.command.read_file(&name));
}
