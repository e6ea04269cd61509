//! The graph of squares. It holds whole numbers only: geometry never decides play.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::direction::{Direction, Side};
use super::file::TrackFile;
use super::names::{Place, map_position, single_spaced};
use crate::diagnostic::{Diagnostic, Source};

/// A board, ready to play on.
#[derive(Clone, Debug)]
pub struct Track {
    pub(super) source: Arc<Source>,
    pub(super) file: TrackFile,
    pub(super) length: i32,
    pub(super) sections: Vec<Section>,
    pub(super) section_by_name: HashMap<String, usize>,
    /// The points of a map, row by row; `None` is a gap.
    pub(super) map_rows: Vec<Vec<Option<SquareId>>>,
    /// Shared by every drawing of the same road, so that dragging a point need not build them again.
    pub(super) squares: Arc<Vec<Square>>,
    /// In the order of their sections, and then of their rows.
    pub(super) lines: Vec<RowLine>,
    pub(super) map_line: Option<MapLine>,
    pub(super) grid: Vec<SquareId>,
    pub(super) warnings: Vec<Diagnostic>,
}

/// A square, by its position in its track's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct SquareId(pub u32);

impl SquareId {
    /// Its position, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A section of the main road, or a branch.
#[derive(Clone, Debug)]
pub struct Section {
    pub name: String,
    pub is_branch: bool,
    /// The squares of each lane in order, the left lane first. A map has no lanes.
    pub lanes: Vec<Vec<SquareId>>,
    /// Which side counts as the inside, whether the file states it or not.
    pub inside: Side,
    /// Add this to a lane to get the lane of the next section that lines up with it.
    pub lane_shift: i32,
    /// The squares that a branch leaves after and joins before.
    pub ends: Option<(SquareId, SquareId)>,
}

impl Section {
    /// Squares in its longest lane.
    pub fn length(&self) -> usize {
        self.lanes.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The squares at `place`: one, a row, or none if it lies outside the section.
    pub fn squares_at(&self, place: Place) -> impl Iterator<Item = SquareId> {
        let lanes = self.lanes.iter().enumerate();
        lanes
            .filter(move |(lane, _)| place.lane.is_none_or(|wanted| usize::from(wanted) == *lane))
            .filter_map(move |(_, squares)| squares.get((place.number as usize).checked_sub(1)?).copied())
    }
}

/// One place where a piece can stand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Square {
    /// Such as `Turn 1:2b`; on a map, such as `c4`.
    pub name: String,
    /// Its position in [`Track::sections`].
    pub section: usize,
    /// From 1, along its lane within its section; 0 on a map.
    pub number: u32,
    /// From 1 within its section: the number of the longest lane's square beside its front edge. On a map, `y`.
    pub row: u32,
    /// From 0, left to right in the direction of travel.
    pub lane: u8,
    /// From 0, the inside lane, outwards.
    pub from_inside: u8,
    /// Squares of the longest lane between the line and here: from 0 to the track's length less one. On a
    /// map, its length less the fewest steps to the line or the goal.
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
    /// Whether the step passes the finish line forwards. Only a lap has one to pass.
    pub crosses_line: bool,
    /// Whether it passes the line backwards, as only a step on a map can.
    pub crosses_line_backwards: bool,
}

/// A marked line across the road, between two rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowLine {
    /// Its position in [`Track::sections`].
    pub section: usize,
    /// The [row](Square::row) just past it.
    pub row: u32,
    /// Flags and numbers.
    pub marks: BTreeMap<String, MarkValue>,
}

/// The finish line of a lap on a map. It is straight, and reaches from one gap or edge to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapLine {
    /// The direction in which it is crossed.
    pub heading: Direction,
    /// The points just past it, in reading order. There is at least one.
    pub points: Vec<SquareId>,
}

/// What a square holds for a mark. A flag that is `false` is simply absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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

    /// What the file says, including where to draw it.
    #[doc(hidden)]
    pub fn file(&self) -> &TrackFile {
        &self.file
    }

    /// Its title.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// Whether it is a lap, rather than an open road or a map with no finish line.
    pub fn is_closed(&self) -> bool {
        if self.is_map() { self.map_line.is_some() } else { self.file.closed }
    }

    /// Whether it runs once from a start to a finish: an open road, or a map with a goal.
    #[doc(hidden)]
    pub fn has_an_end(&self) -> bool {
        self.length > 0 && !self.is_closed()
    }

    /// Whether it is a board of points.
    pub fn is_map(&self) -> bool {
        self.file.map.is_some()
    }

    /// Squares in a lap, counted along the longest lane of each section; 0 for a map with no line and no goal.
    pub fn length(&self) -> i32 {
        self.length
    }

    /// What is doubtful in the file, though it can be played.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The sections of the main road in order, then the branches. A map has one.
    #[doc(hidden)]
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// The sections of the main road, without the branches. A map has none.
    #[doc(hidden)]
    pub fn main_sections(&self) -> &[Section] {
        &self.sections[..self.file.sections.len()]
    }

    /// Every square, in track order: the main road by progress, then each branch.
    #[doc(hidden)]
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    #[doc(hidden)]
    pub fn square(&self, id: SquareId) -> &Square {
        &self.squares[id.index()]
    }

    /// Such as `Turn 1:2b`; on a map, such as `c4`.
    pub fn square_name(&self, id: SquareId) -> &str {
        &self.square(id).name
    }

    /// The squares that one step leads to from this one, straight ahead first.
    pub fn steps_from(&self, id: SquareId) -> impl Iterator<Item = SquareId> {
        self.square(id).links.iter().map(|link| link.to)
    }

    /// The point of a map in this column and row, both from 1.
    #[doc(hidden)]
    pub fn point_at(&self, x: i32, y: i32) -> Option<SquareId> {
        let index = |number: i32| usize::try_from(number).ok()?.checked_sub(1);
        *self.map_rows.get(index(y)?)?.get(index(x)?)?
    }

    /// The squares level with the middle of this one, one from each lane, from left to right. On a map, itself alone.
    #[doc(hidden)]
    pub fn squares_abreast(&self, id: SquareId) -> Vec<SquareId> {
        let square = self.square(id);
        let lanes = &self.sections[square.section].lanes;
        let Some(own) = lanes.get(usize::from(square.lane)) else { return vec![id] };
        let middle = 2 * square.number as usize - 1;
        lanes.iter().map(|lane| lane[middle * lane.len() / (2 * own.len())]).collect()
    }

    /// The square of this name.
    pub fn find(&self, name: &str) -> Option<SquareId> {
        if !self.map_rows.is_empty() {
            let (column, row) = map_position(name)?;
            return *self.map_rows.get(row)?.get(column)?;
        }
        let (section, place) = name.rsplit_once(':')?;
        let by_name = |name: &str| self.section_by_name.get(name);
        let section = &self.sections[*by_name(section).or_else(|| by_name(&single_spaced(section)))?];
        let place = Place::parse(place.trim_start())?;
        section.squares_at(place).next().filter(|_| place.lane.is_some() || section.lanes.len() == 1)
    }

    /// Every square, in track order.
    pub fn square_ids(&self) -> impl DoubleEndedIterator<Item = SquareId> + ExactSizeIterator + use<> {
        (0..self.squares.len() as u32).map(SquareId)
    }

    /// The starting squares, pole first: those marked `grid`, then the main road's behind the line.
    pub fn grid(&self) -> &[SquareId] {
        &self.grid
    }
}
