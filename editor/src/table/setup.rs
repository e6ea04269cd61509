//! The screen on which a race is set up: seats, options, house rules, seed and further tracks.

use chicane::check::Rules;
use chicane::compile::{Driver, Seat};
use chicane::diagnostic::Diagnostic;
use chicane::files::FileKind;
use egui::{Align, Button, CentralPanel, ComboBox, Id, Layout, Panel, RichText, ScrollArea, Ui, vec2};

use super::form::{Form, seat_so_many};
use super::request::Request;
use super::{PlayView, controls, felt, keys};
use crate::command::{Command, PathRequest, Purpose};
use crate::look::Icon;
use crate::look::fields::{field, name_field, number_field};
use crate::look::messages::located_row;
use crate::look::widgets::{caption, icon_button, is_narrow, panel_frame, primary_button};
use crate::settings;
use crate::workshop::Workshop;

pub const DRIVERS: [(Driver, &str, &str); 6] = [
    (Driver::Human, "Person", "Plays at this screen"),
    (Driver::Easy, "Easy bot", "Learns the game first, and makes mistakes"),
    (Driver::Trained, "Fair bot", "Learns the game first, for a few seconds"),
    (Driver::Search, "Strong bot", "Learns the game first, and thinks over each move"),
    (Driver::Quick, "Quick bot", "Starts at once, and looks one turn ahead"),
    (Driver::Random, "Random bot", "Takes any legal option"),
];
const ANY_SEED: &str = "Random";
const FORM_WIDTH: f32 = 340.0;
const PAGE_WIDTH: f32 = 360.0;
const LONGEST_NAME: usize = 24;

impl Form {
    fn seats(&mut self, ui: &mut Ui, rules: &Rules) {
        caption(ui, "Seats");
        let allowed = *rules.players().start() as i64..=*rules.players().end() as i64;
        let players = self.setup.seats.len() as i64;
        if let Some(players) = number_field(ui, "Players", players, allowed) {
            seat_so_many(&mut self.setup, players as usize);
        }
        let names: Vec<String> = self.setup.seats.iter().map(|seat| seat.name.clone()).collect();
        for (index, seat) in self.setup.seats.iter_mut().enumerate() {
            ui.push_id(index, |ui| ui.horizontal(|ui| show_seat(ui, index + 1, seat, &names)));
        }
    }

    fn seed(&mut self, ui: &mut Ui) {
        field(ui, "Seed", |ui| {
            let chosen = self.seed.map_or(ANY_SEED.to_owned(), |seed| seed.to_string());
            let typed =
                ui.allocate_ui(vec2(150.0, 24.0), |ui| name_field(ui, Id::unique("seed"), "Seed", &chosen));
            typed.response.on_hover_text("Type a number to get the same dice and cards each time");
            if let Some(typed) = typed.inner {
                self.seed = typed.trim_start_matches(ANY_SEED).trim().parse().ok();
            }
        });
    }

    fn championship(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        caption(ui, "Championship");
        let first = self.board.as_ref().map(|board| &board.track);
        if let Some(first) = first.filter(|_| !self.later_tracks.is_empty()) {
            ui.label(format!("1. {}", first.name()));
        }
        let mut race = 1;
        self.later_tracks.retain(|track| {
            race += 1;
            let remove = |ui: &mut Ui| icon_button(ui, Icon::CROSS, &format!("Remove race {race}")).clicked();
            !field(ui, &format!("{race}. {}", track.name()), remove)
        });
        let is_map = first.is_some_and(|track| track.is_map());
        ui.menu_button("Add a race", |ui| {
            if ui.button("From a file…").clicked() {
                let request =
                    PathRequest::to_open("Add a race", &[FileKind::Track.extension()], Purpose::AddRace);
                workshop.send(Command::AskPath(request));
            }
            ui.separator();
            ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                let alike = workshop
                    .catalogue
                    .tracks
                    .iter()
                    .map(|entry| &entry.track)
                    .filter(|track| track.is_map() == is_map);
                self.later_tracks.extend(alike.filter(|track| ui.button(track.name()).clicked()).cloned());
            });
        });
    }
}

fn show_seat(ui: &mut Ui, number: usize, seat: &mut Seat, names: &[String]) {
    ui.spacing_mut().interact_size.x = 24.0;
    ui.color_edit_button_srgb(&mut seat.colour).accessible_name(format!("Colour of seat {number}"));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let chosen =
            DRIVERS.iter().find(|(driver, ..)| *driver == seat.driver).map_or("", |(_, label, _)| label);
        let picker = ComboBox::from_id_salt("driver").width(112.0).selected_text(chosen).show_ui(ui, |ui| {
            for (driver, label, about) in DRIVERS {
                ui.selectable_value(&mut seat.driver, driver, label).on_hover_text(about);
            }
        });
        picker.response.accessible_name(format!("Who plays seat {number}"));
        let typed =
            name_field(ui, Id::unique(("seat name", number)), &format!("Name of seat {number}"), &seat.name);
        let typed = typed.map(|name| name.chars().take(LONGEST_NAME).collect::<String>());
        // The log could not tell two players of one name apart.
        if let Some(name) = typed.filter(|name| !name.is_empty() && !names.contains(name)) {
            seat.name = name;
        }
    });
}

impl PlayView {
    pub(super) fn show_form(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        self.form.try_out(workshop);
        self.requests.extend(keys::at_set_up(ui.ctx()));
        let frame = panel_frame(ui);
        let rules = self.form.rules(workshop).ok().cloned();
        let width = if is_narrow(ui.ctx()) { ui.available_width() } else { FORM_WIDTH };
        Panel::left("set-up").frame(frame.inner_margin(0)).resizable(false).exact_size(width).show(
            ui,
            |ui| {
                Panel::bottom("start").frame(frame).resizable(false).show(ui, |ui| self.start_buttons(ui));
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    frame.show(ui, |ui| {
                        let Some(rules) = &rules else {
                            ui.heading(workshop.title(FileKind::Rules));
                            return;
                        };
                        ui.heading(rules.title());
                        rules.about().into_iter().for_each(|about| _ = ui.label(RichText::new(about).weak()));
                        let is_beside = ui.ctx().content_rect().width() >= FORM_WIDTH + 2.0 * PAGE_WIDTH;
                        self.requests.extend(
                            (!is_beside && ui.button("How to play").clicked()).then_some(Request::HowToPlay),
                        );
                        self.form.seats(ui, rules);
                        settings::form(ui, &mut self.form.setup.settings, rules);
                        caption(ui, "Dice and cards");
                        self.form.seed(ui);
                        ui.horizontal(|ui| controls::real_things(ui, &mut self.settings));
                        if rules.needs_track() {
                            self.form.championship(ui, workshop);
                        }
                    });
                });
            },
        );
        if is_narrow(ui.ctx()) {
            return;
        }
        if let Some(page) =
            self.form.how_to_play.as_ref().filter(|_| ui.available_width() >= 2.0 * PAGE_WIDTH)
        {
            let panel = Panel::right("how to play").frame(frame.inner_margin(0)).resizable(false);
            panel.exact_size(PAGE_WIDTH).show(ui, |ui| {
                ScrollArea::vertical().id_salt(page.title()).auto_shrink(false).show(ui, |ui| {
                    frame.show(ui, |ui| {
                        ui.heading("How to play");
                        page.show(ui, &mut self.requests);
                    });
                });
            });
        }
        CentralPanel::no_frame().show(ui, |ui| match rules.is_none_or(|rules| rules.needs_track()) {
            true => _ = self.board.show(ui, self.form.board.as_ref()),
            false => felt::show_seats(ui, &self.form.setup.seats),
        });
    }

    fn start_buttons(&mut self, ui: &mut Ui) {
        for problem in self.form.problems.iter().take(3) {
            self.requests.extend(located_row(ui, problem, None).map(Request::ShowRule));
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = vec2(16.0, 8.0);
            let label =
                if self.form.later_tracks.is_empty() { "Start the race" } else { "Start the championship" };
            let is_ready = !self.form.problems.iter().any(Diagnostic::is_error);
            let start = ui.add_enabled_ui(is_ready, |ui| primary_button(ui, label)).inner;
            self.requests.extend(start.clicked().then_some(Request::Start));
            let invite = ui.add_enabled(is_ready, Button::new("Invite friends"));
            let invite = invite.on_hover_text("Play this online, each at their own screen");
            self.requests.extend(invite.clicked().then_some(Request::InviteFriends));
            if self.online.is_hosting()
                && ui.add_enabled(is_ready, Button::new("Restart the online table")).clicked()
            {
                self.requests.push(Request::RestartOnline);
            }
            if self.race.is_some() && ui.button("Last race").on_hover_text("Go back to it").clicked() {
                self.requests.push(Request::BackToRace);
            }
        });
    }
}
