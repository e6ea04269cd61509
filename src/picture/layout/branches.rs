//! Places each branch: through its own points, or else beside the road that it bypasses.

use kurbo::Point;

use super::curve::{self, Knot};
use super::main_road::MainRoad;
use super::road::{Road, Station};
use crate::picture::geometry::{fractions, unit};
use crate::picture::ribbon::Ribbon;
use crate::track::{BranchEntry, Section, Side, SquareId, Track};

/// The strip between the road and a branch, in lane widths.
const GAP: f64 = 0.35;
/// The length of the wedge that leads into or out of a branch, in squares.
const WEDGE: f64 = 2.0;

/// A road for each branch. Adds the wedges that join them to the main road to `aprons`.
pub(super) fn lay_out(
    track: &Track,
    main: &MainRoad<'_>,
    lane_width: f64,
    aprons: &mut Vec<Ribbon>,
) -> Vec<Road> {
    let branches = track.sections().iter().filter_map(|section| Some((section, section.ends?)));
    let lay = |((section, (leaves, joins)), entry): ((&Section, _), &BranchEntry)| {
        let from = main.edges_of(leaves).1;
        let to = main.edges_of(joins).0;
        let lap =
            if track.square(joins).progress < track.square(leaves).progress { track.length() } else { 0 };
        let branch = Branch { main, section, lane_width, from, to: (to + f64::from(lap)).max(from + 0.5) };
        let (road, ends) = match entry.road.through.as_slice() {
            [] => branch.beside_road(side_of(track, leaves)),
            points => branch.through(points),
        };
        for (end, outwards) in ends.into_iter().zip([-WEDGE, WEDGE]) {
            aprons.push(main.flare(
                end.position + outwards,
                end.position,
                end.side,
                end.out + road.half_width(),
            ));
        }
        road
    };
    branches.zip(&track.file().branches).map(lay).collect()
}

/// -1 if the square lies in the left half of the road and 1 if in the right. The middle goes with the inside.
fn side_of(track: &Track, square: SquareId) -> f64 {
    let square = track.square(square);
    let section = &track.sections()[square.section];
    match (2 * usize::from(square.lane) + 1).cmp(&section.lanes.len()) {
        std::cmp::Ordering::Less => -1.0,
        std::cmp::Ordering::Equal if section.inside == Side::Left => -1.0,
        _ => 1.0,
    }
}

struct Branch<'a> {
    main: &'a MainRoad<'a>,
    section: &'a Section,
    lane_width: f64,
    /// The positions on the main road beside which its squares begin and end.
    from: f64,
    to: f64,
}

/// Where the middle of a branch begins or ends: `out` towards `side` from a position on the main road.
#[derive(Clone, Copy)]
struct End {
    position: f64,
    side: f64,
    out: f64,
}

impl Branch<'_> {
    fn clear_of_road(&self, position: f64, side: f64) -> f64 {
        self.main.across(position).edge(side)
            + (GAP + self.section.lanes.len() as f64 / 2.0) * self.lane_width
    }

    fn station(&self, end: End) -> Station {
        let station = self.main.across(end.position).station;
        Station::new(station.beside(end.side * end.out), station.heading)
    }

    fn beside_road(&self, side: f64) -> (Road, [End; 2]) {
        let position = |fraction: f64| self.from + (self.to - self.from) * fraction;
        let positions = fractions(6 * self.section.length().max(4)).map(position);
        let out = positions.clone().map(|at| self.clear_of_road(at, side)).fold(0.0, f64::max);
        let at = |position| End { position, side, out };
        let handles = (self.section.length() / 3).clamp(2, 12);
        let through =
            fractions(handles).skip(1).take(handles - 1).map(|it| self.station(at(position(it))).point);
        let stations = positions.map(|position| self.station(at(position))).collect();
        let road = Road::new(through.collect(), stations, self.section, self.lane_width);
        (road, [at(self.from), at(self.to)])
    }

    fn through(&self, points: &[Point]) -> (Road, [End; 2]) {
        let ends =
            [(self.from, points[0]), (self.to, points[points.len() - 1])].map(|(position, nearest)| {
                let station = self.main.across(position).station;
                let side = if station.heading.cross(nearest - station.point) < 0.0 { -1.0 } else { 1.0 };
                End { position, side, out: self.clear_of_road(position, side) }
            });
        let [first, last] = ends.map(|end| self.station(end));
        // A point on the road itself, or on top of an end, only says where the branch meets it.
        let is_apart = |point: &&Point| {
            [(first, 1.0), (last, -1.0)].iter().all(|(end, onwards)| {
                let away = **point - end.point;
                away.length() > 3.0 * self.lane_width
                    || (away.length() > self.lane_width && unit(away).dot(end.heading) * onwards > 0.5)
            })
        };
        let knot = |point, heading| Knot { point, is_straight: false, heading };
        let mut knots = vec![knot(first.point, Some(first.heading))];
        knots.extend(points.iter().filter(is_apart).map(|&point| knot(point, None)));
        knots.push(knot(last.point, Some(last.heading)));
        let stations = curve::spans(&knots, false, 0.0).concat();
        (Road::new(points.to_vec(), stations, self.section, self.lane_width), ends)
    }
}
