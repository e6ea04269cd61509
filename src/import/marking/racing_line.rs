//! The racing line: wide into a corner, tight through it, and past the pits on their side.

use super::corners::Course;
use crate::track::{Link, Side, SquareId};

const CHANGE: f64 = 1.0;
/// Of changing lane twice running, or among unequal lanes.
const AWKWARD_CHANGE: f64 = 200.0;
/// Of a square off the line, where that is to stay as it is.
const STRAYING: f64 = 1e3;
/// Of each lane between the line and a pit lane.
const MISSING_THE_PITS: f64 = 1e4;
/// Rows before a corner in which a driver wants to be on its outside.
const APPROACH_ROWS: usize = 4;

/// A square, and whether the step into it changed lane.
fn state(id: SquareId, has_changed: bool) -> usize {
    2 * id.index() + usize::from(has_changed)
}

impl Course<'_> {
    /// The squares of the line in order. `kept` says of each square whether the line is to stay on it, or off it, or
    /// is free. `pits` are the squares that pit lanes leave and join.
    pub fn racing_line(
        &self,
        pits: &[(SquareId, SquareId)],
        kept: impl Fn(SquareId) -> Option<bool>,
    ) -> Vec<SquareId> {
        let wishes = self.wishes(pits);
        let main = self.track.square_ids().take_while(|&id| !self.is_on_branch(id));
        let cost = |id: SquareId| {
            let square = self.track.square(id);
            let (side, weight) = wishes[square.distance as usize];
            let last_lane = self.track.sections()[square.section].lanes.len() - 1;
            let lanes_off = usize::from(square.lane).abs_diff(if side == Side::Left { 0 } else { last_lane });
            match kept(id) {
                _ if pits.iter().any(|&(leaves, joins)| id == leaves || id == joins)
                    && kept(id) != Some(false) =>
                {
                    -MISSING_THE_PITS
                }
                Some(true) => 0.0,
                Some(false) => STRAYING,
                None => weight * lanes_off as f64,
            }
        };
        let costs: Vec<f64> = main.map(cost).collect();
        let starts = self.lanes(0).iter().flat_map(|lane| [(lane[0], false), (lane[0], true)]);
        let lines = starts.filter_map(|start| self.cheapest_from(start, &costs));
        lines.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, line)| line).unwrap_or_default()
    }

    fn is_on_branch(&self, id: SquareId) -> bool {
        self.track.sections()[self.track.square(id).section].is_branch
    }

    /// For each row, the side that a driver wants to be on, and the cost of each lane away from it.
    fn wishes(&self, pits: &[(SquareId, SquareId)]) -> Vec<(Side, f64)> {
        let wish = |row: usize| match self
            .corners
            .get(self.corners.partition_point(|corner| corner.rows.end <= row))
        {
            Some(corner) if corner.rows.start <= row => {
                (corner.side, if self.has_equal_lanes(row) { 0.8 } else { 4.0 })
            }
            Some(corner) if corner.rows.start - row <= APPROACH_ROWS => (corner.side.opposite(), 0.6),
            Some(corner) => (corner.side.opposite(), 0.01),
            None => (Side::Left, 0.0),
        };
        let mut wishes: Vec<(Side, f64)> = (0..self.rows.len()).map(wish).collect();
        for &(leaves, joins) in pits {
            let (leaves, joins) = (self.track.square(leaves), self.track.square(joins));
            let side = if leaves.lane == 0 { Side::Left } else { Side::Right };
            for onwards in 0..=(joins.distance - leaves.distance).rem_euclid(self.track.length()) {
                wishes[((leaves.distance + onwards) % self.track.length()) as usize] =
                    (side, MISSING_THE_PITS);
            }
        }
        wishes
    }

    /// The cheapest way from `start` to the end of the road, or round the lap and into `start` again.
    fn cheapest_from(&self, start: (SquareId, bool), costs: &[f64]) -> Option<(f64, Vec<SquareId>)> {
        // For each state, the least cost of reaching it and the state before.
        let mut best: Vec<(f64, Option<usize>)> = vec![(f64::INFINITY, None); 2 * costs.len()];
        best[state(start.0, start.1)].0 = costs[start.0.index()];
        let mut end: Option<(f64, usize)> = None;
        for from in 0..best.len() {
            let (id, so_far) = (SquareId(from as u32 / 2), best[from].0);
            let square = self.track.square(id);
            let step_cost = |link: &Link| match link.changes_lane {
                false => 0.0,
                true if from % 2 == 1 => AWKWARD_CHANGE,
                true if self.track.square(link.to).section == square.section
                    && !self.has_equal_lanes(square.distance as usize) =>
                {
                    AWKWARD_CHANGE
                }
                true => CHANGE,
            };
            let mut finish = |cost: f64| {
                if cost < end.map_or(f64::INFINITY, |(least, _)| least) {
                    end = Some((cost, from));
                }
            };
            if !self.track.is_closed() && square.next.is_none() {
                finish(so_far);
            }
            // A ramp or a ladder is no part of the road.
            let is_road = |link: &&Link| link.changes_lane || Some(link.to) == square.next;
            for link in square.links.iter().filter(is_road) {
                let to = state(link.to, link.changes_lane);
                if link.crosses_line && (link.to, link.changes_lane) == start {
                    finish(so_far + step_cost(link));
                } else if !link.crosses_line && link.to > id && to < best.len() {
                    let cost = so_far + step_cost(link) + costs[link.to.index()];
                    if cost < best[to].0 {
                        best[to] = (cost, Some(from));
                    }
                }
            }
        }
        let (cost, last) = end?;
        let states = std::iter::successors(Some(last), |&state| best[state].1);
        let mut line: Vec<SquareId> = states.map(|state| SquareId(state as u32 / 2)).collect();
        line.reverse();
        Some((cost, line))
    }
}
