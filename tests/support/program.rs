//! A child process that takes its own children with it when it is dropped.

#![allow(dead_code, reason = "each test target uses its own share of this")]

use std::{collections::BTreeSet, io, process::Stdio, sync::Mutex, time::Duration};

use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{Child, ChildStdin, ChildStdout, Command},
};

/// How long a step waits for one of our own programs. It guards against a hang, and measures nothing.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// The process groups of the programs that are running.
static GROUPS: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());

#[derive(Debug)]
pub struct Program {
    pub child: Child,
    pub input: Option<ChildStdin>,
    pub output: Option<BufReader<ChildStdout>>,
    /// Kept, since `child` forgets it on exit while grandchildren may live on.
    group: Option<u32>,
}

/// The `rulebook` binary that cargo built with these tests.
pub fn rulebook() -> Command {
    Command::new(env!("CARGO_BIN_EXE_rulebook"))
}

/// Waits for something that our own code must do.
pub async fn patiently<T>(what: &str, future: impl Future<Output = T>) -> T {
    tokio::time::timeout(PATIENCE, future).await.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

impl Program {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
        GROUPS.lock().expect("never poisoned").extend(child.id());
        Ok(Self {
            input: child.stdin.take(),
            output: child.stdout.take().map(BufReader::new),
            group: child.id(),
            child,
        })
    }

    pub async fn send(&mut self, line: &[u8]) -> io::Result<()> {
        self.input.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(&[line, b"\n"].concat()).await
    }

    /// The next line of output, or `None` at its end.
    pub async fn line(&mut self) -> Option<String> {
        let mut line = String::new();
        let read = patiently("a line of output", self.output.as_mut()?.read_line(&mut line)).await;
        (read.ok()? > 0).then(|| line.trim_end().to_owned())
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Some(group) = self.group {
            GROUPS.lock().expect("never poisoned").remove(&group);
            kill_group(group);
        }
    }
}

/// Each program has a process group of its own, which neither Ctrl-C nor the closing of the terminal would reach.
pub async fn stop_all_on_interrupt() -> io::Result<()> {
    interruption().await?;
    // The lock is held to the end, so that no program starts unseen.
    let groups = GROUPS.lock().expect("never poisoned");
    groups.iter().copied().for_each(kill_group);
    kill_orphans();
    std::process::exit(130)
}

#[cfg(unix)]
async fn interruption() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let kinds = [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::quit()];
    let kinds = kinds.into_iter().chain((!is_under_nohup()).then(SignalKind::hangup));
    let mut signals = kinds.map(signal).collect::<io::Result<Vec<_>>>()?;
    futures::future::select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    Ok(())
}

#[cfg(windows)]
async fn interruption() -> io::Result<()> {
    let mut closed = tokio::signal::windows::ctrl_close()?;
    tokio::select! { _ = closed.recv() => Ok(()), interrupted = tokio::signal::ctrl_c() => interrupted }
}

/// Only Linux tells. The lowest bit of its mask stands for the hang-up.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|mask| mask & 1 == 1)
}

/// Each fails only if the whole group has gone already.
fn kill_group(group: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(group as i32) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    #[cfg(windows)]
    let _ = std::process::Command::new("taskkill").args(["/T", "/F", "/PID", &group.to_string()]).output();
}

/// On Linux, a process that has left its group becomes our child once its parent dies.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Kills every child, and so on down, since each one's own children then become ours.
pub fn kill_orphans() {
    #[cfg(target_os = "linux")]
    for _generation in 0..100 {
        use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
        let parent = format!("\nPPid:\t{}\n", std::process::id());
        let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let children = processes
            .filter(|entry| {
                std::fs::read_to_string(entry.path().join("status")).is_ok_and(|status| status.contains(&parent))
            })
            .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
        let killed = children
            .map(|child| kill_process(child, Signal::KILL).and_then(|()| waitpid(Some(child), WaitOptions::empty())));
        if killed.count() == 0 {
            break;
        }
    }
}
