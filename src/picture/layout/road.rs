//! The centre line of each section, and places measured along and across it.

use kurbo::{Affine, Point, Vec2};

use crate::picture::geometry::turn;
use crate::picture::ribbon::Ribbon;
use crate::track::Section;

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
    pub(in crate::picture) fn new(point: Point, heading: Vec2) -> Self {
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
    pub(super) shift: (f64, f64),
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
        let later = &self.stations[first..];
        let between = &later[..later.iter().take_while(|station| station.fraction < to - 1e-9).count()];
        let rung = |station: Station| [station.beside(left), station.beside(right)];
        let mut rungs = Vec::with_capacity(between.len() + 2);
        rungs.push(rung(self.at(from)));
        rungs.extend(between.iter().map(|&station| rung(self.shifted(station))));
        rungs.push(rung(self.at(to)));
        Ribbon { rungs }
    }

    /// The angle that it turns through between two fractions; positive to the right.
    pub(in crate::picture) fn turn_between(&self, from: f64, to: f64) -> f64 {
        let [from, middle, to] =
            [from, (from + to) / 2.0, to].map(|fraction| self.unshifted_at(fraction).heading);
        turn(from, middle) + turn(middle, to)
    }

    pub(super) fn unshifted_at(&self, fraction: f64) -> Station {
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

    pub(super) fn shift_at(&self, fraction: f64) -> f64 {
        self.shift.0 + (self.shift.1 - self.shift.0) * fraction
    }

    pub(super) fn turn_about_origin(&mut self, rotation: Affine) {
        self.through.iter_mut().for_each(|point| *point = rotation * *point);
        for station in &mut self.stations {
            station.point = rotation * station.point;
            station.heading = (rotation * station.heading.to_point()).to_vec2();
        }
    }

    fn shifted(&self, station: Station) -> Station {
        Station { point: station.beside(self.shift_at(station.fraction)), ..station }
    }
}
