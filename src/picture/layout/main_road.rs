//! The main sections together: how they are laid end to end, and places measured along all of them.

use super::curve::{self, Knot};
use super::points::Plan;
use super::road::{Road, Station};
use super::{LANE_SHARE, span};
use crate::picture::geometry::{ease, fractions, turn, unit};
use crate::picture::ribbon::Ribbon;
use crate::track::{SquareId, Track};

pub(super) fn main_roads(track: &Track, plans: Vec<Plan>, lane_width: f64) -> Vec<Road> {
    let sections = track.main_sections();
    let knots = plans.iter().flat_map(|plan| {
        plan.points.iter().map(|&point| Knot { point, is_straight: plan.is_straight, heading: None })
    });
    // Only a corner between two straights is rounded, so the width of any other section must not move one.
    let is_sharp = |&(from, to): &(usize, usize)| {
        let chord = |at: usize| {
            *plans[at].points.get(1).unwrap_or(&plans[(at + 1) % plans.len()].points[0]) - plans[at].points[0]
        };
        let turns = turn(chord(from), chord(to)).abs() > 0.01;
        plans[from].is_straight && plans[to].is_straight && turns
    };
    let rounded = joins(track, plans.len()).filter(is_sharp).flat_map(<[usize; 2]>::from);
    let widest = rounded.map(|section| sections[section].lanes.len()).max().unwrap_or(1);
    let radius = (widest as f64 / 2.0 + 1.0) * lane_width;
    let mut spans = curve::spans(&knots.collect::<Vec<_>>(), track.is_closed(), radius).into_iter();
    let roads = plans.into_iter().zip(sections).map(|(plan, section)| {
        let stations = spans.by_ref().take(plan.points.len()).flatten().collect();
        Road::new(plan.points, stations, section, lane_width)
    });
    let mut roads: Vec<Road> = roads.collect();
    line_up(track, &mut roads, lane_width);
    roads
}

/// Shifts each stretch of equal width sideways, so that its lanes meet those of its neighbours. Stretches with the
/// track's usual number of lanes stay on their points, and of two others the narrower gives way.
fn line_up(track: &Track, roads: &mut [Road], lane_width: f64) {
    let (sections, count) = (track.sections(), roads.len());
    let lanes = |section: usize| sections[section].lanes.len();
    // How far right of the next section's middle that of this one must lie.
    let step = |from: usize| {
        let widening = lanes((from + 1) % count) as f64 - lanes(from) as f64;
        (f64::from(sections[from].lane_shift) - widening / 2.0) * lane_width
    };
    let Some((_, change)) = joins(track, count).find(|&(from, to)| lanes(from) != lanes(to)) else { return };
    let gives_way = |own: usize, other: usize| {
        let usual = usize::from(track.file().lanes);
        lanes(own) != usual && (lanes(other) == usual || lanes(other) > lanes(own))
    };
    let start = if track.is_closed() { change } else { 0 };
    let order: Vec<usize> = (start..count).chain(0..start).collect();
    for stretch in order.chunk_by(|&a, &b| lanes(a) == lanes(b)) {
        let (first, last) = (stretch[0], stretch[stretch.len() - 1]);
        let (before, after) = ((first + count - 1) % count, (last + 1) % count);
        let at_start = (track.is_closed() || first > 0)
            .then(|| if gives_way(first, before) { -step(before) } else { 0.0 });
        let at_end =
            (track.is_closed() || after > 0).then(|| if gives_way(last, after) { step(last) } else { 0.0 });
        let mut shift = at_start.or(at_end).unwrap_or(0.0);
        let length: f64 = stretch.iter().map(|&section| roads[section].length()).sum();
        let slope = (at_end.unwrap_or(shift) - shift) / length.max(1e-9);
        for &section in stretch {
            roads[section].shift = (shift, shift + slope * roads[section].length());
            shift = roads[section].shift.1;
        }
    }
}

/// Each main section with the one that follows it.
fn joins(track: &Track, sections: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
    (0..sections - usize::from(!track.is_closed())).map(move |from| (from, (from + 1) % sections))
}

/// All the main sections as one road. A position on it counts squares of the longest lanes from the line.
pub(in crate::picture) struct MainRoad<'layout> {
    track: &'layout Track,
    roads: &'layout [Road],
    /// The position where each section begins, and then the end.
    starts: Vec<f64>,
}

/// A line across the main road: a station of the line through its points, and how far right each edge lies.
pub(in crate::picture) struct Across {
    pub station: Station,
    pub left: f64,
    pub right: f64,
}

impl Across {
    /// How far the edge lies from the station towards `side`, which is -1 for left and 1 for right.
    pub fn edge(&self, side: f64) -> f64 {
        if side < 0.0 { -self.left } else { self.right }
    }
}

impl<'layout> MainRoad<'layout> {
    pub fn new(track: &'layout Track, roads: &'layout [Road]) -> Self {
        let mut starts = vec![0.0];
        for section in track.main_sections() {
            starts.push(starts[starts.len() - 1] + section.length() as f64);
        }
        Self { track, roads: &roads[..starts.len() - 1], starts }
    }

    /// The positions of a square's back and front edges.
    pub fn edges_of(&self, square: SquareId) -> (f64, f64) {
        let square = self.track.square(square);
        let (start, end) = (self.starts[square.section], self.starts[square.section + 1]);
        let (back, front) = span(self.track, square);
        (start + (end - start) * back, start + (end - start) * front)
    }

    pub fn across(&self, position: f64) -> Across {
        let lap = f64::from(self.track.length());
        let position =
            if self.track.is_closed() { position.rem_euclid(lap) } else { position.clamp(0.0, lap) };
        let section = self.starts.partition_point(|&start| start <= position).clamp(1, self.roads.len()) - 1;
        let (road, start, end) = (&self.roads[section], self.starts[section], self.starts[section + 1]);
        let fraction = (position - start) / (end - start);
        let station = road.unshifted_at(fraction);
        let shift = road.shift_at(fraction);
        let station = Station { heading: unit(station.heading), ..station };
        Across { station, left: shift - road.half_width(), right: shift + road.half_width() }
    }

    /// A wedge beside the road, from nothing at position `tip` out to `reach` from the centre at `base`.
    pub(super) fn flare(&self, tip: f64, base: f64, side: f64, reach: f64) -> Ribbon {
        let rung = |fraction: f64| {
            // The base itself may already belong to the next section, which is wider.
            let across = self.across(tip + (base - tip) * fraction * (1.0 - 1e-6));
            let edge = across.edge(side);
            [edge * 0.98, edge + (reach - edge).max(0.0) * ease(fraction)]
                .map(|out| across.station.beside(side * out))
        };
        Ribbon { rungs: fractions(12).map(rung).collect() }
    }

    /// The wedges that lead a narrow section into a wider one.
    pub(super) fn tapers(&self, lane_width: f64) -> Vec<Ribbon> {
        let mut tapers = Vec::new();
        for (from, to) in joins(self.track, self.roads.len()) {
            let join = self.starts[from + 1];
            let widens = self.roads[from].half_width() < self.roads[to].half_width();
            let (narrow_section, towards_narrow) = if widens { (from, -1.0) } else { (to, 1.0) };
            let room = (self.starts[narrow_section + 1] - self.starts[narrow_section]) / 2.0;
            let [narrow, wide] = [1e-6, -1e-6].map(|step| self.across(join + towards_narrow * step));
            for side in [-1.0, 1.0] {
                let lanes = (wide.edge(side) - narrow.edge(side)) / lane_width;
                if lanes > 0.25 {
                    let tip = join + towards_narrow * room.min(2.0 * lanes * LANE_SHARE);
                    tapers.push(self.flare(tip, join, side, wide.edge(side)));
                }
            }
        }
        tapers
    }
}
