//! Open roads, single laps and logs of many.

use chicane::import::Outline;
use chicane::random::Stream;
use kurbo::{Point, Vec2};

use super::{ELL, outline};

/// The length of [`ELL`].
const LAP: f64 = 4200.0;

fn on_ell(metres: f64) -> Point {
    let mut left = metres.rem_euclid(LAP);
    for (from, to) in ELL.iter().zip(ELL.iter().cycle().skip(1)) {
        let (from, to) = (Point::from(*from), Point::from(*to));
        if left <= from.distance(to) {
            return from.lerp(to, left / from.distance(to));
        }
        left -= from.distance(to);
    }
    unreachable!("the sides add up to a lap")
}

/// A point every 20 m, each up to `error` metres out.
fn drive(from: f64, laps: f64, error: f64) -> Vec<Point> {
    let mut chance = Stream::new(7);
    let mut shake = || (chance.below(201) as f64 / 100.0 - 1.0) * error;
    (0..(laps * LAP / 20.0) as usize)
        .map(|step| on_ell(from + 20.0 * step as f64) + Vec2::new(shake(), shake()))
        .collect()
}

fn logged(points: &[Point]) -> Outline {
    outline(
        &points
            .iter()
            .fold("x,y\n".to_owned(), |text, point| text + &format!("{:.2},{:.2}\n", point.x, point.y)),
    )
}

#[track_caller]
fn assert_is_one_lap(outline: &Outline) {
    let length: f64 = outline.points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    assert!(outline.closed && (length / LAP - 1.0).abs() < 0.05, "{length} m");
}

#[test]
fn a_log_of_any_number_of_laps_gives_one() {
    for laps in [0.97, 1.0, 1.02, 1.3, 2.0, 3.5, 16.0, 40.0] {
        assert_is_one_lap(&logged(&drive(300.0, laps, 3.0)));
    }
}

#[test]
fn the_drive_from_the_paddock_is_no_part_of_the_lap() {
    let paddock = (0..25).map(|step| Point::new(-500.0 + 20.0 * f64::from(step), 300.0));
    let log: Vec<Point> = paddock.clone().chain(drive(300.0, 3.0, 3.0)).chain(paddock.rev()).collect();
    let lap = logged(&log);
    assert_is_one_lap(&lap);
    assert!(lap.points.iter().all(|point| point.x > -50.0));
}

#[test]
fn a_lone_wild_point_is_dropped() {
    for wild in [0, 77, 209] {
        let mut log = drive(0.0, 1.0, 0.0);
        log[wild] = Point::new(90_000.0, 0.0);
        assert_is_one_lap(&logged(&log));
    }
}

#[test]
fn part_of_a_lap_is_an_open_road() {
    for laps in [0.1, 0.5, 0.85] {
        let part = drive(0.0, laps, 1.0);
        let road = logged(&part);
        assert_eq!((road.closed, road.points.len()), (false, part.len()));
    }
}
