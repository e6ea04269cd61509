//! The window round the views: it draws the frame, and turns keys and dropped files into commands.

mod autosave;
mod browser;
mod closing;
mod commands;
mod desk;
mod links;
mod mismatch;
mod notices;
mod opening;
mod own_shelf;
mod prompts;
mod saving;
mod start;
mod top_bar;
mod track_edits;

use std::collections::VecDeque;
use std::path::PathBuf;

use chicane::files::FileKind;
use egui::{Context, Ui};

use crate::actions;
use crate::command::{Command, Purpose, View};
use crate::dialogs::{ExportDialog, ImportDialog, RecipeDialog};
use crate::draw::DrawView;
use crate::lab::LabView;
use crate::look::{dialog, theme, widgets};
use crate::platform::{FileAnswer, FileDialog, IS_BROWSER, Store, Watch, set_title};
use crate::rules::RulesView;
use crate::storage::{Desk, Preferences, Recovered, Recovery};
use crate::table::PlayView;
use crate::workshop::Workshop;
use autosave::Autosave;
use browser::KeptFiles;
use links::Links;
use notices::Notices;
use own_shelf::OwnShelf;
use prompts::Prompt;

/// How the editor meets the computer that it runs on. The default touches nothing, as tests need.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The folder for preferences and autosaves. Without one, none are kept.
    pub home: Option<PathBuf>,
    /// Whether to try the system's file dialogs before the editor's own.
    pub system_dialogs: bool,
    /// Files or links to open at once.
    pub files: Vec<PathBuf>,
}

/// The whole program.
pub struct Editor {
    pub workshop: Workshop,
    pub view: View,
    pub draw: DrawView,
    pub rules: RulesView,
    pub table: PlayView,
    pub lab: LabView,
    shell: Shell,
}

#[derive(Default)]
struct Shell {
    store: Store,
    has_system_dialogs: bool,
    preferences: Preferences,
    /// What was open when that was last stored.
    desk: Option<Desk>,
    /// Whether a game has been opened in this frame, so that a track that comes with it does not bring another.
    has_just_opened_game: bool,
    own_shelf: OwnShelf,
    thumbnails: start::Thumbnails,
    notices: Notices,
    prompts: VecDeque<Prompt>,
    file_dialog: Option<(FileDialog, Purpose)>,
    import: Option<ImportDialog>,
    export: Option<ExportDialog>,
    recipe: Option<RecipeDialog>,
    kept_files: Option<KeptFiles>,
    links: Links,
    last_folder: Option<PathBuf>,
    watch: Watch,
    /// When to believe that an open file is gone, and not just being saved by another program.
    believe_missing_at: Option<f64>,
    autosave: Autosave,
    /// The revisions that the user has agreed to lose.
    given_up: Vec<u64>,
    is_closing: bool,
    /// Set between frames, and cleared by drawing one.
    expects_frame: bool,
    title: String,
}

impl Editor {
    pub fn new(ctx: &Context, settings: Settings) -> Self {
        theme::install(ctx);
        let store = Store::in_folder(settings.home);
        let preferences = Preferences::load(&store);
        ctx.set_theme(preferences.appearance);
        let mut workshop = Workshop::default();
        settings.files.iter().for_each(|argument| workshop.send(links::command_for_argument(argument)));
        let opens_files = workshop.has_queued(|command| matches!(command, Command::Open(_)));
        let mut editor = Self {
            workshop,
            view: View::Start,
            draw: DrawView::default(),
            rules: RulesView::default(),
            table: PlayView::default(),
            lab: LabView::default(),
            shell: Shell {
                autosave: Autosave::new(Recovery::new(&store)),
                store,
                has_system_dialogs: settings.system_dialogs,
                preferences,
                ..Shell::default()
            },
        };
        editor.table.keep_seats_in(&editor.shell.store);
        if !opens_files {
            editor.reopen();
        }
        if IS_BROWSER {
            editor.take_up_work(ctx);
        } else {
            editor.shell.prompts.extend(Recovered::find(&editor.shell.store).map(Prompt::Recover));
        }
        editor
    }

    /// Draws one frame, then carries out what was asked for in it.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        self.shell.expects_frame = false;
        widgets::note_kind_of_pointer(ctx);
        self.listen(ctx);
        self.follow_visit();
        if self.shell.own_shelf.keep_fresh(ctx, &self.shell.preferences.recent) {
            self.shell.thumbnails.forget_files();
        }
        for command in top_bar::show(ui, self) {
            self.workshop.send(command);
        }
        self.warn_of_storage_trouble(ui);
        self.show_visit_strip(ui);
        match self.view {
            View::Start => start::show(ui, self),
            View::Draw => self.draw.show(ui, &mut self.workshop),
            View::Rules => self.rules.show(ui, &mut self.workshop),
            View::Play => {
                let offer = self.table.sets_up_own_game().then(|| mismatch::show(ui, &self.workshop));
                offer.flatten().into_iter().for_each(|command| self.workshop.send(command));
                self.table.show(ui, &mut self.workshop);
            }
            View::Lab => self.lab.show(ui, &mut self.workshop),
        }
        self.show_dialogs(ctx);
        self.follow_the_disk(ctx);
        self.keep_autosave_fresh(ctx);
        while let Some(command) = self.workshop.next_command() {
            if let Err(failure) = self.carry_out(ctx, command) {
                self.workshop.complain(failure);
            }
            ctx.request_repaint();
        }
        if self.workshop.refresh() {
            ctx.request_repaint();
        }
        self.shell.has_just_opened_game = false;
        self.remember_desk();
        self.retitle(ctx);
    }

    /// Turns shortcuts, dropped files and links into commands.
    fn listen(&mut self, ctx: &Context) {
        if dialog::no_dialog_is_open(ctx) {
            // A small text field, and the table, each have an undo of their own.
            let in_pane = self.rules.pane_has_focus(ctx) || self.draw.pane_has_focus(ctx);
            let with_history = self.view.edits().is_some() && (in_pane || !ctx.text_edit_focused());
            actions::pressed(ctx, with_history).into_iter().for_each(|command| self.workshop.send(command));
        }
        for file in ctx.input(|input| input.raw.dropped_files.clone()) {
            self.workshop.send(Command::Open(file.path().to_owned()));
        }
        self.take_arrivals();
        self.listen_for_links(ctx);
    }

    fn show_dialogs(&mut self, ctx: &Context) {
        if self.shell.prompts.is_empty() && self.shell.file_dialog.is_none() {
            self.show_kept_files(ctx);
            self.show_link_dialogs(ctx);
            self.shell.export.take_if(|dialog| !dialog.show(ctx, &mut self.workshop));
            self.shell.recipe.take_if(|dialog| !dialog.show(ctx, &mut self.workshop));
            self.shell.import.take_if(|dialog| !dialog.show(ctx, &mut self.workshop));
        }
        match self.shell.file_dialog.take() {
            None => self.show_prompt(ctx),
            Some((mut dialog, purpose)) => match dialog.show(ctx) {
                FileAnswer::Waiting => self.shell.file_dialog = Some((dialog, purpose)),
                FileAnswer::Cancelled => self.shell.given_up.clear(),
                FileAnswer::Chosen(path) => self.use_path(purpose, path),
            },
        }
        notices::invite_drop(ctx);
        self.shell.notices.show(ctx);
    }

    /// The game or the track of the race that is being looked at. A save, a link or a championship brings its own.
    fn title_on_table(&self, kind: FileKind) -> Option<&str> {
        if self.view == View::Play && self.table.is_online() {
            return self.table.online_title(kind);
        }
        let game = self.table.game().or_else(|| Some(self.table.linked()?.game()));
        let game = game.filter(|_| self.view == View::Play)?;
        match kind {
            FileKind::Rules => Some(game.rules().title()),
            FileKind::Track => game.track().map(|track| track.name()),
        }
    }

    /// Of the window, or of the browser's tab.
    pub fn title(&self) -> String {
        let title = match self.view.edits().map(|kind| self.workshop.document(kind)) {
            Some(document) if document.is_unsaved() => format!("• {} – Chicane", document.file_name()),
            Some(document) => format!("{} – Chicane", document.file_name()),
            None => match [FileKind::Rules, FileKind::Track].map(|kind| self.title_on_table(kind)) {
                [Some(game), Some(track)] => format!("{game} at {track} – Chicane"),
                [Some(game), None] => format!("{game} – Chicane"),
                [None, _] => "Chicane".to_owned(),
            },
        };
        if self.table.is_awaited_online() { format!("Your turn – {title}") } else { title }
    }

    fn retitle(&mut self, ctx: &Context) {
        let title = self.title();
        if title != self.shell.title {
            set_title(ctx, &title);
            self.shell.title = title;
        }
    }
}

impl eframe::App for Editor {
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        self.between_frames(ctx);
    }

    /// The system may end the program without asking, and without dropping anything, as when the user logs out.
    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        self.write_autosave();
    }

    /// Only a browser calls this: when the tab loses the focus, and before it closes.
    fn save(&mut self, _storage: &mut dyn eframe::Storage) {
        if self.is_autosave_behind() {
            self.write_autosave();
            // A document may just have got its file, and no further frame may come.
            self.remember_desk();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }
}

/// However the window ends, a panic included, the autosave holds the last keystroke.
impl Drop for Editor {
    fn drop(&mut self) {
        self.write_autosave();
    }
}
