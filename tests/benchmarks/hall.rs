//! A hall of phones against `rulebook host` on loopback, with the journal on. It needs Linux's `/proc`.
//!
//! `cargo bench --bench hall [-- PLAYERS[/POLLING]...]` plays 10 ticks for each hall, such as `5000/500`:
//! 5,000 players, of whom 500 have no WebSocket. `RULEBOOK_BIN` names another build to measure.

#[path = "../support/client.rs"]
mod client;

use std::{
    error::Error,
    fs,
    process::Stdio,
    time::{Duration, Instant},
};

use client::{Client, Connection, Socket};
use futures::{StreamExt as _, TryStreamExt as _, future, stream};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt as _, BufReader},
    process::Command,
};

const TICKS: u32 = 10;
/// How many phones are in the middle of joining at any moment.
const JOINING_AT_ONCE: usize = 200;
/// As in the phone's page.
const POLL_INTERVAL: Duration = Duration::from_millis(1200);
const HALLS: [&str; 5] = ["1000", "5000", "10000", "1000/1000", "5000/500"];

type Checked<T> = Result<T, Box<dyn Error>>;

#[derive(serde::Deserialize)]
struct View {
    tick: u32,
    phase: String,
}

enum Link {
    Live(Box<Socket>),
    Polling { connection: Connection, race: String, token: String, next_poll: tokio::time::Instant },
}

struct Phone {
    link: Link,
    number: u32,
    views: usize,
    bytes: usize,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Checked<()> {
    // `cargo test --all-targets` runs this too, but only `cargo bench` passes the flag.
    if std::env::args().all(|argument| argument != "--bench") {
        return Ok(());
    }
    rlimit::increase_nofile_limit(u64::MAX)?;
    let asked: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    println!("CPU is the server's, during the ticks. Views and bytes are per player and tick.");
    println!("players  polling  peak MiB  user s  kernel s  ms a tick   views  bytes");
    for hall in if asked.is_empty() { HALLS.map(str::to_owned).to_vec() } else { asked } {
        let (players, polling) = hall.split_once('/').unwrap_or((&hall, "0"));
        tokio::time::timeout(Duration::from_secs(300), measure(players.parse()?, polling.parse()?)).await??;
    }
    Ok(())
}

async fn measure(players: u32, polling: u32) -> Checked<()> {
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let mut command = Command::new(std::env::var_os("RULEBOOK_BIN").unwrap_or(env!("CARGO_BIN_EXE_rulebook").into()));
    command.args(["host", "--bind", "127.0.0.1", "--port", "0", "--data"]).arg(data.path());
    let mut server = command.env_remove("RULEBOOK_KEY").stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
    let process = format!("/proc/{}", server.id().ok_or("the server has stopped")?);
    let mut printed = BufReader::new(server.stdout.take().ok_or("no pipe")?).lines();
    let (client, key) = loop {
        if let Some(found) = Client::from_start_up(&printed.next_line().await?.ok_or("the server has stopped")?) {
            break found;
        }
    };

    // The track is too long to finish, and nobody goes super often enough to be wrecked.
    let code = client.call("POST /api/races", &key, json!({ "track": 100 })).await?.field("code");
    for secret in ["", &key] {
        let mut screen = client.follow(&code, secret).await?;
        tokio::spawn(async move { while screen.receive().await.is_some() {} });
    }
    let joins = stream::iter(0..players).map(|number| Phone::join(client, &code, number, number + polling >= players));
    let mut phones: Vec<_> = joins.buffer_unordered(JOINING_AT_ONCE).try_collect().await?;

    let before = cpu_seconds(&process)?;
    let started = Instant::now();
    for tick in 1..=TICKS {
        let answer =
            client.call(&format!("POST /api/races/{code}/ticks"), &key, json!({ "order": "choose-first" })).await?;
        if answer.status != 200 {
            return Err(answer.body.into());
        }
        future::try_join_all(phones.iter_mut().map(|phone| phone.play(tick))).await?;
    }
    let after = cpu_seconds(&process)?;
    let took = started.elapsed();

    let overview: Value = client.call(&format!("GET /api/races/{code}"), &key, Value::Null).await?.json();
    if overview["players"] != players || overview["hall"]["chosen"] != players {
        return Err("somebody was dropped".into());
    }
    let status = fs::read_to_string(format!("{process}/status"))?;
    let peak: f64 =
        status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next()).ok_or("no peak")?.parse()?;
    let each = |total: usize| total as f64 / f64::from(players * TICKS);
    println!(
        "{players:>7}  {polling:>7}  {:>8.1}  {:>6.2}  {:>8.2}  {:>9}  {:>6.2}  {:>5.0}",
        peak / 1024.0,
        after[0] - before[0],
        after[1] - before[1],
        (took / TICKS).as_millis(),
        each(phones.iter().map(|phone| phone.views).sum()),
        each(phones.iter().map(|phone| phone.bytes).sum()),
    );
    Ok(())
}

impl Phone {
    async fn join(client: Client, code: &str, number: u32, polls: bool) -> Checked<Self> {
        let body = json!({ "name": format!("Driver {number:05}"), "ticket": format!("{number:032x}") });
        let token = client.call(&format!("POST /api/races/{code}/players"), "", body).await?.field("token");
        let link = if polls {
            // The phones' polls are spread evenly over the interval.
            let next_poll = tokio::time::Instant::now() + POLL_INTERVAL * (number % 100) / 100;
            Link::Polling { connection: client.connect().await?, race: format!("/api/races/{code}"), token, next_poll }
        } else {
            let mut socket = client.follow(code, &token).await?;
            socket.receive().await.ok_or("a phone was dropped")?;
            Link::Live(Box::new(socket))
        };
        Ok(Self { link, number, views: 0, bytes: 0 })
    }

    async fn play(&mut self, tick: u32) -> Checked<()> {
        self.wait_for(tick, "open").await?;
        let choice = if self.number.is_multiple_of(2) && tick <= self.number % 5 { "super" } else { "normal" };
        let choice = json!({ "tick": tick, "choice": choice });
        match &mut self.link {
            Link::Live(socket) => socket.send(choice).await?,
            Link::Polling { connection, race, token, .. } => {
                let answer = connection.call(&format!("POST {race}/choices"), token, choice).await?;
                self.read(&answer.body)?;
            }
        }
        self.wait_for(tick, "closed").await
    }

    async fn wait_for(&mut self, tick: u32, phase: &str) -> Checked<()> {
        loop {
            let text = match &mut self.link {
                Link::Live(socket) => socket.receive().await.ok_or("a phone was dropped")?,
                Link::Polling { connection, race, token, next_poll } => {
                    while *next_poll < tokio::time::Instant::now() {
                        *next_poll += POLL_INTERVAL;
                    }
                    tokio::time::sleep_until(*next_poll).await;
                    connection.call(&format!("GET {race}"), token, Value::Null).await?.body
                }
            };
            let view = self.read(&text)?;
            if view.tick == tick && view.phase == phase {
                return Ok(());
            }
        }
    }

    fn read(&mut self, text: &str) -> Checked<View> {
        self.views += 1;
        self.bytes += text.len();
        Ok(serde_json::from_str(text).map_err(|_| format!("not a view: {text}"))?)
    }
}

/// In user space and in the kernel. Linux counts both in hundredths of a second.
fn cpu_seconds(process: &str) -> Checked<[f64; 2]> {
    let stat = fs::read_to_string(format!("{process}/stat"))?;
    let fields: Vec<_> = stat.rsplit(") ").next().unwrap_or_default().split(' ').collect();
    Ok([fields[11].parse::<f64>()? / 100.0, fields[12].parse::<f64>()? / 100.0])
}
