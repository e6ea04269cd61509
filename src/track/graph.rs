//! The graph of squares. It holds whole numbers only: geometry never decides play.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Source};

/// A board, ready to play on.
#[derive(Clone, Debug)]
pub struct Track {
    pub(super) source: Arc<Source>,
    pub(super) name: String,
    pub(super) closed: bool,
    pub(super) is_map: bool,
    pub(super) length: i32,
    pub(super) sections: Vec<Section>,
    pub(super) squares: Vec<Square>,
    pub(super) grid: Vec<SquareId>,
    pub(super) warnings: Vec<Diagnostic>,
}

/// A square's position in [`Track::squares`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SquareId(pub u32);

impl SquareId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A section of the main road, or a branch.
#[derive(Clone, Debug)]
pub struct Section {
    pub name: String,
    pub is_branch: bool,
}

#[derive(Clone, Debug)]
pub struct Square {
    /// Such as `Turn 1:2b`; on a map, such as `c4`.
    pub name: String,
    /// Its position in [`Track::sections`].
    pub section: usize,
    /// From 0, left to right in the direction of travel.
    pub lane: u8,
    /// From 0, the inside lane, outwards.
    pub from_inside: u8,
    /// Squares of the longest lane between the line and here: from 0 to the track's length less one.
    pub distance: i32,
    /// Orders squares by the exact fraction of the lap at their front edge. Level squares have the same number.
    pub progress: u32,
    /// Column and row on a map, from 1. Both are 0 on a road.
    pub x: i32,
    pub y: i32,
    /// The steps out of this square, straight ahead first. No two lead to the same square.
    pub links: Vec<Link>,
    /// The next square in its lane.
    pub next: Option<SquareId>,
    /// The square before it in its lane.
    pub previous: Option<SquareId>,
    /// The squares of neighbouring lanes whose spans overlap this one's; on a map, the four neighbours.
    pub beside: Vec<SquareId>,
    pub marks: BTreeMap<String, MarkValue>,
}

/// One step from a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub to: SquareId,
    pub direction: Direction,
    /// Entering or leaving a branch, and following a lane that ends, change no lane.
    pub changes_lane: bool,
    /// Whether the step passes the finish line forwards. Never on an open road or a map.
    pub crosses_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Along the lane, or into or out of a branch.
    Ahead,
    Diagonal,
    North,
    South,
    East,
    West,
}

/// What a square holds for a mark. A flag that is `false` is simply absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkValue {
    Flag,
    Number(i32),
    Square(SquareId),
}

impl Track {
    /// The text that it was read from.
    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// Its title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a lap, rather than an open road or a map.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Whether it is a board of points.
    pub fn is_map(&self) -> bool {
        self.is_map
    }

    /// Squares in a lap, counted along the longest lane of each section; 0 for a map.
    pub fn length(&self) -> i32 {
        self.length
    }

    /// What is doubtful in the file, though it can be played.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The sections of the main road in order, then the branches. A map has one.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// Every square, in track order: the main road by progress, then each branch.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub fn square(&self, id: SquareId) -> &Square {
        &self.squares[id.index()]
    }

    /// The square of this name.
    pub fn find(&self, name: &str) -> Option<SquareId> {
        self.squares.iter().position(|square| square.name == name).map(|index| SquareId(index as u32))
    }

    /// The starting squares, pole first: those marked `grid`, then the main road's behind the line.
    pub fn grid(&self) -> &[SquareId] {
        &self.grid
    }
}
