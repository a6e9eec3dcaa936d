//! The race server and its pages. Specified in `features/online/`.
//!
//! One thread, the `writer`, owns every race. The `routes` and `live` sockets hand it jobs, and it
//! answers only once the `journal` has made their effects durable.

mod hall;
mod store;
mod web;

use std::{
    io::{self, Write},
    net::{IpAddr, SocketAddr},
    path::PathBuf,
};

use tokio::{net::TcpListener, sync::oneshot};

use self::{
    hall::secret,
    store::{journal, writer},
    web::{address, routes, serve},
};
use crate::{Die, console::Problem};

/// Files that the server needs besides its phones' connections.
const SPARE_FILES: u64 = 64;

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
    /// The address that phones should use, if not this machine's own
    #[arg(long, value_name = "URL", value_parser = address::public_url)]
    public_url: Option<String>,
    /// The most players in one race
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    max_players: usize,
}

/// A server that has read its journal and is listening.
pub struct Server {
    /// Where this machine reaches it.
    pub address: SocketAddr,
    /// The organizer's key.
    pub key: String,
    public_url: Option<String>,
    listener: TcpListener,
    app: axum::Router,
    writer_stopped: oneshot::Receiver<io::Error>,
}

impl Server {
    /// Needs a tokio runtime. With no `key`, the one in the data folder is used, or made.
    pub fn open(
        options: &Options,
        key: Option<String>,
        dice: impl FnMut() -> Die + Send + 'static,
    ) -> Result<Self, Problem> {
        let journal = journal::Journal::open(&options.data)?;
        let key = secret::Key::new(key, &options.data)?;
        let wanted = SocketAddr::new(options.bind, options.port);
        let listener =
            serve::listen(wanted).map_err(|error| format!("Cannot listen on {wanted}: {error}. Try another --port"))?;
        let bound = listener.local_addr()?;
        let public_url = options.public_url.clone().or_else(|| address::on_the_network(bound));
        let hall = hall::Hall::new(public_url.clone(), options.max_players, Box::new(dice));
        let (writer, writer_stopped) = writer::Writer::start(hall, journal)?;
        let (address, text) = (address::on_this_machine(bound), key.text().to_owned());
        Ok(Self { address, key: text, public_url, listener, app: routes::app(writer, key), writer_stopped })
    }

    /// Serves until it is dropped, or can no longer read its own journal.
    pub async fn run(self) -> io::Error {
        tokio::select! {
            never = serve::forever(self.listener, self.app) => match never {},
            stopped = self.writer_stopped => stopped.unwrap_or_else(io::Error::other),
        }
    }
}

/// `rulebook host`.
pub fn host(options: &Options) -> Result<(), Problem> {
    let wanted = options.max_players as u64 + SPARE_FILES;
    let open_files = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(wanted);
    // One thread moves every message of a full hall with time to spare, and keeps the memory in one heap.
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let key = std::env::var("RULEBOOK_KEY").ok().filter(|key| !key.is_empty());
        let server = Server::open(options, key, || Die::roll(&mut rand::rng()))?;
        let mut notes = Vec::new();
        if open_files < wanted {
            let phones = open_files.saturating_sub(SPARE_FILES);
            notes.push(format!("Note: the limit of {open_files} open files leaves room for about {phones} phones. Raise it with ulimit -n"));
        }
        notes.push(match &server.public_url {
            Some(url) => format!("Phones join at {url}"),
            None => "Note: phones cannot reach this server. Join a network and use --bind 0.0.0.0, or give --public-url".to_owned(),
        });
        notes.push(format!("Races are saved in {}. Stop with Ctrl-C at any time", options.data.display()));
        let link = format!("http://{}/organizer#key={}", server.address, address::escaped(&server.key));
        // Nobody reading the output is no reason to stop a race.
        let _ = writeln!(io::stdout(), "{}\nYour private link, to keep off the projector: {link}", notes.join("\n"));
        Err(server.run().await.into())
    })
}
