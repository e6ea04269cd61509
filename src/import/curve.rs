//! A line of points, open or closed, and the measures taken along it.

use std::collections::BTreeMap;

use kurbo::{Point, Rect, Vec2};

use crate::picture::geometry::{bounds_of, turn};

/// At least two points. A closed curve does not repeat its first. y points down, so a positive turn is to the right.
#[derive(Clone, Debug)]
pub(super) struct Curve {
    pub points: Vec<Point>,
    pub closed: bool,
}

/// A place on a curve: a step, and the share of that step that lies behind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub step: usize,
    pub share: f64,
}

/// The smallest upright box round some points.
pub(super) fn bounds(points: &[Point]) -> Rect {
    bounds_of(points.iter().copied())
}

/// The diagonal of [`bounds`].
pub(super) fn extent(points: &[Point]) -> f64 {
    bounds(points).size().to_vec2().hypot()
}

impl Curve {
    /// Leaves out each point within `gap` of the last one kept: doubled points, and the jitter of a parked car.
    pub fn thinned(points: &[Point], closed: bool, gap: f64) -> Option<Self> {
        let mut points = points.to_vec();
        points.dedup_by(|next, kept| kept.distance(*next) <= gap);
        while closed && points.len() > 1 && points[0].distance(points[points.len() - 1]) <= gap {
            points.pop();
        }
        (points.len() >= if closed { 3 } else { 2 }).then_some(Self { points, closed })
    }

    pub fn steps(&self) -> usize {
        self.points.len() - usize::from(!self.closed)
    }

    /// The index `offset` points on from `index`: round the lap, or no further than an open road's ends.
    pub fn shifted(&self, index: usize, offset: isize) -> usize {
        let (moved, count) = (index as isize + offset, self.points.len() as isize);
        // Dividing is slow, and seldom needed.
        let is_past_an_end = self.closed && !(0..count).contains(&moved);
        (if is_past_an_end { moved.rem_euclid(count) } else { moved.clamp(0, count - 1) }) as usize
    }

    /// Steps from `from` to `to` by the shorter way; negative if that is backwards.
    pub fn offset(&self, from: usize, to: usize) -> isize {
        let (offset, count) = (to as isize - from as isize, self.points.len() as isize);
        match offset + count / 2 {
            ..0 if self.closed => offset + count,
            past if self.closed && past >= count => offset - count,
            _ => offset,
        }
    }

    pub fn step(&self, index: usize) -> Vec2 {
        self.points[self.shifted(index, 1)] - self.points[index]
    }

    /// The direction of travel at a point, of length 1.
    pub fn heading(&self, index: usize) -> Vec2 {
        let through = self.points[self.shifted(index, 1)] - self.points[self.shifted(index, -1)];
        Vec2::from_angle(through.angle())
    }

    pub fn step_lengths(&self) -> Vec<f64> {
        (0..self.steps()).map(|index| self.step(index).hypot()).collect()
    }

    /// The length of each step of an evenly stepped curve.
    pub fn even_step(&self) -> f64 {
        self.length() / self.steps() as f64
    }

    pub fn length(&self) -> f64 {
        self.step_lengths().iter().sum()
    }

    /// The angle turned at a point.
    pub fn turn(&self, index: usize) -> f64 {
        if !self.closed && (index == 0 || index == self.steps()) {
            return 0.0;
        }
        turn(self.step(self.shifted(index, -1)), self.step(index))
    }

    /// All turning, left and right alike.
    pub fn winding(&self) -> f64 {
        (0..self.points.len()).map(|index| self.turn(index).abs()).sum()
    }

    pub fn at(&self, place: Place) -> Point {
        self.points[place.step] + self.step(place.step) * place.share
    }

    pub fn scale(&mut self, factor: f64) {
        for point in &mut self.points {
            *point = (point.to_vec2() * factor).to_point();
        }
    }

    /// The same line in `steps` equal steps.
    pub fn resampled(&self, steps: usize) -> Self {
        self.through(&divide(&self.step_lengths(), steps))
    }

    /// The curve through `places`, which run from this one's beginning to its very end.
    pub fn through(&self, places: &[Place]) -> Self {
        let kept = &places[..places.len() - usize::from(self.closed)];
        Self { points: kept.iter().map(|place| self.at(*place)).collect(), closed: self.closed }
    }

    /// Each point's value averaged with its neighbours', on a bell that is `spread` points wide.
    pub fn blur(&self, values: &[Vec2], spread: f64) -> Vec<Vec2> {
        let reach = (spread * 2.5).ceil() as isize;
        let bell: Vec<f64> =
            (-reach..=reach).map(|away| (-0.5 * (away as f64 / spread).powi(2)).exp()).collect();
        let total: f64 = bell.iter().sum();
        let padded: Vec<Vec2> =
            (-reach..values.len() as isize + reach).map(|offset| values[self.shifted(0, offset)]).collect();
        let average = |window: &[Vec2]| {
            window.iter().zip(&bell).fold(Vec2::ZERO, |sum, (value, weight)| sum + *value * *weight) / total
        };
        padded.windows(bell.len()).map(average).collect()
    }

    /// Each pair of points, earlier first, within `reach` of each other; nothing if there are more than `most`.
    pub fn near_pairs(&self, reach: f64, most: usize) -> Option<Vec<(usize, usize)>> {
        let cell = |point: Point| ((point.x / reach).floor() as i64, (point.y / reach).floor() as i64);
        let mut cells: BTreeMap<(i64, i64), Vec<usize>> = BTreeMap::new();
        let mut pairs = Vec::new();
        for (later, point) in self.points.iter().enumerate() {
            let (x, y) = cell(*point);
            let around = (x - 1..=x + 1).flat_map(|x| cells.range((x, y - 1)..=(x, y + 1)));
            for &earlier in around.flat_map(|(_, indexes)| indexes) {
                if self.points[earlier].distance_squared(*point) < reach * reach {
                    pairs.push((earlier, later));
                }
            }
            if pairs.len() > most {
                return None;
            }
            cells.entry((x, y)).or_default().push(later);
        }
        Some(pairs)
    }

    /// The steps of an evenly stepped curve that cross each other; none for a hopeless scribble.
    pub fn crossings(&self) -> Vec<(usize, usize)> {
        let reach = 3.0 * self.even_step();
        let mut pairs = self.near_pairs(reach, self.points.len() * 50).unwrap_or_default();
        pairs.retain(|&(first, second)| self.crosses(first, second));
        pairs
    }

    /// Whether two steps that share no point cross.
    pub fn crosses(&self, first: usize, second: usize) -> bool {
        let straddles = |line: usize, other: usize| {
            let side = |point: Point| self.step(line).cross(point - self.points[line]) > 0.0;
            side(self.points[other]) != side(self.points[self.shifted(other, 1)])
        };
        self.offset(first, second).abs() > 1 && straddles(first, second) && straddles(second, first)
    }
}

/// The `parts + 1` places that cut steps of these lengths into equal parts, both ends included.
pub(super) fn divide(lengths: &[f64], parts: usize) -> Vec<Place> {
    let total: f64 = lengths.iter().sum();
    let (mut step, mut behind) = (0, 0.0);
    let place = |part: usize| {
        let wanted = total * part as f64 / parts as f64;
        while step + 1 < lengths.len() && behind + lengths[step] < wanted {
            behind += lengths[step];
            step += 1;
        }
        Place { step, share: ((wanted - behind) / lengths[step].max(f64::MIN_POSITIVE)).clamp(0.0, 1.0) }
    };
    (0..=parts).map(place).collect()
}

impl Place {
    /// Reads between the values that stand at the ends of each step.
    pub fn read(self, values: &[f64]) -> f64 {
        values[self.step] + (values[self.step + 1] - values[self.step]) * self.share
    }
}
