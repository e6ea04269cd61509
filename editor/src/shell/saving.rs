//! Opening, saving and autosaving, none of which may lose work.

use std::path::{self, Path, PathBuf};

use chicane::diagnostic::Diagnostic;
use chicane::files::{FileKind, disk};
use chicane::limits;
use chicane::record::SAVE_EXTENSION;
use egui::Context;

use super::prompts::Prompt;
use crate::command::{Command, Origin, PathRequest, Purpose, View};
use crate::dialogs::{ImportDialog, OUTLINE_ENDINGS};
use crate::workshop::{self, Document};
use crate::{Editor, draw, timer};

const AUTOSAVE_SECONDS: f64 = 2.0;
pub const KINDS: [FileKind; 2] = [FileKind::Track, FileKind::Rules];

/// The endings of the files that `Command::Open` knows.
pub fn endings() -> Vec<&'static str> {
    [&KINDS.map(FileKind::extension)[..], &[SAVE_EXTENSION], &OUTLINE_ENDINGS].concat()
}

/// The kind of document that a file holds, going by its name. Notepad likes to add `.txt`.
pub fn kind_of(path: &Path) -> Option<FileKind> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let (_, ending) = name.trim_end_matches(".txt").rsplit_once('.')?;
    KINDS.into_iter().find(|kind| kind.extension() == ending)
}

impl Editor {
    /// Sends a file of any kind to the view that deals with it.
    pub(super) fn open(&mut self, ctx: &Context, path: &Path) -> Result<(), Diagnostic> {
        let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if let Some(kind) = kind_of(&path) {
            let document = workshop::load(kind, &Origin::File(path))?;
            self.workshop.send(Command::Adopt(Box::new(document), Some(View::of(kind))));
        } else if ending == SAVE_EXTENSION {
            self.table.open_save(ctx, disk::read(&path, limits::SAVE_BYTES)?);
            self.note_recent(&path);
            self.view = View::Play;
        } else if OUTLINE_ENDINGS.contains(&ending.as_str()) {
            self.shell.import = Some(ImportDialog::new(ctx, path, &self.workshop));
        } else if draw::IMAGE_ENDINGS.contains(&ending.as_str()) {
            self.draw.trace_image(&mut self.workshop, &path)?;
            self.view = View::Draw;
        } else {
            return Err(Diagnostic::error(format!("cannot open `{}`", path.display()))
                .hint(format!("Chicane opens files that end in .{}", endings().join(", ."))));
        }
        Ok(())
    }

    /// Whether the documents of these kinds may be closed. If not, the user is asked, and `then` waits.
    pub(super) fn may_close(&mut self, kinds: &[FileKind], then: &Command) -> bool {
        let at_risk = |kind: &&FileKind| {
            let document = self.workshop.document(**kind);
            document.is_unsaved() && !self.shell.given_up.contains(&document.revision())
        };
        let Some(&kind) = kinds.iter().find(at_risk) else { return true };
        self.shell.prompts.push_back(Prompt::Unsaved { kind, then: then.clone() });
        false
    }

    pub(super) fn adopt(&mut self, document: Document, view: Option<View>) {
        if let Some(path) = document.path().filter(|_| !document.is_unsaved()) {
            self.note_recent(path);
        }
        let is_track_to_work_on = document.kind() == FileKind::Track && view.is_some();
        self.workshop.adopt(document);
        if is_track_to_work_on {
            self.workshop.adopt_game_for_track();
        }
        self.view = view.unwrap_or(self.view);
    }

    pub(super) fn save(&mut self, kind: FileKind, then: Option<Command>) {
        let Some(path) = self.workshop.document(kind).path().map(Path::to_owned) else {
            return self.save_as(kind, then);
        };
        if !self.compare_with_disk(kind) {
            return;
        }
        if self.workshop.document(kind).is_unsaved() {
            self.save_at(kind, &path, then);
        } else {
            // Writing it again could only change its encoding.
            self.workshop.send(then.unwrap_or(Command::Say(format!("Saved {}", path.display()))));
        }
    }

    pub(super) fn save_as(&mut self, kind: FileKind, then: Option<Command>) {
        let title = if kind == FileKind::Track { "Save the track" } else { "Save the rules" };
        let purpose = Purpose::Save(kind, then.map(Box::new));
        let request = PathRequest::to_write(title, &self.workshop.title(kind), kind.extension(), purpose);
        self.workshop.send(Command::AskPath(request));
    }

    fn save_at(&mut self, kind: FileKind, path: &Path, then: Option<Command>) {
        let mut document = self.workshop.document(kind).clone();
        if kind == FileKind::Track {
            draw::keep_image_in_reach(&mut document, path);
        }
        if let Err(failure) = disk::write(path, document.file_text().as_bytes()) {
            let hint = "your work is still here; “Save as” can put it somewhere else";
            return self.workshop.send(Command::Complain(failure.hint(hint)));
        }
        document.saved_at(path);
        *self.workshop.document_mut(kind) = document;
        self.note_recent(path);
        self.autosave();
        self.workshop.send(Command::Say(format!("Saved {}", path.display())));
        then.into_iter().for_each(|command| self.workshop.send(command));
    }

    pub(super) fn use_path(&mut self, purpose: Purpose, path: PathBuf) {
        self.shell.last_folder = path.parent().map(Path::to_owned);
        match purpose {
            Purpose::Open => self.workshop.send(Command::Open(path)),
            Purpose::Pick(kind) => self.workshop.send(Command::Pick(kind, Origin::File(path))),
            Purpose::Save(kind, then) => self.save_at(kind, &path, then.map(|command| *command)),
            Purpose::AddRace => self.table.add_race(&path, &mut self.workshop),
            Purpose::Write(bytes) => match disk::write(&path, &bytes) {
                Ok(()) => {
                    if path.extension().is_some_and(|ending| ending == SAVE_EXTENSION) {
                        self.note_recent(&path);
                    }
                    self.workshop.send(Command::Say(format!("Wrote {}", path.display())));
                }
                Err(failure) => self.workshop.send(Command::Complain(failure)),
            },
        }
    }

    /// Where a file dialog starts.
    pub(super) fn likely_folder(&self) -> PathBuf {
        let in_view = self.view.edits().and_then(|kind| self.workshop.document(kind).path()?.parent());
        let recent = self.shell.preferences.recent.first().and_then(|path| path.parent());
        let folder = [in_view, self.shell.last_folder.as_deref(), recent]
            .into_iter()
            .flatten()
            .find(|folder| folder.is_dir());
        // Started from a desktop icon, the current folder is often the root, or the program's own.
        let current = || std::env::current_dir().ok().filter(|folder| folder.parent().is_some());
        folder.map(Path::to_owned).or_else(current).or_else(std::env::home_dir).unwrap_or_default()
    }

    pub(crate) fn note_recent(&mut self, path: &Path) {
        self.shell.preferences.note_recent(path);
        self.shell.preferences.store(self.shell.settings.home.as_deref());
    }

    /// Follows changes that another program has made. Gives false if the user must first decide about them.
    fn compare_with_disk(&mut self, kind: FileKind) -> bool {
        let document = self.workshop.document_mut(kind);
        let Some(path) = document.path() else { return true };
        let name = document.file_name();
        match disk::read(path, kind.byte_limit()) {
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
                self.workshop
                    .send(Command::Complain(failure.hint("it is still open here; save to write it again")));
            }
            Err(_) => {}
        }
        true
    }

    /// Watches the open files and keeps the autosave fresh.
    pub(super) fn look_after_files(&mut self, ctx: &Context) {
        self.shell.watch.follow(ctx, self.workshop.files_in_use());
        if self.shell.watch.is_due(ctx) {
            for kind in KINDS {
                self.compare_with_disk(kind);
            }
            self.workshop.game.look_at_bases();
            ctx.request_repaint();
        }
        if self.unsaved_revisions() != self.shell.autosaved {
            self.shell.autosave_at.get_or_insert(ctx.time() + AUTOSAVE_SECONDS);
        }
        if timer::has_rung(ctx, &mut self.shell.autosave_at) {
            self.autosave();
        }
    }

    fn unsaved_revisions(&self) -> Vec<u64> {
        let documents = KINDS.map(|kind| self.workshop.document(kind));
        documents.into_iter().filter(|document| document.is_unsaved()).map(Document::revision).collect()
    }

    /// Gives whether all unsaved work is now in the autosave.
    pub(super) fn autosave(&mut self) -> bool {
        self.shell.autosaved = self.unsaved_revisions();
        self.shell.autosave_at = None;
        let mut documents = KINDS.map(|kind| self.workshop.document(kind)).to_vec();
        documents.retain(|document| document.is_unsaved() && !self.shell.is_closing);
        let Some(recovery) = &mut self.shell.recovery else { return false };
        let failure = recovery.keep(&documents).err();
        let failed_before = std::mem::replace(&mut self.shell.autosave_failed, failure.is_some());
        if let Some(failure) = failure.filter(|_| !failed_before) {
            self.workshop
                .send(Command::Complain(failure.hint("there is no autosave for now, so save often")));
        }
        !self.shell.autosave_failed
    }
}
