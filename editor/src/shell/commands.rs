//! Carries out what the views and the keys have asked for.

use std::path::{Path, PathBuf};

use chicane::diagnostic::Diagnostic;
use chicane::files::FileKind;
use egui::Context;

use super::browser::KeptFiles;
use super::prompts::Prompt;
use super::{Editor, opening};
use crate::board;
use crate::command::{Command, Origin, PathRequest, Purpose, View};
use crate::dialogs::{ExportDialog, RecipeDialog};
use crate::document::Document;
use crate::look::messages;
use crate::paths::KINDS;
use crate::platform::{FileDialog, FileQuestion, IS_BROWSER, files};
use crate::workshop;

impl Editor {
    pub(super) fn carry_out(&mut self, ctx: &Context, command: Command) -> Result<(), Diagnostic> {
        if !self.may_carry_out(&command) {
            return Ok(());
        }
        if !command.leaves_gestures_alone() {
            KINDS.into_iter().for_each(|kind| self.workshop.document_mut(kind).finish_step());
            self.draw.let_go();
            self.workshop.refresh();
        }
        let adopt = |document, view| Command::Adopt(Box::new(document), view);
        match command {
            Command::Show(view) => {
                if view == View::Start {
                    self.shell.own_shelf.mark_stale();
                }
                self.view = view;
            }
            Command::ShowLocation(location) if self.workshop.track.document.is_file_of(&location.source) => {
                self.draw.show_text(location.range);
                self.view = View::Draw;
            }
            Command::ShowLocation(location) => {
                self.rules.go_to(&self.workshop, &location);
                self.view = View::Rules;
            }
            Command::Race => {
                // Away from the table, it is the user's own work that is on show.
                if self.view != View::Play {
                    self.table.end_visit();
                }
                // The set-up says what stands in the way.
                if self.table.linked().is_some() || self.workshop.obstacle().is_none() {
                    self.table.race();
                }
                self.view = View::Play;
            }
            Command::ShowHowToPlay => self.table.show_how_to_play(),
            Command::Watch(game) => {
                self.table.end_visit();
                self.table.watch(*game, &mut self.workshop);
                self.view = View::Play;
            }
            Command::ClearTable => self.table.seat_the_waiting(&self.workshop),
            Command::Say(text) => self.shell.notices.say(ctx, text),
            Command::Complain(failure) => self
                .shell
                .notices
                .complain(messages::place_of(&failure, None) + &messages::in_words(&failure)),
            Command::AskPath(PathRequest {
                question: FileQuestion { new_file_name: Some(name), .. },
                purpose,
            }) if IS_BROWSER => {
                self.download_for(purpose, &name)?;
            }
            Command::AskPath(PathRequest { question, purpose }) => {
                let dialog =
                    FileDialog::new(ctx, question, self.likely_folder(), self.shell.has_system_dialogs);
                self.shell.file_dialog = Some((dialog, purpose));
            }
            Command::Browse => {
                let request = PathRequest::to_open("Open a file", &opening::endings(), Purpose::Open);
                self.workshop.send(Command::AskPath(request));
            }
            Command::Open(path) => self.open(ctx, &path)?,
            Command::Pick(kind, origin) => self.workshop.send(adopt(workshop::load(kind, &origin)?, None)),
            Command::Adopt(document, view) => self.adopt(*document, view),
            Command::EditTrack(change) => self.edit_track(change),
            Command::AdjustTrack(change) => self.adjust_track(&change),
            Command::FinishAdjusting => self.workshop.track.document.finish_step(),
            Command::NewTrack => self.workshop.send(adopt(workshop::blank_track(), Some(View::Draw))),
            Command::NewMap => self.workshop.send(adopt(workshop::blank_map(), Some(View::Draw))),
            Command::NewVariant(base) => {
                self.workshop.send(adopt(self.workshop.variant_of(&base)?, Some(View::Rules)));
            }
            Command::Save => self.save_from_view(),
            Command::SaveAs => self.view.edits().into_iter().for_each(|kind| self.save_as(kind, None)),
            Command::Download(what) => self.download(what)?,
            Command::ShowKeptFiles => self.shell.kept_files = Some(KeptFiles::default()),
            Command::Share(kind) => self.share(kind),
            Command::RememberSite(site) => {
                self.shell.preferences.change(&self.shell.store, |preferences| preferences.site = site);
            }
            Command::AskLink => self.ask_for_link(),
            Command::OpenLink(text) => self.open_link(ctx, &text)?,
            Command::CloseLink => self.table.end_visit(),
            Command::Export => self.shell.export = Some(ExportDialog::new(&self.workshop)?),
            Command::Undo => self.step_through_history(ctx, Document::undo),
            Command::Redo => self.step_through_history(ctx, Document::redo),
            Command::Find if self.view == View::Draw => self.draw.open_find(),
            Command::Find if self.view == View::Rules => self.rules.open_find(),
            Command::Find => {}
            Command::Tidy if self.view == View::Rules => self.rules.tidy(&mut self.workshop)?,
            Command::Tidy => {}
            Command::AddRule => self.shell.recipe = Some(RecipeDialog::for_a_rule(&self.workshop)?),
            Command::AddMark => self.shell.recipe = Some(RecipeDialog::for_a_mark(&self.workshop)?),
            Command::PickBrush(mark) => {
                self.draw.pick_brush(ctx, &self.workshop, mark);
                self.view = View::Draw;
            }
            Command::Zoom(zoom) => board::ask_for_zoom(ctx, zoom),
            Command::SetAppearance(appearance) => {
                ctx.set_theme(appearance);
                self.shell
                    .preferences
                    .change(&self.shell.store, |preferences| preferences.appearance = appearance);
            }
            Command::ShowShortcuts => self.shell.prompts.push_back(Prompt::Shortcuts),
            Command::Quit => self.quit(ctx),
        }
        Ok(())
    }

    fn step_through_history(&mut self, ctx: &Context, step: fn(&mut Document) -> Option<usize>) {
        let Some(kind) = self.view.edits() else { return };
        match (step(self.workshop.document_mut(kind)), kind) {
            (Some(byte), FileKind::Rules) => self.rules.put_cursor(byte),
            (Some(byte), FileKind::Track) => self.draw.put_cursor(ctx, byte),
            (None, _) => {}
        }
    }

    pub(super) fn use_path(&mut self, purpose: Purpose, path: PathBuf) {
        self.shell.last_folder = path.parent().map(Path::to_owned);
        match purpose {
            Purpose::Open => self.workshop.send(Command::Open(path)),
            Purpose::Pick(kind) => self.workshop.send(Command::Pick(kind, Origin::File(path))),
            Purpose::Save(work, then) => self.save_at(work, &path, then.map(|command| *command)),
            Purpose::CopyLink => {
                if let Err(failure) = self.copy_link(&path) {
                    self.workshop.complain(failure);
                }
            }
            Purpose::Compare => self.lab.compare_with(path),
            Purpose::Saves => self.lab.read_saves_beside(path),
            Purpose::AddRace => self.table.add_race(&path, &mut self.workshop),
            Purpose::Decorate => match self.draw.place_picture(&self.workshop, &path) {
                Ok(command) => self.workshop.send(command),
                Err(failure) => self.workshop.complain(failure),
            },
            Purpose::Write(bytes) => match files::write_output(&path, &bytes, &self.workshop.inputs()) {
                Ok(()) => self.workshop.send(Command::Say(format!("Wrote {}", path.display()))),
                Err(failure) => self.workshop.complain(failure),
            },
        }
    }

    /// Where a file dialog starts.
    fn likely_folder(&self) -> PathBuf {
        let in_view = self.view.edits().and_then(|kind| self.workshop.document(kind).path()?.parent());
        let recent = self.shell.preferences.recent.first().and_then(|path| path.parent());
        let folder = [in_view, self.shell.last_folder.as_deref(), recent]
            .into_iter()
            .flatten()
            .find(|folder| files::is_folder(folder));
        folder.map_or_else(files::starting_folder, Path::to_owned)
    }
}
