//! Finds the squares that a piece could not be put on.

use super::{Layout, SquareShape};
use crate::track::SquareId;

/// How far two squares may reach into each other unnoticed, in lane widths.
const TOLERANCE: f64 = 0.06;
/// A square shorter than this many lane widths is crushed.
const SHORTEST: f64 = 0.45;
/// Pieces of squares compared before the search ends. The largest track needs fewer, unless it is a tangle.
const EFFORT: usize = 4_000_000;

/// What is wrong with the drawing of a track. None of it affects play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Faults {
    /// Squares that lie on each other with no bridge between them, the earlier first.
    pub overlapping: Vec<(SquareId, SquareId)>,
    /// Squares that are far too short, or that fold over in a corner too tight for the road.
    pub crushed: Vec<SquareId>,
}

impl Faults {
    pub fn is_empty(&self) -> bool {
        self.overlapping.is_empty() && self.crushed.is_empty()
    }
}

impl Layout {
    /// Looks for overlapping and crushed squares. It takes longer than laying the track out.
    pub fn faults(&self) -> Faults {
        let id = |index: usize| SquareId(index as u32);
        let overlap = |&(a, b): &(usize, usize)| {
            let (a, b) = (&self.squares[a], &self.squares[b]);
            a.is_on_bridge == b.is_on_bridge && a.ribbon.overlaps(&b.ribbon, TOLERANCE * self.lane_width)
        };
        // In a tangle everything overlaps everything, and a few pairs for each square say so well enough.
        let mut effort = 0;
        let is_affordable = |&(a, b): &(usize, usize)| {
            effort += self.squares[a].ribbon.rungs.len() + self.squares[b].ribbon.rungs.len();
            effort < EFFORT
        };
        let pairs =
            self.tree.touching_pairs().take_while(is_affordable).filter(overlap).take(4 * self.squares.len());
        let crushed = (0..self.squares.len()).filter(|&index| self.is_crushed(&self.squares[index]));
        Faults {
            overlapping: pairs.map(|(a, b)| (id(a), id(b))).collect(),
            crushed: crushed.map(id).collect(),
        }
    }

    fn is_crushed(&self, square: &SquareShape) -> bool {
        let backwards = |side: usize| -> f64 {
            let steps = square.ribbon.rungs.windows(2).map(|pair| {
                let across = pair[0][1] - pair[0][0];
                (across.cross(pair[1][side] - pair[0][side]) / self.lane_width).max(0.0)
            });
            steps.sum()
        };
        square.ribbon.length() < SHORTEST * self.lane_width
            || backwards(0).max(backwards(1)) > TOLERANCE * self.lane_width
    }
}
