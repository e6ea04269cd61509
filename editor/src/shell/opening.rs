//! Opening files of every kind that the editor knows.

use std::path::Path;

use chicane::diagnostic::Diagnostic;
use chicane::files::FileKind;
use chicane::limits;
use chicane::record::SAVE_EXTENSION;
use egui::Context;

use super::Editor;
use crate::command::{Command, Origin, View};
use crate::dialogs::{ImportDialog, OUTLINE_ENDINGS};
use crate::document::Document;
use crate::draw::{self, DrawView};
use crate::paths::{self, KINDS, kind_of};
use crate::platform::files;
use crate::workshop;

/// The endings of the files that `Command::Open` knows.
pub fn endings() -> Vec<&'static str> {
    [&KINDS.map(FileKind::extension)[..], &[SAVE_EXTENSION], &OUTLINE_ENDINGS].concat()
}

impl Editor {
    /// Sends a file of any kind to the view that deals with it.
    pub(super) fn open(&mut self, ctx: &Context, path: &Path) -> Result<(), Diagnostic> {
        let path = files::whole_path(path);
        let ending = paths::ending(&path);
        if let Some(kind) = kind_of(&path) {
            let document = workshop::load(kind, &Origin::File(path))?;
            // At once, so that files that come together are opened in their order.
            self.carry_out(ctx, Command::Adopt(Box::new(document), Some(View::of(kind))))?;
        } else if ending == SAVE_EXTENSION {
            self.table.open_save(ctx, files::read_text(&path, limits::SAVE_BYTES)?);
            self.table.end_visit();
            self.note_recent(&path);
            self.view = View::Play;
        } else if OUTLINE_ENDINGS.contains(&ending.as_str()) {
            self.shell.import = Some(ImportDialog::new(ctx, path, &self.workshop));
        } else if draw::IMAGE_ENDINGS.contains(&ending.as_str()) {
            self.carry_out(ctx, DrawView::trace_image(&self.workshop, &path)?)?;
            self.draw.view.fit();
            self.view = View::Draw;
        } else {
            return Err(Diagnostic::error(format!("cannot open `{}`", path.display()))
                .hint(format!("Chicane opens files that end in .{}", endings().join(", ."))));
        }
        Ok(())
    }

    pub(super) fn adopt(&mut self, document: Document, view: Option<View>) {
        if let Some(path) = document.path().filter(|_| !document.is_unsaved()) {
            self.note_recent(path);
        }
        let kind = document.kind();
        self.workshop.adopt(document);
        self.shell.has_just_opened_game |= kind == FileKind::Rules;
        // A picker changes the one thing that it names, and stays in its view.
        match (kind, view) {
            (FileKind::Track, Some(_)) => self.bring_game_of_track(),
            (FileKind::Rules, Some(View::Play)) => self.bring_track_of_game(),
            (_, None) | (FileKind::Rules, Some(_)) => {}
        }
        self.view = view.unwrap_or(self.view);
    }

    pub(super) fn note_recent(&mut self, path: &Path) {
        self.shell.preferences.change(&self.shell.store, |preferences| preferences.note_recent(path));
        self.shell.own_shelf.mark_stale();
    }
}
