//! The Play view: the table at which a game is set up and raced.

use egui::{CentralPanel, Ui};

use crate::board::BoardView;
use crate::workshop::Workshop;

#[derive(Default)]
pub struct TableView {
    board: BoardView,
}

impl TableView {
    /// Called when the user asks to race the current game on the current track, just before the view is shown.
    pub fn race(&mut self, _workshop: &mut Workshop) {}

    pub fn show(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        CentralPanel::no_frame().show(ui, |ui| self.board.show(ui, workshop.track.board()));
    }
}
