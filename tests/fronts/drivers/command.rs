//! The real `rulebook` command, in an empty folder of its own.

use std::{
    fs,
    io::Write as _,
    path::Path,
    process::{Output, Stdio},
};

use tempfile::TempDir;
use tokio::io::AsyncReadExt;

use super::{
    online::server::command_under,
    program::{Program, patiently, rulebook},
};

#[derive(Default)]
pub struct Command {
    folder: Option<TempDir>,
    running: Option<Program>,
    pub finished: Vec<Output>,
    /// The most memory that a command may take.
    pub megabytes: Option<u32>,
}

/// The arguments of a command line such as `rulebook goose --plain`.
pub fn arguments(command: &str) -> impl Iterator<Item = &str> {
    let mut words = command.split_whitespace();
    assert!(words.next() == Some("rulebook"), "the command must start with rulebook");
    words
}

impl Command {
    pub fn write_file(&mut self, name: &str, bytes: &[u8]) {
        let created = fs::File::create_new(self.folder().join(name)).and_then(|mut file| file.write_all(bytes));
        created.unwrap_or_else(|error| panic!("{name} cannot be made, or would replace another: {error}"));
    }

    pub fn read_file(&mut self, name: &str) -> String {
        fs::read_to_string(self.folder().join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn start(&mut self, command: &str) {
        assert!(self.running.is_none(), "this would throw away the command that is still running");
        let limited = |megabytes| command_under(&format!("ulimit -d {}", megabytes * 1000));
        let mut program = self.megabytes.map_or_else(rulebook, limited);
        let started =
            Program::start(program.args(arguments(command)).current_dir(self.folder()).stderr(Stdio::piped()));
        self.running = Some(started.expect("rulebook starts"));
    }

    pub fn running(&mut self) -> &mut Program {
        self.running.as_mut().expect("no command is running")
    }

    pub async fn send(&mut self, line: &[u8]) {
        self.running().send(line).await.expect("the command is listening");
    }

    pub async fn run(&mut self, command: &str, input: &str) {
        self.start(command);
        // The command may be done before it has read everything.
        let _ = self.running().send(input.as_bytes()).await;
        self.result().await;
    }

    /// Ends the input of the running command, if there is one, and gives the latest result.
    pub async fn result(&mut self) -> &Output {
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

    pub async fn output(&mut self) -> String {
        String::from_utf8_lossy(&self.result().await.stdout).into_owned()
    }

    pub async fn errors(&mut self) -> String {
        String::from_utf8_lossy(&self.result().await.stderr).into_owned()
    }

    pub fn folder(&mut self) -> &Path {
        self.folder.get_or_insert_with(|| TempDir::new().expect("a temporary folder")).path()
    }
}
