//! People's saved games, beside the playtest that is shown.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane::compile::{Program, Setup};
use chicane::diagnostic::Diagnostic;
use chicane::limits;
use chicane::playtest::{People, PeopleBeside, Report, SaveFile};
use chicane::record::SAVE_EXTENSION;
use chicane::tasks::ReadSaves;
use egui::{Align, CollapsingHeader, Context, Label, Layout, RichText, Ui};

use super::charts;
use crate::command::{Command, PathRequest, Purpose};
use crate::look::theme::bold;
use crate::look::widgets::{caption, icon_button};
use crate::look::{Icon, Palette};
use crate::paths::{ending, file_name};
use crate::platform::{Chore, Job, files};
use crate::workshop::Workshop;

#[derive(Default)]
pub struct PeoplesGames {
    /// The save that was picked. All that lie beside it are read too, and again for each playtest.
    picked: Option<PathBuf>,
    /// What they are being read for, or have been.
    tested: Option<Arc<Program>>,
    opening: Option<Chore<ReadSaves>>,
    reading: Option<Job<ReadSaves>>,
    files_read: usize,
    files: usize,
    people: Option<People>,
}

impl PeoplesGames {
    pub fn button(ui: &mut Ui, workshop: &mut Workshop) {
        let button = ui.button("Add people's saves…");
        if button.on_hover_text("Pick any saved game. All that are kept with it are read too").clicked() {
            let request = PathRequest::to_open("Pick one of the saves", &[SAVE_EXTENSION], Purpose::Saves);
            workshop.send(Command::AskPath(request));
        }
    }

    pub fn beside(save: PathBuf) -> Self {
        Self { picked: Some(save), ..Self::default() }
    }

    /// Once the saves have been read for the version that `report` is of.
    pub fn of(&self, report: &Report) -> Option<&People> {
        self.people.as_ref().filter(|_| self.is_for(report))
    }

    fn is_for(&self, report: &Report) -> bool {
        self.tested.as_ref().is_some_and(|tested| Arc::ptr_eq(tested, &report.program))
    }

    pub fn catch_up(&mut self, ctx: &Context, shown: Option<&Report>, workshop: &mut Workshop) {
        if let Some((picked, report)) = self.picked.clone().zip(shown).filter(|(_, it)| !self.is_for(it)) {
            *self = Self { tested: Some(Arc::clone(&report.program)), ..Self::beside(picked.clone()) };
            let tested = Arc::clone(&report.program);
            self.opening =
                Some(Chore::start(ctx, move || ReadSaves { tested, files: saves_beside(&picked) }));
        }
        if let Err(failure) = self.follow_work(ctx) {
            *self = Self::default();
            workshop.complain(failure);
        }
    }

    fn follow_work(&mut self, ctx: &Context) -> Result<(), Diagnostic> {
        if let Some(task) = Chore::finish(&mut self.opening).transpose()? {
            self.files = task.files.len();
            self.reading = Some(Job::start(ctx, task));
        }
        if let Some(people) = Job::follow(&mut self.reading, |read| self.files_read = read) {
            self.people = Some(people?);
        }
        Ok(())
    }

    /// Gives the set-up of most of the saves, if a playtest with that is asked for.
    pub fn show(&mut self, ui: &mut Ui, bots: &Report) -> Option<Setup> {
        self.picked.as_ref()?;
        let heading = ui.horizontal(|ui| {
            ui.label(RichText::new(PeopleBeside::HEADING).font(bold(17.0)));
            let close = |ui: &mut Ui| icon_button(ui, Icon::CROSS, "Leave the saves out").clicked();
            ui.with_layout(Layout::right_to_left(Align::Center), close).inner
        });
        if heading.inner {
            *self = Self::default();
            return None;
        }
        let wanted = match self.of(bots) {
            Some(people) => figures(ui, PeopleBeside { people, bots }),
            None => {
                ui.weak(format!("Replaying the saves… {} of {}", self.files_read, self.files));
                None
            }
        };
        ui.add_space(6.0);
        ui.separator();
        wanted
    }
}

fn saves_beside(save: &Path) -> Vec<SaveFile> {
    let saves = files::beside(save).into_iter().filter(|path| ending(path) == SAVE_EXTENSION);
    let read = |path: PathBuf| SaveFile {
        name: file_name(&path),
        text: files::read_text(&path, limits::SAVE_BYTES).map(|source| source.text().to_owned()),
    };
    saves.map(read).collect()
}

fn figures(ui: &mut Ui, beside: PeopleBeside<'_>) -> Option<Setup> {
    ui.label(beside.introduction());
    let better = beside.people.better_setup.as_ref();
    let wanted = better.filter(|_| ui.button("Test it as most of them were played").clicked());
    let left_out = beside.left_out();
    if !left_out.is_empty() {
        let list = CollapsingHeader::new(PeopleBeside::LEFT_OUT).default_open(beside.people.games() == 0);
        list.show(ui, |ui| left_out.iter().for_each(|line| _ = ui.add(Label::new(line).wrap())));
    }
    for difference in beside.differences() {
        ui.colored_label(Palette::of(ui).accent_text, difference);
    }
    beside.lack_of_differences().into_iter().for_each(|sentence| _ = ui.weak(sentence));
    for table in beside.tables() {
        ui.add_space(6.0);
        caption(ui, &table.headings[0]);
        charts::plain_table(ui, &table);
    }
    wanted.cloned()
}
