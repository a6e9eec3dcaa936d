//! Steps that run the real `rulebook` command.

use crate::{drivers::console::Console, steps::prelude::*};

#[given(expr = "a file {string} with:")]
fn a_file(console: &mut Console, name: String, step: &Step) {
    console.command.write_file(&name, doc_string(step).as_bytes());
}

#[given(expr = "{string} is running")]
fn is_running(console: &mut Console, command: String) {
    console.command.start(&command);
}

#[when(expr = "the user runs {string}")]
async fn runs(console: &mut Console, command: String) {
    console.command.run(&command, "").await;
}

#[when(expr = "the user runs {string} and types:")]
async fn runs_and_types(console: &mut Console, command: String, step: &Step) {
    console.command.run(&command, doc_string(step)).await;
}

/// The lines are separated by semicolons.
#[when(expr = "the user plays {string} in {string} with the seed {int}")]
async fn plays_with_seed(console: &mut Console, lines: String, command: String, seed: u64) {
    console.command.run(&format!("{command} --seed {seed}"), &lines.replace("; ", "\n")).await;
}

#[when(expr = "a script sends the line {string}")]
async fn sends(console: &mut Console, line: String) {
    console.command.send(line.as_bytes()).await;
}

#[when("the command is killed")]
async fn killed(console: &mut Console) {
    console.command.running().child.kill().await.expect("it is killed");
}

#[given("the script stops reading the replies")]
fn output_closed(console: &mut Console) {
    console.command.running().output = None;
}

#[then(expr = "the command should answer {string} before its input ends")]
async fn answers(console: &mut Console, reply: String) {
    assert_same(&reply, &console.command.running().line().await.expect("the command has exited"));
}

#[then(expr = "the command should exit with code {int}")]
async fn exits(console: &mut Console, code: i32) {
    let (status, errors) = (console.command.result().await.status, console.command.errors().await);
    assert!(status.code() == Some(code), "{status}: {errors}");
}

#[then("the output should be:")]
async fn output_is(console: &mut Console, step: &Step) {
    assert_same(&format!("{}\n", doc_string(step)), &console.command.output().await);
}

#[then(expr = "the output {should} mention {string}")]
async fn output_mentions(console: &mut Console, should: Should, phrase: String) {
    let output = console.command.output().await;
    assert!(!output.is_empty(), "the command printed nothing. Its error is: {}", console.command.errors().await);
    should.mention(&phrase, &output);
}

#[then(expr = "the error should mention {string}")]
async fn error_mentions(console: &mut Console, phrase: String) {
    Should::Yes.mention(&phrase, &console.command.errors().await);
}

#[then("the first two games should be the same, and the third different")]
fn seeds_repeat(console: &mut Console) {
    let [first, second, third] = &console.command.finished[..] else { panic!("three games are needed") };
    assert_eq!(first, second);
    assert!(first != third, "the third game went the same way");
}

/// However the lines are indented.
#[then(expr = "the file {string} should end with:")]
fn file_ends_with(console: &mut Console, name: String, step: &Step) {
    let text = console.command.read_file(&name);
    let lines = |text: &str| text.lines().map(|line| line.trim_start().to_owned()).collect::<Vec<_>>();
    assert!(lines(&text).ends_with(&lines(doc_string(step))), "it holds:\n{text}");
}

#[then(expr = "the file {string} {should} mention {string}")]
fn file_mentions(console: &mut Console, name: String, should: Should, phrase: String) {
    should.mention(&phrase, &console.command.read_file(&name));
}
