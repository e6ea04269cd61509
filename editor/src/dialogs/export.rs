//! The dialog that makes a board to print, or a picture of it.

use std::sync::Arc;

use chicane::check::Rules;
use chicane::diagnostic::Diagnostic;
use chicane::limits;
use chicane::picture::{CardSize, Export, ExportSettings, Format, Palette as BoardPalette, Paper};
use chicane::tasks::ExportBoard;
use egui::{Context, DragValue, Image, TextureHandle, TextureOptions, Ui, Vec2};

use super::{PreviewDialog, preview_size};
use crate::board::Board;
use crate::command::{Command, PathRequest, Purpose};
use crate::look::fields::{field, number_field};
use crate::look::messages::{foremost, in_words, sentence};
use crate::look::widgets::{caption, primary_button};
use crate::look::{Palette, colour_image};
use crate::picture_files;
use crate::platform::Job;
use crate::workshop::Workshop;

const USUAL_SHEETS: usize = 6;
const FORMATS: [(Format, &str, &str); 3] = [
    (Format::Pdf, "pdf", "PDF, to print at true scale"),
    (Format::Png, "png", "PNG, for a virtual tabletop"),
    (Format::Svg, "svg", "SVG, for a drawing program"),
];

pub struct ExportDialog {
    board: Arc<Board>,
    rules: Option<Arc<Rules>>,
    choices: Choices,
    /// The choices of the file that is ready or being made.
    begun: Option<Choices>,
    making: Option<Job<ExportBoard>>,
    file: Option<Result<Export, Diagnostic>>,
    preview: Option<TextureHandle>,
}

#[derive(Clone, PartialEq)]
struct Choices {
    settings: ExportSettings,
    with_kit: bool,
}

fn card_settings(ui: &mut Ui, settings: &mut ExportSettings) {
    field(ui, "Cards", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.selectable_value(&mut settings.card_size, CardSize::Poker, "Poker");
        ui.selectable_value(&mut settings.card_size, CardSize::Mini, "Mini");
    });
    let bleed =
        DragValue::new(&mut settings.bleed_mm).range(0.0..=10.0).speed(0.1).max_decimals(0).suffix(" mm");
    field(ui, "Bleed", |ui| ui.add(bleed.update_while_editing(false))).accessible_name("Bleed");
    ui.checkbox(&mut settings.has_card_backs, "With backs, to print on both sides");
}

impl ExportDialog {
    pub fn new(workshop: &Workshop) -> Result<Self, Diagnostic> {
        let nothing =
            |_| Diagnostic::error("there is no board to print yet").hint("finish or mend the track in Draw");
        Ok(Self {
            board: Arc::clone(workshop.track.sound().map_err(nothing)?),
            rules: workshop.game.rules().cloned(),
            choices: Choices { settings: ExportSettings::new(Format::Pdf), with_kit: false },
            begun: None,
            making: None,
            file: None,
            preview: None,
        })
    }

    /// Gives whether the dialog stays open.
    pub fn show(&mut self, ctx: &Context, workshop: &mut Workshop) -> bool {
        let stays = self.lay_out(ctx, workshop);
        self.follow_job(ctx);
        stays
    }

    fn follow_job(&mut self, ctx: &Context) {
        let made = Job::follow(&mut self.making, |preview| {
            self.preview = Some(ctx.load_texture("preview", colour_image(&preview), TextureOptions::LINEAR));
            ctx.request_repaint();
        });
        if let Some(made) = made {
            self.file = Some(made.and_then(|file| file.map_err(foremost)));
            ctx.request_repaint();
        }
        if self.making.is_none() && self.begun.as_ref() != Some(&self.choices) {
            let Choices { settings, with_kit } = self.choices.clone();
            let rules = self.rules.as_deref().filter(|_| with_kit && settings.format == Format::Pdf);
            let pixels = (preview_size(ctx).max_elem() * ctx.pixels_per_point() * 1.5).min(2048.0) as u32;
            let Board { track, marks, .. } = &*self.board;
            let task =
                ExportBoard::new(Arc::clone(track), marks, rules, settings, pixels, picture_files::read);
            self.begun = Some(self.choices.clone());
            self.making = Some(Job::start(ctx, task));
        }
    }
}

impl PreviewDialog for ExportDialog {
    const TITLE: &str = "Print or export";

    fn preview(&mut self, ui: &mut Ui) {
        let size = ui.available_size();
        let (rect, _) = ui.allocate_exact_size(size, egui::Sense::hover());
        ui.painter().rect_filled(rect, 6, Palette::of(ui).canvas);
        if let Some(texture) = &self.preview {
            let scale = ((size - Vec2::splat(24.0)) / texture.resolution_vec2()).min_elem();
            Image::new(texture)
                .paint_at(ui, egui::Rect::from_center_size(rect.center(), texture.resolution_vec2() * scale));
        }
    }

    fn settings(&mut self, ui: &mut Ui) {
        let settings = &mut self.choices.settings;
        caption(ui, "File");
        for (format, _, label) in FORMATS {
            ui.radio_value(&mut settings.format, format, label);
        }
        caption(ui, "Size");
        if settings.format == Format::Png {
            let pixels = DragValue::new(&mut settings.pixels)
                .range(200..=limits::PICTURE_PIXELS)
                .speed(10)
                .suffix(" pixels");
            field(ui, "Longer side", |ui| {
                ui.add(pixels.update_while_editing(false)).accessible_name("Pixels")
            });
        } else if settings.sheets.is_none() || settings.format != Format::Pdf {
            let width = DragValue::new(&mut settings.square_mm)
                .range(3.0..=200.0)
                .speed(0.1)
                .max_decimals(0)
                .suffix(" mm");
            let width = field(ui, "A square's width", |ui| ui.add(width.update_while_editing(false)));
            width
                .accessible_name("Square width")
                .on_hover_text("20 mm suits most pawns, and 35 mm a toy car");
        }
        if settings.format == Format::Pdf {
            field(ui, "Paper", |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for paper in Paper::ALL.into_iter().rev() {
                    ui.selectable_value(&mut settings.paper, paper, paper.name());
                }
            });
            ui.checkbox(&mut settings.is_poster, "One poster page, not tiles");
            let mut is_fitted = settings.sheets.is_some() && !settings.is_poster;
            ui.add_enabled(
                !settings.is_poster,
                egui::Checkbox::new(&mut is_fitted, "Fit it to a number of sheets"),
            );
            settings.sheets = is_fitted.then(|| {
                let old = settings.sheets.unwrap_or(USUAL_SHEETS);
                number_field(ui, "Sheets", old as i64, 1..=limits::PAGES as i64)
                    .map_or(old, |new| new as usize)
            });
        }
        caption(ui, "Look");
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (palette, label) in [
                (BoardPalette::LIGHT, "Day"),
                (BoardPalette::DARK, "Night"),
                (BoardPalette::PLAIN, "Little ink"),
            ] {
                ui.selectable_value(&mut settings.palette, palette, label);
            }
        });
        ui.checkbox(&mut settings.has_square_names, "Name every square");
        if let Some(rules) = self.rules.as_ref().filter(|_| settings.format == Format::Pdf) {
            let kit = ui.checkbox(&mut self.choices.with_kit, "With the game's rules and cards");
            kit.on_hover_text(format!(
                "A reference sheet for {}, and its pieces, dashboards and cards to cut out",
                rules.title()
            ));
            if self.choices.with_kit {
                card_settings(ui, settings);
            }
        }
        let palette = Palette::of(ui);
        match &self.file {
            Some(Ok(file)) => file
                .warnings
                .iter()
                .for_each(|warning| drop(ui.colored_label(palette.warning, in_words(warning)))),
            Some(Err(failure)) => drop(ui.colored_label(palette.error, in_words(failure))),
            None => {}
        }
    }

    fn buttons(&self, ui: &mut Ui, workshop: &mut Workshop) -> bool {
        let is_fresh = self.making.is_none() && self.begun.as_ref() == Some(&self.choices);
        let ready = self.file.as_ref().and_then(|file| file.as_ref().ok()).filter(|_| is_fresh);
        let accepted = ui.add_enabled_ui(ready.is_some(), |ui| primary_button(ui, "Save…")).inner.clicked();
        let cancelled = ui.button("Cancel").clicked();
        let doing = if is_fresh { "" } else { "Making the file…" };
        ui.weak(ready.map_or(doing.to_owned(), |file| sentence(&file.summary)));
        let format = FORMATS.into_iter().find(|(format, ..)| *format == self.choices.settings.format);
        if let Some((file, (_, ending, _))) = ready.zip(format).filter(|_| accepted) {
            let purpose = Purpose::Write(file.bytes.clone());
            workshop.send(Command::AskPath(PathRequest::to_write(
                "Save the board",
                self.board.track.name(),
                ending,
                purpose,
            )));
        }
        !accepted && !cancelled
    }
}
