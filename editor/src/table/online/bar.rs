//! The bar at the foot of an online table, in place of the timeline: nobody can wind a shared game back and forth.

use chicane_protocol::{Phase, Request, Room};
use egui::{Align, Button, Label, Layout, Margin, Panel, Popup, RichText, Ui};

use super::dialogs::Dialog;
use super::open_table::OpenTable;
use super::{Wish, status};
use crate::look::dialog::no_dialog_is_open;
use crate::look::widgets::{icon_button, is_narrow, panel_frame};
use crate::look::{Icon, Palette};
use crate::table::notes::PIN;
use crate::table::settings::{Speed, TableSettings};

/// How many earlier games' saves the menu offers.
const MOST_SAVES: usize = 8;

impl OpenTable {
    pub(super) fn show_bar(&mut self, ui: &mut Ui, settings: &mut TableSettings) {
        let Some(room) = &self.room else { return };
        let mut wishes = Vec::new();
        let frame = panel_frame(ui).inner_margin(Margin::symmetric(10, 5));
        Panel::bottom("online bar").frame(frame).resizable(false).show(ui, |ui| {
            super::suit_fingers(ui);
            ui.horizontal(|ui| {
                self.about_the_game(ui, room, &mut wishes);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let menu = ui.add(Button::new("This table").right_text(Icon::UP.atom()));
                    Popup::menu(&menu).show(|ui| {
                        super::suit_fingers(ui);
                        egui::ScrollArea::vertical()
                            .show(ui, |ui| self.menu(ui, room, settings, &mut wishes));
                    });
                    if self.race.is_some() {
                        wishes.extend(ui.button("People").clicked().then_some(Wish::Open(Dialog::People)));
                    }
                    wishes.extend(self.chat_button(ui).then_some(Wish::ToggleChat));
                    if is_narrow(ui.ctx()) || self.race.is_none() {
                        return;
                    }
                    wishes.extend(ui.button("How to play").clicked().then_some(Wish::HowToPlay));
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        let hold_up = status::hold_up(room, self.waiting()).unwrap_or_default();
                        ui.add(
                            Label::new(RichText::new(format!("{} {hold_up}", status::own_part(room))).weak())
                                .truncate(),
                        );
                    });
                });
            });
        });
        self.controls.wishes.append(&mut wishes);
    }

    fn about_the_game(&self, ui: &mut Ui, room: &Room, wishes: &mut Vec<Wish>) {
        let Some(race) = &self.race else { return };
        let may_ask = race.view.can_undo && room.take_back.is_none() && !race.feed.is_playing();
        let button = ui.add_enabled_ui(may_ask, |ui| icon_button(ui, Icon::UNDO, "Take back my move")).inner;
        let is_pressed = no_dialog_is_open(ui.ctx())
            && !ui.ctx().text_edit_focused()
            && ui.input_mut(|input| input.consume_shortcut(&crate::actions::UNDO.shortcut));
        wishes.extend((may_ask && (button.clicked() || is_pressed)).then_some(Wish::Ask(Request::TakeBack)));
        wishes.extend(
            icon_button(ui, PIN, "Pin a note to this moment")
                .clicked()
                .then_some(Wish::PinNote(race.view.moves_made)),
        );
    }

    fn chat_button(&self, ui: &mut Ui) -> bool {
        let label = match self.unread_lines() {
            0 => RichText::new("Chat"),
            unread => RichText::new(format!("Chat ({unread})")).color(Palette::of(ui).accent_text),
        };
        ui.add(Button::new(label).selected(self.controls.chat.is_open)).clicked()
    }

    fn menu(&self, ui: &mut Ui, room: &Room, settings: &mut TableSettings, wishes: &mut Vec<Wish>) {
        let mut item =
            |ui: &mut Ui, label: &str, wish: Wish| wishes.extend(ui.button(label).clicked().then_some(wish));
        if self.race.is_some() {
            ui.horizontal(|ui| {
                for speed in Speed::ALL.into_iter().filter(|speed| *speed != Speed::StepByStep) {
                    ui.selectable_value(&mut settings.speed, speed, speed.label());
                }
            });
            ui.checkbox(&mut settings.shows_every_line, "Every line in the log");
            ui.separator();
        }
        if is_narrow(ui.ctx()) {
            item(ui, "How to play", Wish::HowToPlay);
        }
        item(ui, "Invite more friends…", Wish::Open(Dialog::Invitation));
        if room.you.is_some() {
            item(ui, "Continue on another device…", Wish::ShowOwnLink);
        }
        if room.is_host() {
            ui.separator();
            item(ui, "Change the game…", Wish::SetUp);
            if room.phase != Phase::Gathering {
                item(ui, "Start again", Wish::StartAgain);
                item(ui, "Save the game…", Wish::Save(room.game));
            }
            for &game in room.saves.iter().rev().filter(|game| **game != room.game).take(MOST_SAVES) {
                item(ui, &format!("Save game {game}…"), Wish::Save(game));
            }
            item(ui, "Delete the table…", Wish::Open(Dialog::Delete));
        }
        ui.separator();
        item(ui, "Close the table here", Wish::Close);
    }
}
