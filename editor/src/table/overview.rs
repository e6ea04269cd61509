//! The whole board in little, with a dot for each piece, for as long as a close-up hides some of it.

use egui::{Color32, Mesh, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::race::Race;
use crate::board::{Board, Camera, Canvas};
use crate::look::widgets::is_narrow;

/// Of a board with more squares than this, only some are drawn.
const MOST_SQUARES: usize = 1_500;

pub fn paint(ui: &Ui, canvas: &Canvas, board: &Board, race: &Race) {
    let (bounds, screen) = (board.layout.bounds(), canvas.camera.screen);
    if screen.expand(8.0).contains_rect(canvas.camera.rect_to_screen(bounds)) {
        return;
    }
    let size = if is_narrow(ui.ctx()) { vec2(96.0, 66.0) } else { vec2(160.0, 110.0) };
    let frame = Rect::from_min_size(screen.right_top() + vec2(-size.x - 10.0, 10.0), size);
    let mut camera = Camera { screen: frame, ..canvas.camera };
    camera.fit(bounds);
    let painter = canvas.painter.with_clip_rect(frame);
    painter.rect_filled(frame, 8, Color32::from_black_alpha(170));
    let (mut road, side) = (Mesh::default(), camera.scale(1.3 * board.lane_width()).max(1.5));
    for square in board.track.square_ids().step_by(board.track.squares().len().div_ceil(MOST_SQUARES).max(1))
    {
        let spot = Rect::from_center_size(camera.to_screen(board.centre(square)), Vec2::splat(side));
        road.add_colored_rect(spot, Color32::from_gray(105));
    }
    painter.add(road);
    let in_sight = camera.rect_to_screen(canvas.camera.in_sight()).intersect(frame.shrink(2.0));
    painter.rect_stroke(in_sight, 2, Stroke::new(1.0, Color32::from_white_alpha(130)), StrokeKind::Inside);
    for &piece in race.view.table.standings.iter().rev() {
        let Some(square) = race.view.table.pieces[piece].square else { continue };
        let colour = race.token(None, Some(piece)).colour;
        painter.circle(camera.to_screen(board.centre(square)), 3.5, colour, Stroke::new(1.0, Color32::WHITE));
    }
    super::announce(ui, Rect::from_center_size(frame.center(), Vec2::ZERO), "The whole board, in little");
}
