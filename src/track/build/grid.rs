//! The order of the starting squares.

use super::Builder;
use crate::track::file::{GRID_MARK, WrittenValue};
use crate::track::graph::{MarkValue, SquareId};

/// Starting squares on an open road that marks none, unless that would be more than a third of it.
const OPEN_ROAD_GRID: usize = 12;

impl Builder<'_> {
    pub(super) fn add_grid(&mut self) {
        let (track, is_map) = (&self.track, self.file.map.is_some());
        let is_lap = if is_map { track.map_line.is_some() } else { self.file.closed };
        let number = |id: SquareId| match track.square(id).marks.get(GRID_MARK) {
            Some(MarkValue::Number(number)) => Some(*number),
            _ => None,
        };
        // On a map a mark may be a wall, so only plain points fill up the grid.
        let fills_up = |id: SquareId| {
            let square = track.square(id);
            if is_map { square.marks.is_empty() } else { !track.sections[square.section].is_branch }
        };
        let mut grid: Vec<SquareId> =
            track.square_ids().filter(|&id| number(id).is_some() || fills_up(id)).collect();
        let front = self.front_of_the_rest(&grid);
        grid.sort_by_cached_key(|&id| {
            let square = track.square(id);
            let progress = i64::from(square.progress);
            let order = match front {
                Some(front) if progress <= front => (0, -progress),
                _ => (1, if is_lap { -progress } else { progress }),
            };
            (number(id).unwrap_or(i32::MAX), order, square.from_inside)
        });
        let numbers: Vec<i32> = grid.iter().map_while(|&id| number(id)).collect();
        self.track.grid = grid;
        if let Some(pair) = numbers.windows(2).find(|pair| pair[0] == pair[1]) {
            self.warn_of_shared_place(pair[0]);
        }
    }

    /// The progress from which the squares with no number are filled backwards: behind the last numbered one, or on an
    /// open road with none, from the front of its first few rows. Format 1 takes no heed of either.
    fn front_of_the_rest(&self, grid: &[SquareId]) -> Option<i64> {
        let track = &self.track;
        if self.file.format < 2 || self.file.map.is_some() {
            return None;
        }
        let numbered = grid.iter().map(|&id| track.square(id)).filter_map(|square| {
            match square.marks.get(GRID_MARK)? {
                MarkValue::Number(number) => Some((*number, square.progress)),
                MarkValue::Flag | MarkValue::Square(_) => None,
            }
        });
        match numbered.max() {
            Some((_, last)) => Some(i64::from(last)),
            None if self.file.closed => None,
            None => {
                let last = grid[OPEN_ROAD_GRID.min(grid.len().div_ceil(3)) - 1];
                Some(i64::from(track.square(last).progress))
            }
        }
    }

    fn warn_of_shared_place(&mut self, number: i32) {
        let marks = self.file.square_marks();
        if let Some(mark) =
            marks.filter(|it| it.name == GRID_MARK && it.value == WrittenValue::Number(number)).last()
        {
            let message = format!("more than one square is number {number} on the grid");
            self.warn(mark.spans.of("value"), message, "give each starting square its own number");
        }
    }
}
