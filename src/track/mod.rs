//! Boards: the TOML file, edits to it, and the graph of squares that games are played on.

mod graph;
mod marks;

pub use graph::{Direction, Link, MarkValue, Section, Square, SquareId, Track};
pub use marks::{Colour, MarkDeclaration, MarkKind, MarkRole, MarkStyle};
