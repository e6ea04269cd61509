//! Carries out the changes that Draw asks for.

use chicane::track::edit::apply;

use super::Editor;
use super::prompts::Prompt;
use crate::command::{Change, Command};

impl Editor {
    /// Makes a change as one step of undo, after asking if it would drop a mark.
    pub(super) fn edit_track(&mut self, change: Change) {
        let document = &mut self.workshop.track.document;
        match apply(&document.source(), &change.edits) {
            Err(mut refusal) => {
                // It points into a text that was never kept.
                refusal.location = None;
                self.workshop.complain(refusal);
            }
            Ok(edited) if !edited.dropped.is_empty() => {
                let revision = document.revision();
                self.shell.prompts.push_back(Prompt::DropMarks { label: change.label, edited, revision });
            }
            Ok(edited) => {
                document.finish_step();
                document.continue_step(&change.label, &edited.text);
                if !self.draw.is_typing_a_number() {
                    document.finish_step();
                }
                if let Some(remark) = change.remark {
                    self.workshop.send(Command::Say(remark.to_owned()));
                }
                self.workshop.refresh();
                self.draw.follow_change(&self.workshop, &change);
            }
        }
    }

    /// Makes a change as part of a step that goes on. A value that the track cannot take is passed over.
    pub(super) fn adjust_track(&mut self, change: &Change) {
        let document = &mut self.workshop.track.document;
        if let Ok(edited) = apply(&document.source(), &change.edits) {
            document.continue_step(&change.label, &edited.text);
            self.draw.view.hold();
        }
    }
}
