//! `chicane simulate`.

use std::io::Write;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::table::{TableArguments, open_rules, open_track};
use super::{Failure, Outcome, tell, warn};
use crate::compile::{Driver, Program};
use crate::playtest::{self, Playtest, Version};

/// Have bots play a game many times, and report what happened
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The game
    rules: String,
    /// The track [default: the game's own]
    track: Option<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "1000")]
    games: NonZero<u64>,
    #[command(flatten)]
    table: TableArguments,
    /// How many games to play at once. The results are the same [default: one for each processor]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Outcome {
    let rules = open_rules(&arguments.rules)?;
    let track = open_track(&rules, arguments.track.as_deref())?;
    let setup = arguments.table.setup(&rules, |_| Driver::Random)?;
    let program = Arc::new(Program::new(&rules, track, &setup)?);
    warn(program.warnings());
    let versions = [Version { label: rules.title().to_owned(), program }];
    let mut playtest = Playtest::new(&versions, setup.seed)?;
    let threads =
        arguments.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
    playtest.play(arguments.games.get(), threads, &AtomicBool::new(false), |_| {});
    let reports = playtest.reports();
    match arguments.json {
        true => writeln!(out, "{}", playtest::to_json(&reports))?,
        false => write!(out, "{}", playtest::to_text(&reports))?,
    }
    let Some((number, why)) = &reports[0].first_failure else { return Ok(()) };
    tell(format_args!("{why}\nThis was the game with seed {}.", reports[0].seed_of_game(*number)));
    Err(Failure::Reported)
}
