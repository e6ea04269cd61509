//! Draws the marks that lie between two rows, as a bar across the road, and the signs that stand beside the road.

use kurbo::{Point, Rect, Vec2};

use super::Painter;
use crate::picture::geometry::unit;
use crate::picture::{Layout, Look, Paint, Shape};
use crate::track::{MarkStyle, MarkValue, Track};

/// In lane widths, as are all the sizes here.
const BAR: f64 = 0.15;
const SIGN: f64 = 1.15;
/// More marks than this on one line could not be told apart.
const MOST_MARKS: usize = 3;

impl Layout {
    /// The line before a row of a section, from the left edge to the right. Among unequal lanes it steps along the
    /// edges of their squares.
    pub fn line_before(&self, track: &Track, section: usize, row: u32) -> Vec<Point> {
        let edges = track.squares_past(section, row).filter_map(|id| self.square(id).ribbon.rungs.first());
        let mut points: Vec<Point> = edges.flatten().copied().collect();
        points.dedup_by(|next, kept| next.distance(*kept) < 0.01 * self.lane_width());
        points
    }

    /// The same before the squares of the main road at a distance.
    pub fn line_at(&self, track: &Track, distance: i32) -> Vec<Point> {
        let mut on_the_road =
            track.squares().iter().filter(|square| !track.sections()[square.section].is_branch);
        let there = on_the_road.find(|square| square.distance == distance);
        there.map(|square| self.line_before(track, square.section, square.row)).unwrap_or_default()
    }
}

impl Painter<'_> {
    /// The bars on bridges, or those on the ground.
    pub(super) fn row_lines(&mut self, is_raised: bool) {
        for (index, line) in self.track.lines().iter().enumerate() {
            let mut past = self.track.squares_past(line.section, line.row);
            if past.any(|id| self.layout.square(id).is_on_bridge) != is_raised {
                continue;
            }
            let points = self.layout.line_before(self.track, line.section, line.row);
            // A second mark is a thinner bar along the first.
            for (earlier, (look, _)) in self.legend.on_line(index).take(MOST_MARKS).enumerate() {
                self.bar(look, &points, earlier);
            }
        }
    }

    pub(super) fn bar(&mut self, look: &Look, points: &[Point], earlier: usize) {
        let (paint, width) = (self.paint_of(look), BAR * self.lane / (1 + earlier) as f64);
        if earlier == 0 {
            self.shapes.push(Shape::line(points, width + 0.08 * self.lane, self.palette.markings));
        }
        self.shapes.push(Shape::line(points, width, paint));
    }

    /// A sign for each mark that has something to say, at whichever end of its bar there is room.
    pub(super) fn row_line_signs(&mut self) {
        for (index, line) in self.track.lines().iter().enumerate() {
            let points = self.layout.line_before(self.track, line.section, line.row);
            let [left, next_to_left, ..] = points[..] else { continue };
            let (right, next_to_right) = (points[points.len() - 1], points[points.len() - 2]);
            let mut ends = [(left, unit(left - next_to_left)), (right, unit(right - next_to_right))];
            // The outside of a corner has more room.
            if self.layout.roads()[line.section].turn_between(0.0, 1.0) < 0.0 {
                ends.reverse();
            }
            let place = |(end, outwards): (Point, Vec2), earlier: usize| {
                end + outwards * (0.85 + earlier as f64) * self.lane
            };
            let end = ends.into_iter().find(|&end| self.has_room_for_sign(place(end, 0)));
            let end = end.unwrap_or(ends[0]);
            let signs = self.legend.on_line(index).filter(|(look, value)| look.caption(*value).is_some());
            let signs: Vec<_> = signs
                .take(MOST_MARKS)
                .enumerate()
                .map(|(earlier, sign)| (sign, place(end, earlier)))
                .collect();
            if let Some(&((look, _), centre)) = signs.first() {
                self.shapes.push(Shape::line([end.0, centre], 0.6 * BAR * self.lane, self.paint_of(look)));
            }
            for ((look, value), centre) in signs {
                self.roadside_sign(look, value, centre, SIGN * self.lane);
                self.taken.push(Rect::from_center_size(centre, (self.lane, self.lane)));
            }
        }
    }

    /// The number that a whole section shares, on the inside of its middle if there is room.
    pub(super) fn section_signs(&mut self) {
        for (section, road) in self.layout.roads().iter().enumerate() {
            let signs: Vec<_> = self.legend.on_section(section).take(MOST_MARKS).collect();
            let inside = road.turn_between(0.0, 1.0).signum();
            for (earlier, (look, value)) in signs.into_iter().enumerate() {
                let out = road.half_width() + (0.9 + earlier as f64) * self.lane;
                let places = [inside, -inside].map(|side| road.at(0.5).beside(side * out));
                let free = places.into_iter().find(|&place| self.has_room_for_sign(place));
                let centre = free.unwrap_or(places[0]);
                self.roadside_sign(look, value, centre, SIGN * self.lane);
                self.taken.push(Rect::from_center_size(centre, (self.lane, self.lane)));
            }
        }
    }

    fn has_room_for_sign(&self, centre: Point) -> bool {
        let area = Rect::from_center_size(centre, (0.9 * self.lane, 0.9 * self.lane));
        self.is_off_road(centre, 0.5 * self.lane) && !self.taken.iter().any(|taken| taken.overlaps(area))
    }

    /// Beside the road a number stands on a round sign, whatever its mark's style.
    pub(super) fn roadside_sign(&mut self, look: &Look, value: MarkValue, centre: Point, room: f64) {
        if let Some(caption) = look.caption(value) {
            let sign = Look { style: MarkStyle::Sign, ..look.clone() };
            self.symbol(&sign, Some(caption), centre, room, Paint::WHITE);
        }
    }
}
