//! Where the limits stand, and how low each is.

use std::ops::Range;

use super::corners::{ALIKE, Corner, Course};

/// Rows after the line with no limit, so that a start is a start.
const FREE_ROWS: usize = 8;
/// Rows between two limits, to gather speed and lose it again.
const ROWS_BETWEEN: usize = 10;
/// Before a hairpin so few will do.
const ROWS_BETWEEN_AT_A_HAIRPIN: usize = 6;
/// A lap gets one limit for about this many rows.
const ROWS_FOR_A_LIMIT: usize = 18;
/// A limit this many rows from a corner still belongs to it.
const FURTHEST: usize = 4;
/// A corner this many times wider than the slowest gets the highest limit.
const WIDEST_GRADED: f64 = 2.6;

/// A limit across one row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    pub row: usize,
    /// From 0 for the slowest to 1 for the fastest.
    pub grade: f64,
}

impl Course<'_> {
    /// Limits for the slowest corners. Corners that follow closely share the limit of the slowest.
    pub fn limits(&self) -> Vec<Limit> {
        let corners = self.slowest_first();
        let Some(slowest) = corners.first() else { return Vec::new() };
        let wanted = (self.rows.len() / ROWS_FOR_A_LIMIT).max(2);
        let very_slow = self.width(slowest.rows.start) + 2.0;
        let slowest = slowest.radius.min(very_slow);
        let mut limits: Vec<Limit> = Vec::new();
        let mut widest = f64::INFINITY;
        for corner in corners {
            if corner.radius > widest && !corner.is_hairpin() {
                continue;
            }
            let between = if corner.is_hairpin() { ROWS_BETWEEN_AT_A_HAIRPIN } else { ROWS_BETWEEN };
            let is_apart = |row: &usize| limits.iter().all(|limit| limit.row.abs_diff(*row) >= between);
            if let Some(row) = self.row_for_limit(corner).filter(is_apart) {
                limits
                    .push(Limit { row, grade: (corner.radius / slowest).log(WIDEST_GRADED).clamp(0.0, 1.0) });
                if limits.len() == wanted {
                    widest = ALIKE * corner.radius;
                }
            }
        }
        limits
    }

    /// The last row before a corner that no way can dodge, or else the first within it. Only a hairpin would rather
    /// have its limit at its exit than none.
    fn row_for_limit(&self, corner: &Corner) -> Option<usize> {
        let Range { start, end } = corner.rows;
        let lap = self.rows.len();
        let before = (1..=FURTHEST).filter(|back| *back <= start || self.track.is_closed());
        let before = before.map(|back| (start + FURTHEST * lap - back) % lap);
        let mut rows = before.chain(start..end - usize::from(!corner.is_hairpin()));
        let free = FREE_ROWS.min(self.rows.len() / 5);
        rows.find(|&row| row >= free && !self.is_beside_a_branch(row) && self.level_squares(row).is_some())
    }

    /// Whether a short branch, such as a pit lane, leads past a row. A short cut is meant to dodge its corners.
    fn is_beside_a_branch(&self, row: usize) -> bool {
        self.track.sections().iter().any(|section| {
            let Some(ends) = section.ends else { return false };
            let [leaves, joins] = [ends.0, ends.1].map(|end| self.track.square(end).distance);
            let onwards = |to: i32| (to - leaves).rem_euclid(self.track.length()) as usize;
            onwards(joins) <= section.length() + 2 && (1..onwards(joins)).contains(&onwards(row as i32))
        })
    }

    /// The row to which a limit must move if it stands just past a corner, and before no other.
    pub fn entry_for_exit(&self, row: usize) -> Option<usize> {
        let is_entry =
            self.corners.iter().any(|corner| (row + 1..=row + FURTHEST).contains(&corner.rows.start));
        let nearest_exit = self
            .corners
            .iter()
            .rfind(|corner| (corner.rows.end..corner.rows.end + FURTHEST).contains(&row))?;
        let is_closer_to_exit = !is_entry || row == nearest_exit.rows.end;
        self.row_for_limit(nearest_exit).filter(|_| is_closer_to_exit)
    }
}
