//! What is painted on every road, whatever the game: the line, the grid and arrows.

use std::collections::{HashMap, HashSet};

use kurbo::{CubicBez, ParamCurve, Point, Vec2};

use super::Painter;
use crate::picture::geometry::{fractions, unit};
use crate::picture::{Paint, Shape, Station, Text, Weight};
use crate::track::{Diagonals, Link, LinkKind, SquareId};

/// Starting squares that are numbered on a circuit whose file marks none.
const USUAL_GRID: usize = 8;
/// Squares from one arrow to the next.
const ARROW_SPACING: usize = 8;

impl Painter<'_> {
    pub(super) fn finish_lines(&mut self) {
        let roads = self.layout.main_roads(self.track);
        if self.track.is_closed() {
            self.chequers(roads[0].at(0.0), roads[0].half_width());
            self.finish_lines_on_branches();
        } else {
            let (start, half) = (roads[0].at(0.0), roads[0].half_width());
            self.shapes.push(Shape::line(
                [start.beside(-half), start.beside(half)],
                0.2 * self.lane,
                self.palette.markings,
            ));
            let last = &roads[roads.len() - 1];
            let (station, half_width) = self.painted_finish().unwrap_or((last.at(1.0), last.half_width()));
            self.chequers(station, half_width);
        }
    }

    /// Where the squares begin whose mark `means finish`, and half the road's width there.
    fn painted_finish(&self) -> Option<(Station, f64)> {
        let is_past = |id: &SquareId| self.looks_of(*id).any(|(look, _)| look.is_finish);
        let first = self.track.square_ids().filter(is_past).map(|id| self.track.square(id).distance).min()?;
        let [left, .., right] = self.layout.line_at(self.track, first)[..] else { return None };
        Some((Station::new(left.midpoint(right), unit(left - right).turn_90()), left.distance(right) / 2.0))
    }

    /// A branch counts its lap at one of its own edges, which need not be level with the line on the main road.
    fn finish_lines_on_branches(&mut self) {
        let is_on_branch = |id: SquareId| self.track.sections()[self.track.square(id).section].is_branch;
        for from in self.track.square_ids() {
            for link in
                self.track.square(from).links.iter().filter(|link| link.crosses_line && !link.changes_lane)
            {
                let edge = match (is_on_branch(from), is_on_branch(link.to)) {
                    (_, true) => self.layout.square(link.to).ribbon.rungs.first(),
                    (true, false) => self.layout.square(from).ribbon.rungs.last(),
                    (false, false) => None,
                };
                if let Some(&[left, right]) = edge {
                    self.chequers(
                        Station::new(left.midpoint(right), unit(left - right).turn_90()),
                        self.lane / 2.0,
                    );
                }
            }
        }
    }

    pub(super) fn chequers(&mut self, station: Station, half_width: f64) {
        let side = self.lane / 8.0;
        let columns = (2.0 * half_width / side).round() as i32;
        let patch = |column: i32, row: i32, columns: i32, rows: i32, paint| {
            let corner = |(across, along): (i32, i32)| {
                station.beside(f64::from(column + across) * side - half_width)
                    + station.heading * (f64::from(row + along) - 1.5) * side
            };
            Shape::Polygon {
                points: [(0, 0), (columns, 0), (columns, rows), (0, rows)].map(corner).into(),
                paint,
            }
        };
        self.shapes.push(patch(0, 0, columns, 3, Paint::WHITE));
        let cells = (0..columns).flat_map(|column| (0..3).map(move |row| (column, row)));
        self.shapes.extend(
            cells.filter(|(column, row)| (column + row) % 2 == 0).map(|(x, y)| patch(x, y, 1, 1, Paint::INK)),
        );
    }

    /// The starting squares that get a number, pole first.
    pub(super) fn numbered_grid(&self) -> &[SquareId] {
        let grid = self.track.grid();
        match self.track.marked_grid() {
            [] if self.track.is_closed() => {}
            [] if !self.track.is_map() && self.track.file().format > 1 => {
                return &grid[..self.track.grid_in_order()];
            }
            marked => return marked,
        }
        let lanes = |id: SquareId| self.track.sections()[self.track.square(id).section].lanes.len();
        let alike =
            grid.iter().take(USUAL_GRID.min(grid.len() / 4)).take_while(|&&id| lanes(id) == lanes(grid[0]));
        &grid[..alike.count()]
    }

    pub(super) fn grid(&mut self, squares: &[SquareId]) {
        let places: HashMap<SquareId, usize> = self.numbered_grid().iter().copied().zip(1..).collect();
        for (&id, place) in squares.iter().filter_map(|id| Some((id, places.get(id)?))) {
            let (shape, paint) = (self.layout.square(id), self.paint_on(id));
            let bracket = [(0.58, 0.17), (0.76, 0.17), (0.76, 0.83), (0.58, 0.83)];
            let bracket = bracket.map(|(along, across)| shape.ribbon.point(along, across));
            self.shapes.push(Shape::line(bracket, 0.05 * self.lane, paint));
            if self.has_grid_numbers && !self.has_symbol(id) {
                let text = Text::new(
                    place.to_string(),
                    shape.ribbon.point(0.42, 0.5),
                    0.42 * self.lane,
                    Weight::Bold,
                    paint,
                );
                if self.track.is_map() || self.looks_of(id).next().is_some() {
                    self.shapes.push(Shape::Disc {
                        centre: text.centre,
                        radius: 0.27 * self.lane,
                        paint: self.colour_of(id),
                    });
                }
                self.shapes.push(Shape::Text(text.fitted(0.6 * self.lane)));
            }
        }
    }

    pub(super) fn direction_arrows(&mut self, squares: &[SquareId]) {
        let grid: HashSet<SquareId> = self.numbered_grid().iter().copied().collect();
        for &id in squares {
            let square = self.track.square(id);
            let lanes = &self.track.sections()[square.section].lanes;
            let length = lanes[usize::from(square.lane)].len();
            let is_due = length >= 3
                && square.number as usize % ARROW_SPACING == 2
                && !self.track.sections()[square.section].is_branch;
            if is_due && !grid.contains(&id) && self.looks_of(id).next().is_none() {
                self.chevron(id, 0.0, self.palette.markings.faded(0.55));
            }
        }
    }

    /// Points the way, this far ahead of the middle of a square.
    pub(super) fn chevron(&mut self, id: SquareId, onwards: f64, paint: Paint) {
        let shape = self.layout.square(id);
        let centre = shape.centre + shape.heading * onwards;
        let (ahead, right) = (shape.heading * 0.11 * self.lane, shape.heading.turn_90() * 0.2 * self.lane);
        let chevron = [centre - ahead - right, centre + ahead, centre - ahead + right];
        self.shapes.push(Shape::line(chevron, 0.075 * self.lane, paint));
    }

    /// Where a change of lane must gain a row, the eye cannot tell where it leads, so corners show each.
    pub(super) fn lane_change_arrows(&mut self, squares: &[SquareId]) {
        if self.track.file().diagonals != Diagonals::NextRow {
            return;
        }
        for &id in squares {
            let square = self.track.square(id);
            let section = &self.track.sections()[square.section];
            if section.lanes.iter().all(|lane| lane.len() == section.length()) {
                continue;
            }
            let within =
                |link: &&Link| link.changes_lane && self.track.square(link.to).section == square.section;
            for link in square.links.iter().filter(within) {
                let [from, to] = [id, link.to].map(|id| self.layout.square(id).centre);
                let step = unit(to - from) * 0.22 * self.lane;
                let (from, to) = (from + step, to - step);
                self.shapes.extend(Shape::arrow(
                    vec![from, to],
                    0.04 * self.lane,
                    self.paint_on(id).faded(0.85),
                ));
            }
        }
    }

    /// Shows the one square from which each branch is entered, and the one on which it ends.
    pub(super) fn branch_arrows(&mut self) {
        for section in self.track.sections() {
            let Some((leaves, joins)) = section.ends else { continue };
            let nearest = |ends: &mut dyn Iterator<Item = SquareId>, to: SquareId| {
                let distance =
                    |id: &SquareId| self.layout.square(*id).centre.distance(self.layout.square(to).centre);
                ends.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(to)
            };
            let first = nearest(&mut section.lanes.iter().map(|lane| lane[0]), leaves);
            let last = nearest(&mut section.lanes.iter().map(|lane| lane[lane.len() - 1]), joins);
            let at = |id, along, across| self.layout.square(id).ribbon.point(along, across);
            let towards = |id: SquareId, other: SquareId| {
                let (own, other) = (self.layout.square(id), self.layout.square(other));
                if own.heading.cross(other.centre - own.centre) < 0.0 { 0.2 } else { 0.8 }
            };
            let way_in = bowed(
                at(leaves, 0.3, towards(leaves, first)),
                None,
                at(first, 0.2, 0.5),
                Some(self.layout.square(first).heading),
            );
            let way_out = bowed(
                at(last, 0.8, 0.5),
                Some(self.layout.square(last).heading),
                at(joins, 0.7, towards(joins, last)),
                None,
            );
            for points in [way_in, way_out] {
                self.shapes.extend(Shape::arrow(points, 0.06 * self.lane, self.palette.markings));
            }
        }
    }

    /// An arrow for each step that the file adds, and a bar across each that it takes away.
    pub(super) fn exceptions(&mut self) {
        for link in &self.track.file().links {
            let centre = |name| self.track.find(name).map(|id| self.layout.square(id).centre);
            let (Some(from), Some(to)) = (centre(&link.from), centre(&link.to)) else { continue };
            if link.kind == LinkKind::None {
                let (middle, across) = (from.midpoint(to), unit(to - from).turn_90() * 0.3 * self.lane);
                self.shapes.push(Shape::line(
                    [middle - across, middle + across],
                    0.13 * self.lane,
                    self.palette.kerb,
                ));
            } else {
                self.jump_arrow(from, to, self.surface().lettering());
            }
        }
    }

    /// An arrow from one square to another, edged so that it shows on road and ground alike.
    pub(super) fn jump_arrow(&mut self, from: Point, to: Point, paint: Paint) {
        let (step, bow) = (unit(to - from) * 0.2 * self.lane, (to - from).turn_90() * 0.12);
        let curve =
            CubicBez::new(from + step, from.lerp(to, 0.33) + bow, from.lerp(to, 0.67) + bow, to - step);
        let arrow = Shape::arrow(fractions(16).map(|at| curve.eval(at)).collect(), 0.08 * self.lane, paint);
        if let Shape::Line { points, .. } = &arrow[0] {
            self.shapes.push(Shape::line(points.clone(), 0.14 * self.lane, paint.lettering().faded(0.6)));
        }
        self.shapes.extend(arrow);
    }
}

/// A curve between two points, with the given headings at its ends. Where none is given it heads for the other end.
pub(super) fn bowed(from: Point, start: Option<Vec2>, to: Point, end: Option<Vec2>) -> Vec<Point> {
    let handle = |heading: Option<Vec2>| heading.unwrap_or(unit(to - from)) * from.distance(to) * 0.3;
    let curve = CubicBez::new(from, from + handle(start), to - handle(end), to);
    let is_straight =
        start.zip(end).is_some_and(|(start, end)| start.dot(unit(to - from)).min(start.dot(end)) > 0.9995);
    fractions(if is_straight { 2 } else { 10 }).map(|at| curve.eval(at)).collect()
}
