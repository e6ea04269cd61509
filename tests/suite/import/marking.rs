//! Marks that follow the shape of the road.

use std::f64::consts::TAU;

use chicane::import::{FitSettings, Marker};
use chicane::picture::Layout;
use chicane::track::edit::{Edit, apply};
use chicane::track::{MarkDeclaration, MarkValue, Track};
use kurbo::Point;

use super::fit::{ell, fitted, motor_racing, points};
use crate::racing::{assert_unbroken_line, has, limits};
use crate::track::track;

fn after(old: &Track, edits: &[Edit]) -> Track {
    track(&apply(old.source(), edits).unwrap().text)
}

fn marked(old: &Track, edits: impl Fn(&Marker<'_>) -> Vec<Edit>) -> Track {
    after(old, &edits(&Marker::new(old, &Layout::new(old), &motor_racing().marks)))
}

/// Whether the row after a limit turns more than the one before it, for each limit.
fn limits_stand_at_entries(track: &Track) -> Vec<bool> {
    let is_in_a_turn = |distance: i32| {
        let square = track.squares().iter().find(|square| square.distance == distance).unwrap();
        track.sections()[square.section].name.starts_with("Turn")
    };
    limits(track)
        .iter()
        .map(|(at, _)| !is_in_a_turn(*at) && (1..=2).any(|on| is_in_a_turn(at + on)))
        .collect()
}

#[test]
fn both_loops_of_a_figure_of_eight_are_marked_alike() {
    for (squares, height) in [(70, 150.0), (90, 200.0), (120, 260.0), (160, 120.0)] {
        let at = |step: u32| TAU * f64::from(step) / 200.0;
        let eight: Vec<Point> = (0..200)
            .map(|step| Point::new(450.0 * at(step).cos(), height * (2.0 * at(step)).sin()))
            .collect();
        let track = fitted(&eight, &FitSettings { squares: Some(squares), ..motor_racing() });
        let layout = Layout::new(&track);
        let count = |mark: &str, side: f64| {
            let is_there = |id: &_| has(track.square(*id), mark) && layout.square(*id).centre.x * side > 0.0;
            track.square_ids().filter(is_there).count()
        };
        let (left, right) = (count("red", -1.0), count("red", 1.0));
        assert!(left.min(right) * 4 >= left.max(right) * 3 && left > 0, "{squares}: {left} and {right}");
        assert!(count("limit", -1.0).min(count("limit", 1.0)) > 0, "{squares}");
    }
}

#[test]
fn a_wide_bend_of_180_degrees_is_marked_beside_sharper_corners() {
    let sweep = (0..=20)
        .map(|step| TAU * f64::from(step) / 40.0)
        .map(|at| (1000.0 + 300.0 * at.sin(), -300.0 * at.cos()));
    let zigzag = [
        (0.0, 300.0),
        (0.0, 180.0),
        (400.0, 120.0),
        (0.0, 0.0),
        (400.0, -120.0),
        (0.0, -180.0),
        (0.0, -300.0),
    ];
    let corners: Vec<_> = [(500.0, -300.0)].into_iter().chain(sweep).chain(zigzag).collect();
    let track = fitted(&points(&corners), &FitSettings { squares: Some(150), ..motor_racing() });
    let layout = Layout::new(&track);
    let apex =
        track.square_ids().max_by(|a, b| layout.square(*a).centre.x.total_cmp(&layout.square(*b).centre.x));
    let apex = track.square(apex.unwrap());
    assert!(has(apex, "red"));
    assert!(limits(&track).iter().any(|(at, _)| (0..25).contains(&(apex.distance - at))));
}

#[test]
fn marking_a_fresh_import_again_changes_nothing() {
    let fresh = fitted(&ell(), &motor_racing());
    assert_eq!(Marker::new(&fresh, &Layout::new(&fresh), &motor_racing().marks).mark_again(None), []);
}

#[test]
fn a_reversed_track_gets_its_limits_back_before_its_corners() {
    let fresh = fitted(&ell(), &FitSettings { squares: Some(110), ..motor_racing() });
    assert!(limits_stand_at_entries(&fresh).iter().all(|it| *it));
    let reversed = after(&fresh, &[Edit::Reverse]);
    assert!(limits_stand_at_entries(&reversed).contains(&false));
    let numbers = |track: &Track| {
        let mut numbers: Vec<i32> = limits(track).iter().map(|(_, number)| *number).collect();
        numbers.sort();
        numbers
    };
    let moved = marked(&reversed, |marker| marker.limits_to_entries());
    assert_eq!(numbers(&moved), numbers(&fresh));
    assert!(limits_stand_at_entries(&moved).iter().all(|it| *it));
    assert!(
        limits_stand_at_entries(&marked(&reversed, |marker| marker.mark_again(None))).iter().all(|it| *it)
    );
}

#[test]
fn marking_one_section_again_leaves_the_others() {
    let fresh = fitted(&ell(), &motor_racing());
    let paint_all = Edit::Mark {
        name: "red".into(),
        squares: fresh.square_ids().collect(),
        value: Some(MarkValue::Flag),
    };
    let mended = marked(&after(&fresh, &[paint_all]), |marker| marker.mark_again(Some(0)));
    assert!(mended.squares().iter().all(|square| has(square, "red") == (square.section != 0)));
    assert_unbroken_line(&mended);
}

#[test]
fn a_racing_line_is_mended_where_a_lane_has_gone() {
    let fresh = fitted(&ell(), &FitSettings { lanes: 3, ..motor_racing() });
    let cut =
        fresh.squares().iter().find(|square| has(square, "line") && square.lane == 2 && square.distance > 20);
    let cut = cut.unwrap().section;
    let mut lane_lengths: Vec<Vec<u32>> = fresh.file().lane_lengths().collect();
    lane_lengths[cut].truncate(2);
    let narrowed = after(&fresh, &[Edit::Resize { usual_lanes: 3, lane_lengths }]);
    let is_broken =
        |track: &Track| Marker::new(track, &Layout::new(track), &motor_racing().marks).line_break().is_some();
    assert!(is_broken(&narrowed) && !is_broken(&fresh));
    let mended = marked(&narrowed, |marker| marker.mend_line());
    assert_unbroken_line(&mended);
    let mut far =
        mended.squares().iter().zip(narrowed.squares()).filter(|(it, _)| it.section.abs_diff(cut) > 1);
    assert!(far.all(|(new, old)| new.marks == old.marks));
}

#[test]
fn a_limit_between_rows_stands_where_its_corner_begins() {
    let mut settings = motor_racing();
    settings.marks = vec![MarkDeclaration { is_between_rows: true, ..settings.marks[1].clone() }];
    let track = fitted(&ell(), &FitSettings { squares: Some(110), ..settings });
    assert!(track.lines().len() >= 4 && limits(&track).is_empty());
    assert!(
        track
            .lines()
            .iter()
            .all(|line| line.row <= 2 && track.sections()[line.section].name.starts_with("Turn"))
    );
}
