//! The `chicane` command: arguments, files and printing.

mod check;
mod dashboard;
mod export;
mod fmt;
mod golden;
mod host;
mod import;
mod json;
mod link;
mod list;
mod new;
mod output;
mod play;
mod saves;
mod saving;
mod shell;
mod simulate;
mod streams;
mod table;
mod terminal;
mod test;
mod tune;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::diagnostic::{Diagnostic, Diagnostics, words};
use streams::{Printable, ToTheEnd};

/// A workshop for tabletop race games.
///
/// RULES and TRACK are each a file, a name from `chicane list`, or a link. To draw tracks and play in a window, run
/// `chicane-editor`.
#[derive(Parser)]
#[command(name = "chicane", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  chicane play gear-race                    race against the bots
  chicane new my-game --from gear-race      start a variant of your own
  chicane simulate motogp --games 1000      have bots test a game
  chicane export monza -o monza.pdf         print a board";

#[derive(Subcommand)]
enum Command {
    /// List the built-in games and tracks
    List,
    New(new::Arguments),
    Check(check::Arguments),
    Fmt(fmt::Arguments),
    Play(play::Arguments),
    Replay(play::ReplayArguments),
    Test(test::Arguments),
    Simulate(simulate::Arguments),
    Tune(tune::Arguments),
    Export(export::Arguments),
    Import(import::Arguments),
    Link(link::Arguments),
    Unpack(link::UnpackArguments),
    /// Print a script that completes these commands in your shell
    #[command(
        after_help = "Example:\n  chicane completions bash > ~/.local/share/bash-completion/completions/chicane"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Why a command did not succeed.
enum Failure {
    /// The input is at fault, as these say.
    Input(Diagnostics),
    /// The input or a test is at fault, and the command has said why.
    Reported,
    /// The arguments contradict one another.
    Usage(String),
    /// Standard input or output has failed.
    Stream(io::Error),
}

type Fallible<T = ()> = Result<T, Failure>;

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Self {
        Self::Input(diagnostics)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(diagnostic.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Stream(error)
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    crate::bots::cache_on_disk();
    let out = &mut Printable(io::stdout());
    let outcome = match arguments().command {
        Command::List => list::run(out),
        Command::New(arguments) => new::run(&arguments, &mut ToTheEnd(&mut *out)),
        Command::Check(arguments) => check::run(&arguments, out),
        Command::Fmt(arguments) => fmt::run(&arguments, out),
        Command::Play(arguments) => play::run(&arguments, out),
        Command::Replay(arguments) => play::replay(&arguments, out),
        Command::Test(arguments) => test::run(&arguments, &mut ToTheEnd(&mut *out)),
        Command::Export(arguments) => export::run(&arguments, out),
        Command::Import(arguments) => import::run(&arguments, out),
        Command::Link(arguments) => link::run(&arguments, out),
        Command::Unpack(arguments) => link::run_unpack(&arguments, &mut ToTheEnd(&mut *out)),
        Command::Simulate(arguments) => simulate::run(&arguments, out),
        Command::Tune(arguments) => tune::run(&arguments, out),
        Command::Completions { shell } => completions(shell, out),
    };
    match outcome.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever was reading has all that they wanted.
        Err(Failure::Stream(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Stream(error)) => {
            tell(Diagnostic::error(format!("cannot read the input or write the output: {error}")))
        }
        Err(Failure::Input(diagnostics)) => tell(diagnostics),
        Err(Failure::Reported) => {}
        Err(Failure::Usage(message)) => {
            tell(Diagnostic::error(message));
            return ExitCode::from(2);
        }
    }
    ExitCode::FAILURE
}

/// A refusal repeats the argument at fault, which a shell may have filled in with the name of a stranger's file.
fn arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|_| {
        let words = std::env::args_os().map(|word| words::printable(&word.to_string_lossy()).into_owned());
        let fallback = || {
            Arguments::command().error(clap::error::ErrorKind::InvalidUtf8, "an argument is not plain text")
        };
        Arguments::try_parse_from(words).err().unwrap_or_else(fallback).exit()
    })
}

fn completions(shell: clap_complete::Shell, out: &mut impl Write) -> Fallible {
    // The generator panics if its writer fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "chicane", &mut script);
    Ok(out.write_all(&script)?)
}

/// Writes a line to standard error. If that is closed there is nobody left to tell.
fn tell(message: impl std::fmt::Display) {
    let _closed = writeln!(io::stderr(), "{}", words::printable_lines(&message.to_string()));
}

fn warn<'a>(warnings: impl IntoIterator<Item = &'a Diagnostic>) {
    warnings.into_iter().for_each(|warning| tell(format_args!("{warning}\n")));
}
