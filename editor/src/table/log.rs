//! The log, as a story. A turn unfolds into its lines, each of which leads to the place in the rules that it comes from.

use std::collections::BTreeSet;

use chicane::play::{Passage, Voice, story};
use chicane::{Citation, Line, LineKind};
use egui::text::LayoutJob;
use egui::{
    CursorIcon, FontId, Frame, Label, Margin, Rect, Response, ScrollArea, Sense, TextFormat, Ui, vec2,
};

use super::notes;
use super::race::Race;
use super::request::Request;
use crate::look::Palette;
use crate::look::theme::bold;

/// Lines wrap, so all that are shown must be laid out in every frame.
const PAGE: usize = 160;

/// How much of a race's log is laid open.
#[derive(Default)]
pub struct LogView {
    earlier_pages: usize,
    /// The first line of each passage that shows its lines.
    unfolded: BTreeSet<usize>,
}

/// `shows_every_line` unfolds all.
pub fn show(ui: &mut Ui, race: &mut Race, shows_every_line: bool, requests: &mut Vec<Request>) {
    let palette = Palette::of(ui);
    ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), (1.0, palette.line));
    ui.add_space(1.0);
    let mut view = std::mem::take(&mut race.log);
    let log = &race.view.log;
    let first = log.len().saturating_sub((view.earlier_pages + 1) * PAGE);
    let mut notes = notes::InLog::from(race, if first > 0 { log[first].moves_made } else { 0 });
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        if first > 0 && ui.small_button("Show earlier lines").clicked() {
            view.earlier_pages += 1;
        }
        if shows_every_line {
            for line in &log[first..] {
                notes.show_before(ui, line.moves_made);
                show_line(ui, race, line, requests);
            }
            return notes.show_the_rest(ui);
        }
        let track = race.board.as_ref().map(|board| &*board.track);
        for passage in story(&log[first..], &race.view.table, track) {
            let (key, lines) = (first + passage.lines.start, &log[first..][passage.lines.clone()]);
            notes.show_before(ui, lines.first().map_or(0, |line| line.moves_made));
            if !passage.sentences.is_empty()
                && show_passage(ui, race, &passage, lines, requests)
                && !view.unfolded.remove(&key)
            {
                view.unfolded.insert(key);
            }
            if view.unfolded.contains(&key) {
                Frame::new().inner_margin(Margin { left: 12, ..Margin::ZERO }).show(ui, |ui| {
                    lines.iter().for_each(|line| show_line(ui, race, line, requests));
                });
            }
        }
        notes.show_the_rest(ui);
    };
    Frame::new().fill(palette.well).show(ui, |ui| {
        let area =
            ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true).animated(false);
        area.show(ui, |ui| {
            Frame::new().inner_margin(Margin { left: 20, right: 12, top: 6, bottom: 8 }).show(ui, contents)
        });
    });
    race.log = view;
}

/// Says whether it was clicked, to fold or unfold it.
fn show_passage(
    ui: &mut Ui,
    race: &Race,
    passage: &Passage,
    lines: &[Line<Citation>],
    requests: &mut Vec<Request>,
) -> bool {
    let (palette, mut text) = (Palette::of(ui), LayoutJob::default());
    for (voice, sentence) in &passage.sentences {
        let (font, colour) = match voice {
            Voice::Deed if passage.is_heading => (bold(12.5), palette.text),
            Voice::Deed => (FontId::proportional(12.5), palette.text),
            Voice::Rule => (FontId::proportional(12.5), palette.faint),
            Voice::Change => (FontId::proportional(12.5), palette.accent_text),
            Voice::Loss => (FontId::proportional(12.5), palette.warning),
        };
        let gap = if text.is_empty() { "" } else { " " };
        text.append(&format!("{gap}{sentence}"), 0.0, TextFormat::simple(font, colour));
    }
    let response = entry(ui, race, text, passage.is_heading, passage.seat);
    response.context_menu(|ui| offer_moment(ui, race, lines[lines.len() - 1].moves_made, requests));
    response.clicked() && !passage.is_heading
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
    let response = entry(ui, race, text, line.kind == LineKind::Heading, line.seat);
    requests.extend(response.clicked().then_some(Request::ShowCited(line.location)));
    response.context_menu(|ui| {
        requests
            .extend(ui.button("Show it in the rules").clicked().then_some(Request::ShowCited(line.location)));
        offer_moment(ui, race, line.moves_made, requests);
    });
}

/// A shared game cannot be wound back.
fn offer_moment(ui: &mut Ui, race: &Race, moment: usize, requests: &mut Vec<Request>) {
    if race.feed.is_remote() {
        requests.extend(ui.button("Pin a note here…").clicked().then_some(Request::PinNote(moment)));
    } else {
        requests.extend(ui.button("Go back to here").clicked().then(|| Request::go_to(moment)));
    }
}

/// Text that can be clicked, with a stripe in the colour of its seat.
fn entry(ui: &mut Ui, race: &Race, text: LayoutJob, is_heading: bool, seat: Option<usize>) -> Response {
    if is_heading {
        ui.add_space(6.0);
    }
    let response =
        ui.add(Label::new(text).wrap().sense(Sense::CLICK)).on_hover_cursor(CursorIcon::PointingHand);
    if seat.is_some() && !is_heading {
        let stripe =
            Rect::from_min_size(response.rect.min - vec2(9.0, 1.0), vec2(3.0, response.rect.height() + 2.0));
        ui.painter().rect_filled(stripe, 0, race.colour(seat));
    }
    if response.hovered() {
        ui.painter().rect_filled(response.rect.expand(2.0), 3, Palette::of(ui).accent.gamma_multiply(0.12));
    }
    response
}
