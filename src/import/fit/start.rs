//! Where the finish line and the pit lane go.

use super::road::{GRID_ROWS, PIT_ROWS_AFTER, PIT_ROWS_BEFORE, PIT_WIDTH, Road, side_of};
use crate::import::curve::{Curve, divide};
use crate::track::Side;

/// Turns a lap so that it begins `share` of the way round `rough`, the line that it was smoothed from.
pub(super) fn begin_at_share(curve: &mut Curve, rough: &Curve, share: f64) {
    const PARTS: usize = 10_000;
    let wanted = rough.at(divide(&rough.step_lengths(), PARTS)[(share * PARTS as f64) as usize]);
    // Smoothing shortens corners, so the same share of the new lap is only near the place.
    let (guess, step) = ((share * curve.steps() as f64) as usize, curve.even_step());
    begin_at_cheapest(curve, |curve, index| {
        curve.points[index].distance(wanted) + 0.2 * step * curve.offset(guess, index).abs() as f64
    });
}

fn begin_at_cheapest(curve: &mut Curve, cost: impl Fn(&Curve, usize) -> f64) {
    let costs = (0..curve.points.len()).map(|index| (index, cost(curve, index)));
    let cheapest = costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
    curve.points.rotate_left(cheapest);
}

/// Turns a lap so that it begins with the straightest road for the grid behind and the pits ahead. Outlines tend to
/// begin on the main straight, so a place near the first point wins unless it is much worse.
pub(super) fn begin_on_straight(curve: &mut Curve) {
    const NEAR_SQUARES: f64 = 10.0;
    /// In radians of turning, like the rest of the cost.
    const COST_OF_MOVING_AWAY: f64 = 0.8;
    /// A survey that begins in the middle of a straight nearly always begins at the line, even if the straight is short.
    const COST_OF_LEAVING_A_STRAIGHT: f64 = 2.5;
    const NEAR_SQUARES_ON_A_STRAIGHT: f64 = 4.0;
    const STRAIGHT_ENOUGH: f64 = 0.15;
    /// For each square near one: a pit lane cannot pass over or under the road.
    const COST_OF_A_BRIDGE: f64 = 5.0;
    let step = curve.even_step();
    let mut turns: Vec<f64> = (0..curve.points.len()).map(|index| curve.turn(index).abs()).collect();
    for index in curve.crossings().into_iter().flat_map(<[usize; 2]>::from) {
        for offset in (-2.0 / step) as isize..=(2.0 / step) as isize {
            turns[curve.shifted(index, offset)] += COST_OF_A_BRIDGE * step;
        }
    }
    let winding_at = |curve: &Curve, line: usize, behind: usize, ahead: usize| -> f64 {
        let offsets = -(behind as f64 / step) as isize..=(ahead as f64 / step) as isize;
        offsets.map(|offset| turns[curve.shifted(line, offset)]).sum()
    };
    let begins_on_straight = winding_at(curve, 0, 2, 2) < STRAIGHT_ENOUGH;
    let (near, cost_of_moving) = match begins_on_straight {
        true => (NEAR_SQUARES_ON_A_STRAIGHT, COST_OF_LEAVING_A_STRAIGHT),
        false => (NEAR_SQUARES, COST_OF_MOVING_AWAY),
    };
    begin_at_cheapest(curve, |curve, line| {
        let winding = |behind, ahead| winding_at(curve, line, behind, ahead);
        let away = curve.offset(0, line).abs() as f64 * step;
        winding(2, 2)
            + winding(PIT_ROWS_BEFORE + 1, PIT_ROWS_AFTER + 1) * 0.7
            + winding(GRID_ROWS + 1, PIT_ROWS_AFTER + 2) * 0.3
            + winding(2 * GRID_ROWS, 2 * PIT_ROWS_AFTER) * 0.01
            + if away < near { away * 0.005 } else { cost_of_moving }
    });
}

/// Whether the pit lane runs beside this point of a lap that begins at its line.
pub(super) fn is_by_pits(curve: &Curve, index: usize, step: f64) -> bool {
    let from_line = curve.offset(0, index) as f64 * step;
    (-(PIT_ROWS_BEFORE as f64) - 1.2..PIT_ROWS_AFTER as f64 + 1.2).contains(&from_line)
}

/// The side of the main straight with more room; the infield if both have enough.
pub(super) fn pit_side(curve: &Curve, road: Road) -> Side {
    let step = curve.even_step();
    let indexes = 0..curve.points.len();
    let (pits, rest): (Vec<usize>, Vec<usize>) = indexes.clone().partition(|&at| is_by_pits(curve, at, step));
    let wanted = road.clearance() + PIT_WIDTH;
    let crowding = |side: Side| -> f64 {
        let shortfall = |pit: usize, other: usize| {
            let towards = curve.points[other] - curve.points[pit];
            let across = curve.heading(pit).cross(towards);
            let is_abreast = across.abs() > towards.hypot() / 2.0;
            if is_abreast && side_of(across) == side { wanted - towards.hypot() } else { 0.0 }
        };
        pits.iter().map(|&pit| rest.iter().map(|&other| shortfall(pit, other)).fold(0.0, f64::max)).sum()
    };
    let area: f64 = indexes.map(|index| curve.points[index].to_vec2().cross(curve.step(index))).sum();
    let infield = side_of(area);
    if crowding(infield) > crowding(infield.opposite()) + 1.0 { infield.opposite() } else { infield }
}
