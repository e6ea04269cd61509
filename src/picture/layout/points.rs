//! Gives every main section points to run through, where the file gives it none.

use std::f64::consts::PI;

use kurbo::{Point, Vec2};

use super::{LANE_SHARE, USUAL_SQUARE_LENGTH, invent};
use crate::picture::ribbon::{bounds_of, turn, unit};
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
    let squares: Vec<f64> = track.sections()[..points.len()].iter().map(|it| it.length() as f64).collect();
    let stated_length = file.lane_width.map(|width| width / LANE_SHARE);
    let extent = bounds_of(points.iter().flatten().copied());
    let square_length = if extent.size().max_side() < 1e-9 {
        let square_length = stated_length.unwrap_or(USUAL_SQUARE_LENGTH);
        points = invent::points(track, square_length);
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
        fill_gaps(&mut points, &lengths, extent.center());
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
        let length: f64 = path.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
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

/// Spreads sections with no points along an arc of the right length, which bulges away from `middle`.
fn fill_gaps(points: &mut [Vec<Point>], lengths: &[f64], middle: Point) {
    let count = points.len();
    let placed: Vec<usize> = (0..count).filter(|&index| !points[index].is_empty()).collect();
    for before in placed {
        let gap: Vec<usize> =
            (1..count).map(|on| (before + on) % count).take_while(|&it| points[it].is_empty()).collect();
        let Some(last) = gap.last() else { continue };
        let (start, end) = (points[before][points[before].len() - 1], points[(last + 1) % count][0]);
        let mut covered = lengths[before] / points[before].len() as f64;
        let total = covered + gap.iter().map(|&index| lengths[index]).sum::<f64>();
        let side = if turn(end - start, middle - start) < 0.0 { -1.0 } else { 1.0 };
        let half_turn = side * half_turn_of_arc(start.distance(end) / total);
        for index in gap {
            let steps = if half_turn == 0.0 { 1 } else { 3 };
            let fraction = |step| (covered + lengths[index] * f64::from(step) / f64::from(steps)) / total;
            points[index] = (0..steps).map(|step| on_arc(start, end, half_turn, fraction(step))).collect();
            covered += lengths[index];
        }
    }
}

/// Half the angle of the arc whose chord is this share of its length; nothing if it is nearly straight.
fn half_turn_of_arc(chord_share: f64) -> f64 {
    if chord_share > 0.85 {
        return 0.0;
    }
    (1..28).map(|tenths| f64::from(tenths) / 10.0).find(|half| half.sin() / half < chord_share).unwrap_or(2.8)
}

fn on_arc(start: Point, end: Point, half_turn: f64, fraction: f64) -> Point {
    if half_turn == 0.0 {
        return start.lerp(end, fraction);
    }
    let reach = start.distance(end) * (half_turn * fraction).sin() / half_turn.sin();
    start + Vec2::from_angle((end - start).angle() - half_turn * (1.0 - fraction)) * reach
}

/// Gives the last section of an open road an end, if it has only a start: it carries straight on.
fn run_out(plans: &mut [Plan], length: f64) {
    let Some((last, others)) = plans.split_last_mut() else { return };
    last.is_straight = last.points.len() <= 2;
    let [start] = last.points[..] else { return };
    let heading = match others.last().map(|plan| plan.points.as_slice()) {
        Some([.., far, near]) => {
            // A bend goes on turning after its last chord, by about half as much as it did into it.
            let chord = start - *near;
            Vec2::from_angle(chord.angle() + turn(*near - *far, chord) / 2.0)
        }
        Some([only]) => unit(start - *only),
        _ => Vec2::new(1.0, 0.0),
    };
    last.points.push(start + heading * length);
}
