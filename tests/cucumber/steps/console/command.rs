//! Steps that run the real `rulebook` command, in an empty folder of its own.

use std::{
    fs,
    path::Path,
    process::{Output, Stdio},
};

use cucumber::{gherkin::Step, given, then, when};
use tempfile::TempDir;
use tokio::io::AsyncReadExt;

use super::arguments;
use crate::{
    drivers::program::{Program, patiently, rulebook},
    steps::{
        World,
        parameters::{List, Number, Text},
        tables::{assert_is, assert_same, doc_string},
    },
};

#[derive(Debug, Default)]
pub struct State {
    folder: Option<TempDir>,
    running: Option<Program>,
    finished: Vec<Output>,
}

impl State {
    pub fn folder(&mut self) -> &Path {
        self.folder.get_or_insert_with(|| TempDir::new().expect("a temporary folder")).path()
    }

    fn start(&mut self, command: &str) {
        let started =
            Program::start(rulebook().args(arguments(command)).current_dir(self.folder()).stderr(Stdio::piped()));
        self.running = Some(started.expect("rulebook starts"));
    }

    fn running(&mut self) -> &mut Program {
        self.running.as_mut().expect("no command is running")
    }

    async fn run(&mut self, command: &str, input: &str) {
        self.start(command);
        // The command may be done before it has read everything.
        let _ = self.running().send(input.as_bytes()).await;
        self.result().await;
    }

    /// Ends the input of the running command, if there is one, and gives the latest result.
    async fn result(&mut self) -> &Output {
        if let Some(mut program) = self.running.take() {
            program.input = None;
            let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
            let exit = async {
                if let Some(output) = &mut program.output {
                    output.read_to_end(&mut stdout).await?;
                }
                program.child.stderr.take().expect("a pipe").read_to_end(&mut stderr).await?;
                program.child.wait().await
            };
            let status = patiently("the command to exit", exit).await.expect("its output can be read");
            self.finished.push(Output { status, stdout, stderr });
        }
        self.finished.last().expect("no command has been run")
    }
}

fn assert_mentions(text: &[u8], phrase: &str) {
    let text = String::from_utf8_lossy(text);
    assert!(text.contains(phrase), "there is no {phrase:?} in:\n{text}");
}

#[given(expr = "a file {text} with:")]
fn a_file(world: &mut World, name: Text, step: &Step) {
    fs::write(world.console.command.folder().join(&*name), doc_string(step)).expect("the file is written");
}

#[when(expr = "the user runs {text}")]
async fn runs(world: &mut World, command: Text) {
    world.console.command.run(&command, "").await;
}

#[when(expr = "the user runs {text} and types:")]
async fn runs_and_types(world: &mut World, command: Text, step: &Step) {
    world.console.command.run(&command, doc_string(step)).await;
}

#[when(expr = "the user plays {text} in {text} with the seed(s) {list}")]
async fn plays_with_seeds(world: &mut World, lines: Text, command: Text, seeds: List) {
    for seed in seeds.iter() {
        world.console.command.run(&format!("{} --seed {seed}", *command), &lines.replace("; ", "\n")).await;
    }
}

#[given(expr = "{text} is running")]
fn is_running(world: &mut World, command: Text) {
    world.console.command.start(&command);
}

#[when(expr = "it is sent {}")]
async fn is_sent(world: &mut World, what: String) {
    let line = match what.as_str() {
        "a megabyte on one line" => vec![b'x'; 1 << 20],
        "bytes that are not UTF-8" => b"add player \xff\xfe".to_vec(),
        "a terminal escape code" => b"add player \x1b[2J".to_vec(),
        quoted if quoted.starts_with('"') => quoted.trim_matches('"').into(),
        other => panic!("put the line in quotes: {other}"),
    };
    world.console.command.running().send(&line).await.expect("the command is listening");
}

#[when("it is killed")]
async fn killed(world: &mut World) {
    world.console.command.running().child.kill().await.expect("it is killed");
}

#[when("its output is closed")]
fn output_closed(world: &mut World) {
    world.console.command.running().output = None;
}

#[then(expr = "it answers {text} before its input ends")]
async fn answers(world: &mut World, reply: Text) {
    assert_same(&reply, &world.console.command.running().line().await.expect("the command has exited"));
}

#[then(expr = "it exits with code {number}")]
async fn exits(world: &mut World, code: Number) {
    let result = world.console.command.result().await;
    assert!(
        result.status.code() == Some(*code as i32),
        "{}: {}",
        result.status,
        String::from_utf8_lossy(&result.stderr)
    );
}

#[then("the output is:")]
async fn output_is(world: &mut World, step: &Step) {
    let output = String::from_utf8_lossy(&world.console.command.result().await.stdout);
    assert_same(&format!("{}\n", doc_string(step)), &output);
}

#[then(expr = "the output mentions {list}")]
async fn output_mentions(world: &mut World, phrases: List) {
    let result = world.console.command.result().await;
    phrases.iter().for_each(|phrase| assert_mentions(&result.stdout, phrase));
}

#[then(expr = "the error mentions {text}")]
async fn error_mentions(world: &mut World, phrase: Text) {
    assert_mentions(&world.console.command.result().await.stderr, &phrase);
}

#[then("the first two games are the same, and the third is different")]
fn seeds_repeat(world: &mut World) {
    let [first, second, third] = &world.console.command.finished[..] else { panic!("three games are needed") };
    assert_is(first, second);
    assert!(first != third, "the third game went the same way");
}

#[then(expr = "the file {text} ends with:")]
fn file_ends_with(world: &mut World, name: Text, step: &Step) {
    let text = fs::read_to_string(world.console.command.folder().join(&*name)).expect("the file is there");
    assert!(text.trim_end().ends_with(doc_string(step)), "it holds:\n{text}");
}

#[then(expr = "the file {text} mentions {text}, and no seed")]
fn file_mentions(world: &mut World, name: Text, phrase: Text) {
    let text = fs::read_to_string(world.console.command.folder().join(&*name)).expect("the file is there");
    assert_mentions(text.as_bytes(), &phrase);
    assert!(!text.contains("seed"), "it holds:\n{text}");
}
