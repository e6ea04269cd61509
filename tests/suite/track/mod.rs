//! Track files and the graph of squares.

mod graph;

use chicane::diagnostic::Source;
use chicane::track::{Square, SquareId, Track};

pub fn track(text: &str) -> Track {
    Track::parse(&Source::new("test.toml", text)).unwrap_or_else(|errors| panic!("{errors}"))
}

pub const OVAL: &str = include_str!("../../../tracks/test-oval.toml");

fn square<'track>(track: &'track Track, name: &str) -> &'track Square {
    track.square(track.find(name).unwrap_or_else(|| panic!("no square {name}")))
}

fn names(track: &Track, ids: impl IntoIterator<Item = SquareId>) -> Vec<&str> {
    ids.into_iter().map(|id| track.square(id).name.as_str()).collect()
}

/// The steps out of a square: `~` marks a lane change and `|` the line.
fn steps(track: &Track, from: &str) -> Vec<String> {
    let links = square(track, from).links.iter();
    let mark = |is_so: bool, sign| if is_so { sign } else { "" };
    links
        .map(|link| {
            format!(
                "{}{}{}",
                mark(link.crosses_line, "|"),
                mark(link.changes_lane, "~"),
                track.square(link.to).name
            )
        })
        .collect()
}
