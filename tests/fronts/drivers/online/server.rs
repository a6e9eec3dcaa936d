//! The server under test: in this process with stated dice, or the real command where it has to be killed.

use std::{path::PathBuf, process::Stdio};

use clap::Parser;
use rulebook::{
    Die,
    online::{Options, Server},
};
use tempfile::TempDir;
use tokio::{io::AsyncReadExt as _, process::Command, task::JoinSet};

use crate::drivers::{
    client::Client,
    luck::Luck,
    program::{Program, patiently, rulebook},
};

#[derive(Debug, Default)]
pub struct Host {
    pub key: String,
    /// What each start of the command printed.
    pub start_ups: Vec<String>,
    /// What the latest start that failed said.
    pub complaint: Option<String>,
    /// Beyond those that every server here is given.
    pub arguments: Vec<String>,
    client: Option<Client>,
    program: Option<Program>,
    in_process: JoinSet<std::io::Error>,
    pub(super) folder: Option<TempDir>,
}

#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    options: Options,
}

impl Host {
    pub fn client(&self) -> Client {
        self.client.expect("no server has been started")
    }

    pub fn folder(&mut self) -> PathBuf {
        self.folder.get_or_insert_with(|| TempDir::new().expect("a temporary folder")).path().to_owned()
    }

    /// Once the stated dice run out, every die shows 1.
    pub fn start_in_process(&mut self, luck: Luck) {
        assert!(self.client.is_none(), "this would throw away the server that is running");
        let options = CommandLine::parse_from(self.command_line(0)).options;
        let roll = move || luck.to_come().dice.pop_front().unwrap_or(Die::ALL[0]);
        let server = Server::open(&options, None, roll).expect("the server starts");
        (self.client, self.key) = (Some(Client { port: server.address.port() }), server.key.clone());
        self.in_process.spawn(server.run());
    }

    /// Runs `rulebook host`, on the port it had before if this is a restart.
    pub async fn start(&mut self, command: &mut Command) {
        self.complaint = None;
        let port = self.client.filter(|_| self.program.is_none()).map_or(0, |client| client.port);
        let mut program =
            Program::start(command.args(self.command_line(port)).stderr(Stdio::piped())).expect("rulebook starts");
        let mut printed = String::new();
        while let Some(line) = program.line().await {
            printed += &format!("{line}\n");
            if let Some((client, key)) = Client::from_start_up(&line) {
                (self.client, self.key, self.program) = (Some(client), key, Some(program));
                return self.start_ups.push(printed);
            }
        }
        program.child.stderr.take().expect("a pipe").read_to_string(&mut printed).await.expect("text");
        assert!(!program.child.wait().await.expect("it has exited").success(), "it stopped without an error");
        self.complaint = Some(printed);
    }

    /// As `kill -9` does.
    pub async fn kill(&mut self) {
        let mut program = self.program.take().expect("only the host command can be killed");
        patiently("the server to die", program.child.kill()).await.expect("it is killed");
    }

    fn command_line(&mut self, port: u16) -> Vec<String> {
        let usual =
            ["host", "--bind", "127.0.0.1", "--port", &port.to_string(), "--data", &self.folder().to_string_lossy()]
                .map(str::to_owned);
        usual.into_iter().chain(self.arguments.clone()).collect()
    }
}

/// `rulebook`, with no key from the developer's own environment.
pub fn command() -> Command {
    let mut command = rulebook();
    command.env_remove("RULEBOOK_KEY");
    command
}

/// `rulebook`, started by a shell that first runs `limits`.
pub fn command_under(limits: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!(r#"{limits}; exec "$0" "$@""#)]).arg(rulebook().as_std().get_program());
    shell
}
