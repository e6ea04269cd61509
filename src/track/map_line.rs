//! Whether a straight move on a map passes its finish line.

use super::graph::{MapLine, SquareId, Track};

impl Track {
    /// The finish line, if this is a map with a lap.
    #[doc(hidden)]
    pub fn map_line(&self) -> Option<&MapLine> {
        self.map_line.as_ref()
    }

    /// 1 if going straight from one point of a map to another passes the finish line forwards, -1 if backwards, and
    /// otherwise 0.
    #[doc(hidden)]
    pub fn map_line_crossings(&self, from: SquareId, to: SquareId) -> i32 {
        let Some(line) = &self.map_line else { return 0 };
        let (east, south) = line.heading.on_map().unwrap_or_default();
        // In half squares, so that the line and its ends, which lie between points, have whole numbers.
        let place = |id: SquareId| {
            let square = self.square(id);
            let across = if east == 0 { square.x } else { square.y };
            (2 * i64::from(square.x * east + square.y * south), 2 * i64::from(across))
        };
        let (first, last) = (place(line.points[0]), place(line.points[line.points.len() - 1]));
        let (from, to, at) = (place(from), place(to), first.0 - 1);
        if (from.0 < at) == (to.0 < at) {
            return 0;
        }
        let (whole, before_line) = ((to.0 - from.0).abs(), (at - from.0).abs());
        let across = from.1 * whole + (to.1 - from.1) * before_line;
        let is_on_line = ((first.1 - 1) * whole..=(last.1 + 1) * whole).contains(&across);
        if is_on_line { (to.0 - from.0).signum() as i32 } else { 0 }
    }
}
