//! The dialog that lists the files that the browser keeps, to download or delete them.

use std::path::{Path, PathBuf};

use egui::{Align, Context, Label, Layout, ScrollArea, Ui};

use crate::command::{Command, Download};
use crate::look::Icon;
use crate::look::dialog::{ask, dialog, dialog_buttons};
use crate::look::widgets::{card_frame, icon_button, primary_button};
use crate::paths::file_name;
use crate::platform::{files, page};
use crate::shell::Editor;

#[derive(Default)]
pub struct KeptFiles {
    /// The file that the user is being asked about.
    to_delete: Option<PathBuf>,
}

impl Editor {
    pub(in crate::shell) fn show_kept_files(&mut self, ctx: &Context) {
        let Some(mut list) = self.shell.kept_files.take() else { return };
        let is_closed = match list.to_delete.take() {
            Some(path) => {
                list.to_delete = self.ask_to_delete(ctx, path);
                false
            }
            None => {
                let (closed, escaped) = dialog(ctx, "My files", 460.0, |ui| self.list_files(ui, &mut list));
                closed || escaped
            }
        };
        self.shell.kept_files = (!is_closed).then_some(list);
    }

    /// Gives the path back until there is an answer.
    fn ask_to_delete(&mut self, ctx: &Context, path: PathBuf) -> Option<PathBuf> {
        let text = format!("{} will be gone from this browser for good.", path.display());
        let Some(answer) = ask(ctx, "Delete this file?", &text, &["Delete", "Cancel"]) else {
            return Some(path);
        };
        if answer == 0 {
            page::remove_file(&path);
            self.shell.preferences.change(&self.shell.store, |kept| kept.recent.retain(|it| *it != path));
            self.shell.own_shelf.mark_stale();
        }
        ctx.request_repaint();
        None
    }

    /// Gives whether to close the dialog.
    fn list_files(&mut self, ui: &mut Ui, list: &mut KeptFiles) -> bool {
        ui.label(
            "Your work is kept in this browser as it changes. Clearing the browser's data deletes it, \
             so download what you want to be sure of.",
        );
        let paths = page::kept_files();
        card_frame(ui).inner_margin(6).show(ui, |ui| {
            ScrollArea::vertical().max_height(280.0).auto_shrink([false, true]).show(ui, |ui| {
                if paths.is_empty() {
                    ui.weak("There is nothing here yet.");
                }
                for path in &paths {
                    ui.horizontal(|ui| {
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            self.file_row(ui, path, list)
                        })
                    });
                }
            });
        });
        dialog_buttons(ui, |ui| {
            let closed = primary_button(ui, "Close").clicked();
            if ui.button("Download all").clicked() {
                self.workshop.send(Command::Download(Download::Everything));
            }
            closed
        })
    }

    fn file_row(&mut self, ui: &mut Ui, path: &Path, list: &mut KeptFiles) {
        let name = file_name(path);
        let is_in_use = self.workshop.inputs().iter().any(|input| files::is_same_file(input, path));
        let delete =
            ui.add_enabled_ui(!is_in_use, |ui| icon_button(ui, Icon::CROSS, &format!("Delete {name}")));
        if delete.inner.on_disabled_hover_text("The open game or track uses this file").clicked() {
            list.to_delete = Some(path.to_owned());
        }
        if ui.button("Download").accessible_name(format!("Download {name}")).clicked() {
            self.workshop.send(Command::Download(Download::File(path.to_owned())));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name).truncate()));
    }
}
