//! The log. Each line leads to the place in the rules that it comes from.

use chicane::{Citation, Line, LineKind};
use egui::text::LayoutJob;
use egui::{CursorIcon, FontId, Frame, Label, Margin, Rect, ScrollArea, Sense, TextFormat, Ui, vec2};

use super::race::Race;
use super::request::Request;
use crate::look::Palette;
use crate::look::theme::bold;

/// Lines wrap, so all that are shown must be laid out in every frame.
const PAGE: usize = 120;

pub fn show(ui: &mut Ui, race: &Race, requests: &mut Vec<Request>) {
    let palette = Palette::of(ui);
    ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), (1.0, palette.line));
    ui.add_space(1.0);
    let id = egui::Id::unique(("log pages", race.view.race));
    let pages: usize = ui.data(|data| data.get_temp(id)).unwrap_or(1);
    let first = race.view.log.len().saturating_sub(pages * PAGE);
    Frame::new().fill(palette.well).show(ui, |ui| {
        ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true).animated(false).show(
            ui,
            |ui| {
                Frame::new().inner_margin(Margin { left: 20, right: 12, top: 6, bottom: 8 }).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    if first > 0 && ui.small_button("Show earlier lines").clicked() {
                        ui.data_mut(|data| data.insert_temp(id, pages + 1));
                    }
                    race.view.log[first..].iter().for_each(|line| show_line(ui, race, line, requests));
                });
            },
        );
    });
}

fn show_line(ui: &mut Ui, race: &Race, line: &Line<Citation>, requests: &mut Vec<Request>) {
    let palette = Palette::of(ui);
    let (font, colour) = match line.kind {
        LineKind::Heading | LineKind::Leave => (bold(12.0), palette.text),
        LineKind::Field | LineKind::Cards => (FontId::proportional(12.0), palette.faint),
        _ => (FontId::proportional(12.0), palette.text),
    };
    let mut text = LayoutJob::single_section(line.text.clone(), TextFormat::simple(font, colour));
    if let Some(rule) = &line.rule {
        text.append(
            &format!("  {rule}"),
            0.0,
            TextFormat::simple(FontId::proportional(12.0), palette.accent_text),
        );
    }
    if line.kind == LineKind::Heading {
        ui.add_space(6.0);
    }
    let response =
        ui.add(Label::new(text).wrap().sense(Sense::CLICK)).on_hover_cursor(CursorIcon::PointingHand);
    if line.seat.is_some() && line.kind != LineKind::Heading {
        let stripe =
            Rect::from_min_size(response.rect.min - vec2(9.0, 1.5), vec2(3.0, response.rect.height() + 3.0));
        ui.painter().rect_filled(stripe, 0, race.colour(line.seat));
    }
    if response.hovered() {
        ui.painter().rect_filled(response.rect.expand(2.0), 3, palette.accent.gamma_multiply(0.12));
    }
    requests.extend(response.clicked().then_some(Request::ShowCited(line.location)));
    response.context_menu(|ui| {
        requests
            .extend(ui.button("Show it in the rules").clicked().then_some(Request::ShowCited(line.location)));
        requests.extend(ui.button("Go back to here").clicked().then_some(Request::go_to(line.moves_made)));
    });
}
