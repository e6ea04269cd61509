//! The questions that the window must have answered before it goes on.

use chicane::diagnostic::words::join;
use chicane::files::FileKind;
use chicane::track::edit::Edited;
use egui::{Context, Grid, Ui};

use super::Editor;
use crate::actions;
use crate::command::{Command, Work};
use crate::look::dialog::{ask, dialog, dialog_buttons};
use crate::look::widgets::{caption, primary_button};
use crate::storage::Recovered;

pub enum Prompt {
    /// `then` would close work that is not saved.
    Unsaved {
        work: Work,
        then: Command,
    },
    /// Another program has written `theirs` to the file of a document that has unsaved work.
    ChangedOutside {
        kind: FileKind,
        theirs: String,
    },
    /// A change to this revision of the track leaves no room for some marks.
    DropMarks {
        label: String,
        edited: Edited,
        revision: u64,
    },
    Recover(Recovered),
    Shortcuts,
}

const MOST_LOSSES_LISTED: usize = 8;

const ON_THE_BOARD: [(&str, &str); 8] = [
    ("Zoom", "Wheel or pinch"),
    ("Move the board", "Middle drag, or Space and drag"),
    ("Add a point", "Double-click the road"),
    ("Select several points", "Shift and drag, or Shift and click"),
    ("Nudge, delete", "Arrow keys, Delete"),
    ("Rub a mark out", "Right drag with its brush"),
    ("Pick a tool or a brush", "The key beside its name"),
    ("Give up a drag", "Esc"),
];

impl Editor {
    pub(super) fn show_prompt(&mut self, ctx: &Context) {
        let Some(prompt) = self.shell.prompts.pop_front() else { return };
        match self.put(ctx, &prompt) {
            Some(answer) => self.follow(ctx, prompt, answer),
            None => self.shell.prompts.push_front(prompt),
        }
    }

    fn put(&self, ctx: &Context, prompt: &Prompt) -> Option<usize> {
        match prompt {
            Prompt::Unsaved { work: Work::Race, .. } => {
                let text = "The race on the table is not over, and its latest moves are not saved.";
                ask(ctx, "Save this race?", text, &["Save…", "Discard", "Cancel"])
            }
            Prompt::Unsaved { work: Work::Document(kind), .. } => {
                let text = format!("“{}” has changes that are not saved.", self.workshop.title(*kind));
                ask(ctx, "Save your changes?", &text, &["Save", "Discard", "Cancel"])
            }
            Prompt::ChangedOutside { kind, .. } => {
                let text = format!(
                    "Another program has changed {}, and you have changes here that are not saved. \
                     Whichever version you pick, Undo brings back the other.",
                    self.workshop.document(*kind).file_name()
                );
                ask(ctx, "The file has changed", &text, &["Save mine as…", "Load theirs", "Keep mine"])
            }
            Prompt::DropMarks { edited, .. } => {
                ask(ctx, "Drop these marks?", &losses(&edited.dropped), &["Drop them", "Cancel"])
            }
            Prompt::Recover(recovered) => {
                let names = join(recovered.names(), "and");
                let text = format!("Chicane did not close properly, but kept your changes to {names}.");
                ask(ctx, "Restore unsaved work?", &text, &["Restore", "Discard", "Ask next time"])
            }
            Prompt::Shortcuts => {
                let (closed, escaped) = dialog(ctx, actions::SHORTCUTS.label, 640.0, shortcuts);
                (closed || escaped).then_some(0)
            }
        }
    }

    fn follow(&mut self, ctx: &Context, prompt: Prompt, answer: usize) {
        ctx.request_repaint();
        match (prompt, answer) {
            (Prompt::Unsaved { work: Work::Document(kind), then }, 0) => self.save(kind, Some(then)),
            (Prompt::Unsaved { work: Work::Race, then }, 0) => {
                self.table
                    .save_command(Some(then))
                    .into_iter()
                    .for_each(|command| self.workshop.send(command));
            }
            (Prompt::Unsaved { work, then }, 1) => {
                self.shell.given_up.extend(self.unsaved(work));
                self.workshop.send(then);
            }
            (Prompt::Unsaved { .. }, _) => self.shell.given_up.clear(),
            (Prompt::ChangedOutside { kind, theirs }, 1) => self.workshop.document_mut(kind).reload(&theirs),
            (Prompt::ChangedOutside { kind, theirs }, answer) => {
                self.workshop.document_mut(kind).keep_over(&theirs);
                if answer == 0 {
                    self.save_as(kind, None);
                }
            }
            (Prompt::DropMarks { label, edited, revision }, 0) => {
                // Another program may have changed the file while the question stood.
                let document = &mut self.workshop.track.document;
                if document.revision() == revision {
                    document.change(&label, &edited.text);
                }
            }
            (Prompt::Recover(recovered), 0) => self.restore(ctx, recovered),
            (Prompt::Recover(recovered), 1) => recovered.forget(),
            (Prompt::DropMarks { .. } | Prompt::Recover(_) | Prompt::Shortcuts, _) => {}
        }
    }
}

fn losses(dropped: &[String]) -> String {
    let mut text = "There would be no room for:\n".to_owned();
    text.extend(
        dropped.iter().take(MOST_LOSSES_LISTED).map(|mark| format!("\n    {}", mark.replace('`', ""))),
    );
    if dropped.len() > MOST_LOSSES_LISTED {
        text += &format!("\n    and {} more", dropped.len() - MOST_LOSSES_LISTED);
    }
    text
}

fn shortcuts(ui: &mut Ui) -> bool {
    let list = |ui: &mut Ui, title: &str, rows: Vec<(&str, String)>| {
        caption(ui, title);
        Grid::new(title).min_row_height(16.0).spacing([20.0, 5.0]).show(ui, |ui| {
            for (what, keys) in rows {
                ui.label(what);
                ui.weak(keys);
                ui.end_row();
            }
        });
    };
    let anywhere = actions::available().map(|action| (action.label, action.keys(ui.ctx()))).collect();
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| list(ui, "Anywhere", anywhere));
        ui.add_space(24.0);
        ui.vertical(|ui| {
            list(ui, "In Draw", ON_THE_BOARD.map(|(what, how)| (what, how.to_owned())).to_vec());
            list(ui, "At the table", crate::table::KEYS.map(|(what, how)| (what, how.to_owned())).to_vec());
        });
    });
    dialog_buttons(ui, |ui| primary_button(ui, "Close").clicked())
}
