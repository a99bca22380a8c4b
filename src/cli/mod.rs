//! The command line: parses the arguments, runs a command and returns the exit status.

mod args;
mod bench;
mod best;
mod command;
mod convert;
mod engine;
mod front;
mod import;
mod insights;
mod json;
mod learn;
mod manual;
mod matches;
mod message;
#[cfg(feature = "train")]
mod mine;
mod network;
mod output;
mod play;
mod puzzle;
mod review;
mod show;
mod solve;
mod study;
#[cfg(feature = "train")]
mod train;
mod verify;
mod worksheet;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use crate::app::computer::end_engines;
use crate::sys::{flush, proxy};
use crate::ui::text::Lang;
use command::{Cli, Command};

/// Runs `inarow`. It must be the first call of the process.
pub fn main() -> ExitCode {
    // SAFETY: the process has not started any thread yet.
    unsafe { proxy::bypass() };
    let cli = Cli::from_arguments();
    let lang = cli.play.look.language();
    let result = run(cli, lang);
    end_engines();
    flush::wait();
    let failure = flush::take_failure();
    let failure = failure.map(|(path, error)| output::failed(&path, &error, lang));
    exit_status(result.and(failure.map_or(Ok(()), Err)))
}

/// Runs `pbrain-inarow`.
pub fn pbrain() -> ExitCode {
    let matches = command::matches_or_exit(&mut engine::Args::command());
    exit_status(engine::run(
        engine::Args::from_arg_matches(&matches).unwrap_or_else(|it| it.exit()),
    ))
}

fn run(cli: Cli, lang: Lang) -> anyhow::Result<()> {
    match cli.command {
        None => play::run(cli.play),
        Some(Command::Host(args)) => network::host(args),
        Some(Command::Join(args)) => network::join(args),
        Some(Command::Message(args)) => message::run(args),
        Some(Command::Show(args)) => show::run(args, lang),
        Some(Command::Convert(args)) => convert::run(args, lang),
        Some(Command::Best(args)) => best::run(args, lang),
        Some(Command::Solve(args)) => solve::run(args, lang),
        Some(Command::Verify(args)) => verify::run(args, lang),
        Some(Command::Review(args)) => review::run(args, lang),
        Some(Command::Study(args)) => study::run(args, lang),
        Some(Command::Import(args)) => import::run(args, lang),
        Some(Command::Puzzle(args)) => puzzle::run(args, lang),
        Some(Command::Learn(args)) => learn::run(args, lang),
        Some(Command::Insights(args)) => insights::run(args, lang),
        #[cfg(feature = "train")]
        Some(Command::Mine(args)) => mine::run(args),
        #[cfg(feature = "train")]
        Some(Command::Train(args)) => train::run(args),
        Some(Command::Match(args)) => matches::run(*args, lang),
        Some(Command::Bench(args)) => bench::run(args, lang),
        Some(Command::Engine(args)) => engine::run(args),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Man { output }) => manual::man(output.as_deref(), lang),
    }
}

/// Prints any error, and returns the exit status: 2 for a usage error and 1 for any other.
fn exit_status(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    // A reader such as `head` has closed the pipe because it has all that it wants.
    if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    output::warn(&format!("{error:#}"));
    ExitCode::from(if error.is::<output::UsageError>() { 2 } else { 1 })
}
