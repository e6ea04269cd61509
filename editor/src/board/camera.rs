//! Where a board is seen from.

use egui::{Pos2, Rect, Vec2};
use kurbo::Point;

/// Turns a track's own coordinates into the screen's, and back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The part of the window that shows the board.
    pub screen: Rect,
    /// The point of the track in the middle of it.
    pub centre: Point,
    /// Screen points to one unit of the track.
    pub zoom: f32,
}

const ZOOM_RANGE: (f32, f32) = (1e-4, 200.0);

impl Default for Camera {
    fn default() -> Self {
        Self { screen: Rect::from_min_size(Pos2::ZERO, Vec2::splat(100.0)), centre: Point::ZERO, zoom: 1.0 }
    }
}

impl Camera {
    pub fn to_screen(&self, point: Point) -> Pos2 {
        let offset = (point - self.centre) * f64::from(self.zoom);
        self.screen.center() + Vec2::new(offset.x as f32, offset.y as f32)
    }

    /// Where the corners of the square from 0 to 1 come to lie, going round from the origin.
    pub fn corners_on_screen(&self, placement: kurbo::Affine) -> [Pos2; 4] {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
            .map(|corner| self.to_screen(placement * Point::from(corner)))
    }

    pub fn to_track(&self, position: Pos2) -> Point {
        let offset = (position - self.screen.center()) / self.zoom;
        self.centre + kurbo::Vec2::new(offset.x.into(), offset.y.into())
    }

    /// The part of the track that is shown.
    pub fn in_sight(&self) -> kurbo::Rect {
        kurbo::Rect::from_points(self.to_track(self.screen.min), self.to_track(self.screen.max))
    }

    pub fn rect_to_screen(&self, rect: kurbo::Rect) -> Rect {
        Rect::from_two_pos(self.to_screen(rect.origin()), self.to_screen(Point::new(rect.x1, rect.y1)))
    }

    /// A length of the track in screen points.
    pub fn scale(&self, length: f64) -> f32 {
        length as f32 * self.zoom
    }

    /// Shows all of `bounds`, with a margin.
    pub fn fit(&mut self, bounds: kurbo::Rect) {
        let room = self.screen.size() - Vec2::splat(self.screen.size().min_elem() * 0.08);
        let zoom = (room.x / bounds.width() as f32).min(room.y / bounds.height() as f32);
        if bounds.is_finite() && zoom.is_finite() {
            self.centre = bounds.center();
            self.zoom = zoom.clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        }
    }

    /// Moves the picture by so many screen points.
    pub fn pan(&mut self, by: Vec2) {
        self.centre = self.to_track(self.screen.center() - by);
    }

    /// Zooms so that what lies under `anchor` stays there.
    pub fn zoom_about(&mut self, anchor: Pos2, factor: f32) {
        let held = self.to_track(anchor);
        self.zoom = (self.zoom * factor).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        self.centre += held - self.to_track(anchor);
    }
}
