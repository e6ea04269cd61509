//! The Rules view: the game's text, with its outline beside it and its problems and examples below.

mod examples;
mod failure;
mod guide;
mod outline;

use std::path::Path;

use chicane::check::OutlineAction;
use chicane::diagnostic::words::count;
use chicane::diagnostic::{Diagnostic, Location};
use chicane::files::FileKind;
use chicane::syntax;
use egui::{Align, Button, CentralPanel, Context, Layout, Margin, Panel, RichText, ScrollArea, Ui};

use crate::actions;
use crate::command::{Command, Origin};
use crate::document::Document;
use crate::look::drawers::Drawers;
use crate::look::messages::{all_clear, foremost, located_row};
use crate::look::theme::bold;
use crate::look::widgets::{caption, icon_button, is_narrow, panel_frame};
use crate::look::{Icon, Palette};
use crate::text::{Annotations, TextPane};
use crate::workshop::Workshop;
use examples::Examples;
use guide::{LatestIndex, RulesGuide};

#[derive(Default)]
pub struct RulesView {
    pane: TextPane,
    /// Another file that is being read, such as the game that a variant extends.
    other: Option<Document>,
    /// Which opening of a game, and which check of it, the fields below belong to.
    known: Option<(u64, u64)>,
    index: LatestIndex,
    /// Where the cursor stood in the game's own text when another file was last gone to.
    left_at: usize,
    outline: Vec<OutlineAction>,
    examples: Examples,
}

impl RulesView {
    pub fn show(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        self.catch_up(workshop);
        let frame = panel_frame(ui).inner_margin(Margin::symmetric(12, 6));
        let side = Panel::right("outline").default_size(330.0).size_range(220.0..=560.0);
        let side = Drawers::show(ui, &["Outline"]).panel("Outline", side);
        let mut place =
            side.and_then(|side| side.frame(frame).show(ui, |ui| outline::show(ui, &self.outline)).inner);
        let is_narrow = is_narrow(ui.ctx());
        Panel::top("rules strip").frame(frame).exact_size(40.0).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.buttons(ui, workshop);
                if !is_narrow {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.status(ui, workshop));
                }
            });
        });
        if is_narrow {
            let line = Panel::top("rules status").frame(frame).resizable(false);
            line.show(ui, |ui| ui.horizontal_wrapped(|ui| self.status(ui, workshop)));
        }
        let problems = problems_of(workshop);
        if !problems.is_empty() || self.examples.has_news() {
            Panel::bottom("rules news").frame(frame).resizable(false).show(ui, |ui| {
                let height = ui.content_rect().height() * 0.34;
                ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                    ui.take_available_width();
                    place = place.take().or(problem_list(ui, &problems, &workshop.game.document));
                    if !workshop.game.is_broken() {
                        place = place.take().or(self.examples.results(ui, &workshop.game.document));
                    }
                });
            });
        }
        if let Some(location) = place {
            workshop.send(Command::ShowLocation(location));
        }
        CentralPanel::no_frame().show(ui, |ui| {
            let notes =
                Annotations { name: "Rules text", problems: &problems, read_only: self.other.is_some() };
            let rules = workshop.game.rules().cloned();
            let document = self.other.as_mut().unwrap_or(&mut workshop.game.document);
            let mut guide = RulesGuide {
                latest: &mut self.index,
                name: document.file_name(),
                path: document.path().map(Path::to_owned),
                rules: rules.as_deref(),
            };
            if let Some(declaration) = self.pane.show(ui, document, &notes, Some(&mut guide)) {
                workshop.send(Command::ShowLocation(declaration));
            }
            if !notes.read_only {
                self.left_at = self.pane.cursor(ui.ctx(), workshop.game.document.text()).unwrap_or_default();
            }
        });
    }

    fn catch_up(&mut self, workshop: &Workshop) {
        let now = (workshop.game.opening(), workshop.game.checks());
        let Some(before) = Some(self.known.replace(now)).filter(|before| *before != Some(now)) else {
            return;
        };
        if before.is_none_or(|(opening, _)| opening != now.0) {
            self.other = None;
            self.examples = Examples::default();
            self.pane.start_afresh();
        }
        let rules = workshop.game.rules();
        self.outline = rules.map(|rules| rules.outline()).unwrap_or_default();
        // A file that the game extends may have changed.
        self.index = LatestIndex::default();
    }

    fn buttons(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        if let Some(other) = self.other.clone() {
            if ui.button(format!("Back to {}", workshop.game.document.file_name())).clicked() {
                self.put_cursor(self.left_at);
            }
            if let Some(path) = other.path().filter(|_| ui.button("Edit this file").clicked()) {
                workshop.send(Command::Pick(FileKind::Rules, Origin::File(path.to_owned())));
            }
        } else {
            self.examples.button(ui, workshop);
            let add = ui.add(Button::new((Icon::PLUS.atom(), "Add a rule…")));
            if add.on_hover_text("Rain, fuel, slipstream and more, written for this game").clicked() {
                workshop.send(Command::AddRule);
            }
            if ui.button("Tidy").on_hover_text(actions::TIDY.tooltip(ui.ctx())).clicked() {
                workshop.send(Command::Tidy);
            }
        }
        if icon_button(ui, Icon::SEARCH, &actions::FIND.tooltip(ui.ctx())).clicked() {
            self.pane.open_find();
        }
    }

    fn status(&self, ui: &mut Ui, workshop: &Workshop) {
        let palette = Palette::of(ui);
        let game = &workshop.game;
        ui.label(RichText::new(self.other.as_ref().unwrap_or(&game.document).file_name()).font(bold(13.0)));
        match (&self.other, game.is_broken(), game.rules()) {
            (Some(_), ..) => drop(ui.weak("Another file, to read only")),
            (None, false, _) if !workshop.pairing().errors.is_empty() => {
                drop(ui.colored_label(palette.warning, "It cannot be played on this track"));
            }
            (None, false, _) => all_clear(ui, "Ready to play"),
            (None, true, Some(_)) => {
                drop(ui.colored_label(palette.warning, "Races use the last version that had no errors"))
            }
            (None, true, None) => {
                drop(ui.colored_label(palette.error, "It cannot be played until its errors are mended"))
            }
        }
    }

    /// Selects a stretch of the game's own file, or of another, which is then shown to read.
    pub fn go_to(&mut self, workshop: &Workshop, location: &Location) {
        self.catch_up(workshop);
        let own = &workshop.game.document;
        // A race may have been set up from an older text, in which the bytes lie elsewhere.
        let moved = own.is_file_of(&location.source).then(|| follow(location, own.text())).flatten();
        let other = moved.is_none().then(|| Document::new(FileKind::Rules, &location.source));
        let bytes = moved.or_else(|| follow(location, other.as_ref()?.text()));
        self.other = other;
        self.pane.go_to(bytes.unwrap_or_default());
    }

    /// Formats the game's text, and keeps the cursor at its word.
    pub fn tidy(&mut self, workshop: &mut Workshop) -> Result<(), Diagnostic> {
        let document = &mut workshop.game.document;
        let tidy = syntax::format(&document.source()).map_err(foremost)?;
        if tidy == document.text() {
            workshop.send(Command::Say("The rules are tidy already".to_owned()));
            return Ok(());
        }
        let before = document.text().get(..self.left_at).unwrap_or_default();
        let letters = before.chars().filter(|letter| !letter.is_whitespace()).count();
        let ends = tidy
            .char_indices()
            .filter(|(_, letter)| !letter.is_whitespace())
            .map(|(at, letter)| at + letter.len_utf8());
        let cursor = ends.take(letters).last().unwrap_or_default();
        document.change("Tidy", &tidy);
        self.put_cursor(cursor);
        Ok(())
    }

    pub fn open_find(&mut self) {
        self.pane.open_find();
    }

    /// Follows an undo.
    pub fn put_cursor(&mut self, byte: usize) {
        self.other = None;
        self.pane.go_to(byte..byte);
    }

    pub fn pane_has_focus(&self, ctx: &Context) -> bool {
        self.pane.has_focus(ctx)
    }
}

/// Where the location stands in `text`, which may be another version of its file: on the same line, as near to
/// where it was as there is one.
fn follow(location: &Location, text: &str) -> Option<std::ops::Range<usize>> {
    let old = location.source.text();
    let range = &location.range;
    if old == text {
        return Some(range.clone());
    }
    let line_start = old[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let line = old[line_start..].lines().next().filter(|line| !line.is_empty())?;
    let (found, _) = text.match_indices(line).min_by_key(|(at, _)| at.abs_diff(line_start))?;
    Some(found + (range.start - line_start).min(line.len())..found + (range.end - line_start).min(line.len()))
}

fn problems_of(workshop: &Workshop) -> Vec<Diagnostic> {
    let with_track = if workshop.game.is_broken() { &[][..] } else { &workshop.pairing().errors };
    [with_track, workshop.game.problems()].concat()
}

/// Gives the place of the problem that was clicked.
fn problem_list(ui: &mut Ui, problems: &[Diagnostic], own: &Document) -> Option<Location> {
    if !problems.is_empty() {
        caption(ui, &count(problems.len(), "problem"));
    }
    problems.iter().filter_map(|problem| located_row(ui, problem, Some(own))).last()
}
