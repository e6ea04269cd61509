//! The talk at an online table.

use chicane_protocol::{Chat, Holder, Request, Room, TEXT_LETTERS};
use egui::text::LayoutJob;
use egui::{Align, FontId, Label, Layout, Panel, Rect, RichText, ScrollArea, TextEdit, TextFormat, Ui, vec2};

use super::dialogs::Dialog;
use super::open_table::OpenTable;
use super::{Wish, fresh_tag, is_entered, text_field};
use crate::look::theme::{bold, seat_colour};
use crate::look::widgets::{icon_button, is_narrow, panel_frame};
use crate::look::{Icon, Palette};

#[derive(Default)]
pub struct ChatPane {
    pub is_open: bool,
    pub draft: String,
    /// How many of the lines that the server has told have been on the screen.
    read: usize,
}

impl OpenTable {
    pub(super) fn unread_lines(&self) -> usize {
        self.chat_told.saturating_sub(self.controls.chat.read)
    }

    /// Beside the table, or on a phone in its place.
    pub(super) fn show_chat(&mut self, ui: &mut Ui) {
        let Some(room) = &self.room else { return };
        let (pane, wishes) = (&mut self.controls.chat, &mut self.controls.wishes);
        pane.read = self.chat_told;
        let (frame, is_narrow) = (panel_frame(ui), is_narrow(ui.ctx()));
        let width = if is_narrow { ui.available_width() } else { 250.0 };
        Panel::left("chat").frame(frame.inner_margin(0)).resizable(false).exact_size(width).show(ui, |ui| {
            super::suit_fingers(ui);
            Panel::top("chat heading").frame(frame).resizable(false).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(RichText::new("Table talk").font(bold(15.0)));
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        pane.is_open = !icon_button(ui, Icon::CROSS, "Close the chat").clicked();
                    });
                });
            });
            // A phone's keyboard covers the foot of the screen, so there the field and the newest line are at the top.
            let entry = if is_narrow { Panel::top("say") } else { Panel::bottom("say") };
            entry.frame(frame).resizable(false).show(ui, |ui| match room.you {
                Some(_) => wishes.extend(pane.entry(ui).map(Wish::Ask)),
                None => wishes.extend(
                    ui.button("Give your name to chat").clicked().then_some(Wish::Open(Dialog::People)),
                ),
            });
            let unsent =
                self.client.unanswered().filter(|request| matches!(request, Request::Chat { .. })).count();
            ScrollArea::vertical().id_salt("talk").auto_shrink(false).stick_to_bottom(!is_narrow).show(
                ui,
                |ui| {
                    frame.show(ui, |ui| {
                        match is_narrow {
                            true => self.chat.iter().rev().for_each(|line| show_line(ui, room, line)),
                            false => self.chat.iter().for_each(|line| show_line(ui, room, line)),
                        }
                        if unsent > 0 {
                            ui.weak("Sending…");
                        } else if self.chat.is_empty() {
                            ui.weak("Nobody has said anything yet.");
                        }
                    });
                },
            );
        });
    }
}

impl ChatPane {
    fn entry(&mut self, ui: &mut Ui) -> Option<Request> {
        let row = |ui: &mut Ui| {
            let is_clicked = ui.button("Send").clicked();
            let field =
                TextEdit::singleline(&mut self.draft).char_limit(TEXT_LETTERS).hint_text("Say something");
            let field = text_field(ui, field, "Say something");
            let is_entered = is_entered(&field);
            if is_entered {
                // Otherwise the table would take this Enter for a move.
                field.request_focus();
            }
            is_clicked || is_entered
        };
        let is_sent =
            ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner;
        let text = is_sent.then(|| std::mem::take(&mut self.draft).trim().to_owned());
        text.filter(|text| !text.is_empty()).map(|text| Request::Chat { tag: fresh_tag(), text })
    }
}

fn show_line(ui: &mut Ui, room: &Room, line: &Chat) {
    let palette = Palette::of(ui);
    let mut text =
        LayoutJob::single_section(format!("{}: ", line.name), TextFormat::simple(bold(12.5), palette.text));
    text.append(&line.text, 0.0, TextFormat::simple(FontId::proportional(12.5), palette.text));
    let rect = ui.add(Label::new(text).wrap().selectable(true)).rect;
    if let Some(place) = room.seats.iter().find(|place| place.holder == Holder::Person(line.from)) {
        let stripe = Rect::from_min_size(rect.min - vec2(8.0, 0.0), vec2(3.0, rect.height()));
        ui.painter().rect_filled(stripe, 0, seat_colour(place.colour));
    }
}
