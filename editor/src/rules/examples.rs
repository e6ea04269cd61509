//! Runs the game's examples, and says how they went.

use std::sync::Arc;

use chicane::diagnostic::words::count;
use chicane::diagnostic::{Diagnostic, Location, Source};
use chicane::files::{FileKind, Shelf};
use chicane::record::examples::ExampleResult;
use chicane::tasks::RunExamples;
use egui::{Align, Button, Key, Layout, Modifiers, Ui};

use super::failure;
use crate::document::Document;
use crate::look::Icon;
use crate::look::dialog::no_dialog_is_open;
use crate::look::messages::{all_clear, located_row};
use crate::look::widgets::icon_button;
use crate::platform::{Files, Job, files};
use crate::workshop::Workshop;

const MOST_FAILURES_SHOWN: usize = 20;

/// Once they have been run, they are run again after every change, until the results are closed.
#[derive(Default)]
pub struct Examples {
    is_wanted: bool,
    /// The workshop's version that the results, or the run under way, belong to.
    version: Option<u64>,
    running: Option<Job<RunExamples>>,
    results: Option<Result<Vec<ExampleResult>, Diagnostic>>,
}

/// The disk, but with the open track as it stands in the window.
struct WithOpenTrack(Arc<Source>);

impl Shelf for WithOpenTrack {
    fn find(&self, kind: FileKind, name: &str, from: Option<&Source>) -> Result<Arc<Source>, Diagnostic> {
        let found = Files.find(kind, name, from)?;
        let is_open =
            found.path().zip(self.0.path()).is_some_and(|(found, open)| files::is_same_file(found, open));
        Ok(if is_open { Arc::clone(&self.0) } else { found })
    }
}

impl Examples {
    pub fn has_news(&self) -> bool {
        self.is_wanted && self.results.is_some()
    }

    pub fn button(&mut self, ui: &mut Ui, workshop: &Workshop) {
        let game = &workshop.game;
        let button = ui.add_enabled(!game.is_broken(), Button::new((Icon::PLAY.atom(), "Run examples")));
        let button = button.on_hover_text("Plays each `example` of this file and its companion (F5)");
        let pressed =
            no_dialog_is_open(ui.ctx()) && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F5));
        if button.clicked() || pressed {
            self.is_wanted = true;
            self.version = None;
        }
        if let Some(results) = Job::finish(&mut self.running) {
            self.results = Some(results);
        }
        let is_due = self.is_wanted && self.running.is_none() && self.version != Some(workshop.version());
        if let Some(rules) = game.rules().filter(|_| is_due && !game.is_broken()) {
            let shelf = WithOpenTrack(workshop.track.document.source());
            self.version = Some(workshop.version());
            self.running = Some(Job::start(ui.ctx(), RunExamples::new(rules, &shelf)));
        }
        if self.running.is_some() {
            ui.weak("Running…");
        }
    }

    /// Gives the place of the failure that was clicked.
    pub fn results(&mut self, ui: &mut Ui, own: &Document) -> Option<Location> {
        let results = match self.results.as_ref().filter(|_| self.is_wanted)? {
            Ok(results) => results,
            Err(failure) => return located_row(ui, failure, None),
        };
        let failed: Vec<&ExampleResult> = results.iter().filter(|result| result.failure.is_some()).collect();
        ui.horizontal(|ui| {
            match (results.len(), failed.len()) {
                (0, _) => {
                    _ = ui.label("This file has no examples yet. In Play, “Keep this as a test” writes one.")
                }
                (1, 0) => all_clear(ui, "The example passes"),
                (all, 0) => all_clear(ui, &format!("All {all} examples pass")),
                (all, failed) => _ = ui.label(format!("{failed} of {} failed", count(all, "example"))),
            }
            let close = |ui: &mut Ui| icon_button(ui, Icon::CROSS, "Close the results").clicked();
            self.is_wanted &= !ui.with_layout(Layout::right_to_left(Align::Center), close).inner;
        });
        let shown = failed.iter().enumerate().take(MOST_FAILURES_SHOWN);
        shown
            .filter_map(|(index, result)| ui.push_id(index, |ui| failure::show(ui, result, own)).inner)
            .last()
    }
}
