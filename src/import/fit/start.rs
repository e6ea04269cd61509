//! Where the finish line and the pit lane go.

use super::road::{GRID_ROWS, Hand, PIT_ROWS_AFTER, PIT_ROWS_BEFORE, PIT_WIDTH, Road};
use crate::import::curve::Curve;

/// Makes `curve` run the way of the race, from its line. `start` is a share of the lap as it runs now.
pub(super) fn begin_at_line(curve: &mut Curve, start: Option<f64>, reverse: bool) {
    let count = curve.points.len();
    if curve.closed {
        curve.points.rotate_left((start.unwrap_or(0.0) * count as f64).round() as usize % count);
    }
    if reverse {
        curve.points[usize::from(curve.closed)..].reverse();
    }
    if curve.closed && start.is_none() {
        let line = best_line(curve);
        curve.points.rotate_left(line);
    }
}

/// The point with the straightest road for the grid behind it and the pits ahead. Outlines tend to begin on the
/// main straight, so a place near the first point wins unless it is much worse.
fn best_line(curve: &Curve) -> usize {
    const NEAR_SQUARES: f64 = 10.0;
    /// In radians of turning, like the rest of the cost.
    const COST_OF_MOVING_AWAY: f64 = 1.2;
    let step = curve.length() / curve.steps() as f64;
    let turns: Vec<f64> = (0..curve.points.len()).map(|index| curve.turn(index).abs()).collect();
    let cost = |line: usize| {
        let winding = |behind: usize, ahead: usize| -> f64 {
            let offsets = -(behind as f64 / step) as isize..=(ahead as f64 / step) as isize;
            offsets.map(|offset| turns[curve.shifted(line, offset)]).sum()
        };
        let away = curve.offset(0, line).abs() as f64 * step;
        winding(PIT_ROWS_BEFORE + 1, PIT_ROWS_AFTER + 1) * 0.7
            + winding(GRID_ROWS + 1, PIT_ROWS_AFTER + 2) * 0.3
            + winding(2 * GRID_ROWS, 2 * PIT_ROWS_AFTER) * 0.01
            + if away < NEAR_SQUARES { away * 0.005 } else { COST_OF_MOVING_AWAY }
    };
    let costs = (0..curve.points.len()).map(|line| (line, cost(line)));
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(line, _)| line)
}

/// Whether the pit lane runs beside this point of a lap that begins at its line.
pub(super) fn is_by_pits(curve: &Curve, index: usize, step: f64) -> bool {
    let from_line = curve.offset(0, index) as f64 * step;
    (-(PIT_ROWS_BEFORE as f64) - 0.5..PIT_ROWS_AFTER as f64 + 0.5).contains(&from_line)
}

/// The side of the main straight with more room; the infield if both have enough.
pub(super) fn pit_side(curve: &Curve, road: Road) -> Hand {
    let step = curve.length() / curve.steps() as f64;
    let indexes = 0..curve.points.len();
    let (pits, rest): (Vec<usize>, Vec<usize>) = indexes.clone().partition(|&at| is_by_pits(curve, at, step));
    let wanted = road.clearance() + PIT_WIDTH;
    let crowding = |hand: Hand| -> f64 {
        let shortfall = |pit: usize, other: usize| {
            let towards = curve.points[other] - curve.points[pit];
            let across = curve.heading(pit).cross(towards);
            let is_abreast = across.abs() > towards.hypot() / 2.0;
            if is_abreast && Hand::of(across) == hand { wanted - towards.hypot() } else { 0.0 }
        };
        pits.iter().map(|&pit| rest.iter().map(|&other| shortfall(pit, other)).fold(0.0, f64::max)).sum()
    };
    let area: f64 = indexes.map(|index| curve.points[index].to_vec2().cross(curve.step(index))).sum();
    let infield = Hand::of(area);
    if crowding(infield) > crowding(infield.other()) + 1.0 { infield.other() } else { infield }
}
