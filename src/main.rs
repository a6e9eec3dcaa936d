//! The `rulebook` command.

use std::{io::Write, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};
use rulebook::console;

/// Five games, each played by the rules in its specification.
#[derive(Parser)]
#[command(version, subcommand_help_heading = "Games", subcommand_value_name = "GAME", disable_help_subcommand = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Play(console::Launch),
    /// Emerson's car race for a whole room, on a projector and phones
    #[cfg(feature = "online")]
    Host(rulebook::online::Options),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        None => Cli::command().print_help().map_err(Into::into),
        Some(Command::Play(launch)) => launch.play(),
        #[cfg(feature = "online")]
        Some(Command::Host(options)) => rulebook::online::host(&options),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    // A reader that has left, as `head` does, is no fault of ours.
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(std::io::stderr(), "{error}");
    ExitCode::FAILURE
}
