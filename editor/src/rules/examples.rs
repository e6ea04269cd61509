//! Runs the game's examples, and shows why one failed.

use chicane::diagnostic::Location;
use egui::Ui;

use crate::workshop::Workshop;

#[derive(Default)]
pub struct Examples;

impl Examples {
    pub fn has_news(&self) -> bool {
        false
    }
    pub fn note_change(&mut self) {}
    pub fn button(&mut self, _ui: &mut Ui, _workshop: &Workshop) {}
    pub fn results(&mut self, _ui: &mut Ui) -> Option<Location> {
        None
    }
}
