//! A band between two edges: the shape of a square, a road or a kerb.

use kurbo::{Line, ParamCurveNearest, Point, Rect};

use super::geometry::{bounds_of, fractions};

/// A band that may bend. Between two rungs it is convex, unless a corner is too tight for its width.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ribbon {
    /// The left and right end of each line across it, in the direction of travel.
    pub rungs: Vec<[Point; 2]>,
}

impl Ribbon {
    /// Up the left edge and back down the right.
    pub fn outline(&self) -> Vec<Point> {
        self.edge(0).chain(self.edge(1).rev()).collect()
    }

    /// The left edge for 0, and the right for 1.
    pub(super) fn edge(&self, side: usize) -> impl DoubleEndedIterator<Item = Point> {
        self.rungs.iter().map(move |rung| rung[side])
    }

    /// The convex pieces that fill it.
    pub fn quads(&self) -> impl Iterator<Item = [Point; 4]> {
        self.rungs.windows(2).map(|pair| [pair[0][0], pair[1][0], pair[1][1], pair[0][1]])
    }

    pub fn bounds(&self) -> Rect {
        bounds_of(self.rungs.iter().flatten().copied())
    }

    pub fn contains(&self, point: Point) -> bool {
        self.quads().any(|quad| {
            let turns = sides(&quad).map(|(from, to)| (to - from).cross(point - from));
            turns.iter().any(|&turn| turn != 0.0)
                && (turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0))
        })
    }

    pub(super) fn comes_within(&self, distance: f64, point: Point) -> bool {
        let is_near = |(from, to)| Line::new(from, to).nearest(point, 0.0).distance_sq < distance * distance;
        self.quads().any(|quad| sides(&quad).into_iter().any(is_near)) || self.contains(point)
    }

    /// Whether the two reach into each other by more than `depth`.
    pub(super) fn overlaps(&self, other: &Self, depth: f64) -> bool {
        // One piece of a bend can be shorter than `depth`, so pieces are not compared with pieces.
        self.holds_part_of(other, depth) || other.holds_part_of(self, depth)
    }

    fn holds_part_of(&self, other: &Self, depth: f64) -> bool {
        let (length, width) = (other.length(), other.width());
        let steps = (2.0 * length / width).clamp(2.0, 16.0) as usize;
        let [back, side] = [length, width].map(|size| (depth / size).min(0.5));
        let bounds = self.bounds();
        other.inner_rungs(back, steps).any(|[left, right]| {
            let probes = [side, 0.5, 1.0 - side].map(|across| left.lerp(right, across));
            probes.into_iter().any(|probe| bounds.contains(probe) && self.contains(probe))
        })
    }

    /// Along its middle.
    pub(super) fn length(&self) -> f64 {
        self.rungs.windows(2).map(gap).sum()
    }

    fn width(&self) -> f64 {
        self.rungs.first().map_or(0.0, |[left, right]| left.distance(*right))
    }

    /// The line across it at a fraction of its length.
    pub(super) fn rung_at(&self, along: f64) -> [Point; 2] {
        self.rungs_at([along]).next().unwrap_or_default()
    }

    /// The same for rising fractions, in one walk along it.
    fn rungs_at(&self, fractions: impl IntoIterator<Item = f64>) -> impl Iterator<Item = [Point; 2]> {
        let (length, mut behind) = (self.length(), 0.0);
        let mut pieces = self.rungs.windows(2).map(|pair| (pair, gap(pair))).peekable();
        fractions.into_iter().map(move |along| {
            while let Some((_, gap)) = pieces.next_if(|(_, gap)| behind + gap <= along * length) {
                behind += gap;
            }
            match pieces.peek() {
                Some((pair, gap)) => {
                    [0, 1].map(|side| pair[0][side].lerp(pair[1][side], (along * length - behind) / gap))
                }
                None => self.rungs.last().copied().unwrap_or_default(),
            }
        })
    }

    /// `steps + 1` evenly spaced rungs that leave out a share of its length at each end.
    fn inner_rungs(&self, left_out: f64, steps: usize) -> impl Iterator<Item = [Point; 2]> {
        self.rungs_at(fractions(steps).map(move |at| left_out + (1.0 - 2.0 * left_out) * at))
    }

    /// The point at fractions of its length, and of its width from the left.
    pub fn point(&self, along: f64, across: f64) -> Point {
        let [left, right] = self.rung_at(along);
        left.lerp(right, across)
    }

    /// The same shape, smaller by `margin` on every side.
    pub fn inset(&self, margin: f64) -> Self {
        let [back, side] = [self.length(), self.width()].map(|size| (margin / size).min(0.4));
        let steps = self.rungs.len().saturating_sub(1).clamp(1, 32);
        let rungs = self
            .inner_rungs(back, steps)
            .map(|[left, right]| [left.lerp(right, side), right.lerp(left, side)]);
        Self { rungs: rungs.collect() }
    }
}

fn gap(pair: &[[Point; 2]]) -> f64 {
    pair[0][0].midpoint(pair[0][1]).distance(pair[1][0].midpoint(pair[1][1]))
}

fn sides(quad: &[Point; 4]) -> [(Point, Point); 4] {
    [0, 1, 2, 3].map(|corner| (quad[corner], quad[(corner + 1) % 4]))
}
