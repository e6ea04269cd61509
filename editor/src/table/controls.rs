//! The bar at the foot of the table: undo, the timeline, the bots' speed and the race menu.

use chicane::{Action, Waiting};
use egui::{Align, Button, Key, Layout, Modifiers, Popup, Slider, Ui};

use super::notes;
use super::race::Race;
use super::request::{Control, Request};
use super::settings::{Speed, TableSettings};
use crate::actions;
use crate::look::Icon;
use crate::look::dialog::no_dialog_is_open;
use crate::look::fields::drop_down;
use crate::look::widgets::{icon_button, is_narrow};

const STEP_BACK: Icon = Icon("M6 5V19M19 5L10 12L19 19Z");
const STEP: Icon = Icon("M18 5V19M5 5L14 12L5 19Z");
const PAUSE: Icon = Icon("M8 5V19M16 5V19");

pub fn show(
    ui: &mut Ui,
    race: &Race,
    settings: &mut TableSettings,
    has_previous: bool,
    requests: &mut Vec<Request>,
) {
    let (made, known) = (race.view.moves_made, race.view.moves_known);
    let can_undo = race.view.can_undo;
    let can_step = made < known || race.view.waiting == Waiting::Step;
    let (play_icon, play_name, play) = if race.is_paused() {
        (Icon::PLAY, "Play on", Control::PlayOn)
    } else {
        (PAUSE, "Pause", Control::Pause)
    };
    let key = |key| Some(egui::KeyboardShortcut::new(Modifiers::SHIFT, key));
    // Redo stands first, since its shortcut would also be taken for Undo.
    let mut buttons = [
        (
            Icon::REDO,
            "Redo the move",
            Some(actions::REDO.shortcut),
            made < known,
            Control::Jump(Action::Redo),
        ),
        (Icon::UNDO, "Undo the move", Some(actions::UNDO.shortcut), can_undo, Control::Jump(Action::Undo)),
        (STEP_BACK, "Step back", key(Key::ArrowLeft), made > 0, Control::Jump(Action::StepBack)),
        (play_icon, play_name, None, !race.view.is_over(), play),
        (STEP, "Step forward", key(Key::ArrowRight), can_step, Control::Step),
    ];
    if no_dialog_is_open(ui.ctx()) && !ui.ctx().text_edit_focused() {
        for (.., shortcut, is_enabled, made) in buttons {
            let is_pressed = shortcut.is_some_and(|keys| ui.input_mut(|input| input.consume_shortcut(&keys)));
            requests.extend((is_pressed && is_enabled).then_some(Request::Control(made)));
        }
    }
    buttons.swap(0, 1);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = if is_narrow(ui.ctx()) { 16.0 } else { 2.0 };
        for (icon, name, _, is_enabled, made) in buttons {
            let button = ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, icon, name)).inner;
            requests.extend(button.clicked().then_some(Request::Control(made)));
        }
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let menu = ui.add(Button::new("This race").right_text(Icon::UP.atom()));
            Popup::menu(&menu).show(|ui| race_menu(ui, settings, has_previous, requests));
            notes::menu(ui, race, requests);
            if is_narrow(ui.ctx()) {
                return;
            }
            requests.extend(ui.button("New race…").clicked().then_some(Request::SetUp));
            requests.extend(ui.button("How to play").clicked().then_some(Request::HowToPlay));
            let speeds = Speed::ALL.map(|speed| (speed, speed.label().to_owned()));
            drop_down(ui, "Speed", 112.0, &mut settings.speed, speeds);
            ui.weak("Speed");
            ui.spacing_mut().slider_width = (ui.available_width() - 12.0).max(20.0);
            let mut moves = made;
            let slider = ui.add_enabled(
                known > 0,
                Slider::new(&mut moves, 0..=known.max(1)).show_value(false).smart_aim(false),
            );
            notes::on_timeline(ui, slider.rect, race, requests);
            slider.accessible_name("Timeline").on_hover_text(format!("Move {made} of {known}"));
            requests.extend((moves != made).then_some(Request::go_to(moves)));
        });
    });
}

pub fn real_things(ui: &mut Ui, settings: &mut TableSettings) {
    ui.checkbox(&mut settings.real_dice, "Real dice")
        .on_hover_text("You roll, and type in what the dice show");
    ui.checkbox(&mut settings.real_cards, "Real cards and lots")
        .on_hover_text("For a referee, who types in every card that is drawn and so sees them all");
}

fn race_menu(ui: &mut Ui, settings: &mut TableSettings, has_previous: bool, requests: &mut Vec<Request>) {
    let items = [
        ("Race again with the same seed", true, Request::RaceAgain),
        ("Race again with a new seed", true, Request::RaceWithNewSeed),
        ("Back to the race before", has_previous, Request::PreviousRace),
        ("Save the game…", true, Request::Save),
        ("Share this race…", true, Request::Share),
        ("Keep this as a test…", true, Request::KeepAsTest),
    ];
    if is_narrow(ui.ctx()) {
        ui.spacing_mut().interact_size.y = 36.0;
        ui.horizontal_wrapped(|ui| {
            for speed in Speed::ALL {
                ui.selectable_value(&mut settings.speed, speed, speed.label());
            }
        });
        ui.separator();
        requests.extend(ui.button("New race…").clicked().then_some(Request::SetUp));
        requests.extend(ui.button("How to play").clicked().then_some(Request::HowToPlay));
    }
    for (label, is_enabled, request) in items {
        requests.extend(ui.add_enabled(is_enabled, Button::new(label)).clicked().then_some(request));
    }
    ui.separator();
    ui.checkbox(&mut settings.shows_every_line, "Every line in the log");
    real_things(ui, settings);
}
