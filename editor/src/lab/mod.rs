//! The Lab view: playtests of the current game on the current track.

use egui::{CentralPanel, Ui};

use crate::board::BoardView;
use crate::workshop::Workshop;

#[derive(Default)]
pub struct LabView {
    board: BoardView,
}

impl LabView {
    pub fn show(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        CentralPanel::no_frame().show(ui, |ui| self.board.show(ui, workshop.track.board()));
    }
}
