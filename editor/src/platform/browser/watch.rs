//! Hears when another tab changes a file.

use std::path::PathBuf;

use super::script;

#[derive(Default)]
pub struct Watch {
    changes_seen: u32,
}

impl Watch {
    /// Tabs tell each other of every file, so there is nothing to set up.
    pub fn follow(&mut self, _ctx: &egui::Context, _files: Vec<PathBuf>) {}

    /// Whether it is time to compare the files with what is open.
    pub fn is_due(&mut self, _ctx: &egui::Context) -> bool {
        let changes = script::changes_elsewhere();
        std::mem::replace(&mut self.changes_seen, changes) != changes
    }
}
