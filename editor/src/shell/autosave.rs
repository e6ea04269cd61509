//! Keeps a copy of unsaved work in the editor's own folder, a moment after each change.

use egui::Context;

use crate::document::Document;
use crate::paths::KINDS;
use crate::storage::Recovery;
use crate::timer;
use crate::workshop::Workshop;

const DELAY_SECONDS: f64 = 2.0;

#[derive(Default)]
pub struct Autosave {
    /// Absent where the editor has no folder, and once the user has chosen to quit.
    recovery: Option<Recovery>,
    /// The revisions that it holds.
    kept: Vec<u64>,
    due_at: Option<f64>,
    has_failed: bool,
}

fn unsaved(workshop: &Workshop) -> impl Iterator<Item = &Document> {
    KINDS.into_iter().map(|kind| workshop.document(kind)).filter(|document| document.is_unsaved())
}

impl Autosave {
    pub fn new(recovery: Option<Recovery>) -> Self {
        Self { recovery, ..Self::default() }
    }

    pub fn keep_fresh(&mut self, ctx: &Context, workshop: &mut Workshop) {
        if unsaved(workshop).map(Document::revision).ne(self.kept.iter().copied()) {
            self.due_at.get_or_insert(ctx.time() + DELAY_SECONDS);
        }
        if timer::has_rung(ctx, &mut self.due_at) {
            self.write(workshop);
        }
    }

    /// Gives whether all unsaved work is now in the autosave.
    pub fn write(&mut self, workshop: &mut Workshop) -> bool {
        (self.kept, self.due_at) = (unsaved(workshop).map(Document::revision).collect(), None);
        let Some(recovery) = &mut self.recovery else { return false };
        let failure = recovery.keep(&unsaved(workshop).collect::<Vec<_>>()).err();
        let failed_before = std::mem::replace(&mut self.has_failed, failure.is_some());
        if let Some(failure) = failure.filter(|_| !failed_before) {
            workshop.complain(failure.hint("there is no autosave for now, so save often"));
        }
        !self.has_failed
    }

    /// Removes the autosave for good, since whatever is still unsaved has been given up.
    pub fn end(&mut self) {
        self.recovery.take().into_iter().for_each(|mut recovery| recovery.clear());
    }
}
