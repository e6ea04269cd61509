//! Gives every main section points to run through, where the file gives it none.

use std::f64::consts::PI;

use kurbo::{CubicBez, ParamCurve, ParamCurveArclen, Point, Vec2};

use super::{LANE_SHARE, USUAL_SQUARE_LENGTH, automatic};
use crate::picture::geometry::{bounds_of, length_through, turn, unit};
use crate::track::Track;

/// The points of one section. The last section of an open road includes its end.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub points: Vec<Point>,
    pub is_straight: bool,
}

/// A plan for each main section, and the width of a lane.
pub(super) fn plan_main_road(track: &Track) -> (Vec<Plan>, f64) {
    let file = track.file();
    let mut points: Vec<Vec<Point>> = file.sections.iter().map(|section| section.through.clone()).collect();
    let squares: Vec<f64> = track.main_sections().iter().map(|it| it.length() as f64).collect();
    let stated_length = file.lane_width.map(|width| width / LANE_SHARE);
    let extent = bounds_of(points.iter().flatten().copied());
    let square_length = if extent.size().max_side() < 1e-9 {
        let square_length = stated_length.unwrap_or(USUAL_SQUARE_LENGTH);
        points = automatic::points(track, square_length);
        points.iter_mut().flatten().for_each(|point| *point += extent.origin().to_vec2());
        square_length
    } else {
        let measured = usual_square_length(&points, &squares, file.closed);
        let square_length =
            measured.or(stated_length).unwrap_or(extent.size().max_side() * PI / f64::from(track.length()));
        let lengths: Vec<f64> = squares.iter().map(|squares| squares * square_length).collect();
        if !file.closed {
            place_ends(&mut points, &lengths);
        }
        fill_gaps(&mut points, &lengths, extent.center(), file.closed);
        square_length
    };
    let mut plans: Vec<Plan> =
        points.into_iter().map(|points| Plan { is_straight: points.len() == 1, points }).collect();
    if !file.closed {
        run_out(&mut plans, squares[squares.len() - 1] * square_length);
    }
    (plans, file.lane_width.unwrap_or(square_length * LANE_SHARE))
}

/// The median length of the squares in sections whose start and end are both given.
fn usual_square_length(points: &[Vec<Point>], squares: &[f64], is_closed: bool) -> Option<f64> {
    let measure = |(index, own): (usize, &Vec<Point>)| {
        let is_end = index + 1 == points.len() && !is_closed;
        let end = if is_end { None } else { Some(points[(index + 1) % points.len()].first()?) };
        let path: Vec<Point> = own.iter().chain(end).copied().collect();
        let length = length_through(&path);
        (length > 1e-9).then_some((length / squares[index], squares[index]))
    };
    let mut lengths: Vec<(f64, f64)> = points.iter().enumerate().filter_map(measure).collect();
    lengths.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut to_middle = lengths.iter().map(|(_, squares)| squares).sum::<f64>() / 2.0;
    let median = lengths.iter().find(|(_, squares)| {
        to_middle -= squares;
        to_middle <= 0.0
    });
    median.map(|(length, _)| *length)
}

/// Carries an open road straight on before its first point and after its last.
fn place_ends(points: &mut [Vec<Point>], lengths: &[f64]) {
    let given: Vec<Point> = points.concat();
    let (first, last) = (given[0], given[given.len() - 1]);
    let back = unit(given.iter().find(|&&point| point != first).map_or(Vec2::ZERO, |&point| first - point));
    let on = unit(given.iter().rfind(|&&point| point != last).map_or(Vec2::ZERO, |&point| last - point));
    let placed = || points.iter().enumerate().filter(|(_, own)| !own.is_empty()).map(|(index, _)| index);
    let (first_placed, last_placed) = (placed().next().unwrap_or(0), placed().next_back().unwrap_or(0));
    for index in (0..first_placed).rev() {
        points[index] = vec![points[index + 1][0] + back * lengths[index]];
    }
    for index in last_placed + 1..points.len() {
        let before = &points[index - 1];
        points[index] = vec![before[before.len() - 1] + on * lengths[index - 1] / before.len() as f64];
    }
}

/// Spreads each run of sections with no points along a curve that meets its neighbours and is long enough.
/// Where they leave its direction open, it bulges away from `middle`.
fn fill_gaps(points: &mut [Vec<Point>], lengths: &[f64], middle: Point, is_closed: bool) {
    let count = points.len();
    let placed: Vec<usize> = (0..count).filter(|&index| !points[index].is_empty()).collect();
    for before in placed {
        let following = (1..count).map(|on| (before + on) % count);
        let gap: Vec<usize> = following.take_while(|&index| points[index].is_empty()).collect();
        let Some(after) = gap.last().map(|last| (last + 1) % count) else { continue };
        let section = |index: usize, exists: bool| if exists { &points[index % count][..] } else { &[] };
        let earlier = section(before + count - 1, is_closed || before > 0);
        let later = section(after + 1, is_closed || after + 1 < count);
        let leaving =
            last_heading(&[if points[before].len() == 1 { earlier } else { &[] }, &points[before]].concat());
        let mut onward: Vec<Point> = points[after].iter().chain(later.first()).take(3).copied().collect();
        onward.reverse();
        let arriving = last_heading(&onward).map(|heading| -heading);

        let (mut start, end) = (points[before][points[before].len() - 1], points[after][0]);
        let mut covered = lengths[before] / points[before].len() as f64;
        if let (Some(heading), 1) = (leaving, points[before].len()) {
            start += heading * covered;
            covered = 0.0;
        }
        let total = covered + gap.iter().map(|&index| lengths[index]).sum::<f64>();
        let side = if turn(end - start, middle - start) < 0.0 { -1.0 } else { 1.0 };
        let half_turn = side * half_turn_of_arc(start.distance(end) / total);
        let on_arc = |turn: f64| Vec2::from_angle((end - start).angle() + turn);
        let (leaving, arriving) =
            (leaving.unwrap_or(on_arc(-half_turn)), arriving.unwrap_or(on_arc(half_turn)));
        let (curve, length) = curve_of_length((start, leaving), (end, arriving), total);
        for index in gap {
            let share = |step: u32| (covered + lengths[index] * f64::from(step) / 3.0) / total;
            points[index] = (0..3)
                .map(|step| curve.eval(curve.inv_arclen(share(step) * length, length * 1e-4)))
                .collect();
            covered += lengths[index];
        }
    }
}

/// The direction in which a path ends. A bend goes on turning after its last chord, by half as much as into it.
fn last_heading(path: &[Point]) -> Option<Vec2> {
    match *path {
        [.., far, near, last] => {
            Some(Vec2::from_angle((last - near).angle() + turn(near - far, last - near) / 2.0))
        }
        [.., near, last] => Some(unit(last - near)),
        _ => None,
    }
}

/// A curve between two points with headings that is about `length` long, or longer if it must be; and its length.
fn curve_of_length(
    (start, leaving): (Point, Vec2),
    (end, arriving): (Point, Vec2),
    length: f64,
) -> (CubicBez, f64) {
    let shortest = start.distance(end) / (1.5 + 1.5 * (turn(leaving, arriving) / 2.0).cos());
    let with_handles = |step: u32| {
        let handle = shortest + length * f64::from(step) / 20.0;
        let curve = CubicBez::new(start, start + leaving * handle, end - arriving * handle, end);
        (curve, curve.arclen(length * 1e-4).max(1e-9))
    };
    (0..20).map(with_handles).find(|(_, found)| *found >= 0.8 * length).unwrap_or_else(|| with_handles(0))
}

/// Half the angle of the arc whose chord is this share of its length; nothing if it is nearly straight.
fn half_turn_of_arc(chord_share: f64) -> f64 {
    if chord_share > 0.85 {
        return 0.0;
    }
    (1..28).map(|tenths| f64::from(tenths) / 10.0).find(|half| half.sin() / half < chord_share).unwrap_or(2.8)
}

/// Gives the last section of an open road an end, if it has only a start: it carries straight on.
fn run_out(plans: &mut [Plan], length: f64) {
    let Some((last, others)) = plans.split_last_mut() else { return };
    last.is_straight = last.points.len() <= 2;
    let [start] = last.points[..] else { return };
    let approach = others.last().map_or(&[][..], |plan| &plan.points);
    let heading = last_heading(&[approach, &[start]].concat()).unwrap_or(Vec2::new(1.0, 0.0));
    last.points.push(start + heading * length);
}
