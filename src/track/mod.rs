//! Boards: the TOML file, edits to it, and the graph of squares that games are played on.

mod build;
mod check_marks;
pub mod edit;
mod file;
mod graph;
mod marks;
mod messages;
mod names;
mod read;
mod write;

pub use file::{
    Align, Background, BranchEntry, GRID_MARK, LegendEntry, LinkEntry, LinkKind, MapEntry, MarkEntry,
    MarkedPlace, MarkedRun, SectionEntry, Side, Spans, SquareCount, TrackFile, WrittenValue,
};
pub use graph::{Direction, Link, MarkValue, Section, Square, SquareId, Track};
pub use marks::{Colour, MarkDeclaration, MarkKind, MarkRole, MarkStyle};
pub use names::{Place, Run, column_letters};
pub use read::with_plain_spaces;
