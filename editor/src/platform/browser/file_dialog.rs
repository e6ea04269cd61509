//! Asks for a file: one that the browser keeps, or one from the device, which then comes by `page::take_arrivals`.

use std::path::{Path, PathBuf};

use egui::{Context, ScrollArea, Ui};

use super::{files, script};
use crate::look::Icon;
use crate::look::dialog::{dialog, dialog_buttons};
use crate::look::widgets::{caption, card_frame, list_row, primary_button};
use crate::paths::file_name;
use crate::platform::{FileAnswer, FileQuestion};

pub struct FileDialog {
    question: FileQuestion,
    kept: Vec<PathBuf>,
}

impl FileDialog {
    pub fn new(_ctx: &Context, question: FileQuestion, _folder: PathBuf, _ask_system: bool) -> Self {
        let kept: Vec<PathBuf> = files::all().into_iter().filter(|path| question.fits(path)).collect();
        if kept.is_empty() {
            script::open_picker();
        }
        Self { question, kept }
    }

    pub fn question(&self) -> &FileQuestion {
        &self.question
    }

    pub fn show(&mut self, ctx: &Context) -> FileAnswer {
        let (answer, escaped) = dialog(ctx, &self.question.title, 440.0, |ui| self.contents(ui));
        let has_no_choice_left = self.kept.is_empty() && script::was_picker_cancelled();
        if escaped || has_no_choice_left { FileAnswer::Cancelled } else { answer }
    }

    fn contents(&self, ui: &mut Ui) -> FileAnswer {
        let mut answer = FileAnswer::Waiting;
        if !self.kept.is_empty() {
            caption(ui, "In this browser");
            if let Some(path) = card_frame(ui).inner_margin(4).show(ui, |ui| self.listing(ui)).inner {
                answer = FileAnswer::Chosen(path.to_owned());
            }
        }
        ui.weak("Files that belong together, such as a track and its pictures, can be picked together.");
        dialog_buttons(ui, |ui| {
            if primary_button(ui, "From this device…").clicked() {
                script::open_picker();
            }
            if ui.button("Cancel").clicked() {
                answer = FileAnswer::Cancelled;
            }
        });
        answer
    }

    fn listing(&self, ui: &mut Ui) -> Option<&Path> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let rows = ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
            let is_clicked =
                |path: &&PathBuf| list_row(ui, false, (Icon::PAGE.atom(), file_name(path)), "").clicked();
            self.kept.iter().find(is_clicked).map(PathBuf::as_path)
        });
        rows.inner
    }
}
