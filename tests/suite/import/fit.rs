//! Laying squares along a line of points.

use std::f64::consts::TAU;

use chicane::import::{FitSettings, Furnishings, fit};
use chicane::limits;
use chicane::picture::Layout;
use chicane::random::Stream;
use chicane::track::{MarkDeclaration, MarkKind, MarkRole, Side, Track};
use kurbo::{Point, Vec2};

use super::ELL;
use crate::racing::{assert_unbroken_line, assert_usable_pits, has, limits, whole_turns};
use crate::track::{declared, track};

fn mark(name: &str, kind: MarkKind, role: MarkRole) -> MarkDeclaration {
    MarkDeclaration { role: Some(role), ..declared(name, kind) }
}

pub fn motor_racing() -> FitSettings {
    let marks = vec![
        mark("red", MarkKind::Flag, MarkRole::Curve),
        mark("limit", MarkKind::Number, MarkRole::Limit),
        mark("line", MarkKind::Flag, MarkRole::Line),
        mark("pit_lane", MarkKind::Flag, MarkRole::PitLane),
        mark("pit_box", MarkKind::Flag, MarkRole::PitBox),
    ];
    FitSettings { marks, ..FitSettings::default() }
}

pub fn points(corners: &[(f64, f64)]) -> Vec<Point> {
    corners.iter().copied().map(Point::from).collect()
}

pub fn ell() -> Vec<Point> {
    ELL.iter().map(|(east, north)| Point::new(*east, -north)).collect()
}

/// The track as it reads back from its text, having checked that a piece fits on every square.
#[track_caller]
pub fn fitted(points: &[Point], settings: &FitSettings) -> Track {
    let track = track(&fit(points, settings).unwrap_or_else(|error| panic!("{error}")).to_toml());
    assert_eq!(track.warnings(), []);
    assert_eq!(Layout::new(&track).faults(), Default::default(), "{}", track.source().text());
    track
}

fn line_of(track: &Track) -> Point {
    track.file().sections[0].through[0]
}

#[test]
fn six_clicks_become_a_tidy_circuit() {
    let track = fitted(&ell(), &FitSettings { keep_coordinates: false, ..motor_racing() });
    insta::assert_snapshot!(track.source().text());
}

#[test]
fn the_lap_has_the_squares_and_lanes_asked_for() {
    for (squares, lanes) in
        [(30, 1), (45, 2), (100, 3), (333, 2), (200, 6), (400, 16), (limits::IMPORT_SQUARES, 2)]
    {
        let track = fitted(&ell(), &FitSettings { squares: Some(squares), lanes, ..motor_racing() });
        assert_eq!(track.length(), squares as i32);
        assert!(track.sections().iter().all(|section| section.is_branch || section.lanes.len() == lanes));
        assert_unbroken_line(&track);
        assert_usable_pits(&track);
    }
}

#[test]
fn each_corner_has_fewer_squares_on_its_inside() {
    let track = fitted(&ell(), &motor_racing());
    let corners = track.sections().iter().filter(|section| section.name.starts_with("Turn"));
    let found: Vec<_> =
        corners.map(|turn| (turn.inside, turn.lanes[0].len() as i32 - turn.lanes[1].len() as i32)).collect();
    // A right angle is 1.26 squares shorter in a lane that lies 0.8 of a square further in.
    let (left, right) = ((Side::Left, -1), (Side::Right, 1));
    assert_eq!(found, [right, right, left, right, right, right]);
}

#[test]
fn the_track_stays_where_it_was_drawn_at_any_scale() {
    for scale in [0.001, 1.0, 500.0] {
        let drawn: Vec<Point> = ell()
            .iter()
            .map(|point| ((point.to_vec2() + Vec2::new(70.0, 9000.0)) * scale).to_point())
            .collect();
        let bounds = Layout::new(&fitted(&drawn, &FitSettings::default())).bounds();
        let centre = Point::new(520.0 * scale, 8400.0 * scale);
        assert!(bounds.center().distance(centre) < 20.0 * scale, "{bounds:?}");
        assert!((1200.0..1500.0).contains(&(bounds.height() / scale)), "{bounds:?}");
    }
}

#[test]
fn start_and_direction_can_be_set() {
    assert_eq!(whole_turns(&fitted(&ell(), &motor_racing())), 1);
    for reverse in [false, true] {
        // A seventh of 4,200 m is half way up the long side.
        let track = fitted(&ell(), &FitSettings { start: Some(1.0 / 7.0), reverse, ..motor_racing() });
        assert_eq!(whole_turns(&track), if reverse { -1 } else { 1 });
        assert!(line_of(&track).distance(Point::new(0.0, -600.0)) < 60.0, "{:?}", line_of(&track));
    }
}

#[test]
fn a_lap_that_begins_on_a_short_straight_keeps_its_line_there() {
    let lap = points(&[
        (900.0, 250.0),
        (900.0, 0.0),
        (0.0, 0.0),
        (0.0, 1200.0),
        (400.0, 1200.0),
        (400.0, 500.0),
        (900.0, 500.0),
    ]);
    let line = line_of(&fitted(&lap, &FitSettings { squares: Some(110), ..motor_racing() }));
    assert!((line.x - lap[0].x).abs() < 30.0, "{line:?}");
}

#[test]
fn a_hairpin_gets_a_lower_limit_than_a_sweep() {
    let sweep = (0..=40).map(|step| Vec2::from_angle(TAU * (0.25 + f64::from(step) / 80.0)) * 200.0);
    let teardrop: Vec<Point> =
        sweep.map(Vec2::to_point).chain(points(&[(1500.0, -20.0), (1500.0, 20.0)])).collect();
    for (range, expected) in [(None, [3, 5]), (Some((20, 50)), [20, 35])] {
        let marks = vec![MarkDeclaration { range, ..mark("limit", MarkKind::Number, MarkRole::Limit) }];
        let track = fitted(&teardrop, &FitSettings { start: Some(0.35), marks, ..FitSettings::default() });
        let [(_, hairpin), (_, sweep)] = limits(&track)[..] else { panic!("{}", track.source().text()) };
        assert!(hairpin == expected[0] && sweep >= expected[1], "{hairpin} and {sweep}");
    }
}

#[test]
fn only_marks_that_are_declared_and_wanted_are_placed() {
    let placed = |settings: &FitSettings| {
        let track = fitted(&ell(), settings);
        let mut names: Vec<String> = track.file().all_marks().map(|mark| mark.name.clone()).collect();
        names.sort();
        names.dedup();
        (names.join(" "), track.file().branches.len())
    };
    assert_eq!(placed(&motor_racing()), ("limit line pit_box pit_lane red".into(), 1));
    assert_eq!(placed(&FitSettings { furnish: Furnishings::NONE, ..motor_racing() }), (String::new(), 0));
    let marks = vec![mark("mud", MarkKind::Flag, MarkRole::Curve)];
    assert_eq!(placed(&FitSettings { marks, ..motor_racing() }), ("mud".into(), 0));
}

#[test]
fn stretches_that_touch_are_eased_apart() {
    let needle = points(&[(0.0, 0.0), (1000.0, 0.0), (1000.0, 4.0), (0.0, 4.0)]);
    let brushing =
        points(&[(0.0, 0.0), (500.0, 8.0), (1000.0, 0.0), (1000.0, 30.0), (500.0, 4.0), (0.0, 30.0)]);
    for shape in [needle, brushing] {
        let track = fitted(&shape, &motor_racing());
        assert_eq!(whole_turns(&track), 1);
        assert!(Layout::new(&track).squares().iter().all(|square| !square.is_on_bridge));
    }
}

#[test]
fn a_crossing_becomes_a_bridge() {
    let eight = points(&[(0.0, 0.0), (900.0, 300.0), (900.0, 0.0), (0.0, 300.0)]);
    let track = fitted(&eight, &motor_racing());
    assert_eq!(whole_turns(&track), 0);
    assert!(Layout::new(&track).squares().iter().any(|square| square.is_on_bridge));
}

#[test]
fn a_plait_may_cross_itself_so_often() {
    let plait = |crossings: usize| {
        let links =
            (0..=crossings).map(|link| (link as f64 * 200.0, if link % 2 == 0 { 70.0 } else { -70.0 }));
        let there: Vec<_> = links.collect();
        let back = there.iter().rev().map(|(x, y)| (*x, -y));
        let corners: Vec<_> = there.iter().copied().chain(back).collect();
        fit(&points(&corners), &FitSettings { squares: Some(900), lanes: 1, ..FitSettings::default() })
    };
    assert_eq!(track(&plait(limits::IMPORT_BRIDGES).unwrap().to_toml()).length(), 900);
    assert_eq!(
        plait(limits::IMPORT_BRIDGES + 1).unwrap_err().message,
        "this line crosses itself more than 32 times"
    );
}

#[test]
fn an_open_trace_becomes_a_road_from_end_to_end() {
    for trace in [&ell()[..2], &ell()[..5]] {
        let track = fitted(trace, &FitSettings { closed: false, squares: Some(50), ..motor_racing() });
        assert_eq!((track.is_closed(), track.length(), track.file().branches.len()), (false, 50, 0));
        let end = track.file().sections.last().and_then(|section| section.through.last()).unwrap();
        assert!(line_of(&track).distance(trace[0]) < 15.0 && end.distance(trace[trace.len() - 1]) < 15.0);
    }
}

#[test]
fn a_shaky_hand_adds_no_corners() {
    let mut chance = Stream::new(3);
    let mut shake = || chance.below(5) as f64 - 2.0;
    let oval = (0..3000).map(|step| Vec2::from_angle(TAU * f64::from(step) / 3000.0));
    let sketch: Vec<Point> =
        oval.map(|at| Point::new(400.0 * at.x + shake(), 150.0 * at.y + shake())).collect();
    let track = fitted(&sketch, &motor_racing());
    assert_eq!(track.sections().iter().filter(|section| section.name.starts_with("Turn")).count(), 2);
    assert!(track.file().sections.iter().map(|section| section.through.len()).sum::<usize>() < 36);
}

#[test]
fn any_ring_of_clicks_is_ready_to_race() {
    let mut chance = Stream::new(11);
    for round in 0..30 {
        let clicks = 4 + round % 14;
        let click =
            |index| Vec2::from_angle(TAU * index as f64 / clicks as f64) * (100 + chance.below(400)) as f64;
        let ring: Vec<Point> = (0..clicks).map(click).map(Vec2::to_point).collect();
        let track = fitted(&ring, &FitSettings { lanes: 1 + round % 3, ..motor_racing() });
        assert_eq!(whole_turns(&track), 1);
        assert!(!limits(&track).is_empty() && track.squares().iter().any(|square| has(square, "red")));
        assert_unbroken_line(&track);
        assert_usable_pits(&track);
    }
}

#[test]
fn what_cannot_be_fitted_is_refused() {
    let mut chance = Stream::new(5);
    let scribble: Vec<Point> =
        (0..300).map(|_| Point::new(chance.below(500) as f64, chance.below(500) as f64)).collect();
    let usual = FitSettings::default;
    let refusals = [
        fit(&ell(), &FitSettings { lanes: limits::LANES + 1, ..usual() }),
        fit(&ell(), &FitSettings { squares: Some(11), ..usual() }),
        fit(&ell(), &FitSettings { squares: Some(limits::IMPORT_SQUARES + 1), ..usual() }),
        fit(&ell(), &FitSettings { start: Some(f64::NAN), ..usual() }),
        fit(&ell()[..2], &usual()),
        fit(&[], &FitSettings { closed: false, ..usual() }),
        fit(&points(&[(0.0, 0.0), (f64::NAN, 1.0), (5.0, 5.0)]), &usual()),
        fit(&scribble, &FitSettings { squares: Some(100), ..usual() }),
    ];
    insta::assert_snapshot!(refusals.map(|refusal| refusal.unwrap_err().to_string()).join("\n\n"));
}
