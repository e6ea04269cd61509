//! Smooth centre lines through points, by John Hobby's method: it bends evenly, and gives circles where it can.

use std::f64::consts::{PI, SQRT_2};

use kurbo::{CubicBez, ParamCurve, ParamCurveDeriv, Point, Vec2};

use super::road::Station;
use crate::picture::geometry::{fractions, turn, unit};

/// The bend between two stations: about four degrees, which no printer shows as a corner.
const BEND_PER_STATION: f64 = 0.07;
/// Each sweep at least halves the error in the headings.
const SWEEPS: usize = 12;

/// A point that the line passes through.
#[derive(Clone, Copy, Debug)]
pub(super) struct Knot {
    pub point: Point,
    /// Whether the line runs straight from here to the next knot.
    pub is_straight: bool,
    /// The direction here, if something outside the line fixes it.
    pub heading: Option<Vec2>,
}

/// The stations from each knot to the next. Where two straights meet, the corner is rounded to `radius`.
pub(super) fn spans(knots: &[Knot], is_closed: bool, radius: f64) -> Vec<Vec<Station>> {
    let count = if is_closed { knots.len() } else { knots.len() - 1 };
    let chords: Vec<Vec2> =
        (0..count).map(|at| knots[(at + 1) % knots.len()].point - knots[at].point).collect();
    let line = Line { knots, chords, is_closed };
    let angles = line.angles();
    let span = |at: usize| {
        let (start, chord) = (knots[at].point, line.chords[at]);
        if !knots[at].is_straight {
            return bend(start, chord, angles[at]);
        }
        let before = line.before(at).and_then(|before| line.rounded_corner(before, at, radius));
        let after = line.after(at).and_then(|after| line.rounded_corner(at, after, radius));
        let plain = |point| vec![Station::new(point, unit(chord))];
        let mut stations = before.map_or_else(|| plain(start), |corner| sample(corner.subsegment(0.5..1.0)));
        stations
            .extend(after.map_or_else(|| plain(start + chord), |corner| sample(corner.subsegment(0.0..0.5))));
        stations
    };
    (0..count).map(span).collect()
}

struct Line<'knots> {
    knots: &'knots [Knot],
    chords: Vec<Vec2>,
    is_closed: bool,
}

/// How far the line turns between its start and its chord, and between its chord and its end.
type Angles = (f64, f64);

impl Line<'_> {
    fn before(&self, span: usize) -> Option<usize> {
        span.checked_sub(1).or(self.is_closed.then_some(self.chords.len() - 1))
    }

    fn after(&self, span: usize) -> Option<usize> {
        Some((span + 1) % self.chords.len()).filter(|&after| after > 0 || self.is_closed)
    }

    /// Shares the turn at each knot between its two spans, so that both bend equally there.
    fn angles(&self) -> Vec<Angles> {
        let count = self.chords.len();
        let lengths: Vec<f64> = self.chords.iter().map(|chord| chord.length().max(1e-9)).collect();
        let turn_into =
            |span| self.before(span).map_or(0.0, |before| turn(self.chords[before], self.chords[span]));
        let turns: Vec<f64> = (0..count).map(turn_into).collect();
        let mut angles = vec![(0.0, 0.0); count];
        for span in (0..SWEEPS).flat_map(|_| 0..count) {
            if let Some(before) = self.before(span) {
                let (whole, behind, ahead) = (turns[span], lengths[before], lengths[span]);
                let even = ahead * (2.0 * whole - angles[before].0) + behind * angles[span].1;
                let share = match (self.knots[before].is_straight, self.knots[span].is_straight) {
                    (true, _) => whole,
                    (_, true) => 0.0,
                    _ => even / (2.0 * (behind + ahead)),
                };
                angles[before].1 = whole - share;
                angles[span].0 = share;
            } else {
                angles[span].0 =
                    self.knots[span].heading.map_or(angles[span].1, |it| turn(it, self.chords[span]));
            }
            if self.after(span).is_none() {
                let heading = self.knots[span + 1].heading;
                angles[span].1 = heading.map_or(angles[span].0, |it| turn(self.chords[span], it));
            }
        }
        angles
    }

    /// The arc that takes the place of the corner between two straights.
    fn rounded_corner(&self, before: usize, after: usize, radius: f64) -> Option<CubicBez> {
        let (into, out) = (self.chords[before], self.chords[after]);
        let half = turn(into, out) / 2.0;
        if !(self.knots[before].is_straight && self.knots[after].is_straight) || half.abs() < 1e-4 {
            return None;
        }
        let cut = (radius * half.abs().tan()).min(0.5 * into.length().min(out.length()));
        let start = self.knots[after].point - unit(into) * cut;
        Some(cubic(start, (unit(into) + unit(out)) * cut, (half, half)))
    }
}

fn bend(start: Point, chord: Vec2, angles: Angles) -> Vec<Station> {
    sample(cubic(start, chord, angles))
}

fn cubic(start: Point, chord: Vec2, (first, last): Angles) -> CubicBez {
    let turned = |angle: f64| chord * angle.cos() + chord.turn_90() * angle.sin();
    let end = start + chord;
    CubicBez::new(
        start,
        start + turned(-first) * handle(first, last),
        end - turned(last) * handle(last, first),
        end,
    )
}

/// The length of a handle over that of the chord, by Hobby's formula.
fn handle(near: f64, far: f64) -> f64 {
    let ((near_sin, near_cos), (far_sin, far_cos)) = (near.sin_cos(), far.sin_cos());
    let above =
        2.0 + SQRT_2 * (near_sin - far_sin / 16.0) * (far_sin - near_sin / 16.0) * (near_cos - far_cos);
    let below = 3.0 * (1.0 + 0.618_034 * near_cos + 0.381_966 * far_cos);
    (above / below.max(1e-9)).min(1.5)
}

fn sample(curve: CubicBez) -> Vec<Station> {
    let legs = [curve.p1 - curve.p0, curve.p2 - curve.p1, curve.p3 - curve.p2];
    let bending = (turn(legs[0], legs[1]).abs() + turn(legs[1], legs[2]).abs()).min(1.5 * PI);
    let slope = curve.deriv();
    let station = |at| Station::new(curve.eval(at), unit(slope.eval(at).to_vec2()));
    fractions(2 + (bending / BEND_PER_STATION) as usize).map(station).collect()
}
