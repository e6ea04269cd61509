//! The page that teaches a game, beside the set-up and over the table.

use std::collections::BTreeSet;
use std::sync::Arc;

use chicane::diagnostic::words::label_from_name;
use chicane::picture::Look;
use chicane::track::MarkStyle;
use chicane::{HowToPlay, Location, Match, TaughtTable, Term, Track};
use egui::text::LayoutJob;
use egui::{
    Context, FontId, Grid, Key, Label, Modifiers, Rect, RichText, ScrollArea, StrokeKind, TextFormat, Ui,
    Vec2,
};

use super::request::Request;
use crate::draw::paint_swatch_on;
use crate::look::Palette;
use crate::look::dialog::{dialog, dialog_buttons};
use crate::look::fields::page;
use crate::look::theme::{bold, colour_of};
use crate::look::widgets::{caption, primary_button};

#[derive(Clone)]
pub struct Page {
    text: HowToPlay,
    looks: Vec<Look>,
    track: Option<Arc<Track>>,
    /// The start of the rules file.
    source: Location,
}

impl Page {
    pub fn of(play: &Match) -> Self {
        let rules = play.game().rules();
        Self {
            text: play.game().how_to_play(),
            looks: Look::of_declared(rules.marks()),
            track: play.game().track().cloned(),
            source: Location::new(&rules.sources()[0], 0..0),
        }
    }

    pub fn title(&self) -> &str {
        &self.text.title
    }

    /// What the page says of the tally with this label. Tallies come after the fields.
    pub fn meaning_of(&self, label: &str) -> Option<&str> {
        let term =
            self.text.numbers.iter().rfind(|term| term.label.to_lowercase() == label.to_lowercase())?;
        Some(term.meaning.as_str()).filter(|meaning| !meaning.is_empty())
    }

    /// Says whether it stays open.
    pub fn show_as_dialog(&self, ctx: &Context, requests: &mut Vec<Request>) -> bool {
        let room = ctx.content_rect().size();
        let asked = requests.len();
        let title = format!("How to play {}", self.text.title);
        let (is_closed, escaped) = dialog(ctx, &title, (room.x - 60.0).min(620.0), |ui| {
            let height = (room.y - 200.0).max(120.0);
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    let lines = [
                        (Key::ArrowUp, 1.0),
                        (Key::ArrowDown, -1.0),
                        (Key::PageUp, 8.0),
                        (Key::PageDown, -8.0),
                    ];
                    for (_, lines) in
                        lines.into_iter().filter(|(key, _)| ui.input(|input| input.key_pressed(*key)))
                    {
                        ui.scroll_with_delta(Vec2::new(0.0, 50.0 * lines));
                    }
                    self.show(ui, requests);
                });
            dialog_buttons(ui, |ui| primary_button(ui, "Close").clicked())
        });
        let is_entered = ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        !(is_closed || escaped || is_entered || requests.len() > asked)
    }

    /// In the colours that the board has, which differ from the file's where those would not stand out from the road.
    fn paint_mark(&self, ui: &Ui, swatch: Rect, look: &Look) {
        let Some(track) = &self.track else { return };
        let palette = if ui.visuals().dark_mode { chicane::Palette::DARK } else { chicane::Palette::LIGHT };
        let [colour, surface] = palette.mark_and_surface(look.colour, track);
        let colour = if look.style == MarkStyle::Sign { look.colour } else { colour };
        paint_swatch_on(ui, swatch, &Look { colour, ..look.clone() }, colour_of(surface));
        ui.painter().rect_stroke(swatch, 4, (1.0, Palette::of(ui).line), StrokeKind::Outside);
    }

    pub fn show(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let text = &self.text;
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.spacing_mut().interact_size.y = 16.0;
        if !text.goal.is_empty() {
            caption(ui, "Goal");
            ui.label(RichText::new(&text.goal).size(14.5));
        }
        for section in &text.sections {
            caption(ui, &section.heading);
            section.steps.iter().zip(1..).for_each(|(step, number)| listed(ui, &format!("{number}."), step));
        }
        if !text.marks.is_empty() {
            caption(ui, "On the board");
        }
        for (mark, look) in text.marks.iter().zip(&self.looks) {
            ui.horizontal_top(|ui| {
                let (_, swatch) = ui.allocate_space(Vec2::splat(18.0));
                self.paint_mark(ui, swatch, look);
                explain(ui, &mark.label, &mark.meaning);
            });
        }
        for (heading, terms) in [("Numbers", &text.numbers), ("Dice and cards", &text.things)] {
            if !terms.is_empty() {
                caption(ui, heading);
                explain_all(ui, terms);
            }
        }
        text.tables.iter().for_each(|table| show_table(ui, table));
        if !text.rules.is_empty() {
            caption(ui, "All the rules");
            text.rules.iter().for_each(|rule| listed(ui, "•", rule));
        }
        ui.add_space(8.0);
        requests.extend(
            ui.button("Show the rules file").clicked().then(|| Request::ShowRule(self.source.clone())),
        );
    }
}

fn listed(ui: &mut Ui, bullet: &str, text: &str) {
    ui.horizontal_top(|ui| {
        ui.add_sized([18.0, 16.0], Label::new(RichText::new(bullet).font(bold(12.5)).weak()));
        ui.add(Label::new(text).wrap());
    });
}

/// Terms that mean the same, or have no meaning given, share a line.
fn explain_all(ui: &mut Ui, terms: &[Term]) {
    let mut explained = BTreeSet::new();
    for term in terms.iter().filter(|term| explained.insert(&term.meaning)) {
        let alike = terms.iter().filter(|other| other.meaning == term.meaning);
        let labels: Vec<&str> = alike.map(|other| other.label.as_str()).collect();
        explain(ui, &label_from_name(&labels.join(", ")), &term.meaning);
    }
}

fn explain(ui: &mut Ui, label: &str, meaning: &str) {
    let palette = Palette::of(ui);
    let mut text = LayoutJob::single_section(label.to_owned(), TextFormat::simple(bold(13.0), palette.text));
    if !meaning.is_empty() {
        text.append(
            &format!(": {meaning}"),
            0.0,
            TextFormat::simple(FontId::proportional(13.0), palette.text),
        );
    }
    ui.add(Label::new(text).wrap());
}

fn show_table(ui: &mut Ui, table: &TaughtTable) {
    ui.push_id(&table.term.name, |ui| {
        caption(ui, &table.term.label);
        if !table.term.meaning.is_empty() {
            ui.label(&table.term.meaning);
        }
        let rows = &table.rows[page(ui, table.rows.len())];
        // A bar that floats would not tell of the columns to the right.
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        ScrollArea::horizontal().show(ui, |ui| {
            if table.columns.is_empty() {
                return;
            }
            Grid::new("cells").striped(true).spacing([12.0, 2.0]).min_col_width(0.0).show(ui, |ui| {
                ui.label("");
                table
                    .columns
                    .iter()
                    .for_each(|column| _ = ui.label(RichText::new(&column.label).small().weak()));
                ui.end_row();
                for (row, cells) in rows {
                    ui.label(RichText::new(&row.label).font(bold(12.5)));
                    cells.iter().for_each(|cell| _ = ui.label(cell));
                    ui.end_row();
                }
            });
        });
        let terms = table.columns.iter().chain(rows.iter().map(|(row, _)| row));
        terms
            .filter(|term| !term.meaning.is_empty())
            .for_each(|term| explain(ui, &term.label, &term.meaning));
    });
}
