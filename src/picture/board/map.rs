//! A board of points, with letters and numbers round its edge.

use kurbo::Point;

use super::Painter;
use crate::picture::{Shape, Station, Text, Weight};
use crate::track::{MarkStyle, Square, SquareId, column_letters};

impl Painter<'_> {
    pub(super) fn map(&mut self) {
        let squares: Vec<SquareId> = self.track.square_ids().collect();
        let (field, ink) =
            (self.palette.field, self.palette.field.mixed(self.palette.field.lettering(), 0.45));
        let cells = || self.layout.squares().iter().map(|square| &square.ribbon);
        self.shapes.extend(cells().map(|cell| Shape::outline(cell.outline(), 0.16 * self.lane, ink)));
        // Each cell is a little too large, so that no hairline shows between two.
        self.shapes
            .extend(cells().map(|cell| Shape::rectangle(cell.bounds().inset(0.02 * self.lane), field)));
        self.mark_surfaces(&squares);
        self.lattice(&squares);
        self.grid(&squares);
        self.map_line();
        self.racing_lines(&squares);
        self.mark_symbols(&squares);
        self.exceptions();
        self.mark_arrows();
        self.coordinates();
    }

    /// A dot on each point, and a line to its neighbours that fades where it enters a coloured square.
    fn lattice(&mut self, squares: &[SquareId]) {
        for &id in squares {
            let centre = self.layout.square(id).centre;
            let is_coloured = self.looks_of(id).any(|(look, _)| look.style == MarkStyle::Fill);
            let paint = self.paint_on(id).faded(if is_coloured { 0.15 } else { 0.35 });
            for link in &self.track.square(id).links {
                let is_neighbour = self.track.square(id).beside.contains(&link.to);
                if is_neighbour {
                    let halfway = centre.midpoint(self.layout.square(link.to).centre);
                    self.shapes.push(Shape::line([centre, halfway], 0.03 * self.lane, paint));
                }
            }
            if !self.has_symbol(id) {
                let radius = if is_coloured { 0.05 } else { 0.09 } * self.lane;
                self.shapes.push(Shape::Disc { centre, radius, paint: self.paint_on(id).faded(0.75) });
            }
        }
    }

    /// The finish line, with an arrow on each point past it.
    fn map_line(&mut self) {
        let Some(line) = self.track.map_line() else { return };
        let [first, last] = [0, line.points.len() - 1].map(|end| self.layout.square(line.points[end]));
        let middle = first.centre.midpoint(last.centre) - first.heading * 0.5 * self.lane;
        self.chequers(Station::new(middle, first.heading), line.points.len() as f64 * self.lane / 2.0);
        for &id in &line.points {
            if !self.has_symbol(id) {
                self.chevron(id, 0.26 * self.lane, self.paint_on(id).faded(0.75));
            }
        }
    }

    fn coordinates(&mut self) {
        let edge = self.layout.bounds().inset(0.5 * self.lane);
        let squares = self.track.squares();
        let mut label = |text: String, at: Point| {
            self.shapes.push(Shape::Text(Text::new(
                text,
                at,
                0.38 * self.lane,
                Weight::Bold,
                self.palette.text,
            )));
        };
        let range = |of: fn(&Square) -> i32| {
            squares.iter().map(of).min().unwrap_or(1)..=squares.iter().map(of).max().unwrap_or(0)
        };
        for (x, y) in range(|square| square.x).flat_map(|x| [(x, edge.y0), (x, edge.y1)]) {
            label(column_letters(x as usize - 1), Point::new(f64::from(x) * self.lane, y));
        }
        for (x, y) in range(|square| square.y).flat_map(|y| [(edge.x0, y), (edge.x1, y)]) {
            label(y.to_string(), Point::new(x, f64::from(y) * self.lane));
        }
    }
}
