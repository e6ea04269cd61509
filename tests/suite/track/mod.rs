//! Track files and the graph of squares.

mod bad_files;
mod graph;
mod grid;
mod limits;
mod lines;
mod manual;
mod map_course;
mod properties;
mod reshaping;
mod shipped;

use chicane::diagnostic::Source;
use chicane::files::{FileKind, built_in, built_in_names};
use chicane::random::Stream;
use chicane::track::{
    Align, BranchEntry, MarkDeclaration, MarkKind, SectionEntry, Square, SquareCount, SquareId, Track,
    TrackFile,
};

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

/// Every built-in track.
pub fn shipped() -> impl Iterator<Item = Track> {
    built_in_names(FileKind::Track).into_iter().map(|name| {
        Track::parse(&built_in(FileKind::Track, name).unwrap()).unwrap_or_else(|errors| panic!("{errors}"))
    })
}

pub fn declared(name: &str, kind: MarkKind) -> MarkDeclaration {
    MarkDeclaration { label: name.to_uppercase(), ..MarkDeclaration::new(name, kind) }
}

/// A circuit of a few sections with any lanes, and some branches. It has no points.
pub fn random_circuit(random: &mut Stream) -> TrackFile {
    let mut road = |name: String| {
        let lanes = (0..=random.below(3)).map(|_| 1 + random.below(7) as u32).collect();
        let align = [None, Some(Align::Left), Some(Align::Centre), Some(Align::Right)][random.below(4)];
        SectionEntry { align, ..SectionEntry::new(name, SquareCount::PerLane(lanes)) }
    };
    let mut roads: Vec<SectionEntry> = (0..7).map(|index| road(format!("S{index}"))).collect();
    let branches = roads.split_off(5);
    roads.truncate(1 + random.below(5));
    let mut file = TrackFile { sections: roads, ..TrackFile::new("Random", 1) };
    let main = track(&file.to_toml());
    for road in branches {
        let [leaves, joins] = [(); 2].map(|()| &main.squares()[random.below(main.squares().len())]);
        if leaves.progress != joins.progress {
            let road = SectionEntry { align: None, ..road };
            file.branches.push(BranchEntry { leaves: leaves.name.clone(), joins: joins.name.clone(), road });
        }
    }
    file
}
