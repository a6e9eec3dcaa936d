//! Steps that run the real `rulebook` command.

use crate::steps::prelude::*;

#[given(expr = "a file {text} with:")]
fn a_file(world: &mut World, name: Text, step: &Step) {
    world.command.write_file(&name, raw_doc_string(step).as_bytes());
}

#[given(expr = "{text} is running")]
fn is_running(world: &mut World, command: Text) {
    world.command.start(&command);
}

#[when(expr = "the user runs {text}")]
async fn runs(world: &mut World, command: Text) {
    world.command.run(&command, "").await;
}

#[when(expr = "the user runs {text} and types:")]
async fn runs_and_types(world: &mut World, command: Text, step: &Step) {
    world.command.run(&command, &doc_string(step)).await;
}

#[when(expr = "the user plays {text} in {text} with the seed(s) {list}")]
async fn plays_with_seeds(world: &mut World, lines: Text, command: Text, seeds: List) {
    for seed in seeds.iter() {
        world.command.run(&format!("{} --seed {seed}", *command), &lines.replace("; ", "\n")).await;
    }
}

#[when(expr = "a script sends the line {text}")]
pub async fn sends(world: &mut World, line: Text) {
    world.command.send(line.as_bytes()).await;
}

/// Or bytes that are not UTF-8, or a terminal escape code.
#[when(regex = "^a script sends (a megabyte on one line|bytes that are not UTF-8|a terminal escape code)$")]
pub async fn sends_nonsense(world: &mut World, what: String) {
    let line = match what.as_str() {
        "a megabyte on one line" => vec![b'x'; 1 << 20],
        "bytes that are not UTF-8" => b"add player \xff\xfe".to_vec(),
        "a terminal escape code" => b"add player \x1b[2J".to_vec(),
        other => panic!("put the line in quotes: {other}"),
    };
    world.command.send(&line).await;
}

#[when("the command is killed")]
pub async fn killed(world: &mut World) {
    world.command.running().child.kill().await.expect("it is killed");
}

#[when("the script stops reading the replies")]
pub fn output_closed(world: &mut World) {
    world.command.running().output = None;
}

#[then(expr = "the command answers {text} before its input ends")]
pub async fn answers(world: &mut World, reply: Text) {
    assert_same(&reply, &world.command.running().line().await.expect("the command has exited"));
}

#[then(expr = "it exits with code {number}")]
async fn exits(world: &mut World, code: Number) {
    let (status, errors) = (world.command.result().await.status, world.command.errors().await);
    assert!(status.code() == Some(*code as i32), "{status}: {errors}");
}

#[then("the output is:")]
async fn output_is(world: &mut World, step: &Step) {
    assert_same(&format!("{}\n", doc_string(step)), &world.command.output().await);
}

#[then(expr = "the output{not} mention(s) {list}")]
async fn output_mentions(world: &mut World, not: Not, phrases: List) {
    let output = world.command.output().await;
    phrases.iter().for_each(|phrase| not.mentions(phrase, &output));
}

#[then(expr = "the error{not} mention(s) {text}")]
async fn error_mentions(world: &mut World, not: Not, phrase: Text) {
    not.mentions(&phrase, &world.command.errors().await);
}

#[then("the first two games are the same, and the third is different")]
fn seeds_repeat(world: &mut World) {
    let [first, second, third] = &world.command.finished[..] else { panic!("three games are needed") };
    assert_is(first, second);
    assert!(first != third, "the third game went the same way");
}

#[then(expr = "the file {text} ends with:")]
fn file_ends_with(world: &mut World, name: Text, step: &Step) {
    let text = world.command.read_file(&name);
    assert!(text.trim_end().ends_with(&doc_string(step)), "it holds:\n{text}");
}

#[then(expr = "the file {text} mentions {text}, and no seed")]
fn file_mentions(world: &mut World, name: Text, phrase: Text) {
    let text = world.command.read_file(&name);
    AFFIRMED.mentions(&phrase, &text);
    assert!(!text.contains("seed"), "it holds:\n{text}");
}
