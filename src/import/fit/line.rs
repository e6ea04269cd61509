//! The trajectory: wide into a corner, tight through it, and past the pits on their side.

use std::ops::Range;

use super::road::{PIT_ROWS_AFTER, PIT_ROWS_BEFORE, Road};
use super::stretches::{Shape, Stretch};
use crate::track::Side;

const CHANGE_COST: f64 = 1.0;
/// Rows before a corner in which a driver wants to be on its outside.
const APPROACH_ROWS: usize = 4;

/// Rows that the line takes in one lane: a single row, or a whole corner of unequal lanes.
struct Slot {
    rows: Range<usize>,
    wanted_lane: usize,
    /// The cost of each lane between the line and the wanted one.
    weight: f64,
}

/// The trajectory's lane in each row. It moves one lane at a time, and never twice running.
pub(super) fn trajectory(stretches: &[Stretch], road: Road, pits: Option<Side>) -> Vec<usize> {
    let slots = slots(stretches, road, pits);
    let lanes = cheapest_lanes(&slots, road.lanes);
    slots.iter().zip(lanes).flat_map(|(slot, lane)| slot.rows.clone().map(move |_| lane)).collect()
}

fn slots(stretches: &[Stretch], road: Road, pits: Option<Side>) -> Vec<Slot> {
    let mut slots = Vec::new();
    for (index, stretch) in stretches.iter().enumerate() {
        let next_corner = stretches[index..].iter().find(|stretch| stretch.shape == Shape::Corner);
        let size = if stretch.has_equal_lanes() { 1 } else { stretch.rows.len() };
        for start in stretch.rows.clone().step_by(size) {
            let rows = start..start + size;
            let by_pits = start <= PIT_ROWS_AFTER || rows.end + PIT_ROWS_BEFORE >= road.squares;
            let (side, weight) = match (pits, next_corner) {
                (Some(side), _) if by_pits => (side, 1e6),
                _ if stretch.shape == Shape::Corner => (stretch.side, if size > 1 { 10.0 } else { 0.8 }),
                (_, Some(corner)) if corner.rows.start - start <= APPROACH_ROWS => {
                    (corner.side.opposite(), 0.6)
                }
                (_, Some(corner)) => (corner.side.opposite(), 0.01),
                (_, None) => (Side::Left, 0.0),
            };
            slots.push(Slot { rows, wanted_lane: road.edge_lane(side), weight });
        }
    }
    slots
}

/// A shortest path through the slots. It ends in the lane that it began in, so that the lap closes.
fn cheapest_lanes(slots: &[Slot], lanes: usize) -> Vec<usize> {
    // State `2 * lane + 1` has just changed into the lane, and state `2 * lane` has not.
    let home = 2 * slots[0].wanted_lane;
    let mut costs = vec![f64::INFINITY; 2 * lanes];
    costs[home] = 0.0;
    let mut came_from: Vec<Vec<usize>> = Vec::new();
    for slot in &slots[1..] {
        let arrive = |state: usize| {
            let (lane, changed) = (state / 2, state % 2 == 1);
            let sources = if changed { [state.wrapping_sub(3), state + 1] } else { [state, state + 1] };
            let cost_of = |source: usize| costs.get(source).copied().unwrap_or(f64::INFINITY);
            let source = sources[usize::from(cost_of(sources[1]) < cost_of(sources[0]))];
            let here = slot.weight * lane.abs_diff(slot.wanted_lane) as f64;
            (cost_of(source) + here + if changed { CHANGE_COST } else { 0.0 }, source)
        };
        let (next, sources) = (0..2 * lanes).map(arrive).unzip();
        costs = next;
        came_from.push(sources);
    }
    let mut state = home + usize::from(costs[home + 1] < costs[home]);
    let mut path = vec![state / 2];
    for sources in came_from.iter().rev() {
        state = sources[state];
        path.push(state / 2);
    }
    path.reverse();
    path
}
