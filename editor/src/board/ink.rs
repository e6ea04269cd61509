//! Handles and previews. They lie on asphalt and grass in either theme, so their colours are their own.

use chicane::track::SquareId;
use egui::emath::GuiRounding;
use egui::epaint::RectShape;
use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2};
use kurbo::Point;

use super::{Board, Canvas};
use crate::look::theme::{bold, rgb};

pub const BLUE: Color32 = rgb(0x3d9bff);
pub const AMBER: Color32 = rgb(0xffb020);
const OUTLINE: Color32 = rgb(0x10233f);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HandleShape {
    Round,
    /// Where one stretch ends and another begins.
    Square,
}

pub fn handle(canvas: &Canvas, at: Point, shape: HandleShape, is_selected: bool, is_hovered: bool) {
    let centre = canvas.camera.to_screen(at).round_to_pixel_center(canvas.painter.pixels_per_point());
    let radius = if is_hovered { 6.0 } else { 4.0 } + if is_selected { 1.5 } else { 0.0 };
    let (fill, edge) = if is_selected { (Color32::WHITE, BLUE) } else { (BLUE, Color32::WHITE) };
    let half_edge = if is_selected { 1.25 } else { 0.65 };
    // Two fills take far fewer triangles than an outline, and a large track has hundreds of handles.
    for (radius, colour) in [(radius + half_edge, edge), (radius - half_edge, fill)] {
        canvas.painter.add(match shape {
            HandleShape::Round => Shape::circle_filled(centre, radius, colour),
            HandleShape::Square => {
                let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * radius));
                RectShape::filled(rect, 0, colour).with_round_to_pixels(false).into()
            }
        });
    }
}

/// A line with a dark edge, which shows on any ground.
pub fn line(canvas: &Canvas, points: &[Point], width: f32, colour: Color32) {
    let mut points: Vec<Pos2> = points.iter().map(|point| canvas.camera.to_screen(*point)).collect();
    points.dedup_by(|a, b| a.distance(*b) < 1.5);
    canvas.painter.line(points.clone(), Stroke::new(width + 2.0, OUTLINE.gamma_multiply(0.5)));
    canvas.painter.line(points, Stroke::new(width, colour));
}

pub fn arrow(canvas: &Canvas, from: Pos2, to: Pos2, stroke: Stroke) {
    let back = (from - to).normalized() * (3.0 * stroke.width + 2.0).min(from.distance(to) * 0.45);
    canvas.painter.line_segment([from, to + back], stroke);
    let head = vec![to, to + back + back.rot90() * 0.55, to + back - back.rot90() * 0.55];
    canvas.painter.add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
}

/// Lights up squares that a click would change.
pub fn light(canvas: &Canvas, board: &Board, squares: &[SquareId], colour: Color32) {
    for &square in squares {
        canvas.fill_square(board, square, colour.gamma_multiply(0.4));
        canvas.outline_square(board, square, Stroke::new(1.5, Color32::WHITE));
    }
}

/// Lightens a section or a branch, and draws round it if it is selected.
pub fn light_road(canvas: &Canvas, board: &Board, road: usize, is_selected: bool) {
    let Some(road) = board.layout.roads().get(road).filter(|_| !board.is_a_tangle()) else { return };
    let ribbon = road.ribbon(0.0, 1.0, -road.half_width(), road.half_width());
    canvas.fill(&ribbon, Color32::WHITE.gamma_multiply(0.12));
    if is_selected {
        canvas.outline(&ribbon, Stroke::new(3.0, BLUE));
    }
}

/// A few words beside a point.
pub fn tag(canvas: &Canvas, at: Point, text: &str) {
    let galley = canvas.painter.layout_no_wrap(text.to_owned(), bold(12.0), Color32::WHITE);
    let rect =
        Align2::LEFT_BOTTOM.anchor_size(canvas.camera.to_screen(at) + Vec2::new(18.0, -14.0), galley.size());
    canvas.painter.rect_filled(rect.expand2(Vec2::new(7.0, 4.0)), 5, OUTLINE.gamma_multiply(0.92));
    canvas.painter.galley(rect.min, galley, Color32::WHITE);
}
