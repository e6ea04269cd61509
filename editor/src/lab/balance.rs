//! "Balance it for me": the form that says what may change and to what end, the search, and its answer.

use std::collections::{BTreeMap, BTreeSet};

use chicane::bots::Training;
use chicane::diagnostic::{Diagnostic, Diagnostics};
use chicane::files::FileKind;
use chicane::playtest::tune::{Aim, Dial, Tuned, Tuning};
use chicane::playtest::{Report, Version};
use chicane::tasks::{BalanceNews, FindBalance};
use egui::{Context, DragValue, Label, RichText, Ui};

use super::charts;
use crate::look::Palette;
use crate::look::theme::bold;
use crate::look::widgets::{caption, primary_button};
use crate::platform::Job;
use crate::workshop::Workshop;

const STEP_OF_UNDO: &str = "Balance the game";

#[derive(Default)]
pub struct Balance {
    varied: BTreeSet<String>,
    /// By the name of the figure.
    aims: BTreeMap<String, Wish>,
    search: Option<Search>,
    /// With the workshop's version that it is for.
    answer: Option<(u64, Tuned)>,
    /// The documents that the answer was written into, each with its revision then.
    applied: Vec<(FileKind, u64)>,
}

struct Wish {
    ends: [f64; 2],
    /// As an aim is written: nothing, "%", or "x" for multiples of a fair share.
    unit: &'static str,
}

/// Dropping a search stops it.
struct Search {
    job: Option<Job<FindBalance>>,
    best_so_far: Option<Box<Tuned>>,
    is_stopped: bool,
    doing: String,
    version: u64,
}

impl Balance {
    pub fn is_running(&self) -> bool {
        self.search.is_some()
    }

    pub fn answer(&self) -> Option<&Tuned> {
        self.answer.as_ref().map(|(_, tuned)| tuned)
    }

    pub fn catch_up(&mut self, workshop: &mut Workshop) {
        let Some(search) = &mut self.search else { return };
        let ending = Job::follow(&mut search.job, |news| match news {
            BalanceNews::Doing(doing) => search.doing = doing,
            BalanceNews::BestSoFar(tuned) => search.best_so_far = Some(tuned),
        });
        let ending: Result<Tuned, Diagnostics> = match ending {
            Some(ending) => ending.map_err(Diagnostics::from).flatten(),
            None if search.is_stopped => {
                search.best_so_far.take().map(|tuned| *tuned).ok_or_else(|| Tuning::stopped_too_soon().into())
            }
            None => return,
        };
        match ending {
            Ok(tuned) => self.answer = Some((search.version, tuned)),
            Err(errors) => workshop.complain(errors),
        }
        self.search = None;
    }

    /// `report` says what the game has to vary and to aim at.
    pub fn form(&mut self, ui: &mut Ui, report: Option<&Report>) {
        let Some(report) = report else {
            ui.weak("The figures to aim at come from a playtest, which has not played a game yet.");
            return;
        };
        caption(ui, "What may change");
        let dials = Dial::offered(&report.program);
        self.varied.retain(|name| dials.contains(name));
        if dials.is_empty() {
            ui.weak("This game has no option, no table of numbers and no mark with a value.");
        }
        for name in dials {
            let mut is_varied = self.varied.remove(&name);
            ui.checkbox(&mut is_varied, &name);
            self.varied.extend(is_varied.then_some(name));
        }
        caption(ui, "Aims");
        let figures = Aim::offered(report);
        self.aims.retain(|name, _| figures.iter().any(|(offered, ..)| offered == name));
        for (name, label, is_about_chances) in figures {
            let mut is_aimed_at = self.aims.contains_key(&name);
            ui.checkbox(&mut is_aimed_at, &label);
            if !is_aimed_at {
                self.aims.remove(&name);
                continue;
            }
            let usual = Wish::usual(report, &name, is_about_chances);
            self.aims.entry(name).or_insert(usual).fields(ui, &label);
        }
    }

    /// Says whether a search is asked for.
    pub fn controls(&mut self, ui: &mut Ui) -> bool {
        if let Some(search) = &mut self.search {
            ui.add(Label::new(&search.doing).truncate());
            if ui.button("Stop").on_hover_text("Shows the best change so far").clicked() {
                search.is_stopped = true;
                ui.ctx().request_repaint();
            }
            return false;
        }
        let is_ready = !self.varied.is_empty() && !self.aims.is_empty();
        let button = ui.add_enabled_ui(is_ready, |ui| primary_button(ui, "Balance it for me")).inner;
        button.on_disabled_hover_text("Tick something that may change, and an aim").clicked()
    }

    /// `games` is the most for one try.
    pub fn start(
        &mut self,
        ctx: &Context,
        version: Version,
        games: u64,
        training: Training,
        workshop: &Workshop,
    ) -> Result<(), Diagnostic> {
        let aims = self
            .aims
            .iter()
            .map(|(name, Wish { ends: [low, high], unit })| format!("{name}={low}..{high}{unit}").parse());
        let task = FindBalance {
            dials: Dial::named(&version.program, &Vec::from_iter(self.varied.iter().cloned()))?,
            aims: aims.collect::<Result<_, String>>().map_err(Diagnostic::error)?,
            version,
            games,
            training,
        };
        self.search = Some(Search {
            job: Some(Job::start(ctx, task)),
            best_so_far: None,
            is_stopped: false,
            doing: String::new(),
            version: workshop.version(),
        });
        self.answer = None;
        self.applied.clear();
        Ok(())
    }

    pub fn show_answer(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        let Some((version, tuned)) = &self.answer else { return };
        ui.label(RichText::new("Balancing").font(bold(17.0)));
        ui.weak(tuned.effort());
        let palette = Palette::of(ui);
        ui.colored_label(if tuned.is_met { palette.text } else { palette.warning }, tuned.verdict());
        let figures = tuned.table_of_figures();
        for table in [tuned.table_of_changes(), figures].iter().filter(|table| !table.rows.is_empty()) {
            caption(ui, &table.headings[0]);
            charts::plain_table(ui, table);
        }
        ui.add_space(6.0);
        let is_untouched =
            |(kind, revision): &(FileKind, u64)| workshop.document(*kind).revision() == *revision;
        if !self.applied.is_empty() && self.applied.iter().all(is_untouched) {
            if ui.button("Undo the change").clicked() {
                for (kind, _) in self.applied.drain(..) {
                    workshop.document_mut(kind).undo();
                }
            }
        } else if tuned.changed().next().is_some() {
            let fits = *version == workshop.version() || fits(tuned, workshop);
            let apply = ui.add_enabled_ui(fits, |ui| primary_button(ui, "Apply")).inner;
            if apply.on_disabled_hover_text("The rules or the track have changed since").clicked() {
                match write(tuned, workshop) {
                    Ok(applied) => self.applied = applied,
                    Err(error) => workshop.complain(error),
                }
            }
        }
        ui.separator();
    }
}

/// Whether the documents read as they did when the search began, as they do again after an undo.
fn fits(tuned: &Tuned, workshop: &Workshop) -> bool {
    let program = &tuned.version.program;
    program.rules().sources()[0].text() == workshop.document(FileKind::Rules).text()
        && program
            .track()
            .is_none_or(|track| track.source().text() == workshop.document(FileKind::Track).text())
}

/// Each document that changes gets one step of undo.
fn write(tuned: &Tuned, workshop: &mut Workshop) -> Result<Vec<(FileKind, u64)>, Diagnostic> {
    let texts = [(FileKind::Rules, Some(tuned.rules_text())), (FileKind::Track, tuned.track_text()?)];
    let mut applied = Vec::new();
    for (kind, text) in texts {
        let document = workshop.document_mut(kind);
        if let Some(text) = text.filter(|text| text != document.text()) {
            document.change(STEP_OF_UNDO, &text);
            applied.push((kind, document.revision()));
        }
    }
    Ok(applied)
}

impl Wish {
    /// Near to even chances, or to the figure as it is.
    fn usual(report: &Report, name: &str, is_about_chances: bool) -> Self {
        let figure = report.figures.iter().find(|figure| figure.key.as_deref() == Some(name));
        let Some(figure) = figure.filter(|_| !is_about_chances) else {
            return Self { ends: [0.75, 1.25], unit: "x" };
        };
        let (scale, unit) = if figure.measure.is_share() { (100.0, "%") } else { (1.0, "") };
        let ends = [0.9, 1.1].map(|part| part * scale * figure.estimate.value);
        Self { ends: [ends[0].min(ends[1]).floor(), ends[0].max(ends[1]).ceil()], unit }
    }

    fn fields(&mut self, ui: &mut Ui, label: &str) {
        let (speed, suffix) = if self.unit == "x" { (0.01, "") } else { (0.1, self.unit) };
        ui.horizontal(|ui| {
            for (end, word) in self.ends.iter_mut().zip(["from", "to"]) {
                ui.weak(word);
                ui.add(DragValue::new(end).speed(speed).max_decimals(2).suffix(suffix))
                    .accessible_name(format!("{label}: {word}"));
            }
            if self.unit == "x" {
                ui.weak("× fair").on_hover_text("Times a fair share of the wins");
            }
        });
    }
}
