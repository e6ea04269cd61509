//! Keeps the documents and their files in step, and never at the cost of work.

use std::path::Path;

use chicane::diagnostic::Diagnostic;
use chicane::files::FileKind;
use egui::Context;

use super::Editor;
use super::prompts::Prompt;
use crate::command::{Command, PathRequest, Purpose, View, Work};
use crate::document::Document;
use crate::draw;
use crate::paths::KINDS;
use crate::platform::{IS_BROWSER, files};
use crate::timer;

/// How long a file may be missing or empty while another program saves it.
const OUTSIDE_SAVE_SECONDS: f64 = 3.0;

impl Editor {
    /// The revision of this work, if closing it would lose anything.
    pub(super) fn unsaved(&self, work: Work) -> Option<u64> {
        match work {
            Work::Document(kind) => {
                Some(self.workshop.document(kind)).filter(|it| it.is_unsaved()).map(Document::revision)
            }
            Work::Race => self.table.unsaved_race(),
        }
    }

    /// Whether `command` would lose nothing that the user wants. Otherwise the user is asked, and it waits.
    pub(super) fn may_carry_out(&mut self, command: &Command) -> bool {
        let closes = command.closes();
        if IS_BROWSER && !closes.is_empty() {
            self.keep_documents();
        }
        let is_at_risk =
            |work: &&Work| self.unsaved(**work).is_some_and(|it| !self.shell.given_up.contains(&it));
        if let Some(&work) = closes.iter().find(is_at_risk) {
            self.shell.prompts.push_back(Prompt::Unsaved { work, then: command.clone() });
            return false;
        }
        self.shell.given_up.retain(|_| closes.is_empty());
        true
    }

    pub(super) fn save_from_view(&mut self) {
        if IS_BROWSER && (self.view != View::Play || self.table.game().is_none()) {
            return self.say_where_work_is_kept();
        }
        let mut unsaved = KINDS.into_iter().filter(|&kind| self.workshop.document(kind).is_unsaved());
        match (self.view.edits(), unsaved.next(), unsaved.next()) {
            (Some(kind), ..) => self.save(kind, None),
            (None, Some(kind), other) => self.save(kind, other.map(|_| Command::Save)),
            (None, None, _) => {
                let game = self
                    .table
                    .game()
                    .and_then(|_| self.table.save_command(None))
                    .filter(|_| self.view == View::Play);
                let nothing = Command::Say("The rules and the track have no unsaved changes".to_owned());
                self.workshop.send(game.unwrap_or(nothing));
            }
        }
    }

    pub(super) fn save(&mut self, kind: FileKind, then: Option<Command>) {
        let Some(path) = self.workshop.document(kind).path().map(Path::to_owned) else {
            return self.save_as(kind, then);
        };
        if !self.compare_with_disk(kind) {
            return;
        }
        if self.workshop.document(kind).is_unsaved() {
            self.save_at(Work::Document(kind), &path, then);
        } else {
            // Writing it again could only change its encoding.
            self.workshop.send(then.unwrap_or(Command::Say(format!("Saved {}", path.display()))));
        }
    }

    pub(super) fn save_as(&mut self, kind: FileKind, then: Option<Command>) {
        let title = if kind == FileKind::Track { "Save the track" } else { "Save the rules" };
        let purpose = Purpose::Save(Work::Document(kind), then.map(Box::new));
        let request = PathRequest::to_write(title, &self.workshop.title(kind), kind.extension(), purpose);
        self.workshop.send(Command::AskPath(request));
    }

    pub(super) fn save_at(&mut self, work: Work, path: &Path, then: Option<Command>) {
        let written = match work {
            Work::Document(kind) => self.write_document(kind, path),
            Work::Race => self.write_race(path),
        };
        if let Err(failure) = written {
            return self
                .workshop
                .complain(failure.hint("your work is still here; try saving it somewhere else"));
        }
        self.write_autosave();
        self.note_recent(path);
        self.workshop.send(Command::Say(format!("Saved {}", path.display())));
        then.into_iter().for_each(|command| self.workshop.send(command));
    }

    pub(super) fn write_document(&mut self, kind: FileKind, path: &Path) -> Result<(), Diagnostic> {
        let mut document = self.workshop.document(kind).clone();
        if kind == FileKind::Track {
            draw::keep_image_in_reach(&mut document, path);
        }
        files::write(path, document.file_text().as_bytes())?;
        document.saved_at(path);
        *self.workshop.document_mut(kind) = document;
        Ok(())
    }

    fn write_race(&mut self, path: &Path) -> Result<(), Diagnostic> {
        if let Some(text) = self.table.save_text() {
            files::write(path, text.as_bytes())?;
            self.table.mark_saved();
        }
        Ok(())
    }

    /// Follows changes that another program has made. Gives false if the user must first decide about them.
    pub(super) fn compare_with_disk(&mut self, kind: FileKind) -> bool {
        let document = self.workshop.document_mut(kind);
        let Some(path) = document.path() else { return true };
        let name = document.file_name();
        match files::read_text(path, kind.byte_limit()) {
            Ok(theirs) if !document.differs_from_kept(theirs.text()) => {}
            Ok(theirs) if !document.is_unsaved() || document.file_text() == theirs.text() => {
                document.reload(theirs.text());
                self.workshop.send(Command::Say(format!("Reloaded {name}")));
            }
            Ok(theirs) => {
                let prompts = &mut self.shell.prompts;
                prompts.retain(
                    |old| !matches!(old, Prompt::ChangedOutside { kind: asked, .. } if *asked == kind),
                );
                prompts.push_front(Prompt::ChangedOutside { kind, theirs: theirs.text().to_owned() });
                return false;
            }
            Err(failure) if !document.is_unsaved() => {
                document.mark_unsaved();
                self.workshop.complain(failure.hint("it is still open here; save to write it again"));
            }
            Err(_) => {}
        }
        true
    }

    /// Watches the open files for changes that other programs make.
    pub(super) fn follow_the_disk(&mut self, ctx: &Context) {
        let in_use = self.workshop.files_in_use();
        self.shell.watch.follow(ctx, in_use.clone());
        let has_waited = timer::has_rung(ctx, &mut self.shell.believe_missing_at);
        if !self.shell.watch.is_due(ctx) && !has_waited {
            return;
        }
        let absent: Vec<_> =
            in_use.into_iter().filter(|path| !has_waited && files::holds_nothing(path)).collect();
        let is_absent = |path: Option<&Path>| absent.iter().any(|absent| Some(&**absent) == path);
        for kind in KINDS {
            if !is_absent(self.workshop.document(kind).path()) {
                self.compare_with_disk(kind);
            }
        }
        if !self.workshop.game.bases().iter().any(|base| is_absent(base.path())) {
            self.workshop.game.look_at_bases();
        }
        if absent.is_empty() {
            self.shell.believe_missing_at = None;
        } else {
            self.shell.believe_missing_at.get_or_insert(ctx.time() + OUTSIDE_SAVE_SECONDS);
        }
        ctx.request_repaint();
    }
}
