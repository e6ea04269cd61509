//! Keeps a copy of unsaved work in the editor's own store, a moment after each change.

use egui::Context;

use super::Editor;
use crate::command::{View, Work};
use crate::document::Document;
use crate::paths::KINDS;
use crate::platform::IS_BROWSER;
use crate::storage::{Recovered, Recovery};
use crate::timer;

/// A tab gets no time to ask before it is closed, and a phone gives no warning at all.
const DELAY_SECONDS: f64 = if IS_BROWSER { 0.25 } else { 2.0 };

#[derive(Default)]
pub struct Autosave {
    /// Absent where the editor has no store, and once the user has chosen to quit.
    recovery: Option<Recovery>,
    /// What it holds.
    kept: Unsaved,
    due_at: Option<f64>,
    has_failed: bool,
    /// The autosave that work was restored from. It stays until this one holds all of that work.
    restored: Option<Recovered>,
}

#[derive(Default, PartialEq)]
struct Unsaved {
    revisions: Vec<u64>,
    /// Of the unsaved race, which bots and dice move on without a new revision.
    moves: Option<usize>,
}

impl Autosave {
    pub fn new(recovery: Option<Recovery>) -> Self {
        Self { recovery, ..Self::default() }
    }

    /// Removes the autosave for good, since whatever is still unsaved has been given up.
    pub fn end(&mut self) {
        self.recovery.take().into_iter().for_each(|mut recovery| recovery.clear());
    }
}

impl Editor {
    fn all_unsaved(&self) -> Unsaved {
        Unsaved {
            revisions: Work::ALL.into_iter().filter_map(|work| self.unsaved(work)).collect(),
            moves: self.table.unsaved_race().and(self.table.game()).map(|game| game.moves_made()),
        }
    }

    pub(super) fn is_autosave_behind(&self) -> bool {
        self.all_unsaved() != self.shell.autosave.kept
    }

    pub(super) fn keep_autosave_fresh(&mut self, ctx: &Context) {
        if self.is_autosave_behind() {
            self.shell.autosave.due_at.get_or_insert(ctx.time() + DELAY_SECONDS);
        }
        // In a browser a document may get its first file now, which would end a drag.
        let must_wait = IS_BROWSER && ctx.input(|input| input.pointer.any_down());
        if !must_wait && timer::has_rung(ctx, &mut self.shell.autosave.due_at) {
            self.write_autosave();
            if IS_BROWSER {
                ctx.request_repaint();
            }
        }
    }

    pub(super) fn write_autosave(&mut self) {
        if IS_BROWSER {
            self.keep_documents();
        }
        self.shell.autosave.kept = self.all_unsaved();
        let autosave = &mut self.shell.autosave;
        autosave.due_at = None;
        let Some(recovery) = &mut autosave.recovery else { return };
        let mut documents: Vec<&Document> = KINDS.map(|kind| self.workshop.document(kind)).to_vec();
        documents.retain(|document| document.is_unsaved());
        let race = self.table.unsaved_race().and_then(|_| self.table.save_text());
        let has_race = race.is_some();
        let is_race_saved = self.table.game().is_some() && self.table.is_at_rest();
        match recovery.keep(&documents, race) {
            Ok(()) => {
                autosave.has_failed = false;
                // A restored race is replayed in the background, and so comes later than the documents.
                let superseded =
                    autosave.restored.take_if(|old| old.race.is_none() || has_race || is_race_saved);
                superseded.into_iter().for_each(Recovered::forget);
            }
            Err(_) if autosave.has_failed => {}
            Err(failure) => {
                autosave.has_failed = true;
                self.workshop.complain(failure.hint("there is no autosave for now, so save often"));
            }
        }
    }

    pub(super) fn restore(&mut self, ctx: &Context, recovered: Recovered) {
        for document in recovered.documents.iter().rev() {
            self.workshop.adopt(document.clone());
            self.view = View::of(document.kind());
        }
        if let Some(race) = &recovered.race {
            self.table.restore(ctx, race.clone());
            self.view = View::Play;
        }
        self.shell.autosave.restored = Some(recovered);
        self.write_autosave();
    }
}
