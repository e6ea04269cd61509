//! The centre line of each section, and places measured along and across it.

use kurbo::{Point, Vec2};

use super::curve::{self, Knot};
use super::points::Plan;
use super::{LANE_SHARE, span};
use crate::picture::ribbon::{Ribbon, ease, fractions, turn, unit};
use crate::track::{Section, SquareId, Track};

/// Enough for a square that turns a full circle. With more, a scribble would take minutes to draw.
const STATIONS_PER_SQUARE: usize = 128;

/// A place on a centre line.
#[derive(Clone, Copy, Debug)]
pub struct Station {
    pub point: Point,
    /// The direction of travel, of length 1.
    pub heading: Vec2,
    /// From 0 at the start of the section to 1 at its end, counted as its squares are.
    pub fraction: f64,
}

impl Station {
    pub(super) fn new(point: Point, heading: Vec2) -> Self {
        Self { point, heading, fraction: 0.0 }
    }

    /// The point this far to the right; a negative distance is to the left.
    pub fn beside(&self, right: f64) -> Point {
        self.point + self.heading.turn_90() * right
    }
}

/// A section or a branch as it is drawn.
#[derive(Clone, Debug)]
pub struct Road {
    through: Vec<Point>,
    stations: Vec<Station>,
    length: f64,
    half_width: f64,
    /// How far right of its points each end lies, to line up with a wider neighbour.
    shift: (f64, f64),
}

impl Road {
    pub(super) fn new(
        through: Vec<Point>,
        mut stations: Vec<Station>,
        section: &Section,
        lane_width: f64,
    ) -> Self {
        let (lanes, stride) =
            (section.lanes.len(), stations.len().div_ceil(STATIONS_PER_SQUARE * section.length()));
        if stride > 1 {
            let end = stations.pop();
            stations = stations.into_iter().step_by(stride).chain(end).collect();
        }
        // Squares are spaced evenly along whichever lane is on the inside, so that a tight spot crushes none.
        let inner_lane = (lanes - 1) as f64 * lane_width / 2.0;
        let (mut length, mut measured) = (0.0, 0.0);
        for index in 1..stations.len() {
            let (from, to) = (stations[index - 1], stations[index]);
            let step = from.point.distance(to.point);
            length += step;
            measured += (step - inner_lane * turn(from.heading, to.heading).abs()).max(0.25 * step) + 1e-12;
            stations[index].fraction = measured;
        }
        stations.iter_mut().for_each(|station| station.fraction /= measured);
        Self { through, stations, length, half_width: lanes as f64 * lane_width / 2.0, shift: (0.0, 0.0) }
    }

    /// Its `through` points: the file's, or those chosen for it. Written to the file, they draw much the same road.
    pub fn through(&self) -> &[Point] {
        &self.through
    }

    /// Along its centre line.
    pub fn length(&self) -> f64 {
        self.length
    }

    pub fn half_width(&self) -> f64 {
        self.half_width
    }

    /// Its centre line, in steps short enough to draw as straight lines.
    pub fn centre_line(&self) -> impl Iterator<Item = Station> {
        self.stations.iter().map(|&station| self.shifted(station))
    }

    /// The middle of the road at a fraction of its squares.
    pub fn at(&self, fraction: f64) -> Station {
        self.shifted(self.unshifted_at(fraction))
    }

    /// The band between two fractions of its squares, and between two distances to the right of its middle.
    pub fn ribbon(&self, from: f64, to: f64, left: f64, right: f64) -> Ribbon {
        let first = self.stations.partition_point(|station| station.fraction <= from + 1e-9);
        let between = self.stations[first..].iter().take_while(|station| station.fraction < to - 1e-9);
        let stations =
            [self.at(from)].into_iter().chain(between.map(|&it| self.shifted(it))).chain([self.at(to)]);
        Ribbon { rungs: stations.map(|station| [station.beside(left), station.beside(right)]).collect() }
    }

    /// The angle that it turns through between two fractions; positive to the right.
    pub(in crate::picture) fn turn_between(&self, from: f64, to: f64) -> f64 {
        let [from, middle, to] =
            [from, (from + to) / 2.0, to].map(|fraction| self.unshifted_at(fraction).heading);
        turn(from, middle) + turn(middle, to)
    }

    fn unshifted_at(&self, fraction: f64) -> Station {
        let after =
            self.stations.partition_point(|it| it.fraction < fraction).clamp(1, self.stations.len() - 1);
        let (from, to) = (self.stations[after - 1], self.stations[after]);
        let share = ((fraction - from.fraction) / (to.fraction - from.fraction).max(1e-15)).clamp(0.0, 1.0);
        Station {
            point: from.point.lerp(to.point, share),
            heading: from.heading.lerp(to.heading, share),
            fraction,
        }
    }

    fn shift_at(&self, fraction: f64) -> f64 {
        self.shift.0 + (self.shift.1 - self.shift.0) * fraction
    }

    fn shifted(&self, station: Station) -> Station {
        Station { point: station.beside(self.shift_at(station.fraction)), ..station }
    }
}

pub(super) fn main_roads(track: &Track, plans: Vec<Plan>, lane_width: f64) -> Vec<Road> {
    let sections = &track.sections()[..plans.len()];
    let knots = plans.iter().flat_map(|plan| {
        plan.points.iter().map(|&point| Knot { point, is_straight: plan.is_straight, heading: None })
    });
    let widest = sections.iter().map(|section| section.lanes.len()).max().unwrap_or(1);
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

/// Shifts each stretch of equal width sideways, so that its lanes meet those of a wider stretch at either end.
fn line_up(track: &Track, roads: &mut [Road], lane_width: f64) {
    let (sections, count) = (track.sections(), roads.len());
    let lanes = |section: usize| sections[section].lanes.len();
    // How far right of the next section's middle that of this one must lie.
    let step = |from: usize| {
        let widening = lanes((from + 1) % count) as f64 - lanes(from) as f64;
        (f64::from(sections[from].lane_shift) - widening / 2.0) * lane_width
    };
    let Some((_, change)) = joins(track, count).find(|&(from, to)| lanes(from) != lanes(to)) else { return };
    let start = if track.is_closed() { change } else { 0 };
    let order: Vec<usize> = (start..count).chain(0..start).collect();
    for stretch in order.chunk_by(|&a, &b| lanes(a) == lanes(b)) {
        let (first, last) = (stretch[0], stretch[stretch.len() - 1]);
        let (before, after) = ((first + count - 1) % count, (last + 1) % count);
        let at_start = (track.is_closed() || first > 0)
            .then(|| if lanes(before) > lanes(first) { -step(before) } else { 0.0 });
        let at_end = (track.is_closed() || after > 0)
            .then(|| if lanes(after) > lanes(last) { step(last) } else { 0.0 });
        let mut shift = at_start.or(at_end).unwrap_or(0.0);
        let length: f64 = stretch.iter().map(|&section| roads[section].length).sum();
        let slope = (at_end.unwrap_or(shift) - shift) / length.max(1e-9);
        for &section in stretch {
            roads[section].shift = (shift, shift + slope * roads[section].length);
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
        for section in track.sections().iter().filter(|section| !section.is_branch) {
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
        Across { station, left: shift - road.half_width, right: shift + road.half_width }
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
            let widens = self.roads[from].half_width < self.roads[to].half_width;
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
