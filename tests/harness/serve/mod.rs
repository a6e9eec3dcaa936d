//! `--serve`: the live book, in which a scenario can be written, tried and saved. See `docs/book.md`.
//!
//! The server (`http`, `site`) runs no step, since a step cannot be interrupted. It gives `jobs` to a `worker`, a second
//! process of this executable, which it can kill. The worker has a `trial` of each `draft`.

mod draft;
mod hints;
mod http;
mod jobs;
mod layout;
mod site;
mod trial;
mod worker;

use std::{net::Ipv4Addr, process::ExitCode};

use site::Site;
use tokio::net::TcpListener;

use super::{
    Diagnostic, Hooks, Options, Runner, Vocabulary,
    files::Files,
    picture::Draw,
    writer::terminal::{errors, say},
};

#[derive(clap::Args)]
#[group(id = "serve_flags")]
pub struct Flags {
    /// Serve the book on this computer, to write, try and save scenarios in a browser
    #[arg(long, conflicts_with_all = [
        "list", "steps", "dry_run", "fix", "fail_fast", "junit", "json", "html", "kit_flags", "against",
        "against_kit", "spoil",
    ])]
    pub serve: bool,
    /// The port for --serve. 0 picks a free one
    #[arg(long, value_name = "N", default_value = "8642", requires = "serve")]
    port: u16,
    #[arg(long, hide = true, requires = "serve")]
    worker: bool,
}

impl Flags {
    /// Returns only if the book cannot be served.
    pub async fn run<W: Hooks>(
        &self,
        vocabulary: &Vocabulary,
        options: &Options,
        grammar: &'static str,
        draw: Draw<W>,
    ) -> ExitCode {
        if self.worker {
            let runner = Runner::new(vocabulary, options).drawing_with(Some(draw));
            jobs::Bench::new(runner, vocabulary, options, grammar).work().await;
            return ExitCode::SUCCESS;
        }
        let Err(faults) = serve(self.port, options).await;
        errors(faults.iter().collect());
        ExitCode::FAILURE
    }
}

async fn serve(port: u16, options: &Options) -> Result<std::convert::Infallible, Vec<Diagnostic>> {
    let files = Files::named_by(options);
    if files.paths.is_empty() {
        return Err(files.errors);
    }
    let fault = |cause: String| vec![Diagnostic::of_selection("--serve", 0, cause)];
    let taken = |error| fault(format!("port {port} cannot be used: {error}. Name another with --port"));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(taken)?;
    let door = http::Door::new(listener.local_addr().map_err(taken)?);
    let site = Site::open(options).await.map_err(fault)?;
    say(format_args!(
        "The live book: {}\nWhoever has this link can add to the features. Ctrl-C stops it.",
        door.link()
    ));
    Ok(futures::join!(http::serve(&listener, &door, &site), site.follow()).0)
}
