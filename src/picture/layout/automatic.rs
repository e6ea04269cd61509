//! Invents a shape for a track that has no points, bending it where its lanes say that it has corners.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use kurbo::{Point, Rect, Vec2};

use super::LANE_SHARE;
use crate::picture::box_tree::BoxTree;
use crate::picture::geometry::{bounds_of, fractions};
use crate::track::{Section, SectionEntry, Side, Track};

/// An open road of no more squares than this is never folded into rows.
const LONGEST_STRAIGHT: f64 = 24.0;
/// A longer one is, if it would take this many times the area otherwise.
const MOST_ROOM: f64 = 1.5;

/// A stretch of even bend. Lengths are in squares.
#[derive(Clone, Copy, Debug)]
struct Arc {
    length: f64,
    /// Positive to the right.
    turn: f64,
}

/// A point and a heading in radians.
type Pose = (Point, f64);

impl Arc {
    fn pose_at(self, (start, heading): Pose, fraction: f64) -> Pose {
        let half = self.turn * fraction / 2.0;
        let chord = self.length * fraction * if half.abs() < 1e-9 { 1.0 } else { half.sin() / half };
        (start + Vec2::from_angle(heading + half) * chord, heading + 2.0 * half)
    }
}

/// The `through` points of each main section.
pub(super) fn points(track: &Track, square_length: f64) -> Vec<Vec<Point>> {
    let sections = track.main_sections();
    let lanes = sections.iter().map(|section| section.lanes.len()).max().unwrap_or(1);
    let branch_room = if sections.len() < track.sections().len() { 1.5 } else { 0.0 };
    let width = (lanes as f64 + branch_room) * LANE_SHARE;
    let corners = corners(sections, &track.file().sections);
    let shaped = if track.is_closed() { closed_lap(&corners) } else { open_road(&corners, width) };
    let mut points = match shaped.filter(|arcs| is_clear(arcs, width)) {
        Some(arcs) => points_on_own_arcs(&arcs),
        None if track.is_closed() => points_on(&oval(&corners, width, sign(sections[0].inside)), &corners),
        None => points_on(&rows(&corners, width), &corners),
    };
    let end = points.pop().filter(|_| !track.is_closed());
    if let Some(last) = points.last_mut().filter(|last| last.len() > 1) {
        last.extend(end.into_iter().flatten());
    }
    points.iter_mut().flatten().for_each(|point| *point = (point.to_vec2() * square_length).to_point());
    points
}

/// The sections, with a turn of 1 or -1 in each corner. Where the lanes show too few, a marked section is one too.
fn corners(sections: &[Section], entries: &[SectionEntry]) -> Vec<Arc> {
    let has_inside = |(section, entry): (&Section, &SectionEntry)| {
        entry.inside.is_some() || section.lanes.first().map(Vec::len) != section.lanes.last().map(Vec::len)
    };
    let are_few = sections.iter().zip(entries).filter(|&pair| has_inside(pair)).count() < 2;
    let arc = |(section, entry): (&Section, &SectionEntry)| {
        let is_corner = has_inside((section, entry)) || (are_few && !entry.marks.is_empty());
        Arc { length: section.length() as f64, turn: if is_corner { sign(section.inside) } else { 0.0 } }
    };
    sections.iter().zip(entries).map(arc).collect()
}

fn sign(inside: Side) -> f64 {
    if inside == Side::Right { 1.0 } else { -1.0 }
}

fn total_length(arcs: &[Arc]) -> f64 {
    arcs.iter().map(|arc| arc.length).sum()
}

/// Where each arc begins, and then the end.
fn poses(arcs: &[Arc]) -> Vec<Pose> {
    let mut poses = vec![(Point::ZERO, 0.0)];
    for arc in arcs {
        poses.push(arc.pose_at(poses[poses.len() - 1], 1.0));
    }
    poses
}

/// Shares a whole turn among the corners, then nudges turns and lengths until the ends meet.
fn closed_lap(corners: &[Arc]) -> Option<Vec<Arc>> {
    let way_round = corners.iter().map(|arc| arc.turn * arc.length).sum::<f64>().signum();
    let against = corners.iter().filter(|arc| arc.turn == -way_round).count() as f64;
    let along = corners.iter().filter(|arc| arc.turn == way_round).count() as f64;
    let share = (TAU + against * FRAC_PI_4) / along;
    if along < 2.0 {
        return None;
    }
    let turned =
        |arc: &Arc| Arc { turn: arc.turn * if arc.turn == way_round { share } else { FRAC_PI_4 }, ..*arc };
    let mut arcs: Vec<Arc> = corners.iter().map(turned).collect();
    for _ in 0..20 {
        close_gap(&mut arcs, corners);
    }
    let is_shut = poses(&arcs)[arcs.len()].0.distance(Point::ZERO) < 0.01;
    let is_fair = |(arc, wanted): (&Arc, &Arc)| {
        (0.75..1.6).contains(&(arc.length / wanted.length)) && arc.turn * wanted.turn >= 0.0
    };
    (is_shut && arcs.iter().zip(corners).all(is_fair)).then_some(arcs)
}

/// One Newton step: the smallest change that brings the end to the start and keeps the whole turn.
fn close_gap(arcs: &mut [Arc], corners: &[Arc]) {
    /// How much more readily a corner opens or tightens, in radians, than a section stretches.
    const BENDING: f64 = 3.0;
    let poses = poses(arcs);
    let end = poses[arcs.len()].0;
    let is_corner = |index: &usize| corners[*index].turn != 0.0;
    let swing = |index: usize| (end - arcs[index].pose_at(poses[index], 0.5).0).turn_90();
    let turning = (0..arcs.len()).filter(is_corner);
    let mean_swing = turning.clone().map(swing).fold(Vec2::ZERO, |sum, it| sum + it) / turning.count() as f64;
    // How the end moves when a section stretches, and when it turns at the cost of all the corners.
    let effects = (0..arcs.len()).map(|index| {
        let bend = if is_corner(&index) { swing(index) - mean_swing } else { Vec2::ZERO };
        [poses[index + 1].0 - poses[index].0, bend * BENDING]
    });
    let effects: Vec<[Vec2; 2]> = effects.collect();
    let sum = |part: fn(&Vec2) -> f64| effects.iter().flatten().map(part).sum::<f64>();
    let (xx, xy, yy) = (sum(|it| it.x * it.x), sum(|it| it.x * it.y), sum(|it| it.y * it.y));
    let pull = Vec2::new(xy * end.y - yy * end.x, xy * end.x - xx * end.y) / (xx * yy - xy * xy).max(1e-9);
    for (arc, [stretch, bend]) in arcs.iter_mut().zip(effects) {
        arc.length *= 1.0 + stretch.dot(pull).clamp(-0.3, 0.3);
        arc.turn += BENDING * bend.dot(pull);
    }
}

/// Turns at each corner, but never back on itself. Nothing if folding it into rows would make a far smaller board.
fn open_road(corners: &[Arc], width: f64) -> Option<Vec<Arc>> {
    let mut heading: f64 = 0.0;
    let arcs = corners.iter().map(|arc| {
        let turn = (heading + arc.turn * (arc.length / width).min(PI)).clamp(-FRAC_PI_2, FRAC_PI_2) - heading;
        heading += turn;
        Arc { turn, ..*arc }
    });
    let arcs: Vec<Arc> = arcs.collect();
    let room = |arcs: &[Arc]| {
        let points = arcs
            .iter()
            .zip(poses(arcs))
            .flat_map(|(arc, start)| fractions(4).map(move |at| arc.pose_at(start, at).0));
        bounds_of(points).inflate(width, width)
    };
    let (own, folded) = (room(&arcs), room(&rows(corners, width)));
    let is_compact =
        own.area() < MOST_ROOM * folded.area() && own.size().max_side() < 2.0 * folded.size().max_side();
    (is_compact || total_length(corners) <= LONGEST_STRAIGHT).then_some(arcs)
}

/// Whether no corner is too tight and no two stretches come too close.
fn is_clear(arcs: &[Arc], width: f64) -> bool {
    let mut samples: Vec<(Point, f64)> = Vec::new();
    let mut covered = 0.0;
    for (arc, start) in arcs.iter().zip(poses(arcs)) {
        let sample = |at| (arc.pose_at(start, at).0, covered + arc.length * at);
        samples.extend(fractions(arc.length.ceil() as usize).skip(1).map(sample));
        covered += arc.length;
    }
    let tree = BoxTree::new(samples.iter().map(|(point, _)| Rect::from_center_size(*point, (width, width))));
    let are_apart = |(a, b): (usize, usize)| {
        let along = samples[b].1 - samples[a].1;
        along.min(covered - along) < 2.0 * width || samples[a].0.distance(samples[b].0) > width
    };
    arcs.iter().all(|arc| arc.turn.abs() * width * 0.55 <= arc.length) && tree.touching_pairs().all(are_apart)
}

/// Two straights and two half circles, with the line in the middle of a straight.
fn oval(sections: &[Arc], width: f64, way_round: f64) -> Vec<Arc> {
    let lap = total_length(sections);
    let bend = Arc { length: (0.28 * lap).max(PI * width), turn: way_round * PI };
    let straight = |share: f64| Arc { length: (lap / 2.0 - bend.length).max(0.0) * share, turn: 0.0 };
    vec![straight(0.5), bend, straight(1.0), bend, straight(0.5)]
}

/// To and fro down the page.
fn rows(sections: &[Arc], width: f64) -> Vec<Arc> {
    let bend = PI * (width / 2.0 + 1.0);
    let road = total_length(sections);
    let count = (road / (1.5 * (width + 2.0))).sqrt().round().min(road / bend / 2.0).max(1.0);
    let straight = Arc { length: (road - (count - 1.0) * bend) / count, turn: 0.0 };
    let bends =
        (1..count as usize).map(|row| Arc { length: bend, turn: if row % 2 == 1 { PI } else { -PI } });
    [straight].into_iter().chain(bends.flat_map(|bend| [bend, straight])).collect()
}

/// The points of sections that are one arc each, and then the end.
fn points_on_own_arcs(arcs: &[Arc]) -> Vec<Vec<Point>> {
    let poses = poses(arcs);
    let own = |(arc, &start): (&Arc, &Pose)| {
        let steps = if arc.turn == 0.0 { 1 } else { (arc.turn.abs() / FRAC_PI_2).ceil().max(2.0) as usize };
        fractions(steps).take(steps).map(|at| arc.pose_at(start, at).0).collect()
    };
    arcs.iter().zip(&poses).map(own).chain([vec![poses[arcs.len()].0]]).collect()
}

/// The points of sections that share `path` by their lengths, and then the end.
fn points_on(path: &[Arc], sections: &[Arc]) -> Vec<Vec<Point>> {
    let poses = poses(path);
    let mut starts = vec![0.0];
    path.iter().for_each(|arc| starts.push(starts[starts.len() - 1] + arc.length));
    let arc_at = |distance: f64| starts.partition_point(|&start| start <= distance).clamp(1, path.len()) - 1;
    let point = |distance: f64| {
        let arc = arc_at(distance);
        path[arc].pose_at(poses[arc], (distance - starts[arc]) / path[arc].length.max(1e-9)).0
    };
    let spacing =
        path.iter().filter(|arc| arc.turn != 0.0).map(|arc| arc.length / 5.0).fold(f64::MAX, f64::min);
    let scale = total_length(path) / total_length(sections);
    let mut covered = 0.0;
    let own = |section: &Arc| {
        let (from, length) = (covered, section.length * scale);
        covered += length;
        let is_straight = arc_at(from) == arc_at(covered) && path[arc_at(from)].turn == 0.0;
        let steps = if is_straight { 1 } else { (length / spacing).ceil().max(2.0) as usize };
        fractions(steps).take(steps).map(|at| point(from + length * at)).collect()
    };
    sections.iter().map(own).chain([vec![poses[path.len()].0]]).collect()
}
