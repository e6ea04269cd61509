//! What Draw asks about the shape of a road.

use chicane::picture::Road;
use kurbo::{Line, ParamCurveNearest, Point};

pub trait Measure {
    /// The fraction of the road's squares at which it passes nearest to `point`.
    fn fraction_nearest(&self, point: Point) -> f64;
    /// The angle that it turns through in all; positive to the right.
    fn turn(&self) -> f64;
    /// Whether it keeps close to the line between its ends.
    fn is_straight(&self) -> bool;
}

fn steps(road: &Road) -> impl Iterator<Item = (chicane::picture::Station, chicane::picture::Station)> {
    road.centre_line().zip(road.centre_line().skip(1))
}

impl Measure for Road {
    fn fraction_nearest(&self, point: Point) -> f64 {
        let passes = steps(self).map(|(from, to)| {
            let nearest = Line::new(from.point, to.point).nearest(point, 0.0);
            (nearest.distance_sq, from.fraction + nearest.t * (to.fraction - from.fraction))
        });
        passes.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, fraction)| fraction)
    }

    fn turn(&self) -> f64 {
        steps(self).map(|(from, to)| from.heading.cross(to.heading).atan2(from.heading.dot(to.heading))).sum()
    }

    fn is_straight(&self) -> bool {
        let chord = Line::new(self.at(0.0).point, self.at(1.0).point);
        let is_close = |point| chord.nearest(point, 0.0).distance_sq.sqrt() < 0.1 * self.half_width();
        self.centre_line().all(|station| is_close(station.point))
    }
}
