//! Turns clicks, a shaky sketch or a survey into one smooth line of even steps.

use kurbo::{ParamCurve, QuadBez, Vec2};

use super::road::Road;
use crate::import::curve::Curve;

/// The line that `rough` stands for, in [`Road::steps`] steps.
pub(super) fn smooth(rough: &Curve, road: Road) -> Curve {
    const OVERSAMPLING: usize = 4;
    let mut fine = round_corners(rough).resampled(road.steps() * OVERSAMPLING);
    let places: Vec<Vec2> = fine.points.iter().map(|point| point.to_vec2()).collect();
    let blurred = fine.blur(&places, OVERSAMPLING as f64 * 0.8);
    fine.points = blurred.into_iter().map(Vec2::to_point).collect();
    let mut even = fine.resampled(road.steps());
    undo_slips(&mut even);
    even.resampled(road.steps())
}

/// Cuts each corner by up to half of its shorter side, a gentle one more than a sharp one. That rounds a few clicks and
/// leaves a survey as it is.
fn round_corners(rough: &Curve) -> Curve {
    const PIECES: usize = 8;
    let usual_cut = rough.length() / 30.0;
    let (mut points, mut before_first) = (Vec::new(), 0);
    for (index, &corner) in rough.points.iter().enumerate() {
        let [before, after] = [-1, 1].map(|offset| rough.points[rough.shifted(index, offset)] - corner);
        let longest_cut = usual_cut * (rough.turn(index).abs() / 2.0).tan().recip().clamp(0.5, 2.5);
        let cut = (before.hypot().min(after.hypot()) / 2.0).min(longest_cut);
        if cut < usual_cut / 50.0 {
            points.push(corner);
            continue;
        }
        let arc = QuadBez::new(corner + before.normalize() * cut, corner, corner + after.normalize() * cut);
        points.extend((0..=PIECES).map(|piece| arc.eval(piece as f64 / PIECES as f64)));
        if index == 0 {
            before_first = PIECES / 2;
        }
    }
    // The line is looked for near the first point, so a lap must go on beginning there.
    points.rotate_left(before_first);
    Curve { points, closed: rough.closed }
}

/// Removes crossings that are no bridge: a tiny loop, or the two sides of a hairpin brushing each other.
/// Running the stretch between the two passes backwards uncrosses them.
fn undo_slips(curve: &mut Curve) {
    const MOST_SLIPS: usize = 100;
    const TINY_LOOP_STEPS: isize = 12;
    for _ in 0..MOST_SLIPS {
        let is_slip = |&(first, second): &(usize, usize)| {
            curve.offset(first, second).abs() < TINY_LOOP_STEPS
                || curve.heading(first).dot(curve.heading(second)) < -0.93
        };
        let Some((first, second)) = curve.crossings().into_iter().find(is_slip) else { return };
        let offset = curve.offset(first, second);
        let from = if offset > 0 { first } else { second };
        for inward in 0..offset.abs() / 2 {
            let ends = (curve.shifted(from, 1 + inward), curve.shifted(from, offset.abs() - inward));
            curve.points.swap(ends.0, ends.1);
        }
    }
}
