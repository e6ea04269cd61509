//! Sets the name of each section on the ground beside it, clear of the road and of the other names.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{Point, Rect, Vec2};

use super::Painter;
use crate::picture::ribbon::fractions;
use crate::picture::{Shape, Text, Weight};

/// The size of the letters, in lane widths.
const SIZE: f64 = 0.52;
/// Names beyond this many are left out: on such a board nobody could find one.
const MOST_NAMES: usize = 300;

impl Painter<'_> {
    pub(super) fn section_names(&mut self) {
        let roads = self.layout.roads();
        let turn = |section: usize| roads[section].turn_between(0.0, 1.0);
        let is_corner = |section: usize| {
            roads[section].turn_between(0.0, 0.5).abs() + roads[section].turn_between(0.5, 1.0).abs() > 0.5
        };
        // Corners choose their places first.
        let mut order: Vec<usize> = (0..roads.len().min(MOST_NAMES)).collect();
        order.sort_by_key(|&section| !is_corner(section));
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
            if let Some(text) = places.find(|text| self.is_free(text)) {
                self.taken.extend(patches(&text));
                self.shapes.push(Shape::Text(text));
            }
        }
    }

    fn beside_road(&self, text: &Text, section: usize, fraction: f64, side: f64) -> Text {
        let road = &self.layout.roads()[section];
        let station = road.at(fraction);
        let angle = (station.heading.angle() + FRAC_PI_2 + 0.02).rem_euclid(PI) - FRAC_PI_2 - 0.02;
        Text { centre: station.beside(side * (road.half_width() + 0.78 * self.lane)), angle, ..text.clone() }
    }

    fn is_free(&self, text: &Text) -> bool {
        patches(text).all(|patch| {
            !self.taken.iter().any(|taken| taken.overlaps(patch))
                && self.is_off_road(patch.center(), 0.6 * self.lane)
        })
    }

    /// Whether no asphalt lies within about `distance` of a point.
    pub(super) fn is_off_road(&self, point: Point, distance: f64) -> bool {
        let area = Rect::from_center_size(point, (2.0 * distance, 2.0 * distance));
        let squares = self.layout.squares_near(area).map(|id| &self.layout.square(id).ribbon);
        let aprons = self.layout.aprons.iter().take(MOST_NAMES).filter(|apron| apron.bounds().overlaps(area));
        !squares.chain(aprons).any(|ribbon| ribbon.comes_within(distance, point))
    }
}

/// Small squares that together cover a line of text at any angle.
fn patches(text: &Text) -> impl Iterator<Item = Rect> + use<> {
    let (centre, side) = (text.centre, 1.2 * text.size);
    let along = Vec2::from_angle(text.angle) * text.width();
    let steps = (along.length() / side).ceil() as usize;
    fractions(steps).map(move |at| Rect::from_center_size(centre + along * (at - 0.5), (side, side)))
}
