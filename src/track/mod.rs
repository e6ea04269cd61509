//! Boards: the TOML file, edits to it, and the graph of squares that games are played on.

mod artwork;
mod build;
mod check_grid;
mod check_marks;
mod direction;
pub mod edit;
mod file;
mod graph;
mod lines;
mod map_line;
mod mark_changes;
mod marks;
mod messages;
mod names;
mod read;
mod write;

pub use artwork::{ArtUse, Background, Decoration, Landscape, Scenery, Shown};
pub use direction::{Direction, Side};
pub use file::{
    Align, BranchEntry, Diagonals, FORMAT, GRID_MARK, LegendEntry, LinkEntry, LinkKind, MapCourse, MapEntry,
    MarkEntry, MarkedLine, MarkedPlace, MarkedRun, SectionEntry, Spans, SquareCount, TrackFile, WrittenValue,
};
pub use graph::{Link, MapLine, MarkValue, RowLine, Section, Square, SquareId, Track};
pub use mark_changes::{MarkChange, MarkedThing};
pub use marks::{Colour, MarkDeclaration, MarkKind, MarkRole, MarkStyle};
pub use names::{Place, Run, column_letters};
pub use read::with_plain_spaces;
