//! The Lab view: playtests of the current game on the current track.

mod balance;
mod charts;
mod form;
mod heat;
mod live;
mod people;
mod plan;
mod results;
mod run;

use std::path::PathBuf;
use std::sync::Arc;

use chicane::bots::Training;
use chicane::compile::Driver;
use chicane::diagnostic::{Diagnostic, Diagnostics, words};
use chicane::files::FileKind;
use chicane::playtest::{Report, Version};
use chicane::tasks::{RunPlaytest, WriteReport};
use egui::{CentralPanel, Context, Frame, Margin, Panel, ProgressBar, ScrollArea, Ui};

use crate::board::{Board, BoardView};
use crate::command::{Command, PathRequest, Purpose};
use crate::look::Palette;
use crate::look::drawers::Drawers;
use crate::look::messages::located_row;
use crate::look::widgets::{is_narrow, panel_frame, primary_button, status_line, strip_above};
use crate::paths::{KINDS, kind_of};
use crate::platform::Job;
use crate::workshop::Workshop;
use balance::Balance;
use people::PeoplesGames;
use plan::{Comparison, Plan};
use results::Results;
use run::Run;

pub use live::LivePlaytest;

/// The report is no wider than this, even with no board beside it.
const WIDEST_REPORT: f32 = 720.0;

#[derive(Default)]
pub struct LabView {
    /// How the bots of each playtest practise.
    pub training: Training,
    pub balance: Balance,
    /// Whether the form is that of `balance`.
    is_balancing: bool,
    plan: Plan,
    run: Option<Run>,
    /// Which game and track were open in the last frame. Opening another starts a playtest.
    openings: Option<[u64; 2]>,
    /// What the run plays: the plan, the workshop's version, and its game and track then.
    tested: Option<(Plan, u64, Version)>,
    /// The game and track that were tested before those.
    earlier: Option<Version>,
    /// Why the last run could not begin, with the workshop's version then.
    refusal: Option<(u64, Vec<Diagnostic>)>,
    people: PeoplesGames,
    /// The web page that is being made of the reports.
    page: Option<Job<WriteReport>>,
    page_title: String,
    results: Results,
    view: BoardView,
    /// That of the report being shown.
    board: Option<Arc<Board>>,
}

impl LabView {
    /// One for each version in the latest playtest.
    pub fn reports(&self) -> &[Report] {
        self.run.as_ref().map_or(&[], Run::reports)
    }

    /// Sets the next playtest against the game or the track in this file.
    pub fn compare_with(&mut self, path: PathBuf) {
        self.plan.comparison = Comparison::File(kind_of(&path).unwrap_or(FileKind::Rules), path);
    }

    /// Shows people's figures beside the bots', from this save and all that lie beside it.
    pub fn read_saves_beside(&mut self, save: PathBuf) {
        self.people = PeoplesGames::beside(save);
    }

    pub fn is_running(&self) -> bool {
        self.run.as_ref().is_some_and(Run::is_running)
    }

    pub fn show(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        self.refusal.take_if(|(version, _)| *version != workshop.version());
        let openings = workshop.openings();
        let before = self.openings.replace(openings);
        if before.is_some_and(|[game, _]| game != openings[0]) {
            self.plan.forget_game();
            self.balance = Balance::default();
            self.people = PeoplesGames::default();
        }
        if before != Some(openings) || self.run.is_none() && self.refusal.is_none() {
            self.start(ui.ctx(), workshop);
        }
        if let Some(Err(failure)) = self.run.as_mut().map(Run::catch_up) {
            self.refusal = Some((workshop.version(), vec![failure]));
        }
        self.balance.catch_up(workshop);
        let shown = self.run.as_ref().and_then(|run| self.results.shown(run.reports()));
        self.people.catch_up(ui.ctx(), shown, workshop);
        self.offer_page(workshop);
        self.follow_track();

        let frame = panel_frame(ui).inner_margin(0);
        let drawers = Drawers::show(ui, if self.board.is_some() { &["Plan", "Board"] } else { &["Plan"] });
        let is_narrow = is_narrow(ui.ctx());
        if is_narrow {
            self.controls_at_foot(ui, workshop);
        }
        if let Some(plan) = drawers.panel("Plan", Panel::left("plan").resizable(false).exact_size(240.0)) {
            plan.frame(frame).show(ui, |ui| {
                if !is_narrow {
                    self.controls_at_foot(ui, workshop);
                }
                scrolled(ui, |ui| self.form(ui, workshop));
            });
        }
        if let Some(drawer) = drawers.drawer("Board") {
            drawer.frame(frame).show(ui, |ui| self.heat_map(ui));
        }
        if self.board.is_none() || is_narrow {
            CentralPanel::default().frame(frame).show(ui, |ui| scrolled(ui, |ui| self.report(ui, workshop)));
            return;
        }
        let (name, width) = if self.reports().len() > 1 || self.balance.answer().is_some() {
            ("comparison", 590.0)
        } else {
            ("report", 440.0)
        };
        let panel = Panel::right(name).frame(frame).default_size(width).size_range(420.0..=WIDEST_REPORT);
        panel.show(ui, |ui| scrolled(ui, |ui| self.report(ui, workshop)));
        self.heat_map(ui);
    }

    fn form(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.is_balancing, false, "Test");
            ui.selectable_value(&mut self.is_balancing, true, "Balance");
        });
        if self.is_balancing {
            self.balance.form(ui, self.run.as_ref().and_then(|run| run.reports().last()));
            return;
        }
        let has_earlier = self.earlier(workshop).is_some();
        self.plan.form(ui, workshop, has_earlier);
        if ui.button("Compare with a file…").clicked() {
            let endings = KINDS.map(FileKind::extension);
            let request = PathRequest::to_open("Compare with a game or a track", &endings, Purpose::Compare);
            workshop.send(Command::AskPath(request));
        }
        PeoplesGames::button(ui, workshop);
    }

    fn controls_at_foot(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        Panel::bottom("run")
            .frame(panel_frame(ui))
            .resizable(false)
            .show(ui, |ui| self.controls(ui, workshop));
    }

    fn earlier(&self, workshop: &Workshop) -> Option<&Version> {
        let latest = self.tested.as_ref().filter(|(_, version, _)| *version != workshop.version());
        latest.map(|(.., tested)| tested).or(self.earlier.as_ref())
    }

    fn start(&mut self, ctx: &Context, workshop: &Workshop) {
        let mut attempt = || -> Result<(), Diagnostics> {
            let (version, earlier) = (self.plan.version(workshop)?, self.earlier(workshop).cloned());
            let versions = self.plan.versions(version.clone(), earlier.as_ref(), workshop)?;
            let Plan { seed, games, .. } = self.plan;
            let playtest =
                RunPlaytest { versions, seed, games, training: self.training, earlier: None, is_live: false };
            self.run = Some(Run::start(ctx, playtest));
            self.tested = Some((self.plan.clone(), workshop.version(), version));
            self.earlier = earlier;
            Ok(())
        };
        self.refusal = attempt().err().map(|errors| (workshop.version(), errors.0));
    }

    fn start_balancing(&mut self, ctx: &Context, workshop: &Workshop) -> Result<(), Diagnostics> {
        self.run.iter_mut().for_each(Run::cancel);
        let version = self.plan.version(workshop)?;
        Ok(self.balance.start(ctx, version, self.plan.games, self.training, workshop)?)
    }

    fn start_page(&mut self, ctx: &Context) {
        let with_people =
            |report: &Report| Report { people: self.people.of(report).cloned(), ..report.clone() };
        let reports: Vec<Report> = self.reports().iter().map(with_people).collect();
        self.page_title = reports[0].title();
        self.page = Some(Job::start(ctx, WriteReport { reports }));
    }

    /// Asks where to save the web page, once it is made.
    fn offer_page(&mut self, workshop: &mut Workshop) {
        match Job::finish(&mut self.page) {
            Some(Ok(page)) => {
                let page = Purpose::Write(page.into_bytes());
                let request = PathRequest::to_write("Save the report", &self.page_title, "html", page);
                workshop.send(Command::AskPath(request));
            }
            Some(Err(failure)) => workshop.complain(failure),
            None => {}
        }
    }

    /// The board is the one that the games were played on, whatever has been drawn since.
    fn follow_track(&mut self) {
        let shown = self.results.shown(self.reports()).map(|report| &report.program);
        let Some(program) = shown.or(self.tested.as_ref().map(|(.., tested)| &tested.program)).cloned()
        else {
            return;
        };
        let is_shown = |track| self.board.as_ref().is_some_and(|board| Arc::ptr_eq(&board.track, track));
        if !program.track().is_some_and(is_shown) {
            self.board = program.track().map(|track| heat::board(track, program.rules().marks()));
            self.view.fit();
        }
    }

    fn controls(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        ui.vertical_centered_justified(|ui| match self.run.as_mut().filter(|run| run.is_running()) {
            _ if self.is_balancing => {
                if self.balance.controls(ui) {
                    self.start_balancing(ui.ctx(), workshop)
                        .unwrap_or_else(|errors| workshop.complain(errors));
                }
            }
            Some(run) => {
                let bar = ProgressBar::new(run.latest.progress);
                ui.label(&run.latest.doing);
                ui.add(bar.desired_height(6.0).fill(Palette::of(ui).accent));
                if ui.button("Cancel").on_hover_text("Stops, and keeps the results so far").clicked() {
                    run.cancel();
                }
            }
            None => {
                if primary_button(ui, "Run the playtest").clicked() {
                    self.start(ui.ctx(), workshop);
                }
                let can_save = !self.reports().is_empty() && self.page.is_none();
                if ui.add_enabled(can_save, egui::Button::new("Save as a web page…")).clicked() {
                    self.start_page(ui.ctx());
                }
            }
        });
    }

    fn report(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        ui.set_max_width(ui.available_width().min(WIDEST_REPORT));
        for error in self.refusal.iter().flat_map(|(_, errors)| errors) {
            located_row(ui, error, None).into_iter().for_each(|at| workshop.send(Command::ShowLocation(at)));
        }
        self.balance.show_answer(ui, workshop);
        let Some((run, (plan, version, _))) = self.run.as_ref().zip(self.tested.as_ref()) else { return };
        if *version != workshop.version() || *plan != self.plan {
            let what = if *plan == self.plan { "The rules or the track have" } else { "The settings have" };
            ui.colored_label(
                Palette::of(ui).warning,
                format!("{what} changed since. Run the playtest again."),
            );
        }
        if run.reports().is_empty() && run.is_running() {
            ui.weak(format!("{}…", run.latest.doing));
        }
        if let Some(first) = run.reports().first().filter(|_| run.latest.gave_up) {
            let games = words::count(first.games as usize, "game");
            ui.colored_label(
                Palette::of(ui).warning,
                format!("No game finishes, so it gave up after {games}."),
            );
        }
        let as_played = self.results.shown(run.reports()).and_then(|report| self.people.show(ui, report));
        if self.results.show(ui, run.reports(), workshop) {
            self.plan.driver = Driver::Trained;
            self.start(ui.ctx(), workshop);
        } else if let Some(setup) = as_played {
            self.plan.players = Some(setup.seats.len());
            self.plan.settings = setup.settings;
            self.start(ui.ctx(), workshop);
        }
    }

    fn heat_map(&mut self, ui: &mut Ui) {
        let report = self.run.as_ref().and_then(|run| self.results.shown(run.reports()));
        strip_above(ui, "heat map").show(ui, |ui| {
            let Some(report) = report.filter(|report| !report.heat_maps.is_empty()) else { return };
            ui.horizontal_centered(|ui| {
                heat::picker(ui, report, &mut self.results.subject, 190.0);
                ui.weak("seldom");
                heat::legend(ui);
                ui.weak("often");
            });
        });
        let mut status = status_line(ui, "square");
        let canvas = CentralPanel::no_frame().show(ui, |ui| self.view.show(ui, self.board.as_ref())).inner;
        let Some((report, board)) = report.zip(self.board.as_ref()) else { return };
        let Some(map) = heat::chosen(report, &self.results.subject) else { return };
        heat::paint(&self.view, &canvas, board, map);
        match canvas.hovered {
            Some(square) => status.label(report.on_square(map, square)),
            None => status.weak(format!("Most of all on {}", report.on_square(map, map.hottest))),
        };
    }
}

fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin::symmetric(14, 10));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| frame.show(ui, contents));
}
