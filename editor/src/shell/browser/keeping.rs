//! Stores each document as it changes, takes work up again after a reload, and says when the storage fails.

use std::path::{Path, PathBuf};

use chicane::diagnostic::Diagnostic;
use chicane::files::{FileKind, built_in};
use egui::accesskit::Live;
use egui::{Context, Panel, Ui};

use crate::command::{Command, Download, View};
use crate::look::widgets::{panel_frame, primary_button};
use crate::look::{Icon, Palette};
use crate::paths::{KINDS, kind_of};
use crate::platform::{StorageTrouble, files, page};
use crate::shell::Editor;
use crate::storage::Recovered;

impl Editor {
    /// Writes each changed document to its file, and gives a file to one that has none.
    pub(in crate::shell) fn keep_documents(&mut self) {
        for kind in KINDS {
            // Another tab may have changed the file too, and then the user is asked.
            if self.workshop.document(kind).is_unsaved()
                && self.compare_with_disk(kind)
                && let Err(failure) = self.keep_document(kind)
            {
                self.workshop.complain(failure);
            }
        }
    }

    fn keep_document(&mut self, kind: FileKind) -> Result<(), Diagnostic> {
        let document = self.workshop.document_mut(kind);
        if let Some(path) = document.path().filter(|path| files::exists(path)) {
            files::write(path, document.file_text().as_bytes())?;
            document.mark_kept();
            return Ok(());
        }
        let path =
            document.path().map_or_else(|| free_name(Path::new(&document.file_name())), Path::to_owned);
        self.write_document(kind, &path)?;
        self.note_recent(&path);
        Ok(())
    }

    /// Stands in for Save, which people press out of habit.
    pub(in crate::shell) fn say_where_work_is_kept(&mut self) {
        self.keep_documents();
        if page::storage_trouble().is_none() {
            let news = "Your work is kept in this browser as it changes. The File menu downloads it.";
            self.workshop.send(Command::Say(news.to_owned()));
        }
    }

    /// Closing a tab is the usual way to leave, so its race comes back without a question. A link goes first, and
    /// then the race waits for the next visit.
    pub(in crate::shell) fn take_up_work(&mut self, ctx: &Context) {
        if let Some(recovered) = Recovered::find(&self.shell.store).filter(|_| !page::has_fragment()) {
            let view = self.view;
            self.restore(ctx, recovered);
            if view != View::Start {
                self.view = view;
            }
        }
    }

    /// The strip that stays for as long as any work is only in the tab's memory.
    pub(in crate::shell) fn warn_of_storage_trouble(&mut self, ui: &mut Ui) {
        let Some(trouble) = page::storage_trouble() else { return };
        let (cause, remedy) = match trouble {
            StorageTrouble::Full => {
                ("This browser's storage is full", "Download it, or delete files under File, My files.")
            }
            StorageTrouble::Refused => {
                ("This browser does not let Chicane store anything", "Download it first.")
            }
        };
        let palette = Palette::of(ui);
        let frame = panel_frame(ui).fill(palette.tint(palette.warning));
        Panel::top("storage trouble").frame(frame).resizable(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                Icon::WARNING.show(ui, palette.warning);
                let text =
                    ui.label(format!("{cause}, so your work will be lost when this tab closes. {remedy}"));
                ui.ctx().accesskit_node_builder(text.id, |node| node.set_live(Live::Polite));
                if primary_button(ui, "Download my work").clicked() {
                    self.workshop.send(Command::Download(Download::Everything));
                }
            });
        });
    }
}

/// `wanted`, or the same with a number. A built-in's name is never taken, since variants would then extend the file.
pub(super) fn free_name(wanted: &Path) -> PathBuf {
    let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
    let ending = wanted.extension().unwrap_or_default().to_string_lossy();
    let numbered = (2..).map(|number| PathBuf::from(format!("{stem}-{number}.{ending}")));
    let is_built_in = |path: &Path| kind_of(path).and_then(|kind| built_in(kind, path.to_str()?)).is_some();
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    names.find(|path| !files::exists(path) && !is_built_in(path)).unwrap_or_default()
}
