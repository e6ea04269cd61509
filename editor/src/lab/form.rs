//! The form on which a playtest is planned.

use chicane::check::{Rules, Setting};
use chicane::compile::Driver;
use chicane::diagnostic::words;
use egui::Ui;

use super::plan::{Comparison, Plan};
use crate::look::fields::{drop_down, field, number_field};
use crate::look::widgets::caption;
use crate::paths::file_name;
use crate::settings;
use crate::workshop::Workshop;

const GAME_COUNTS: [u64; 6] = [100, 300, 1_000, 3_000, 10_000, 100_000];
const BOTS: [(Driver, &str); 5] = [
    (Driver::Random, "Random"),
    (Driver::Quick, "Quick"),
    (Driver::Easy, "Easy"),
    (Driver::Trained, "Trained"),
    (Driver::Search, "Search"),
];

impl Plan {
    pub fn form(&mut self, ui: &mut Ui, workshop: &Workshop, has_earlier: bool) {
        let Some(rules) = workshop.game.rules() else { return };
        caption(ui, "Playtest");
        let counts = GAME_COUNTS.map(|count| (count, words::thousands(count as usize)));
        field(ui, "Games", |ui| drop_down(ui, "Games", 90.0, &mut self.games, counts));
        field(ui, "Bots", |ui| {
            drop_down(ui, "Bots", 90.0, &mut self.driver, BOTS.map(|(bot, name)| (bot, name.into())))
        });
        let (fewest, most) = rules.players().into_inner();
        let players = number_field(ui, "Players", self.players(rules) as i64, fewest as i64..=most as i64);
        self.players = players.map(|players| players as usize).or(self.players);
        self.seed =
            number_field(ui, "Seed", self.seed as i64, 0..=999_999).map_or(self.seed, |seed| seed as u64);
        settings::keep_valid(&mut self.settings, rules);
        settings::form(ui, &mut self.settings, rules);
        caption(ui, "Compare");
        self.comparison_form(ui, workshop, rules, has_earlier);
    }

    fn comparison_form(&mut self, ui: &mut Ui, workshop: &Workshop, rules: &Rules, has_earlier: bool) {
        let (settings, catalogue, width) = (rules.settings(), &workshop.catalogue, ui.available_width());
        let mut kinds = vec![(Comparison::Nothing, "Nothing".to_owned())];
        kinds.extend(
            (rules.sources().len() > 1).then(|| (Comparison::Base, "The game that it extends".to_owned())),
        );
        kinds.extend(has_earlier.then(|| (Comparison::Earlier, "Before the last change".to_owned())));
        for setting in &settings {
            let values = match &self.comparison {
                Comparison::Values { name, .. } if *name == setting.name => self.comparison.clone(),
                _ => usual_values(setting),
            };
            kinds.push((values, format!("Values of {}", setting.name)));
        }
        if let Comparison::File(_, path) = &self.comparison {
            kinds.push((self.comparison.clone(), file_name(path)));
        }
        let game = if let Comparison::Game(index) = self.comparison { index } else { 0 };
        let track = if let Comparison::Track(index) = self.comparison { index } else { 0 };
        kinds.push((Comparison::Game(game), "A built-in game".to_owned()));
        kinds.extend(rules.needs_track().then(|| (Comparison::Track(track), "A built-in track".to_owned())));
        if kinds.iter().all(|(kind, _)| *kind != self.comparison) {
            self.comparison = Comparison::Nothing;
        }
        drop_down(ui, "Compare", width, &mut self.comparison, kinds);

        match &mut self.comparison {
            Comparison::Nothing | Comparison::Earlier | Comparison::Base | Comparison::File(..) => {}
            Comparison::Game(index) => {
                let titles = catalogue.games.iter().map(|game| game.rules.title().to_owned());
                drop_down(ui, "Other game", width, index, titles.enumerate());
            }
            Comparison::Track(index) => {
                let titles = catalogue.tracks.iter().map(|entry| entry.track.name().to_owned());
                drop_down(ui, "Other track", width, index, titles.enumerate());
            }
            Comparison::Values { name, low, high, sweep } => {
                let Some(setting) = settings.iter().find(|it| it.name == *name && it.bounds.is_some()) else {
                    return;
                };
                *low = settings::value_field(ui, "From", *low, setting).unwrap_or(*low);
                *high = settings::value_field(ui, "To", *high, setting).unwrap_or(*high);
                ui.checkbox(sweep, "And the values between");
            }
        }
    }
}

/// From about half the default to half as much again.
fn usual_values(setting: &Setting) -> Comparison {
    let ((least, most), reach) = (settings::range(setting).into_inner(), (setting.default / 2).abs().max(2));
    let (low, high) = (setting.default.saturating_sub(reach), setting.default.saturating_add(reach));
    Comparison::Values { name: setting.name.clone(), low: low.max(least), high: high.min(most), sweep: true }
}
