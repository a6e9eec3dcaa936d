//! The race server and its pages. Specified in `tests/fronts/`.
//!
//! `web` turns requests into commands and rooms into views. `store` makes each change durable before
//! anybody hears of it. `hall` holds the rooms, and knows of neither.

mod hall;
mod store;
mod web;

use std::{
    error::Error,
    io::{self, Write},
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use tokio::net::TcpListener;

use self::{
    store::{Key, Setting, Store, Writer},
    web::{App, Capacity, Feeds, Shared, Site, address},
};
use crate::Die;

#[derive(Debug, clap::Args)]
#[allow(missing_docs, reason = "the comments here are the command's help")]
pub struct Options {
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "0.0.0.0")]
    bind: IpAddr,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    /// The folder for the journal, and for the organizer's key unless RULEBOOK_KEY is set
    #[arg(long, value_name = "DIR", default_value = "rulebook-data")]
    data: PathBuf,
    /// If the journal is damaged, keep a copy of it and go on from its last good line
    #[arg(long)]
    recover: bool,
    /// The address that phones should use, if not this machine's own; repeat it to have several to pick from
    #[arg(long, value_name = "URL", value_parser = address::public_url)]
    public_url: Vec<String>,
    /// The most players in one race
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    max_players: usize,
    /// Ping each WebSocket this often, and drop one that has not answered by the next ping
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=3600))]
    ping_every: u64,
}

/// A server that has read its journal and is listening.
pub struct Server {
    /// Where this machine reaches it.
    pub address: SocketAddr,
    /// The organizer's key.
    pub key: String,
    listener: TcpListener,
    app: App,
    writer: Writer,
    journal_note: Option<String>,
}

impl Server {
    /// Needs a tokio runtime. With no `key`, the one in the data folder is used, or made.
    pub fn open(
        options: &Options,
        key: Option<String>,
        dice: impl FnMut() -> Die + Send + 'static,
    ) -> Result<Self, Box<dyn Error>> {
        let (store, writer, journal_note) =
            Store::open(&options.data, options.recover, options.max_players, Box::new(dice))?;
        let key = Key::new(key, &options.data)?;
        let wanted = SocketAddr::new(options.bind, options.port);
        let listener =
            web::listen(wanted).map_err(|error| format!("Cannot listen on {wanted}: {error}. Try another --port"))?;
        let bound = listener.local_addr()?;
        let app = Arc::new(Shared {
            store,
            key,
            feeds: Feeds::default(),
            site: Site::new(bound, options.public_url.clone(), Setting::new(&options.data, "address")),
            capacity: Capacity::of_this_process(),
            ping_interval: Duration::from_secs(options.ping_every),
        });
        Ok(Self {
            address: address::on_this_machine(bound),
            key: app.key.text().to_owned(),
            listener,
            app,
            writer,
            journal_note,
        })
    }

    /// Serves until it is dropped, or can no longer keep its races.
    pub async fn run(self) -> io::Error {
        tokio::select! {
            never = web::serve(self.listener, self.app.clone()) => match never {},
            error = self.writer.run(|changes| self.app.feeds.announce(changes)) => error,
        }
    }

    /// What the organizer is told at the start. The link that always works on this machine comes last.
    fn welcome(&self, options: &Options) -> Vec<String> {
        let mut lines = Vec::from_iter(self.journal_note.iter().map(|note| format!("Note: {note}")));
        let Capacity { open_files, phones, .. } = self.app.capacity;
        if phones < options.max_players {
            lines.push(format!(
                "Note: the limit of {open_files} open files leaves room for about {phones} phones. Raise it with ulimit -n"
            ));
        }
        lines.extend(self.ways_in());
        lines.push(format!("Races are saved in {}. Stop with Ctrl-C at any time", options.data.display()));
        let link = |base: &str| format!("{base}/organizer#key={}", address::escaped(&self.key));
        let local = link(&format!("http://{}", self.address));
        match options.public_url.first() {
            Some(public) => lines.extend([
                format!("Your private link, to keep off the projector: {}", link(public)),
                format!("The same, on this machine only: {local}"),
            ]),
            None => lines.push(format!("Your private link, to keep off the projector: {local}")),
        }
        lines
    }

    fn ways_in(&self) -> Vec<String> {
        let Some(chosen) = self.app.site.address() else {
            let advice = "Join a network and use --bind 0.0.0.0, or give --public-url";
            return vec![format!("Note: phones cannot reach this server. {advice}")];
        };
        let mut lines = vec![format!("Phones join at {chosen}")];
        let candidates = self.app.site.candidates();
        if candidates.len() > 1 {
            lines.push("If they cannot reach it, pick another of these on your private page:".to_owned());
            lines.extend(candidates.iter().map(|candidate| format!("  {} ({})", candidate.url, candidate.source)));
        }
        lines
    }
}

/// `rulebook host`.
pub fn host(options: &Options) -> Result<(), Box<dyn Error>> {
    // One thread moves every message of a full hall with time to spare, and keeps the memory in one heap.
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let key = std::env::var("RULEBOOK_KEY").ok().filter(|key| !key.is_empty());
        let server = Server::open(options, key, || Die::roll(&mut rand::rng()))?;
        // Nobody reading the output is no reason to stop a race.
        let _ = writeln!(io::stdout(), "{}", server.welcome(options).join("\n"));
        Err(server.run().await.into())
    })
}
