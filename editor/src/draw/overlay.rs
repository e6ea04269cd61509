//! What Draw can show over the board: the steps between squares, and the squares' names.

use chicane::track::Direction;
use egui::{Align2, Color32, Stroke};

use crate::board::{Board, Canvas, ink};
use crate::look::theme::bold;

#[derive(Default)]
pub struct Overlay {
    pub links: bool,
    pub names: bool,
}

impl Overlay {
    /// With squares too small to tell apart, only the one under the pointer shows anything.
    pub fn paint(&self, canvas: &Canvas, board: &Board) {
        let lane = canvas.camera.scale(board.lane_width());
        if !self.links && !self.names {
            return;
        }
        for id in canvas.squares_in_sight(board).filter(|id| lane > 9.0 || canvas.hovered == Some(*id)) {
            let (square, centre) = (board.track.square(id), canvas.camera.to_screen(board.centre(id)));
            for link in square.links.iter().filter(|_| self.links) {
                let to = canvas.camera.to_screen(board.centre(link.to));
                let gap = (to - centre).normalized() * lane * if self.names { 0.3 } else { 0.15 };
                let colour = if link.direction == Direction::Diagonal {
                    ink::AMBER
                } else {
                    ink::BLUE.lerp_to_gamma(Color32::WHITE, 0.4)
                };
                let width = if canvas.hovered == Some(id) { 2.5 } else { (lane / 24.0).clamp(0.8, 1.6) };
                ink::arrow(canvas, centre + gap, to - gap, Stroke::new(width, colour));
            }
            if self.names {
                let name = square.name.rsplit(':').next().unwrap_or_default().to_owned();
                let galley = canvas.painter.layout_no_wrap(
                    name,
                    bold((lane * 0.36).clamp(7.0, 13.0).round()),
                    Color32::WHITE,
                );
                let rect = Align2::CENTER_CENTER.anchor_size(centre, galley.size());
                canvas.painter.rect_filled(
                    rect.expand2(egui::vec2(1.5, 0.0)),
                    3,
                    Color32::from_black_alpha(170),
                );
                canvas.painter.galley(rect.min, galley, Color32::WHITE);
            }
        }
    }
}
