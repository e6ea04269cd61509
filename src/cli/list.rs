//! `chicane list`.

use std::io::Write;

use super::Fallible;
use crate::check::Rules;
use crate::diagnostic::words;
use crate::files::{BuiltIns, FileKind, Shelf, built_in_names};
use crate::track::Track;

pub(super) fn run(out: &mut impl Write) -> Fallible {
    writeln!(out, "Games")?;
    for name in built_in_names(FileKind::Rules) {
        let rules = Rules::open(name, &BuiltIns)?;
        writeln!(out, "  {name:22}{}, {}", rules.title(), words::players(rules.players()))?;
    }
    writeln!(out, "\nTracks")?;
    for name in built_in_names(FileKind::Track) {
        let track = Track::parse(&BuiltIns.find(FileKind::Track, name, None)?)?;
        let size = match track.length() as usize {
            _ if track.is_map() => format!("a map of {}", words::count(track.squares().len(), "point")),
            length if track.is_closed() => format!("{} a lap", words::count(length, "square")),
            length => format!("an open road of {}", words::count(length, "square")),
        };
        writeln!(out, "  {name:22}{}, {size}", track.name())?;
    }
    Ok(())
}
