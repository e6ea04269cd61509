//! Asks for a path: with the system's dialog, or with one of our own where the system has none.
//!
//! Ours stands in for `egui-file-dialog` and `egui_file`, neither of which has a release for this version of egui.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Context, Key, ScrollArea, TextEdit, Ui, vec2};

use crate::look::dialog::{dialog, dialog_buttons};
use crate::look::fields::focus_and_select;
use crate::look::widgets::{card_frame, icon_button, list_row, primary_button};
use crate::look::{Icon, Palette};
use crate::platform::{Chore, FileAnswer, FileQuestion};

/// A system dialog that closes faster than anyone could cancel it never opened.
const NEVER_OPENED: Duration = Duration::from_millis(500);
const MOST_ENTRIES: usize = 5_000;

pub struct FileDialog {
    question: FileQuestion,
    system: Option<Chore<(Option<PathBuf>, Duration)>>,
    folder: PathBuf,
    /// Folders first, each with whether it is one.
    entries: Vec<(bool, String)>,
    typed: String,
    /// The file that the user has been warned would be replaced.
    to_replace: Option<PathBuf>,
    wants_focus: bool,
}

impl FileDialog {
    pub fn new(ctx: &Context, question: FileQuestion, folder: PathBuf, ask_system: bool) -> Self {
        let mut dialog = Self {
            system: ask_system.then(|| open_system_dialog(ctx, &question, &folder)),
            typed: question.new_file_name.clone().unwrap_or_default(),
            question,
            folder: PathBuf::new(),
            entries: Vec::new(),
            to_replace: None,
            wants_focus: true,
        };
        dialog.enter(folder);
        dialog
    }

    pub fn question(&self) -> &FileQuestion {
        &self.question
    }

    pub fn show(&mut self, ctx: &Context) -> FileAnswer {
        let title = self.question.title.clone();
        match Chore::finish(&mut self.system) {
            Some(Ok((Some(path), _))) if self.with_ending(path.clone()) == path => {
                return FileAnswer::Chosen(path);
            }
            // The system's dialog has not asked about replacing the file with the ending added.
            Some(Ok((Some(path), _))) => {
                self.typed = path.display().to_string();
                return self.accept();
            }
            Some(Ok((None, took))) if took > NEVER_OPENED => return FileAnswer::Cancelled,
            None if self.system.is_some() => {
                let (_, escaped) = dialog(ctx, &title, 320.0, |ui| ui.weak("Choose in the file window."));
                return if escaped { FileAnswer::Cancelled } else { FileAnswer::Waiting };
            }
            _ => {}
        }
        let (answer, escaped) = dialog(ctx, &title, 520.0, |ui| self.contents(ui));
        if escaped { FileAnswer::Cancelled } else { answer }
    }

    fn contents(&mut self, ui: &mut Ui) -> FileAnswer {
        ui.horizontal(|ui| {
            if icon_button(ui, Icon::UP, "Folder above").clicked() {
                self.enter(self.folder.parent().unwrap_or(&self.folder).to_owned());
            }
            ui.add(egui::Label::new(self.folder.display().to_string()).truncate());
        });
        let mut accepted = card_frame(ui).inner_margin(4).show(ui, |ui| self.listing(ui)).inner;
        let edit = TextEdit::singleline(&mut self.typed).hint_text("A file name or a whole path");
        let mut edit = edit.margin(vec2(8.0, 6.0)).desired_width(f32::INFINITY).show(ui);
        let field = edit.response.response.clone().accessible_name("File name");
        accepted |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            focus_and_select(&mut edit, &self.typed);
        }
        if field.changed() {
            self.to_replace = None;
        }
        if self.to_replace.is_some() {
            ui.colored_label(Palette::of(ui).warning, "There is already a file of this name.");
        }
        let verb = match (&self.to_replace, &self.question.new_file_name) {
            (Some(_), _) => "Replace",
            (None, Some(_)) => "Save",
            (None, None) => "Open",
        };
        dialog_buttons(ui, |ui| match (primary_button(ui, verb).clicked(), ui.button("Cancel").clicked()) {
            (_, true) => FileAnswer::Cancelled,
            (clicked, _) if clicked || accepted => self.accept(),
            _ => FileAnswer::Waiting,
        })
    }

    /// Gives whether a file was double-clicked.
    fn listing(&mut self, ui: &mut Ui) -> bool {
        let (mut clicked, mut double) = (None, false);
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).auto_shrink(false);
        list.show_rows(ui, 26.0, self.entries.len(), |ui, rows| {
            for (is_folder, name) in &self.entries[rows] {
                let icon = if *is_folder { Icon::FOLDER } else { Icon::PAGE };
                let row = list_row(ui, *name == self.typed, (icon.atom(), name.as_str()), "");
                // The second half of a double click on a folder must not pick what has come under it.
                if row.double_clicked() {
                    double = *name == self.typed;
                } else if row.clicked() {
                    clicked = Some((*is_folder, name.clone()));
                }
            }
        });
        match clicked {
            Some((true, name)) => self.enter(self.folder.join(name)),
            Some((false, name)) => {
                self.typed = name;
                self.to_replace = None;
            }
            None => {}
        }
        double
    }

    fn accept(&mut self) -> FileAnswer {
        // Windows copies a path with quotes round it.
        let typed = Path::new(self.typed.trim().trim_matches('"'));
        let path = match (typed.strip_prefix("~"), dirs::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(typed),
        };
        self.wants_focus = true;
        if path.is_dir() {
            self.typed = self.question.new_file_name.clone().unwrap_or_default();
            self.enter(path);
            return FileAnswer::Waiting;
        }
        let path = self.with_ending(path);
        if self.question.new_file_name.is_some() && path.exists() && self.to_replace.as_ref() != Some(&path) {
            self.to_replace = Some(path);
            return FileAnswer::Waiting;
        }
        FileAnswer::Chosen(path)
    }

    fn with_ending(&self, path: PathBuf) -> PathBuf {
        match self.question.endings.first() {
            Some(ending) if self.question.new_file_name.is_some() && !self.question.fits(&path) => {
                path.with_added_extension(ending)
            }
            _ => path,
        }
    }

    fn enter(&mut self, folder: PathBuf) {
        self.folder = path::absolute(&folder).unwrap_or(folder);
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut entries: Vec<(bool, String)> = paths
            .filter(|path| path.is_dir() || self.question.fits(path))
            .filter_map(|path| Some((path.is_dir(), path.file_name()?.to_str()?.to_owned())))
            .filter(|(_, name)| !name.starts_with('.'))
            .take(MOST_ENTRIES)
            .collect();
        entries.sort_by_cached_key(|(is_folder, name)| (!is_folder, name.to_lowercase()));
        self.entries = entries;
    }
}

/// The dialog is made here, as macOS demands, and awaited on a thread so that the window goes on answering.
fn open_system_dialog(
    ctx: &Context,
    question: &FileQuestion,
    folder: &Path,
) -> Chore<(Option<PathBuf>, Duration)> {
    let dialog = rfd::AsyncFileDialog::new()
        .set_title(&question.title)
        .set_directory(folder)
        .add_filter(question.endings.join(", "), &question.endings);
    let choice: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match &question.new_file_name {
        Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
        None => Box::pin(dialog.pick_file()),
    };
    Chore::start(ctx, move || {
        let opened = Instant::now();
        let path = pollster::block_on(choice).map(|file: rfd::FileHandle| file.path().to_owned());
        (path, opened.elapsed())
    })
}
