//! Finds where the track crosses itself. The later stretch passes over the earlier.

use kurbo::{Line, Rect};

use super::road::Road;
use super::{SquareShape, span};
use crate::picture::box_tree::BoxTree;
use crate::picture::geometry::unit;
use crate::picture::ribbon::Ribbon;
use crate::track::Track;

/// The sine of the smallest angle that counts as a crossing. Roads that meet more gently just overlap.
const SHALLOWEST: f64 = 0.3;
/// More crossings than this are a tangle, not a circuit.
const MOST_BRIDGES: usize = 64;
/// Squares on each side of a crossing that can be raised.
const LONGEST_RAMP: usize = 24;

/// The raised stretch of road at one crossing.
#[derive(Clone, Debug)]
pub(in crate::picture) struct Bridge {
    pub deck: Ribbon,
}

/// One square's length of a road.
struct Row {
    section: usize,
    from: f64,
    to: f64,
    line: Line,
}

/// Finds the bridges, and raises the squares on them.
pub(super) fn raise(
    track: &Track,
    roads: &[Road],
    lane_width: f64,
    squares: &mut [SquareShape],
) -> Vec<Bridge> {
    let rows = rows(track, roads);
    let tree = BoxTree::new(rows.iter().map(|row| Rect::from_points(row.line.p0, row.line.p1)));
    let mut is_raised = vec![false; rows.len()];
    let crossings = tree.touching_pairs().filter_map(|(lower, upper)| {
        let (below, above) = (rows[lower].line, rows[upper].line);
        let touch_at_ends = below.p1.distance(above.p0).min(below.p0.distance(above.p1)) < lane_width * 0.01;
        let angle = unit(below.p1 - below.p0).cross(unit(above.p1 - above.p0)).abs();
        let point = below.crossing_point(above).filter(|_| angle > SHALLOWEST && !touch_at_ends)?;
        let lies_on = |line: Line| (point - line.p0).dot(point - line.p1) <= 1e-9 * lane_width * lane_width;
        (lies_on(below) && lies_on(above)).then_some((lower, upper, point, angle))
    });
    for (lower, upper, point, sine) in crossings.take(MOST_BRIDGES) {
        let [below, above] = [lower, upper].map(|row| roads[rows[row].section].half_width());
        let reach = (below + above * (1.0 - sine * sine).sqrt()) / sine + 0.3 * lane_width;
        let is_over =
            |&row: &usize| rows[row].line.p0.distance(point).min(rows[row].line.p1.distance(point)) < reach;
        let onwards = (upper + 1..rows.len()).take(LONGEST_RAMP).take_while(is_over);
        let back = (lower + 2..upper).rev().take(LONGEST_RAMP).take_while(is_over);
        onwards.chain(back).chain([upper]).for_each(|row| is_raised[row] = true);
    }

    let mut bridges: Vec<Bridge> = Vec::new();
    for (index, row) in rows.iter().enumerate().filter(|(index, _)| is_raised[*index]) {
        let road = &roads[row.section];
        let deck = road.ribbon(row.from, row.to, -road.half_width(), road.half_width());
        let follows =
            index > 0 && is_raised[index - 1] && rows[index - 1].line.p1.distance(row.line.p0) < lane_width;
        match bridges.last_mut().filter(|_| follows) {
            Some(bridge) => bridge.deck.rungs.extend(deck.rungs),
            None => bridges.push(Bridge { deck }),
        }
        for lane in &track.sections()[row.section].lanes {
            let first = lane.partition_point(|&id| span(track, track.square(id)).1 <= row.from + 1e-9);
            let on_deck =
                lane[first..].iter().take_while(|&&id| span(track, track.square(id)).0 < row.to - 1e-9);
            on_deck.for_each(|id| squares[id.index()].is_on_bridge = true);
        }
    }
    bridges
}

fn rows(track: &Track, roads: &[Road]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (section, road) in roads.iter().enumerate() {
        let count = track.sections()[section].length();
        rows.extend((0..count).map(|row| {
            let [from, to] = [row, row + 1].map(|edge| edge as f64 / count as f64);
            Row { section, from, to, line: Line::new(road.at(from).point, road.at(to).point) }
        }));
    }
    rows
}
