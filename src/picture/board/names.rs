//! Sets the name of each section on the ground beside it, clear of the road and of the other names.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{Point, Rect, Vec2};

use super::Painter;
use crate::picture::geometry::fractions;
use crate::picture::{Road, Shape, Text, Weight};
use crate::track::SquareId;

/// The size of the letters, in lane widths.
const SIZE: f64 = 0.52;
/// Names beyond this many are left out: on such a board nobody could find one.
const MOST_NAMES: usize = 300;
/// On a track with more sections than this, a straight is named only if it is long.
const FEW_SECTIONS: usize = 15;
const LONG_STRAIGHT: usize = 7;
const MOST_NEIGHBOURS: usize = 100;

impl Painter<'_> {
    pub(super) fn section_names(&mut self) {
        let roads = self.layout.roads();
        let turn = |section: usize| roads[section].turn_between(0.0, 1.0);
        let bending = |road: &Road| {
            (0..8)
                .map(|eighth| road.turn_between(f64::from(eighth) / 8.0, f64::from(eighth + 1) / 8.0).abs())
                .sum::<f64>()
        };
        let corners: Vec<bool> = roads.iter().take(MOST_NAMES).map(|road| bending(road) > 0.5).collect();
        let is_corner = |section: usize| corners[section];
        // Corners choose their places first.
        let mut order: Vec<usize> = (0..corners.len()).collect();
        order.sort_by_key(|&section| !is_corner(section));
        let is_crowded = roads.len() > FEW_SECTIONS;
        let is_notable = |&section: &usize| {
            let own = &self.track.sections()[section];
            !is_crowded || is_corner(section) || own.is_branch || own.length() >= LONG_STRAIGHT
        };
        order.retain(is_notable);
        for section in order {
            let (weight, size) =
                if is_corner(section) { (Weight::Bold, SIZE) } else { (Weight::Regular, 0.85 * SIZE) };
            let name = &self.track.sections()[section].name;
            let text = Text::new(name, Point::ZERO, size * self.lane, weight, self.palette.text);
            let middle = roads[section].at(0.5);
            let away = middle.heading.cross(middle.point - self.layout.bounds().center());
            let outside = if turn(section).abs() > 0.5 { -turn(section) } else { away }.signum();
            let places =
                [0.5, 0.3, 0.7, 0.12, 0.88].into_iter().flat_map(|at| [(at, outside), (at, -outside)]);
            let mut places = places.map(|(at, side)| self.beside_road(&text, section, at, side));
            let width = text.width();
            if let Some(text) = places.find(|text| self.is_free(&patches(text, width))) {
                self.taken.extend(patches(&text, width));
                self.shapes.push(Shape::Text(text));
            }
        }
    }

    /// Puts its number and lane in a corner of each square.
    pub(super) fn square_names(&mut self, squares: &[SquareId]) {
        for &id in squares {
            let name = self.track.square(id).name.rsplit(':').next().unwrap_or_default();
            let corner = self.layout.square(id).ribbon.point(0.2, 0.17);
            self.shapes.push(Shape::Text(Text::new(
                name,
                corner,
                0.17 * self.lane,
                Weight::Bold,
                self.paint_on(id).faded(0.8),
            )));
        }
    }

    fn beside_road(&self, text: &Text, section: usize, fraction: f64, side: f64) -> Text {
        let road = &self.layout.roads()[section];
        let station = road.at(fraction);
        let angle = (station.heading.angle() + FRAC_PI_2 + 0.02).rem_euclid(PI) - FRAC_PI_2 - 0.02;
        Text { centre: station.beside(side * (road.half_width() + 0.78 * self.lane)), angle, ..text.clone() }
    }

    fn is_free(&self, patches: &[Rect]) -> bool {
        let whole = patches[0].union(patches[patches.len() - 1]);
        let mut near = self.taken.iter().filter(|taken| taken.overlaps(whole));
        !near.any(|taken| patches.iter().any(|patch| taken.overlaps(*patch)))
            && patches.iter().all(|patch| self.is_off_road(patch.center(), 0.6 * self.lane))
    }

    /// Whether no asphalt lies within about `distance` of a point.
    pub(super) fn is_off_road(&self, point: Point, distance: f64) -> bool {
        let area = Rect::from_center_size(point, (2.0 * distance, 2.0 * distance));
        let squares = self.layout.squares_near(area).map(|id| &self.layout.square(id).ribbon);
        let aprons = self.layout.aprons.iter().take(MOST_NAMES).filter(|apron| apron.bounds().overlaps(area));
        // Among very many roads there is no room anyway, and asking each would take long.
        let mut near = squares.chain(aprons);
        !near.by_ref().take(MOST_NEIGHBOURS).any(|ribbon| ribbon.comes_within(distance, point))
            && near.next().is_none()
    }
}

/// Small squares that together cover a line of text at any angle.
fn patches(text: &Text, width: f64) -> Vec<Rect> {
    let (centre, side) = (text.centre, 1.2 * text.size);
    let along = Vec2::from_angle(text.angle) * width;
    let steps = (along.length() / side).ceil() as usize;
    fractions(steps).map(|at| Rect::from_center_size(centre + along * (at - 0.5), (side, side))).collect()
}
