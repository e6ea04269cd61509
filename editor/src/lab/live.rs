//! The playtest that Draw runs again after each edit: a heat map, and a strip of headline figures.

use chicane::bots::{Learnt, Training};
use chicane::diagnostic::{Diagnostic, words};
use chicane::playtest::{Figure, Finding, Measure, Report, Subject};
use chicane::tasks::RunPlaytest;
use egui::{Context, Label, Panel, RichText, ScrollArea, Ui, vec2};

use super::heat;
use super::plan::Plan;
use super::run::Run;
use crate::board::{Board, BoardView, Canvas};
use crate::look::Palette;
use crate::look::messages::{foremost, in_words, with_code};
use crate::look::theme::bold;
use crate::look::widgets::panel_frame;
use crate::workshop::Workshop;

const PICKER_WIDTH: f32 = 190.0;
const HEADLINES: [Measure; 5] =
    [Measure::Rounds, Measure::Grid(0), Measure::LeadChanges, Measure::Blocked, Measure::Retiring];

#[derive(Default)]
pub struct LivePlaytest {
    pub is_on: bool,
    /// How the bots practise at first. After an edit they only go on from what they have `learnt`.
    pub training: Training,
    learnt: Option<Learnt>,
    /// Which game and track those are for.
    openings: Option<[u64; 2]>,
    /// The figures from before the last edit.
    before: Option<Report>,
    /// With the workshop's version that it plays.
    run: Option<(u64, Result<Run, Diagnostic>)>,
    /// What an earlier run showed, which stands until this one has figures.
    stale: Option<Report>,
    subject: Subject,
}

impl LivePlaytest {
    /// The figures for the track as it is now.
    pub fn report(&self) -> Option<&Report> {
        self.run.as_ref()?.1.as_ref().ok()?.reports().first()
    }

    /// Keeps the playtest up with the workshop, and shows its figures along the foot of `ui`.
    pub fn show(&mut self, ui: &mut Ui, workshop: &Workshop) {
        if !self.is_on {
            self.run = None;
            self.stale = None;
            self.before = None;
            return;
        }
        self.catch_up(ui.ctx(), workshop);
        // A height that changed with the findings would move the board under the pointer.
        let panel = Panel::bottom("live playtest").frame(panel_frame(ui)).resizable(false).exact_size(92.0);
        panel.show(ui, |ui| self.figures(ui));
    }

    pub fn paint(&self, view: &BoardView, canvas: &Canvas, board: &Board) {
        let map =
            self.report().or(self.stale.as_ref()).and_then(|report| heat::chosen(report, &self.subject));
        // Once squares have come or gone, an older map would lie on the wrong ones.
        if let Some(map) = map.filter(|map| map.counts.len() == board.track.squares().len()) {
            heat::paint_spots(view, canvas, board, map);
        }
    }

    fn catch_up(&mut self, ctx: &Context, workshop: &Workshop) {
        let is_current = self.run.as_ref().is_some_and(|(version, _)| *version == workshop.version());
        if !is_current && (self.run.is_none() || !workshop.track.document.is_mid_step()) {
            // A run that an edit cut short is too rough to measure the next edit by.
            let finished =
                self.run.as_ref().and_then(|(_, run)| run.as_ref().ok()).filter(|run| !run.is_running());
            self.before = finished.and_then(|run| run.reports().first().cloned()).or(self.before.take());
            self.stale = self.report().cloned().or(self.stale.take());
            if self.openings.replace(workshop.openings()) != Some(workshop.openings()) {
                self.before = None;
                self.learnt = None;
            }
            let plan = Plan::default();
            let playtest = |version| RunPlaytest {
                versions: vec![version],
                seed: plan.seed,
                games: plan.games,
                training: match self.learnt {
                    Some(_) => Training::REFRESHER.min(self.training),
                    None => self.training,
                },
                earlier: self.learnt.clone(),
                is_live: true,
            };
            let run =
                plan.version(workshop).map(|version| Run::start(ctx, playtest(version))).map_err(foremost);
            self.run = Some((workshop.version(), run));
        }
        if let Some((_, run)) = &mut self.run {
            let failure = run.as_mut().map_err(|failure| failure.clone()).and_then(Run::catch_up);
            if let Some(learnt) = run.as_mut().ok().and_then(|run| run.latest.learnt.take()) {
                self.learnt = Some(learnt);
            }
            if let Err(failure) = failure {
                *run = Err(failure);
                self.stale = None;
            }
        }
    }

    fn figures(&mut self, ui: &mut Ui) {
        let run = match &self.run {
            Some((_, Ok(run))) => run,
            Some((_, Err(failure))) => {
                ui.label(in_words(failure));
                return;
            }
            None => return,
        };
        let Some(report) = run.reports().first().or(self.stale.as_ref()) else {
            ui.weak(format!("{}… {:.0}%", run.latest.doing, 100.0 * run.latest.progress));
            return;
        };
        ui.spacing_mut().item_spacing = vec2(20.0, 2.0);
        let row = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.set_width(PICKER_WIDTH);
                heat::picker(ui, report, &mut self.subject, PICKER_WIDTH);
                let games =
                    words::count(run.reports().first().map_or(0, |fresh| fresh.games) as usize, "game");
                ui.weak(format!("{games} of trained bots{}", if run.is_running() { "…" } else { "" }));
            });
            HEADLINES
                .into_iter()
                .filter_map(|measure| report.figure(measure))
                .for_each(|it| headline(ui, it, self.before.as_ref().filter(|_| !run.reports().is_empty())));
        };
        ScrollArea::horizontal().show(ui, |ui| ui.horizontal_top(row));
        let findings: Vec<&str> = report.findings.iter().map(|finding| &*finding.text).collect();
        let line =
            if findings.is_empty() { Finding::none_in(report).to_owned() } else { findings.join("  ") };
        ui.add_space(6.0);
        ui.add(Label::new(with_code(ui, &line)).truncate());
    }
}

fn headline(ui: &mut Ui, figure: &Figure, before: Option<&Report>) {
    ui.vertical(|ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let (measure, now) = (figure.measure, figure.estimate);
            let value = ui.label(RichText::new(measure.show(now.value)).font(bold(19.0)));
            value.on_hover_text(format!("95% interval: {}", measure.show_interval(now)));
            let Some(was) = before.and_then(|before| before.figure(measure)).map(|it| it.estimate) else {
                return;
            };
            let text = RichText::new(format!("was {}", measure.show(was.value)));
            let is_clear = now.low > was.high || now.high < was.low;
            let label =
                ui.label(if is_clear { text.color(Palette::of(ui).accent_text) } else { text.weak() });
            label.on_hover_text(if is_clear {
                "Before the last edit. The change is clear."
            } else {
                "Before the last edit. The change may be luck."
            });
        });
        ui.add(Label::new(RichText::new(figure.full_label()).size(11.0).weak()).extend());
    });
}
