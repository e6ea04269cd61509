//! Finds the corners of a drawn track, and how slow each is. Only the shape counts, not where the sections are cut.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use crate::picture::geometry::turn;
use crate::picture::{LANE_SHARE, Layout};
use crate::track::{Side, SquareId, Track};

/// A corner turns at least this far.
const LEAST_ANGLE: f64 = 30_f64.to_radians();
/// One that turns this far is a hairpin, however wide.
const HAIRPIN_ANGLE: f64 = 135_f64.to_radians();
/// A row that turns this share of what its corner's sharpest row does belongs to the corner.
const SHARE_OF_SHARPEST: f64 = 0.3;
/// Corners whose speeds differ by less than this factor are treated alike.
pub(super) const ALIKE: f64 = 1.12;

/// One row of the main road. Its position among them is its squares' distance.
pub(super) struct Row {
    pub section: usize,
    /// From 1 within its section.
    pub number: u32,
    /// Positive to the right.
    turn: f64,
    /// Along the middle of the road, in squares of the usual length.
    length: f64,
}

pub(super) struct Corner {
    pub rows: Range<usize>,
    pub side: Side,
    angle: f64,
    /// Of the widest arc that the road has room for, in squares. A car's speed goes by it.
    pub radius: f64,
}

impl Corner {
    pub fn is_hairpin(&self) -> bool {
        self.angle >= HAIRPIN_ANGLE
    }
}

/// The main road row by row, and its corners in order.
pub(super) struct Course<'a> {
    pub track: &'a Track,
    pub rows: Vec<Row>,
    pub corners: Vec<Corner>,
}

impl<'a> Course<'a> {
    pub fn new(track: &'a Track, layout: &Layout) -> Self {
        let mut rows = Vec::new();
        for (index, (section, road)) in track.main_sections().iter().zip(layout.roads()).enumerate() {
            for number in 1..=section.length() {
                let [from, to] =
                    [number - 1, number].map(|edge| road.at(edge as f64 / section.length() as f64));
                let length = from.point.distance(to.point) * LANE_SHARE / layout.lane_width();
                rows.push(Row {
                    section: index,
                    number: number as u32,
                    turn: turn(from.heading, to.heading),
                    length,
                });
            }
        }
        let mut course = Self { track, rows, corners: Vec::new() };
        course.corners = course.bends().into_iter().flat_map(|bend| course.corners_of(bend)).collect();
        course
    }

    /// The runs of rows that turn one way.
    fn bends(&self) -> Vec<Range<usize>> {
        // Less than a ring turns in each row, so that even the widest sweep counts.
        let least = (0.7 * TAU / self.rows.len() as f64).min(0.04);
        let side = |row: &Row| (row.turn.abs() > least).then_some(row.turn > 0.0);
        let mut bends = Vec::new();
        let mut start = 0;
        for run in self.rows.chunk_by(|a, b| side(a) == side(b)) {
            bends.extend(side(&run[0]).map(|_| start..start + run.len()));
            start += run.len();
        }
        bends
    }

    /// The parts of a bend that turn sharply, by its own measure.
    fn corners_of(&self, bend: Range<usize>) -> Vec<Corner> {
        let mut corners = Vec::new();
        let mut waiting = vec![bend];
        while let Some(part) = waiting.pop() {
            let sharpness = |row: usize| self.rows[row].turn.abs();
            let Some(apex) = part.clone().max_by(|&a, &b| sharpness(a).total_cmp(&sharpness(b))) else {
                continue;
            };
            let is_within = |row: &usize| sharpness(*row) >= SHARE_OF_SHARPEST * sharpness(apex);
            let start = (part.start..=apex).rev().take_while(is_within).last().unwrap_or(apex);
            let end = (apex..part.end).take_while(is_within).last().unwrap_or(apex) + 1;
            corners.extend(self.corner(start..end));
            waiting.extend([part.start..start, end..part.end]);
        }
        corners.sort_by_key(|corner| corner.rows.start);
        corners
    }

    fn corner(&self, rows: Range<usize>) -> Option<Corner> {
        let turned: f64 = self.rows[rows.clone()].iter().map(|row| row.turn).sum();
        let length: f64 = self.rows[rows.clone()].iter().map(|row| row.length).sum();
        let angle = turned.abs();
        // A driver comes in wide and leaves wide, which opens a slight corner far more than a sharp one.
        let radius = length / angle + self.width(rows.start) / 2.0 / (1.0 - (angle.min(PI) / 2.0).cos());
        let side = if turned > 0.0 { Side::Right } else { Side::Left };
        (angle >= LEAST_ANGLE).then(|| Corner { rows: self.with_whole_sections(rows), side, angle, radius })
    }

    /// `rows`, with all of a section at either end that they nearly cover.
    fn with_whole_sections(&self, rows: Range<usize>) -> Range<usize> {
        let covered = |row: usize| {
            let section = self.rows_of(row);
            let shared = section.end.min(rows.end) - section.start.max(rows.start);
            (3 * shared >= 2 * section.len() || section.len() - shared <= 2 && !self.has_equal_lanes(row))
                .then_some(section)
        };
        covered(rows.start).map_or(rows.start, |it| it.start)
            ..covered(rows.end - 1).map_or(rows.end, |it| it.end)
    }

    /// All the rows of the section that `row` lies in.
    fn rows_of(&self, row: usize) -> Range<usize> {
        let start = row + 1 - self.rows[row].number as usize;
        start..start + self.lanes(row).iter().map(Vec::len).max().unwrap_or(1)
    }

    pub fn lanes(&self, row: usize) -> &'a [Vec<SquareId>] {
        &self.track.sections()[self.rows[row].section].lanes
    }

    pub fn has_equal_lanes(&self, row: usize) -> bool {
        self.lanes(row).windows(2).all(|pair| pair[0].len() == pair[1].len())
    }

    /// The width of the road, in squares.
    pub fn width(&self, row: usize) -> f64 {
        self.lanes(row).len() as f64 * LANE_SHARE
    }

    /// The squares of a row, if every way meets exactly one of them: among equal lanes, or at the end of a section.
    pub fn level_squares(&self, row: usize) -> Option<Vec<SquareId>> {
        let is_last = self.rows_of(row).end == row + 1;
        let at = |lane: &Vec<SquareId>| {
            lane[if is_last { lane.len() } else { self.rows[row].number as usize } - 1]
        };
        (is_last || self.has_equal_lanes(row)).then(|| self.lanes(row).iter().map(at).collect())
    }

    pub fn slowest_first(&self) -> Vec<&Corner> {
        let mut corners: Vec<&Corner> = self.corners.iter().collect();
        corners.sort_by(|a, b| a.radius.total_cmp(&b.radius));
        corners
    }

    /// The slowest corners up to a third of the lap, those like the last of them, and every hairpin.
    pub fn curves(&self) -> Vec<&Corner> {
        let mut corners = self.slowest_first();
        let mut rows = 0;
        let is_affordable = |corner: &&&Corner| {
            rows += corner.rows.len();
            3 * rows <= self.rows.len()
        };
        let last = corners.iter().take_while(is_affordable).last().or(corners.first());
        let widest = last.map_or(0.0, |corner| ALIKE * corner.radius);
        corners.retain(|corner| corner.radius <= widest || corner.is_hairpin());
        corners
    }
}
