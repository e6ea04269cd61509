//! The report, as a column to scroll through.

use chicane::diagnostic::words;
use chicane::playtest::{Finding, Measure, Report, Subject, Table, shared_figures};
use chicane::record::Game;
use egui::{Button, RichText, ScrollArea, Ui};

use super::charts;
use crate::command::Command;
use crate::look::fields::{drop_down, field, stepper};
use crate::look::messages::{foremost, problem_row, with_code};
use crate::look::theme::bold;
use crate::look::widgets::{caption, list_row};
use crate::look::{Icon, Palette};
use crate::workshop::Workshop;

/// What of the report is being looked at.
#[derive(Default)]
pub struct Results {
    /// The version whose details and heat map are shown.
    version: usize,
    pub subject: Subject,
    /// What a sweep plots, if not the rounds.
    swept: Option<Measure>,
    /// Any game to watch, from 0.
    game: u64,
}

impl Results {
    pub fn shown<'a>(&self, reports: &'a [Report]) -> Option<&'a Report> {
        reports.get(self.version).or(reports.first())
    }

    /// Says whether the playtest is asked for again, with trained bots.
    pub fn show(&mut self, ui: &mut Ui, reports: &[Report], workshop: &mut Workshop) -> bool {
        let Some(first) = reports.first() else { return false };
        ui.label(RichText::new(first.title()).font(bold(17.0)));
        ui.weak(first.conditions());
        let skill = RichText::new(&first.skill.in_words);
        ui.label(if first.skill.tells_of_balance {
            skill.weak()
        } else {
            skill.color(Palette::of(ui).warning)
        });
        let wants_trained = !first.skill.tells_of_balance && ui.button("Run it with trained bots").clicked();
        if reports.len() > 1 {
            self.comparison(ui, reports);
        }
        if let Some(report) = self.shown(reports) {
            self.details(ui, report, workshop);
        }
        wants_trained
    }

    fn comparison(&mut self, ui: &mut Ui, reports: &[Report]) {
        let figures = shared_figures(reports);
        if reports.len() > 2 && !figures.is_empty() {
            heading(ui, &format!("By {}", reports[0].swept_option()));
            let known = self.swept.filter(|swept| figures.iter().any(|figure| figure.measure == *swept));
            let mut measure = known.unwrap_or(figures[0].measure);
            drop_down(
                ui,
                "Plotted figure",
                220.0,
                &mut measure,
                figures.iter().map(|it| (it.measure, it.full_label())),
            );
            self.swept = Some(measure);
            charts::sweep(ui, reports, measure);
        } else {
            heading(ui, "Differences");
            findings(ui, Finding::differences(reports), &reports[0]);
        }
        heading(ui, "On the same seeds");
        charts::plain_table(ui, &Table::of_comparison(reports));
        ui.add_space(10.0);
        ui.separator();
        self.version = self.version.min(reports.len() - 1);
        let labels = reports.iter().map(|report| report.label.clone()).enumerate();
        field(ui, "In full, and on the board", |ui| {
            drop_down(ui, "Version", 200.0, &mut self.version, labels)
        });
    }

    fn details(&mut self, ui: &mut Ui, report: &Report, workshop: &mut Workshop) {
        heading(ui, "Findings");
        findings(ui, Finding::own(report), report);
        if let Some((number, why)) = &report.first_failure
            && problem_row(ui, why, &format!("Game {number}: ")).clicked()
        {
            why.location.iter().for_each(|location| workshop.send(Command::ShowLocation(location.clone())));
        }
        if report.finished() > 0 {
            heading(ui, "The game");
            charts::plain_table(ui, &Table::of_figures("The game", &report.general()));
            for (name, rivals) in [("Wins by grid position", report.grid()), ("Wins by seat", report.seats())]
            {
                if !rivals.is_empty() {
                    heading(ui, name);
                    charts::wins(ui, name, &rivals, report);
                    charts::plain_table(ui, &Table::of_figures(name, &rivals));
                }
            }
            for factor in report.telling_factors() {
                heading(ui, &factor.heading());
                charts::plain_table(ui, &Table::of_factor(factor));
            }
            heading(ui, "Length in rounds");
            charts::lengths(ui, report);
        }
        self.games(ui, report, workshop);
        if !report.rules.is_empty() {
            heading(ui, "Rules");
            self.rules(ui, report);
        }
        for choice in &report.choices {
            heading(ui, &format!("Choice of {}", choice.name));
            charts::choice(ui, choice);
        }
    }

    /// A click on a rule shows on the board where it applies.
    fn rules(&mut self, ui: &mut Ui, report: &Report) {
        charts::table(ui, &Table::of_rules(report), |ui, row, name| {
            let subject = Subject::Rule(name.to_owned());
            let response = match report.heat_map(&subject) {
                Some(_) => {
                    let name = RichText::new(name).color(Palette::of(ui).accent_text);
                    let name = if self.subject == subject { name.font(bold(13.0)) } else { name };
                    ui.add(Button::new(name).frame(false).small())
                }
                None => ui.label(name),
            };
            if response.on_hover_text(&report.rules[row].rule.sentence).clicked() {
                self.subject = subject;
            }
        });
    }

    fn games(&mut self, ui: &mut Ui, report: &Report, workshop: &mut Workshop) {
        heading(ui, "Watch a game");
        let mut watched = None;
        let count = report.stalled.len() + report.faulted.len() + report.notable.len();
        let list = ScrollArea::vertical().id_salt("games").max_height(200.0).min_scrolled_height(200.0);
        list.show_rows(ui, 26.0, count, |ui, rows| {
            for (number, what) in Table::games(report).skip(rows.start).take(rows.len()) {
                let note = format!("game {}", words::thousands(number as usize));
                if list_row(ui, false, (Icon::PLAY.atom(), what), &note).clicked() {
                    watched = Some(number);
                }
            }
        });
        let number = (self.game + 1).min(report.games);
        field(ui, "Any game", |ui| {
            watched = ui.button("Watch").clicked().then_some(number).or(watched);
            let changed = stepper(ui, "Number of the game", number as i64, 1..=report.games as i64);
            self.game = changed.map_or(self.game, |number| (number.max(1) - 1) as u64);
        });
        watched.into_iter().for_each(|number| workshop.send(watch(report, number)));
    }
}

/// Opens at the table the very game that the playtest played.
fn watch(report: &Report, number: u64) -> Command {
    let (program, mut setup) = (&report.program, report.program.setup().clone());
    setup.seed = report.seed_of_game(number);
    match Game::new(program.rules(), program.track().cloned(), &setup) {
        Ok(game) => Command::Watch(Box::new(game)),
        Err(errors) => Command::Complain(foremost(errors)),
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    caption(ui, text);
}

fn findings<'a>(ui: &mut Ui, findings: impl Iterator<Item = &'a Finding>, report: &Report) {
    let mut findings = findings.peekable();
    if findings.peek().is_none() {
        ui.weak(Finding::none_in(report));
    }
    for finding in findings {
        ui.horizontal_top(|ui| {
            let (dot, _) = ui.allocate_exact_size(egui::vec2(6.0, 16.0), egui::Sense::hover());
            ui.painter().circle_filled(dot.center(), 3.0, Palette::of(ui).warning);
            ui.add(egui::Label::new(with_code(ui, &finding.in_full())).wrap());
        });
    }
}
