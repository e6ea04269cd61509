//! Cuts a centre line into rows of squares, and groups the rows into straights, bends and corners.

use std::ops::Range;

use kurbo::{Line, ParamCurveNearest, Point};

use super::road::{LANE_WIDTH, Road, side_of};
use crate::import::curve::{Curve, divide};
use crate::track::Side;

/// A section to be.
#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub shape: Shape,
    /// Its rows, counted along the longest lane from the line.
    pub rows: Range<usize>,
    /// For each lane, from the left.
    pub squares: Vec<usize>,
    pub through: Vec<Point>,
    /// Which way it turns.
    pub side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Straight,
    /// Curved, but too gently to slow a car.
    Bend,
    Corner,
}

impl Stretch {
    pub fn has_equal_lanes(&self) -> bool {
        self.squares.iter().all(|&count| count == self.rows.len())
    }
}

/// A row that turns this share of what the sharpest row turns is part of a corner.
const CORNER_ROW: f64 = 0.24;
/// A corner turns at least this far.
const CORNER_ANGLE: f64 = 25_f64.to_radians();
/// A straight strays no further than this from the line that it stands for.
const STRAIGHT_TOLERANCE: f64 = 0.14;
/// A point is written at least this often in a curve.
const ANGLE_BETWEEN_POINTS: f64 = 60_f64.to_radians();
const ROWS_BETWEEN_POINTS: f64 = 4.0;
/// Places kept in each row, to choose a curve's points from.
const PARTS: usize = 12;

/// The stretches of a centre line in order.
pub(super) fn stretches(curve: &Curve, road: Road) -> Vec<Stretch> {
    let rows = Rows::new(curve, road);
    let mut stretches = Vec::new();
    let mut done = 0;
    for corner in rows.corners() {
        rows.split_gentle(done..corner.start, &mut stretches);
        done = corner.end;
        stretches.push(rows.stretch(Shape::Corner, corner));
    }
    rows.split_gentle(done..road.squares, &mut stretches);
    stretches
}

/// The centre line, sampled [`PARTS`] times in each row. Rows are equally long in their outer lane.
struct Rows {
    road: Road,
    points: Vec<Point>,
    /// The angle turned since the line.
    headings: Vec<f64>,
}

impl Rows {
    fn new(curve: &Curve, road: Road) -> Self {
        let mut lengths = curve.step_lengths();
        let mut headings = vec![0.0];
        for (step, length) in lengths.iter_mut().enumerate() {
            let turn = (curve.turn(step) + curve.turn(curve.shifted(step, 1))) / 2.0;
            *length += road.outer_offset() * turn.abs();
            headings.push(headings[step] + turn);
        }
        let places = divide(&lengths, road.squares * PARTS);
        Self {
            road,
            points: places.iter().map(|place| curve.at(*place)).collect(),
            headings: places.iter().map(|place| place.read(&headings)).collect(),
        }
    }

    fn turn(&self, rows: &Range<usize>) -> f64 {
        self.headings[rows.end * PARTS] - self.headings[rows.start * PARTS]
    }

    /// The angle turned in a row, left and right alike.
    fn swing(&self, row: usize) -> f64 {
        self.headings[row * PARTS..=(row + 1) * PARTS].windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum()
    }

    fn corners(&self) -> Vec<Range<usize>> {
        let turns: Vec<f64> = (0..self.road.squares).map(|row| self.turn(&(row..row + 1))).collect();
        let threshold = CORNER_ROW * turns.iter().map(|turn| turn.abs()).fold(0.0, f64::max);
        let sides: Vec<_> =
            turns.iter().map(|&turn| (turn.abs() > threshold).then(|| side_of(turn))).collect();
        let mut corners: Vec<Range<usize>> = Vec::new();
        let mut start = 0;
        for run in sides.chunk_by(|a, b| a == b) {
            let rows = start..start + run.len();
            start = rows.end;
            if run[0].is_some() && self.turn(&rows).abs() >= CORNER_ANGLE {
                corners.push(rows);
            }
        }
        // A straight must meet its corner head on, so the rows that have begun to turn belong to the corner.
        for least in [threshold / 2.0, threshold] {
            for index in 0..corners.len() {
                let Range { start, end } = corners[index];
                let free_from = index.checked_sub(1).map_or(0, |before| corners[before].end);
                let free_until = corners.get(index + 1).map_or(turns.len(), |after| after.start);
                corners[index].start -= usize::from(start > free_from && self.swing(start - 1) > least);
                corners[index].end += usize::from(end < free_until && self.swing(end) > least);
            }
        }
        corners
    }

    fn is_straight(&self, rows: &Range<usize>) -> bool {
        let points = &self.points[rows.start * PARTS..=rows.end * PARTS];
        let chord = Line::new(points[0], points[points.len() - 1]);
        let tolerance = STRAIGHT_TOLERANCE + 0.006 * rows.len().min(20) as f64;
        points
            .iter()
            .step_by(PARTS / 2)
            .all(|point| chord.nearest(*point, 1e-6).distance_sq.sqrt() < tolerance)
    }

    /// Adds the road between two corners: its long straights, and bends for the rest.
    fn split_gentle(&self, rows: Range<usize>, stretches: &mut Vec<Stretch>) {
        /// A bend shorter than this is not worth a section.
        const SHORTEST_BEND: usize = 3;
        const SHORTEST_STRAIGHT: usize = 8;
        if rows.is_empty() {
            return;
        }
        if self.is_straight(&rows) {
            return stretches.push(self.stretch(Shape::Straight, rows));
        }
        let leaves_room = |rest: usize| rest == 0 || rest >= SHORTEST_BEND;
        let is_true = |part: &Range<usize>| self.turn(part).abs() < 0.12 && self.is_straight(part);
        let mut done = rows.start;
        let mut start = rows.start;
        while start + SHORTEST_STRAIGHT <= rows.end {
            let ends = (start + SHORTEST_STRAIGHT..=rows.end).take_while(|&end| is_true(&(start..end)));
            match ends.filter(|end| leaves_room(rows.end - end) && leaves_room(start - done)).last() {
                Some(end) => {
                    self.add_bend(done..start, stretches);
                    stretches.push(self.stretch(Shape::Straight, start..end));
                    done = end;
                    start = end + SHORTEST_BEND;
                }
                None => start += 1,
            }
        }
        self.add_bend(done..rows.end, stretches);
    }

    /// A long sweep is gentle row by row, and still a corner.
    fn add_bend(&self, rows: Range<usize>, stretches: &mut Vec<Stretch>) {
        if !rows.is_empty() {
            let is_corner = self.turn(&rows).abs() > 3.0 * CORNER_ANGLE;
            stretches.push(self.stretch(if is_corner { Shape::Corner } else { Shape::Bend }, rows));
        }
    }

    fn stretch(&self, shape: Shape, rows: Range<usize>) -> Stretch {
        let turn = self.turn(&rows);
        let side = side_of(turn);
        let squares_in = |lane: usize| {
            let from_outside = lane.abs_diff(self.road.edge_lane(side.opposite()));
            let saved = (from_outside as f64 * LANE_WIDTH * turn.abs()).round() as usize;
            if shape == Shape::Corner { rows.len().saturating_sub(saved).max(1) } else { rows.len() }
        };
        Stretch {
            shape,
            squares: (0..self.road.lanes).map(squares_in).collect(),
            through: if shape == Shape::Straight {
                vec![self.points[rows.start * PARTS]]
            } else {
                self.through(&rows)
            },
            side,
            rows,
        }
    }

    /// Points for a curve, closer together where it turns more.
    fn through(&self, rows: &Range<usize>) -> Vec<Point> {
        let first = rows.start * PARTS;
        let needs: Vec<f64> = self.headings[first..=rows.end * PARTS]
            .windows(2)
            .map(|pair| (pair[1] - pair[0]).abs() / ANGLE_BETWEEN_POINTS)
            .map(|turning| turning.hypot(1.0 / (ROWS_BETWEEN_POINTS * PARTS as f64)))
            .collect();
        let count = (needs.iter().sum::<f64>().round() as usize).max(2);
        let places = divide(&needs, count).into_iter().take(count);
        places
            .map(|at| self.points[first + at.step].lerp(self.points[first + at.step + 1], at.share))
            .collect()
    }
}
