//! The measures of the road being fitted. A square is 1 long.

use std::f64::consts::TAU;

use crate::import::curve::Curve;
use crate::track::Side;

/// A lane is a little narrower than a square is long, as a car is.
pub(super) const LANE_WIDTH: f64 = 0.8;
/// Grass left between two stretches of road: room for both kerbs.
const VERGE: f64 = 0.9;
/// What the pit lane and its wall add to one side of the road.
pub(super) const PIT_WIDTH: f64 = LANE_WIDTH * 1.4;
/// Rows that the pit lane runs beside, before the line.
pub(super) const PIT_ROWS_BEFORE: usize = 3;
/// Rows that it runs beside after the line: its boxes, and one square to pull away on.
pub(super) const PIT_ROWS_AFTER: usize = 6;
/// Rows behind the line that a full grid stands on.
pub(super) const GRID_ROWS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Road {
    /// Along the longest lane of each section.
    pub squares: usize,
    pub lanes: usize,
    verge: f64,
}

/// The side that an angle turns to, or that a cross product with the heading points to.
pub(super) fn side_of(turn: f64) -> Side {
    if turn > 0.0 { Side::Right } else { Side::Left }
}

impl Road {
    pub fn new(squares: usize, lanes: usize) -> Self {
        Self { squares, lanes, verge: VERGE }
    }

    /// The same road, with wider corners and more grass.
    pub fn roomier(self) -> Self {
        Self { verge: self.verge + 0.1 * self.clearance(), ..self }
    }

    /// The tightest that the centre line may turn.
    pub fn least_radius(self) -> f64 {
        (self.lanes as f64 * LANE_WIDTH + self.verge) / 2.0
    }

    /// The closest that two stretches of centre line may come.
    pub fn clearance(self) -> f64 {
        2.0 * self.least_radius()
    }

    /// From the centre line to the middle of an outermost lane.
    pub fn outer_offset(self) -> f64 {
        (self.lanes - 1) as f64 * LANE_WIDTH / 2.0
    }

    /// Squares that the tightest corner takes to turn through `angle`.
    pub fn squares_to_turn(self, angle: f64) -> f64 {
        angle * (self.least_radius() + self.outer_offset())
    }

    /// A little more than the tightest ring.
    pub fn fewest_squares(self) -> usize {
        (self.squares_to_turn(TAU) * 1.15).ceil() as usize
    }

    /// Steps enough that the tightest corner still looks round.
    pub fn steps(self) -> usize {
        (self.squares as f64 * 3.5 / self.least_radius()) as usize
    }

    /// The lane at the edge on this side, from 0.
    pub fn edge_lane(self, side: Side) -> usize {
        if side == Side::Left { 0 } else { self.lanes - 1 }
    }

    /// Scales `curve` until its longest lane holds the squares, and returns by how much.
    pub fn scale_to_squares(self, curve: &mut Curve) -> f64 {
        let squares = self.squares as f64;
        let centre_length = (squares - self.outer_offset() * curve.winding()).max(squares / 2.0);
        let factor = centre_length / curve.length();
        curve.scale(factor);
        factor
    }
}
