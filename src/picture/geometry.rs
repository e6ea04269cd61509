//! Small measures of points and directions, which laying out, drawing and importing share.

use kurbo::{Point, Rect, Vec2};

/// The smallest upright box round some points.
pub fn bounds_of(points: impl IntoIterator<Item = Point>) -> Rect {
    let mut points = points.into_iter();
    let first = points.next().unwrap_or_default();
    // Plain comparisons, because `f64::min` is slower for the sake of NaN.
    let (least, most) =
        (|a: f64, b: f64| if b < a { b } else { a }, |a: f64, b: f64| if b > a { b } else { a });
    points.fold(Rect::from_points(first, first), |Rect { x0, y0, x1, y1 }, Point { x, y }| {
        Rect::new(least(x0, x), least(y0, y), most(x1, x), most(y1, y))
    })
}

/// The direction of `vector`, or east if it has none: points may coincide while a track is being drawn.
pub fn unit(vector: Vec2) -> Vec2 {
    let length = vector.length();
    if length > 1e-12 { vector / length } else { Vec2::new(1.0, 0.0) }
}

/// The angle from one direction to another. With y pointing down, a right turn is positive.
pub fn turn(from: Vec2, to: Vec2) -> f64 {
    from.cross(to).atan2(from.dot(to))
}

/// `steps + 1` evenly spaced numbers from 0 to 1.
pub fn fractions(steps: usize) -> impl DoubleEndedIterator<Item = f64> + Clone {
    (0..=steps).map(move |step| step as f64 / steps.max(1) as f64)
}

/// From 0 to 1, level at both ends.
pub fn ease(fraction: f64) -> f64 {
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// The length of the straight lines from each point to the next.
pub fn length_through(points: &[Point]) -> f64 {
    points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}
