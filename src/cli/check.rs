//! `chicane check`.

use std::io::Write;
use std::path::Path;

use super::table::NamedGame;
use super::{Fallible, warn};
use crate::compile::op::{Op, PieceAct};
use crate::compile::{Driver, Program, Setup};
use crate::diagnostic::words;
use crate::engine::State;
use crate::files::{Disk, FileKind, Shelf};
use crate::track::Track;

/// Find every error and warning in a game and its track
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  chicane check wet.rules\n  chicane check gear-race my-circuit.toml\n  chicane check my-circuit.toml"
)]
pub(super) struct Arguments {
    /// The game; or a track file, to check that alone
    rules: String,
    /// The track [default: the game's own]
    track: Option<String>,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Fallible {
    let is_track = Path::new(&arguments.rules)
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case(FileKind::Track.extension()));
    if is_track && arguments.track.is_none() {
        let track = Track::parse(&Disk.find(FileKind::Track, &arguments.rules, None)?)?;
        warn(track.warnings());
        return Ok(writeln!(out, "{} {}", track.name(), verdict(track.warnings().len()))?);
    }
    let game = NamedGame::open(&arguments.rules)?;
    let track = game.track(arguments.track.as_deref())?;
    let rules = game.rules;
    let mut warnings = rules.warnings().len() + track.as_ref().map_or(0, |track| track.warnings().len());
    // The names of squares and the sizes of things can only be checked on a track and for a number of players.
    let mut setup = Setup::new(*rules.players().start(), Driver::Human);
    let program = Program::new(&rules, track.clone(), &setup)?;
    State::new(&program)?;
    warn(program.warnings());
    warnings += program.warnings().len();
    setup = Setup::new(*rules.players().end(), Driver::Human);
    setup.settings.extend(rules.rules().into_iter().map(|rule| (rule.name, 1)));
    let fullest = Program::new(&rules, track.clone(), &setup)?;
    let pieces = State::new(&fullest)?.position(&fullest).piece_count();
    let grid = track.as_ref().filter(|_| uses_the_grid(&fullest)).and_then(|track| track.check_grid(pieces));
    warn(&grid);
    warnings += grid.iter().count();
    let place = track.map(|track| format!(" at {}", track.name())).unwrap_or_default();
    Ok(writeln!(out, "{}{place} {}", rules.title(), verdict(warnings))?)
}

fn uses_the_grid(program: &Program) -> bool {
    program.code.iter().any(|op| matches!(op, Op::Piece { act: PieceAct::PlaceOnGrid { .. }, .. }))
}

fn verdict(warnings: usize) -> String {
    if warnings == 0 {
        "is fine.".to_owned()
    } else {
        format!("can be played, with {}.", words::count(warnings, "warning"))
    }
}
