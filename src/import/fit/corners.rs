//! Which corners are marked as curves, and which get a limit.

use super::road::{PIT_ROWS_BEFORE, Road};
use super::stretches::{Shape, Stretch};

/// Rows after the line with no limit, so that a start is a start and the pit lane skips none.
const FREE_ROWS: usize = 8;
/// Rows between two limits, to gather speed and lose it again.
const ROWS_BETWEEN_LIMITS: usize = 10;
/// A lap gets one limit for about this many rows.
const ROWS_FOR_A_LIMIT: usize = 18;
/// A corner this many times wider than the tightest gets the highest limit.
const WIDEST_GRADED: f64 = 2.4;

/// A limit across one row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    pub row: usize,
    /// From 0 for the slowest to 1 for the fastest.
    pub grade: f64,
}

fn tightest_first(stretches: &[Stretch]) -> Vec<usize> {
    let mut corners: Vec<usize> =
        (0..stretches.len()).filter(|&at| stretches[at].shape == Shape::Corner).collect();
    corners.sort_by(|&a, &b| stretches[a].radius.total_cmp(&stretches[b].radius));
    corners
}

/// The tightest corners, up to a third of the lap. Corners that are alike are treated alike, as on an oval.
pub(super) fn curves(stretches: &[Stretch], road: Road) -> Vec<usize> {
    let corners = tightest_first(stretches);
    let mut rows = 0;
    let is_marked = |&at: &usize| {
        rows += stretches[at].rows.len();
        rows * 3 <= road.squares || stretches[at].radius < stretches[corners[0]].radius * 1.15
    };
    corners.iter().copied().take_while(is_marked).collect()
}

/// Limits for the tightest corners. Each stands on the last row of equal lanes before its corner, where no change of
/// lane can dodge it.
pub(super) fn limits(stretches: &[Stretch], road: Road, closed: bool) -> Vec<Limit> {
    let corners = tightest_first(stretches);
    let Some(&tightest) = corners.first() else { return Vec::new() };
    let slowest = stretches[tightest].radius.min(road.least_radius() * 1.2);
    let free_at_end = if closed { PIT_ROWS_BEFORE + 1 } else { 0 };
    let allowed = FREE_ROWS.min(road.squares / 5)..road.squares - free_at_end;
    let mut limits: Vec<Limit> = Vec::new();
    for corner in corners {
        let is_free = |row: &usize| {
            allowed.contains(row)
                && limits.iter().all(|limit| limit.row.abs_diff(*row) >= ROWS_BETWEEN_LIMITS)
        };
        if let Some(row) = rows_for_limit(stretches, corner).find(is_free) {
            let grade = (stretches[corner].radius / slowest).log(WIDEST_GRADED).clamp(0.0, 1.0);
            limits.push(Limit { row, grade });
        }
    }
    limits.truncate((road.squares / ROWS_FOR_A_LIMIT).max(2));
    limits
}

/// The rows of equal lanes in or next to a corner, best first.
fn rows_for_limit(stretches: &[Stretch], corner: usize) -> impl Iterator<Item = usize> {
    const FURTHEST: usize = 3;
    let rows = &stretches[corner].rows;
    let apex = stretches[corner].has_equal_lanes().then_some(rows.start.midpoint(rows.end));
    let before = stretches[..corner].iter().rfind(|stretch| stretch.has_equal_lanes());
    let before = before.map(|stretch| stretch.rows.end - 1).filter(|row| rows.start - row <= FURTHEST + 1);
    let after = stretches.get(corner + 1).filter(|stretch| stretch.has_equal_lanes());
    [apex, before, after.map(|stretch| stretch.rows.start)].into_iter().flatten()
}
