//! What to play and what to compare it with, and the form that says so.

use chicane::check::{Rules, Setting};
use chicane::compile::{Driver, Setup};
use chicane::diagnostic::{Diagnostic, Diagnostics, words};
use chicane::playtest::Version;
use egui::{ComboBox, Ui};

use crate::look::widgets::{caption, field, stepper};
use crate::workshop::Workshop;

const GAME_COUNTS: [u64; 6] = [100, 300, 1_000, 3_000, 10_000, 100_000];
const BOTS: [(Driver, &str); 3] =
    [(Driver::Random, "Random"), (Driver::Quick, "Quick"), (Driver::Search, "Search")];

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub games: u64,
    /// Absent for the game's usual number.
    players: Option<usize>,
    driver: Driver,
    seed: u64,
    /// Those that differ from the game's defaults.
    settings: Vec<(String, i32)>,
    comparison: Comparison,
}

#[derive(Clone, Debug, PartialEq)]
enum Comparison {
    Nothing,
    /// The rules and the track that were tested before the latest change.
    Earlier,
    /// Two values of the option of this name, or with `sweep` all from one to the other.
    Values {
        name: String,
        low: i32,
        high: i32,
        sweep: bool,
    },
    /// Positions in the catalogue.
    Game(usize),
    Track(usize),
}

impl Default for Plan {
    fn default() -> Self {
        let (settings, comparison) = (Vec::new(), Comparison::Nothing);
        Self { games: 1_000, players: None, driver: Driver::Quick, seed: 1, settings, comparison }
    }
}

impl Plan {
    /// Drops all that was chosen for one game, when another is opened.
    pub fn forget_game(&mut self) {
        (self.players, self.settings, self.comparison) = (None, Vec::new(), Comparison::Nothing);
    }

    /// The workshop's game on its track, with these seats and settings.
    pub fn version(&self, workshop: &Workshop) -> Result<Version, Diagnostics> {
        let refusal = |text: &str| Diagnostics::from(Diagnostic::error(text));
        let rules = workshop.game.rules().filter(|_| !workshop.game.is_broken());
        let rules = rules.ok_or_else(|| refusal("mend the errors in the rules first"))?;
        let board = workshop.track.board().filter(|_| workshop.track.errors().is_empty());
        let track = match rules.needs_track() {
            true => Some(board.ok_or_else(|| refusal("finish or mend the track first"))?.track.clone()),
            false => None,
        };
        let mut setup = Setup::new(self.players(rules), self.driver);
        let changed = rules.settings().into_iter().filter(|setting| self.value(setting) != setting.default);
        setup.settings.extend(changed.map(|setting| (setting.name.clone(), self.value(&setting))));
        setup.seed = self.seed;
        Version::new(rules, track, &setup)
    }

    /// `version` with whatever it is to be compared with.
    pub fn versions(
        &self,
        version: Version,
        earlier: Option<&Version>,
        workshop: &Workshop,
    ) -> Result<Vec<Version>, Diagnostics> {
        let (program, catalogue) = (version.program.clone(), &workshop.catalogue);
        match (&self.comparison, earlier) {
            (Comparison::Nothing, _) | (Comparison::Earlier, None) => Ok(vec![version]),
            (Comparison::Earlier, Some(Version { program: earlier, .. })) => {
                let pair = version.against(earlier.rules(), earlier.track().cloned(), &[])?.into_iter().rev();
                let relabel =
                    |(version, label): (Version, &str)| Version { label: label.to_owned(), ..version };
                Ok(pair.zip(["Before", "Now"]).map(relabel).collect())
            }
            (Comparison::Values { name, low, high, sweep: true }, _) => {
                version.sweep(name, &Version::values_within(*low.min(high)..=*low.max(high)))
            }
            (Comparison::Values { name, low, high, .. }, _) => version.sweep(name, &[*low, *high]),
            (Comparison::Game(index), _) => {
                let game = &catalogue.games[*index];
                let own = game.track.map(|track| &catalogue.tracks[track].track);
                let track = program.track().or(own).filter(|_| game.rules.needs_track());
                version.against(&game.rules, track.cloned(), &[])
            }
            (Comparison::Track(index), _) => {
                version.against(program.rules(), Some(catalogue.tracks[*index].track.clone()), &[])
            }
        }
    }

    fn players(&self, rules: &Rules) -> usize {
        self.players.filter(|players| rules.players().contains(players)).unwrap_or(rules.usual_players())
    }

    /// A value that no longer fits the rules gives way to the default.
    fn value(&self, setting: &Setting) -> i32 {
        let (low, high) = bounds(setting);
        let own =
            self.settings.iter().find(|(name, value)| *name == setting.name && (low..=high).contains(value));
        own.map_or(setting.default, |(_, value)| *value)
    }

    pub fn form(&mut self, ui: &mut Ui, workshop: &Workshop, has_earlier: bool) {
        let Some(rules) = workshop.game.rules() else { return };
        caption(ui, "Playtest");
        let counts = GAME_COUNTS.map(|count| (count, words::thousands(count as usize)));
        field(ui, "Games", |ui| pick(ui, "Games", 90.0, &mut self.games, counts));
        field(ui, "Bots", |ui| {
            pick(ui, "Bots", 90.0, &mut self.driver, BOTS.map(|(bot, name)| (bot, name.into())))
        });
        let (fewest, most) = rules.players().into_inner();
        let players = number(ui, "Players", self.players(rules) as i32, (fewest as i32, most as i32));
        self.players = players.map(|players| players as usize).or(self.players);
        self.seed = number(ui, "Seed", self.seed as i32, (0, 999_999)).map_or(self.seed, |seed| seed as u64);

        let settings = rules.settings();
        if !settings.is_empty() {
            caption(ui, "Options");
        }
        for setting in &settings {
            let mut is_on = self.value(setting) > 0;
            let changed = match setting.bounds {
                Some(bounds) => number(ui, &setting.label, self.value(setting), bounds),
                None => ui.checkbox(&mut is_on, &setting.label).changed().then_some(i32::from(is_on)),
            };
            if let Some(value) = changed {
                self.settings.retain(|(name, _)| *name != setting.name);
                self.settings.push((setting.name.clone(), value));
            }
        }
        caption(ui, "Compare");
        self.comparison_form(ui, workshop, rules, has_earlier);
    }

    fn comparison_form(&mut self, ui: &mut Ui, workshop: &Workshop, rules: &Rules, has_earlier: bool) {
        let (settings, catalogue, width) = (rules.settings(), &workshop.catalogue, ui.available_width());
        let mut kinds = vec![(Comparison::Nothing, "Nothing".to_owned())];
        kinds.extend(has_earlier.then(|| (Comparison::Earlier, "Before the last change".to_owned())));
        for setting in &settings {
            let values = match &self.comparison {
                Comparison::Values { name, .. } if *name == setting.name => self.comparison.clone(),
                _ => usual_values(setting),
            };
            kinds.push((values, format!("Values of {}", setting.name)));
        }
        let game = if let Comparison::Game(index) = self.comparison { index } else { 0 };
        let track = if let Comparison::Track(index) = self.comparison { index } else { 0 };
        kinds.push((Comparison::Game(game), "A built-in game".to_owned()));
        kinds.extend(rules.needs_track().then(|| (Comparison::Track(track), "A built-in track".to_owned())));
        if kinds.iter().all(|(kind, _)| *kind != self.comparison) {
            self.comparison = Comparison::Nothing;
        }
        pick(ui, "Compare", width, &mut self.comparison, kinds);

        match &mut self.comparison {
            Comparison::Nothing | Comparison::Earlier => {}
            Comparison::Game(index) => {
                let titles = catalogue.games.iter().map(|game| game.rules.title().to_owned());
                pick(ui, "Other game", width, index, titles.enumerate());
            }
            Comparison::Track(index) => {
                let titles = catalogue.tracks.iter().map(|entry| entry.track.name().to_owned());
                pick(ui, "Other track", width, index, titles.enumerate());
            }
            Comparison::Values { name, low, high, sweep } => {
                let Some(bounds) = settings.iter().find(|it| it.name == *name).and_then(|it| it.bounds)
                else {
                    return;
                };
                *low = number(ui, "From", *low, bounds).unwrap_or(*low);
                *high = number(ui, "To", *high, bounds).unwrap_or(*high);
                ui.checkbox(sweep, "And the values between");
            }
        }
    }
}

fn bounds(setting: &Setting) -> (i32, i32) {
    setting.bounds.unwrap_or((0, 1))
}

/// From about half the default to half as much again.
fn usual_values(setting: &Setting) -> Comparison {
    let ((least, most), reach) = (bounds(setting), (setting.default / 2).abs().max(2));
    let (low, high) = (setting.default.saturating_sub(reach), setting.default.saturating_add(reach));
    Comparison::Values { name: setting.name.clone(), low: low.max(least), high: high.min(most), sweep: true }
}

fn number(ui: &mut Ui, label: &str, value: i32, (low, high): (i32, i32)) -> Option<i32> {
    // The stepper goes first, so that a long label gives way to it.
    let row = ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let changed = stepper(ui, label, value.into(), low.into()..=high.into());
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(label).truncate())
            });
            changed
        })
    });
    row.inner.inner.map(|value| value as i32)
}

/// A drop-down list of values, each with its label.
pub fn pick<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: &mut T,
    options: impl IntoIterator<Item = (T, String)>,
) {
    let options: Vec<(T, String)> = options.into_iter().collect();
    let shown = options.iter().find(|(option, _)| option == value).map(|(_, label)| label.clone());
    let list = ComboBox::from_id_salt(name).width(width).height(420.0).truncate();
    let list = list.selected_text(shown.unwrap_or_default()).show_ui(ui, |ui| {
        options.into_iter().for_each(|(option, label)| _ = ui.selectable_value(value, option, label));
    });
    list.response.accessible_name(name);
}
