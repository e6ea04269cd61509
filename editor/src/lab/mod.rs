//! The Lab view: playtests of the current game on the current track.

mod balance;
mod charts;
mod form;
mod heat;
mod live;
mod plan;
mod results;
mod run;

use std::path::PathBuf;
use std::sync::Arc;

use chicane::bots::Bots;
use chicane::compile::Driver;
use chicane::diagnostic::{Diagnostic, Diagnostics, words};
use chicane::files::FileKind;
use chicane::playtest::{self, Playtest, Report, Version};
use egui::{CentralPanel, Context, Frame, Margin, Panel, ProgressBar, ScrollArea, Ui};

use crate::board::{Board, BoardView};
use crate::command::{Command, PathRequest, Purpose};
use crate::look::Palette;
use crate::look::messages::located_row;
use crate::look::widgets::{panel_frame, primary_button, status_line, strip_above};
use crate::paths::{KINDS, kind_of};
use crate::platform::processors;
use crate::workshop::Workshop;
use balance::Balance;
use plan::{Comparison, Plan};
use results::Results;
use run::Run;

pub use live::LivePlaytest;

/// The report is no wider than this, even with no board beside it.
const WIDEST_REPORT: f32 = 720.0;

#[derive(Default)]
pub struct LabView {
    /// How the bots of each playtest practise.
    pub bots: Bots,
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
        }
        if before != Some(openings) || self.run.is_none() && self.refusal.is_none() {
            self.start(ui.ctx(), workshop);
        }
        if let Some(Err(failure)) = self.run.as_mut().map(Run::catch_up) {
            self.refusal = Some((workshop.version(), vec![failure]));
        }
        self.balance.catch_up(workshop);
        self.follow_track();

        let frame = panel_frame(ui);
        Panel::left("plan").frame(frame.inner_margin(0)).resizable(false).exact_size(240.0).show(ui, |ui| {
            Panel::bottom("run").frame(frame).resizable(false).show(ui, |ui| self.controls(ui, workshop));
            let has_earlier = self.earlier(workshop).is_some();
            scrolled(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut self.is_balancing, false, "Test");
                    ui.selectable_value(&mut self.is_balancing, true, "Balance");
                });
                match self.is_balancing {
                    true => self.balance.form(ui, self.run.as_ref().and_then(|run| run.reports().last())),
                    false => {
                        self.plan.form(ui, workshop, has_earlier);
                        if ui.button("Compare with a file…").clicked() {
                            let endings = KINDS.map(FileKind::extension);
                            let request = PathRequest::to_open(
                                "Compare with a game or a track",
                                &endings,
                                Purpose::Compare,
                            );
                            workshop.send(Command::AskPath(request));
                        }
                    }
                }
            });
        });
        let frame = frame.inner_margin(0);
        if self.board.is_none() {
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

    fn earlier(&self, workshop: &Workshop) -> Option<&Version> {
        let latest = self.tested.as_ref().filter(|(_, version, _)| *version != workshop.version());
        latest.map(|(.., tested)| tested).or(self.earlier.as_ref())
    }

    fn start(&mut self, ctx: &Context, workshop: &Workshop) {
        let mut attempt = || -> Result<(), Diagnostics> {
            let (version, earlier) = (self.plan.version(workshop)?, self.earlier(workshop).cloned());
            let versions = self.plan.versions(version.clone(), earlier.as_ref(), workshop)?;
            let (Plan { seed, games, .. }, bots) = (self.plan.clone(), self.bots.clone());
            let plan =
                move || Ok(Playtest::with_bots(versions, seed, games, &bots)?.with_threads(processors()));
            self.run = Some(Run::start(ctx, plan));
            self.tested = Some((self.plan.clone(), workshop.version(), version));
            self.earlier = earlier;
            Ok(())
        };
        self.refusal = attempt().err().map(|errors| (workshop.version(), errors.0));
    }

    fn start_balancing(&mut self, ctx: &Context, workshop: &Workshop) -> Result<(), Diagnostics> {
        self.run.iter().for_each(Run::cancel);
        let version = self.plan.version(workshop)?;
        Ok(self.balance.start(ctx, version, self.plan.games, self.bots.clone(), workshop)?)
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
        ui.vertical_centered_justified(|ui| match self.run.as_ref().filter(|run| run.is_running()) {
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
                let save =
                    ui.add_enabled(!self.reports().is_empty(), egui::Button::new("Save as a web page…"));
                if let Some(first) = self.reports().first().filter(|_| save.clicked()) {
                    let page = Purpose::Write(playtest::to_html(self.reports()).into_bytes());
                    let request = PathRequest::to_write("Save the report", &first.title(), "html", page);
                    workshop.send(Command::AskPath(request));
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
        if self.results.show(ui, run.reports(), workshop) {
            self.plan.driver = Driver::Trained;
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
