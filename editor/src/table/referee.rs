//! Where the outcome of a real die or card is entered.

use chicane::{Action, ChanceEvent, Command};
use egui::{Event, Key, Sense, Ui, Vec2, vec2};

use super::request::Request;
use crate::look::dialog::no_dialog_is_open;
use crate::look::fields::page;
use crate::look::props::{self, CARD_SHAPE};

/// The faces of a real die, or the cards that a real pile may give: one is clicked, or its label typed.
pub fn show(ui: &mut Ui, chance: &ChanceEvent, requests: &mut Vec<Request>) {
    let (paint, size): (fn(&egui::Painter, egui::Rect, &str, bool), _) = match chance.is_roll {
        true => (props::paint_die, Vec2::splat(48.0)),
        false => (props::paint_card, vec2(48.0, 48.0 * CARD_SHAPE)),
    };
    let mut entered = None;
    for index in page(ui, chance.outcomes.len()) {
        let outcome = &chance.outcomes[index];
        let response = props::place(ui, size, &outcome.label, Sense::CLICK);
        paint(ui.painter(), response.rect, &outcome.label, response.hovered());
        entered = entered.or(response.clicked().then_some(index));
    }
    let by_seed = ui.button(if chance.is_roll { "Roll for me" } else { "Draw for me" }).clicked();
    let id = egui::Id::unique("typed outcome");
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if no_dialog_is_open(ui.ctx()) && !ui.ctx().text_edit_focused() {
        entered = entered.or_else(|| ui.input(|input| read_keys(&input.events, &mut typed, chance)));
    }
    ui.weak(if typed.is_empty() {
        "Click it, or type it.".to_owned()
    } else {
        format!("{typed}… then Enter")
    });
    let made = entered.map(Action::Enter).or(by_seed.then_some(Action::Roll));
    ui.data_mut(|data| data.insert_temp(id, if made.is_some() { String::new() } else { typed }));
    requests.extend(made.map(Command::by_host).map(Request::answer));
}

/// An outcome counts as soon as no other begins the same way. Enter tells 1 from 12.
fn read_keys(events: &[Event], typed: &mut String, chance: &ChanceEvent) -> Option<usize> {
    let labels: Vec<String> = chance.outcomes.iter().map(|outcome| outcome.label.to_lowercase()).collect();
    events.iter().find_map(|event| match event {
        Event::Text(text) => {
            *typed += &text.to_lowercase();
            let mut fitting = (0..labels.len()).filter(|index| labels[*index].starts_with(typed.as_str()));
            let (first, second) = (fitting.next(), fitting.next());
            if first.is_none() {
                typed.clear();
            }
            first.filter(|_| second.is_none())
        }
        Event::Key { key: Key::Enter, pressed: true, .. } => labels.iter().position(|label| label == typed),
        Event::Key { key: Key::Backspace | Key::Escape, pressed: true, .. } => {
            typed.clear();
            None
        }
        _ => None,
    })
}
