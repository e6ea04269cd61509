//! The set-up of a race: seats, options, house rules, seed and further tracks.

use std::sync::Arc;

use chicane::check::Rules;
use chicane::compile::{Driver, Program, Seat, Setup};
use chicane::diagnostic::{Diagnostic, Diagnostics};
use chicane::files::FileKind;
use chicane::record::Game;
use chicane::track::Track;
use egui::{Align, CentralPanel, ComboBox, Context, Id, Layout, Panel, RichText, ScrollArea, Ui, vec2};

use super::{Request, TableView, controls, felt, sound_rules, sound_track};
use crate::board::Board;
use crate::command::{Command, PathRequest, Purpose};
use crate::look::Icon;
use crate::look::widgets::{
    caption, field, icon_button, name_field, panel_frame, primary_button, problem_row, stepper,
};
use crate::workshop::Workshop;

const DRIVERS: [(Driver, &str, &str); 4] = [
    (Driver::Human, "Person", "Plays at this screen"),
    (Driver::Quick, "Quick bot", "Looks one turn ahead"),
    (Driver::Search, "Search bot", "Thinks for a moment, and plays better"),
    (Driver::Random, "Random bot", "Takes any legal option"),
];
const LONGEST_NAME: usize = 24;

pub struct Form {
    pub setup: Setup,
    /// The tracks of a championship, after the one that is open.
    pub later_tracks: Vec<Arc<Track>>,
    /// The game that the seats were laid for.
    opening: Option<u64>,
    /// The version of the workshop and the set-up that were last tried, and what is wrong or doubtful in them.
    tried: Option<(u64, Setup, usize)>,
    problems: Vec<Diagnostic>,
    /// The open track as the race will show it.
    board: Option<Arc<Board>>,
}

impl Default for Form {
    fn default() -> Self {
        let setup = Setup::new(1, Driver::Human);
        Self {
            setup,
            later_tracks: Vec::new(),
            opening: None,
            tried: None,
            problems: Vec::new(),
            board: None,
        }
    }
}

/// A seed that is short enough to tell a friend. The moment of a click is as good as a die.
pub fn fresh_seed(ctx: &Context) -> u64 {
    chicane::random::derive(ctx.time().to_bits(), 0) % 1_000_000
}

/// Drops what the rules no longer allow.
pub fn fit_to(setup: &mut Setup, rules: &Rules) {
    seat_so_many(setup, setup.seats.len().clamp(*rules.players().start(), *rules.players().end()));
    let settings = rules.settings();
    setup.settings.retain(|name, value| {
        let bounds =
            settings.iter().find(|setting| setting.name == *name).map(|found| found.bounds.unwrap_or((0, 1)));
        bounds.is_some_and(|(low, high)| (low..=high).contains(value))
    });
}

fn seat_so_many(setup: &mut Setup, players: usize) {
    setup.seats.truncate(players);
    setup.seats.extend((setup.seats.len()..players).map(|seat| Seat::numbered(seat, Driver::Quick)));
}

impl Form {
    /// Keeps the form right for the open game. Another game keeps the people, and has its own options.
    pub fn suit(&mut self, ctx: &Context, workshop: &Workshop) {
        let Some(rules) = workshop.game.rules() else { return };
        if self.opening.replace(workshop.game.opening()) != self.opening {
            let people = self.setup.seats.iter().rposition(|seat| seat.driver == Driver::Human);
            seat_so_many(&mut self.setup, rules.usual_players().max(people.map_or(0, |last| last + 1)));
            self.setup.settings.clear();
            self.setup.seed = fresh_seed(ctx);
            self.later_tracks.clear();
        }
        fit_to(&mut self.setup, rules);
    }

    /// The first game of what has been set up.
    pub fn game(&self, workshop: &Workshop) -> Result<Game, Diagnostics> {
        let rules = sound_rules(workshop)?;
        let track = rules.needs_track().then(|| sound_track(workshop)).transpose()?;
        // A track that does not suit the game should come out now, and not after three races.
        for later in &self.later_tracks {
            Program::new(rules, Some(Arc::clone(later)), &self.setup)?;
        }
        Game::new(rules, track, &self.setup)
    }

    fn try_out(&mut self, workshop: &Workshop) {
        let trial = Some((workshop.version(), self.setup.clone(), self.later_tracks.len()));
        if self.tried.as_ref().is_none_or(|(version, ..)| *version != workshop.version()) {
            let open = workshop.track.board();
            self.board = open.map(|open| Board::for_play(Arc::clone(&open.track), workshop.game.marks()));
        }
        if self.tried != trial {
            self.problems =
                self.game(workshop).map_or_else(|errors| errors.0, |game| game.program().warnings().to_vec());
            self.tried = trial;
        }
    }

    fn seats(&mut self, ui: &mut Ui, rules: &Rules) {
        caption(ui, "Seats");
        let allowed = *rules.players().start() as i64..=*rules.players().end() as i64;
        let players = self.setup.seats.len() as i64;
        if let Some(players) = field(ui, "Players", |ui| stepper(ui, "Players", players, allowed)) {
            seat_so_many(&mut self.setup, players as usize);
        }
        let names: Vec<String> = self.setup.seats.iter().map(|seat| seat.name.clone()).collect();
        for (index, seat) in self.setup.seats.iter_mut().enumerate() {
            ui.push_id(index, |ui| ui.horizontal(|ui| show_seat(ui, index + 1, seat, &names)));
        }
    }

    fn settings(&mut self, ui: &mut Ui, rules: &Rules) {
        let mut settings = rules.settings();
        settings.sort_by_key(|setting| setting.is_house_rule);
        for group in settings.chunk_by(|one, other| one.is_house_rule == other.is_house_rule) {
            caption(ui, if group[0].is_house_rule { "House rules" } else { "Options" });
            for setting in group {
                let value = self.setup.settings.get(&setting.name).copied().unwrap_or(setting.default);
                let changed = if let Some((low, high)) = setting.bounds {
                    let range = low.into()..=high.into();
                    field(ui, &setting.label, |ui| stepper(ui, &setting.label, value.into(), range))
                        .map(|new| new as i32)
                } else {
                    ui.checkbox(&mut (value != 0), &setting.label).changed().then_some(1 - value)
                };
                // An option that is left alone follows the rules file when that is edited.
                match changed {
                    Some(value) if value == setting.default => _ = self.setup.settings.remove(&setting.name),
                    Some(value) => _ = self.setup.settings.insert(setting.name.clone(), value),
                    None => {}
                }
            }
        }
    }

    fn seed(&mut self, ui: &mut Ui) {
        field(ui, "Seed", |ui| {
            if icon_button(ui, Icon::REVERSE, "Another seed").clicked() {
                self.setup.seed = fresh_seed(ui.ctx());
            }
            let typed = ui.allocate_ui(vec2(110.0, 24.0), |ui| {
                name_field(ui, Id::unique("seed"), "Seed", &self.setup.seed.to_string())
            });
            self.setup.seed = typed.inner.and_then(|typed| typed.parse().ok()).unwrap_or(self.setup.seed);
        });
    }

    fn championship(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        caption(ui, "Championship");
        if !self.later_tracks.is_empty() {
            ui.label(format!("1. {}", workshop.title(FileKind::Track)));
        }
        let mut race = 1;
        self.later_tracks.retain(|track| {
            race += 1;
            let remove = |ui: &mut Ui| icon_button(ui, Icon::CROSS, &format!("Remove race {race}")).clicked();
            !field(ui, &format!("{race}. {}", track.name()), remove)
        });
        let is_map = workshop.track.board().is_some_and(|board| board.track.is_map());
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

impl TableView {
    pub(super) fn show_form(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        self.form.try_out(workshop);
        let (frame, rules) = (panel_frame(ui), workshop.game.rules().cloned());
        Panel::left("set-up").frame(frame.inner_margin(0)).resizable(false).exact_size(340.0).show(
            ui,
            |ui| {
                Panel::bottom("start").frame(frame).resizable(false).show(ui, |ui| self.start_buttons(ui));
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    frame.show(ui, |ui| {
                        ui.heading(workshop.title(FileKind::Rules));
                        let Some(rules) = &rules else { return };
                        rules.about().into_iter().for_each(|about| _ = ui.label(RichText::new(about).weak()));
                        self.form.seats(ui, rules);
                        self.form.settings(ui, rules);
                        caption(ui, "Dice and cards");
                        self.form.seed(ui);
                        ui.horizontal(|ui| controls::real_things(ui, &mut self.manner));
                        if rules.needs_track() {
                            self.form.championship(ui, workshop);
                        }
                    });
                });
            },
        );
        CentralPanel::no_frame().show(ui, |ui| match rules.is_none_or(|rules| rules.needs_track()) {
            true => _ = self.board.show(ui, self.form.board.as_ref()),
            false => felt::show_seats(ui, &self.form.setup.seats),
        });
    }

    fn start_buttons(&mut self, ui: &mut Ui) {
        for problem in self.form.problems.iter().take(3) {
            if problem_row(ui, problem, "").clicked() {
                self.requests.extend(problem.location.clone().map(Request::ShowRule));
            }
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding = vec2(16.0, 8.0);
            let label =
                if self.form.later_tracks.is_empty() { "Start the race" } else { "Start the championship" };
            let is_ready = !self.form.problems.iter().any(Diagnostic::is_error);
            let start = ui.add_enabled_ui(is_ready, |ui| primary_button(ui, label)).inner;
            self.requests.extend(start.clicked().then_some(Request::Start));
            if self.sitting.is_some() && ui.button("Last race").on_hover_text("Go back to it").clicked() {
                self.requests.push(Request::BackToRace);
            }
        });
    }
}
