//! Asks for a path: with the system's dialog, or inside the window where the system has none.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Align2, Context, LayerId, Order, Vec2};
use egui_file_dialog::{DialogState, FileDialog as Browser};

use crate::look::dialog::{ask, dialog};
use crate::platform::{Chore, FileAnswer, FileQuestion};

/// A system dialog that closes faster than anyone could cancel it never opened.
const NEVER_OPENED: Duration = Duration::from_millis(500);

pub struct FileDialog {
    question: FileQuestion,
    folder: PathBuf,
    stage: Stage,
}

enum Stage {
    System(Option<Chore<(Option<PathBuf>, Duration)>>),
    Browser(Box<Browser>),
    /// With its ending added, the name is that of a file which no dialog has asked about.
    Replacing(PathBuf),
}

impl FileDialog {
    pub fn new(ctx: &Context, question: FileQuestion, folder: PathBuf, ask_system: bool) -> Self {
        let stage = match ask_system {
            true => Stage::System(Some(open_system_dialog(ctx, &question, &folder))),
            false => open_browser(&question, &folder),
        };
        Self { question, folder, stage }
    }

    pub fn question(&self) -> &FileQuestion {
        &self.question
    }

    pub fn show(&mut self, ctx: &Context) -> FileAnswer {
        let title = &self.question.title;
        match &mut self.stage {
            Stage::System(chore) => match Chore::finish(chore) {
                Some(Ok((Some(path), _))) => return self.accept(path),
                Some(Ok((None, took))) if took > NEVER_OPENED => return FileAnswer::Cancelled,
                Some(_) => self.stage = open_browser(&self.question, &self.folder),
                None if dialog(ctx, title, 320.0, |ui| ui.weak("Choose in the file window.")).1 => {
                    return FileAnswer::Cancelled;
                }
                None => return FileAnswer::Waiting,
            },
            Stage::Browser(browser) => {
                let layer = LayerId::new(Order::Middle, browser.get_window_id());
                ctx.memory_mut(|memory| memory.set_modal_layer(layer));
                match browser.update(ctx).state().clone() {
                    DialogState::Open => return FileAnswer::Waiting,
                    DialogState::Picked(path) => return self.accept(path),
                    DialogState::Cancelled | DialogState::Closed | DialogState::PickedMultiple(_) => {
                        return FileAnswer::Cancelled;
                    }
                }
            }
            Stage::Replacing(path) => {
                let text = format!("There is already a file {}.", path.display());
                return match ask(ctx, title, &text, &["Replace", "Cancel"]) {
                    Some(0) => FileAnswer::Chosen(path.clone()),
                    Some(_) => FileAnswer::Cancelled,
                    None => FileAnswer::Waiting,
                };
            }
        }
        ctx.request_repaint();
        FileAnswer::Waiting
    }

    fn accept(&mut self, path: PathBuf) -> FileAnswer {
        let lacks_ending = self.question.new_file_name.is_some() && !self.question.fits(&path);
        let Some(ending) = self.question.endings.first().filter(|_| lacks_ending) else {
            return FileAnswer::Chosen(path);
        };
        let path = path.with_added_extension(ending);
        if !path.exists() {
            return FileAnswer::Chosen(path);
        }
        self.stage = Stage::Replacing(path);
        FileAnswer::Waiting
    }
}

fn open_browser(question: &FileQuestion, folder: &Path) -> Stage {
    let kind = question.endings.join(", ");
    let mut browser = Browser::new()
        .title(&question.title)
        .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
        .initial_directory(folder.to_owned())
        .canonicalize_paths(false)
        .allow_path_edit_to_save_file_without_extension(true)
        .add_file_filter_extensions(&kind, question.endings.clone())
        .default_file_filter(&kind)
        .default_file_name(question.new_file_name.as_deref().unwrap_or_default());
    browser.labels_mut().overwrite = "Replace".to_owned();
    if question.new_file_name.is_some() {
        browser.save_file()
    } else {
        browser.pick_file()
    }
    Stage::Browser(Box::new(browser))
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
