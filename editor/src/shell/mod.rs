//! The window round the views: it draws the frame, carries out commands and looks after files.

pub mod actions;
mod file_dialog;
mod files;
mod notices;
pub mod prompts;
mod start;
mod top_bar;

use std::collections::VecDeque;
use std::path::PathBuf;

use chicane::diagnostic::Diagnostic;
use chicane::files::FileKind;
use egui::{Context, Ui, ViewportCommand};

use crate::board;
use crate::command::{Command, PathRequest, Purpose, View};
use crate::dialogs::{ExportDialog, ImportDialog};
use crate::draw::DrawView;
use crate::lab::LabView;
use crate::look::{theme, widgets};
use crate::rules::RulesView;
use crate::storage::{Preferences, Recovery, Watch};
use crate::table::TableView;
use crate::workshop::{self, Workshop};
use file_dialog::{Answer, FileDialog};
use notices::Notices;
use prompts::Prompt;

/// How the editor meets the computer that it runs on. The default touches nothing, as tests need.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The folder for preferences and autosaves. Without one, none are kept.
    pub home: Option<PathBuf>,
    /// Whether to try the system's file dialogs before the editor's own.
    pub system_dialogs: bool,
    /// Files to open at once.
    pub files: Vec<PathBuf>,
}

/// The whole program.
pub struct Editor {
    pub workshop: Workshop,
    pub view: View,
    pub draw: DrawView,
    pub rules: RulesView,
    pub table: TableView,
    pub lab: LabView,
    shell: Shell,
}

#[derive(Default)]
struct Shell {
    settings: Settings,
    preferences: Preferences,
    thumbnails: start::Thumbnails,
    notices: Notices,
    prompts: VecDeque<Prompt>,
    file_dialog: Option<FileDialog>,
    import: Option<ImportDialog>,
    export: Option<ExportDialog>,
    last_folder: Option<PathBuf>,
    watch: Watch,
    recovery: Option<Recovery>,
    /// The revisions that the autosave holds.
    autosaved: Vec<u64>,
    autosave_at: Option<f64>,
    autosave_failed: bool,
    /// The revisions that the user has agreed to lose.
    given_up: Vec<u64>,
    is_closing: bool,
    title: String,
}

impl Editor {
    pub fn new(ctx: &Context, settings: Settings) -> Self {
        theme::install(ctx);
        let preferences = Preferences::load(settings.home.as_deref());
        ctx.set_theme(preferences.appearance);
        let recovery = settings.home.as_deref().map(Recovery::new);
        let prompts = recovery.iter().filter_map(Recovery::left_behind).map(Prompt::Recover).collect();
        let mut workshop = Workshop::default();
        settings.files.iter().for_each(|path| workshop.send(Command::Open(path.clone())));
        Self {
            workshop,
            view: View::Start,
            draw: DrawView::default(),
            rules: RulesView::default(),
            table: TableView::default(),
            lab: LabView::default(),
            shell: Shell { settings, preferences, recovery, prompts, ..Shell::default() },
        }
    }

    /// Draws one frame, then carries out what was asked for in it.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        self.listen(ctx);
        for command in top_bar::show(ui, self) {
            self.workshop.send(command);
        }
        match self.view {
            View::Start => start::show(ui, self),
            View::Draw => self.draw.show(ui, &mut self.workshop),
            View::Rules => self.rules.show(ui, &mut self.workshop),
            View::Play => self.table.show(ui, &mut self.workshop),
            View::Lab => self.lab.show(ui, &mut self.workshop),
        }
        self.show_dialogs(ctx);
        self.look_after_files(ctx);
        while let Some(command) = self.workshop.next_command() {
            if let Err(failure) = self.carry_out(ctx, command) {
                self.workshop.send(Command::Complain(failure));
            }
            ctx.request_repaint();
        }
        if self.workshop.refresh() {
            ctx.request_repaint();
        }
        self.retitle(ctx);
    }

    /// Turns shortcuts, dropped files and the window's close button into commands.
    fn listen(&mut self, ctx: &Context) {
        if widgets::no_dialog_is_open(ctx) {
            // A small text field, and the table, each have an undo of their own.
            let in_pane = self.rules.pane_has_focus(ctx) || self.draw.pane_has_focus(ctx);
            let with_history = self.view.edits().is_some() && (in_pane || !ctx.text_edit_focused());
            actions::pressed(ctx, with_history).into_iter().for_each(|command| self.workshop.send(command));
        }
        for file in ctx.input(|input| input.raw.dropped_files.clone()) {
            self.workshop.send(Command::Open(file.path().to_owned()));
        }
        if ctx.input(|input| input.viewport().close_requested()) && !self.shell.is_closing {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.shell.prompts.retain(|prompt| !matches!(prompt, Prompt::Unsaved { .. }));
            self.shell.file_dialog = None;
            self.workshop.send(Command::Quit);
        }
    }

    fn show_dialogs(&mut self, ctx: &Context) {
        if self.shell.prompts.is_empty() && self.shell.file_dialog.is_none() {
            self.shell.export.take_if(|dialog| !dialog.show(ctx, &mut self.workshop));
            self.shell.import.take_if(|dialog| !dialog.show(ctx, &mut self.workshop));
        }
        match self.shell.file_dialog.take() {
            None => self.show_prompt(ctx),
            Some(mut dialog) => match dialog.show(ctx) {
                Answer::Waiting => self.shell.file_dialog = Some(dialog),
                Answer::Cancelled => self.shell.given_up.clear(),
                Answer::Chosen(path) => self.use_path(dialog.request.purpose, path),
            },
        }
        start::invite_drop(ctx);
        self.shell.notices.show(ctx);
    }

    fn carry_out(&mut self, ctx: &Context, command: Command) -> Result<(), Diagnostic> {
        let closes = match &command {
            Command::Adopt(document, _) => vec![document.kind()],
            Command::Quit => files::KINDS.to_vec(),
            _ => Vec::new(),
        };
        if !self.may_close(&closes, &command) {
            return Ok(());
        }
        if !matches!(command, Command::Say(_) | Command::Complain(_) | Command::Zoom(_)) {
            files::KINDS.into_iter().for_each(|kind| self.workshop.document_mut(kind).finish_step());
            self.draw.let_go();
            self.workshop.refresh();
        }
        let adopt = |document, view| Command::Adopt(Box::new(document), view);
        match command {
            Command::Show(view) => self.view = view,
            Command::ShowLocation(location)
                if location.source.text() == self.workshop.track.document.text() =>
            {
                self.draw.show_text(location.range);
                self.view = View::Draw;
            }
            Command::ShowLocation(location) => {
                self.rules.go_to(&self.workshop, &location);
                self.view = View::Rules;
            }
            Command::Race => {
                self.table.race();
                self.view = View::Play;
            }
            Command::Watch(game) => {
                self.table.watch(*game, &self.workshop);
                self.view = View::Play;
            }
            Command::Say(text) => self.shell.notices.say(ctx, text),
            Command::Complain(failure) => self.shell.notices.complain(widgets::in_words(&failure)),
            Command::AskPath(request) => {
                let system = self.shell.settings.system_dialogs;
                self.shell.file_dialog = Some(FileDialog::new(ctx, request, self.likely_folder(), system));
            }
            Command::Browse => {
                let request = PathRequest::to_open("Open a file", &files::endings(), Purpose::Open);
                self.workshop.send(Command::AskPath(request));
            }
            Command::Open(path) => self.open(ctx, &path)?,
            Command::Pick(kind, origin) => self.workshop.send(adopt(workshop::load(kind, &origin)?, None)),
            Command::Adopt(document, view) => self.adopt(*document, view),
            Command::NewTrack => self.workshop.send(adopt(workshop::blank_track(), Some(View::Draw))),
            Command::NewMap => self.workshop.send(adopt(workshop::blank_map(), Some(View::Draw))),
            Command::NewVariant(base) => {
                self.workshop.send(adopt(self.workshop.variant_of(&base)?, Some(View::Rules)));
            }
            Command::Save => self.save_from_view(),
            Command::SaveAs => self.view.edits().into_iter().for_each(|kind| self.save_as(kind, None)),
            Command::Export => self.shell.export = Some(ExportDialog::new(&self.workshop)?),
            Command::Undo => self.step_through_history(ctx, workshop::Document::undo),
            Command::Redo => self.step_through_history(ctx, workshop::Document::redo),
            Command::Find if self.view == View::Draw => self.draw.open_find(),
            Command::Find if self.view == View::Rules => self.rules.open_find(),
            Command::Find => {}
            Command::Zoom(zoom) => board::ask_for_zoom(ctx, zoom),
            Command::SetAppearance(appearance) => {
                ctx.set_theme(appearance);
                self.shell.preferences.appearance = appearance;
                self.shell.preferences.store(self.shell.settings.home.as_deref());
            }
            Command::ShowShortcuts => self.shell.prompts.push_back(Prompt::Shortcuts),
            Command::Quit => {
                self.shell.is_closing = true;
                self.autosave();
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        Ok(())
    }

    fn save_from_view(&mut self) {
        let mut unsaved = files::KINDS.into_iter().filter(|&kind| self.workshop.document(kind).is_unsaved());
        match (self.view.edits(), unsaved.next(), unsaved.next()) {
            (Some(kind), ..) => self.save(kind, None),
            (None, Some(kind), other) => self.save(kind, other.map(|_| Command::Save)),
            (None, None, _) => {
                let game = self.table.save_command().filter(|_| self.view == View::Play);
                let nothing = Command::Say("The rules and the track have no unsaved changes".to_owned());
                self.workshop.send(game.unwrap_or(nothing));
            }
        }
    }

    fn step_through_history(&mut self, ctx: &Context, step: fn(&mut workshop::Document) -> Option<usize>) {
        let Some(kind) = self.view.edits() else { return };
        match (step(self.workshop.document_mut(kind)), kind) {
            (Some(byte), FileKind::Rules) => self.rules.put_cursor(byte),
            (Some(byte), FileKind::Track) => self.draw.put_cursor(ctx, byte),
            (None, _) => {}
        }
    }

    fn retitle(&mut self, ctx: &Context) {
        let title = match self.view.edits().map(|kind| self.workshop.document(kind)) {
            Some(document) if document.is_unsaved() => format!("• {} – Chicane", document.file_name()),
            Some(document) => format!("{} – Chicane", document.file_name()),
            None => "Chicane".to_owned(),
        };
        if title != self.shell.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.shell.title = title;
        }
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }
}

/// However the window ends, a panic included, the autosave holds the last keystroke.
impl Drop for Editor {
    fn drop(&mut self) {
        self.autosave();
    }
}
