//! The lines from which single pieces count their laps, where that is not the track's own.

use egui::{Color32, Rect, Ui, Vec2};

use super::race::Race;
use crate::board::{Board, Canvas, ink};

pub fn paint(ui: &Ui, canvas: &Canvas, board: &Board, race: &Race) {
    if !board.track.is_closed() || board.track.is_map() {
        return;
    }
    let width = (0.16 * canvas.camera.scale(board.lane_width())).max(3.0);
    for (index, piece) in race.view.table.pieces.iter().enumerate() {
        let distance = piece.lap_start.rem_euclid(board.track.length().max(1));
        if distance == 0 {
            continue;
        }
        let line = board.layout.line_at(&board.track, distance);
        ink::line(canvas, &line, 1.6 * width, Color32::WHITE);
        ink::line(canvas, &line, width, race.token(None, Some(index)).colour);
        if let Some(end) = line.first() {
            let place = Rect::from_center_size(canvas.camera.to_screen(*end), Vec2::ZERO);
            super::announce(ui, place, &format!("The line of {}", piece.name));
        }
    }
}
