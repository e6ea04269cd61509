//! An online table before its game begins: the seats, the invitation, and a look at the board.

use chicane_protocol::{Holder, Request, Room};
use egui::{CentralPanel, Panel, RichText, ScrollArea, Ui, vec2};

use super::edition::Edition;
use super::{Controls, Wish, seats, status};
use crate::board::BoardView;
use crate::look::fields::{drop_down, field, number_field};
use crate::look::widgets::{caption, is_narrow, panel_frame, primary_button};
use crate::table::felt;

const FORM_WIDTH: f32 = 360.0;
const INVITATION_WIDTH: f32 = 290.0;

pub struct Lobby<'a> {
    pub edition: &'a Edition,
    pub room: &'a Room,
    pub controls: &'a mut Controls,
}

impl Lobby<'_> {
    pub fn show(mut self, ui: &mut Ui, board: &mut BoardView) {
        let (frame, is_narrow) = (panel_frame(ui), is_narrow(ui.ctx()));
        let has_two_columns = ui.available_width() >= FORM_WIDTH + 2.0 * INVITATION_WIDTH;
        let width = if is_narrow { ui.available_width() } else { FORM_WIDTH };
        let column =
            |panel: Panel, width| panel.frame(frame.inner_margin(0)).resizable(false).exact_size(width);
        column(Panel::left("lobby"), width).show(ui, |ui| {
            super::suit_fingers(ui);
            Panel::bottom("lobby start").frame(frame).resizable(false).show(ui, |ui| self.start(ui));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                frame.show(ui, |ui| {
                    self.seating(ui);
                    if !has_two_columns && self.room.you.is_some() {
                        self.invitation(ui);
                    }
                });
            });
        });
        if is_narrow {
            return;
        }
        if has_two_columns && self.room.you.is_some() {
            column(Panel::right("invitation"), INVITATION_WIDTH).show(ui, |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| frame.show(ui, |ui| self.invitation(ui)));
            });
        }
        CentralPanel::no_frame().show(ui, |ui| match &self.edition.board {
            Some(shown) => _ = board.show(ui, Some(shown)),
            None => {
                let mut seats = self.edition.design.seats.clone();
                for (index, seat) in seats.iter_mut().enumerate() {
                    seat.name = status::name_at(self.room, index).to_owned();
                }
                felt::show_seats(ui, &seats);
            }
        });
    }

    fn seating(&mut self, ui: &mut Ui) {
        let (room, rules) = (self.room, &self.edition.rules);
        ui.heading(self.edition.title());
        if room.you.is_none() {
            ui.label(format!("{} invites you to play.", status::host_name(room)));
        }
        rules.about().into_iter().for_each(|about| _ = ui.label(RichText::new(about).weak()));
        if ui.button("Learn the game").clicked() {
            self.controls.wishes.push(Wish::HowToPlay);
        }
        seats::show(ui, room, &mut self.controls.name, &mut self.controls.wishes);
        if room.is_host() {
            // Nobody's seat is taken from under them.
            let taken = room.seats.iter().rposition(|place| matches!(place.holder, Holder::Person(_)));
            let least = taken.map_or(0, |last| last + 1).max(*rules.players().start());
            let allowed = least.min(*rules.players().end()) as i64..=*rules.players().end() as i64;
            if let Some(seats) = number_field(ui, "Number of seats", room.seats.len() as i64, allowed) {
                self.controls.wishes.push(Wish::Restart(self.edition.with_seats(seats as usize)));
            }
        }
    }

    fn invitation(&mut self, ui: &mut Ui) {
        caption(ui, "Invite friends");
        ui.label("Whoever has this link can take a free seat, or watch.");
        self.controls.invitation.iter_mut().for_each(|card| card.show(ui));
    }

    fn start(&mut self, ui: &mut Ui) {
        if !self.room.is_host() {
            ui.weak(format!("The game begins when {} starts it.", status::host_name(self.room)));
            return;
        }
        if status::has_a_free_seat(self.room) {
            let bots = status::bots().map(|(driver, label)| (driver, label.to_owned()));
            field(ui, "Free seats go to", |ui| {
                drop_down(ui, "Free seats go to", 130.0, &mut self.controls.bot, bots)
            });
        }
        ui.spacing_mut().button_padding = vec2(16.0, 8.0);
        ui.horizontal(|ui| {
            if primary_button(ui, "Start the game").clicked() {
                self.controls.wishes.push(Wish::Ask(Request::Start { bot: self.controls.bot }));
            }
        });
    }
}
