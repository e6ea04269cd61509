//! The lines between rows, as the brushes find them under the pointer.

use chicane::track::edit::Edit;
use chicane::track::{MarkValue, Track};
use kurbo::{Line, ParamCurveNearest, Point};

use super::Hand;
use crate::board::Board;

/// In lane widths. The eraser takes a line that it passes this near.
const ERASER_REACH: f64 = 0.25;

/// The line before a row of a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinePlace {
    pub section: usize,
    pub row: u32,
}

impl LinePlace {
    /// The nearer of the two lines that bound the square at `point`.
    pub fn near(board: &Board, point: Point) -> Option<Self> {
        let (track, id) = (&board.track, board.square_at(point).filter(|_| !board.track.is_map())?);
        let before = |id| {
            let square = track.square(id);
            let behind = square.previous.map(|id| track.square(id)).filter(|_| square.number > 1);
            Self { section: square.section, row: behind.map_or(1, |behind| behind.row + 1) }
        };
        let section = &track.sections()[track.square(id).section];
        let next = track.square(id).next.filter(|&next| !section.is_branch || track.square(next).number > 1);
        let lines = [Some(id), next].into_iter().flatten().map(before);
        lines.min_by(|a, b| a.distance(board, point).total_cmp(&b.distance(board, point)))
    }

    /// The edits that take every mark off the lines that the gesture has touched.
    pub fn erase_touched(hand: &Hand<'_>, board: &Board) -> Vec<Edit> {
        let reach = ERASER_REACH * board.lane_width();
        let points = if hand.is_dragging() { hand.fine_trail(reach) } else { vec![hand.at] };
        let lines =
            board.track.lines().iter().map(|line| (Self { section: line.section, row: line.row }, line));
        let touched =
            lines.filter(|(place, _)| points.iter().any(|&point| place.distance(board, point) < reach));
        touched.flat_map(|(place, line)| line.marks.keys().map(move |name| place.put(name, None))).collect()
    }

    pub fn mark(self, track: &Track, name: &str) -> Option<MarkValue> {
        let line = track.lines().iter().find(|line| (line.section, line.row) == (self.section, self.row))?;
        line.marks.get(name).copied()
    }

    pub fn put(self, name: &str, value: Option<MarkValue>) -> Edit {
        Edit::MarkLines { name: name.to_owned(), lines: vec![(self.section, self.row)], value }
    }

    fn distance(self, board: &Board, point: Point) -> f64 {
        let points = board.layout.line_before(&board.track, self.section, self.row);
        let to_parts =
            points.windows(2).map(|part| Line::new(part[0], part[1]).nearest(point, 0.0).distance_sq);
        to_parts.fold(f64::INFINITY, f64::min).sqrt()
    }
}
