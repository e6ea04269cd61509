//! The strip under the board, where the table asks and people answer.

use chicane::diagnostic::Diagnostic;
use chicane::record::{ChanceEvent, Status, Viewer};
use egui::{Button, Event, Frame, Key, Label, Panel, RichText, ScrollArea, Sense, Ui, Vec2, vec2};

use super::pace::{Manner, Speed};
use super::props::{self, CARD_SHAPE, Token};
use super::question::{Question, refuse};
use super::sitting::{Move, Sitting};
use super::{Request, hand, results};
use crate::look::Palette;
use crate::look::theme::bold;
use crate::look::widgets::{in_words, no_dialog_is_open, primary_button, with_code};

/// It never changes, so that the board stays where it is.
pub const HEIGHT: f32 = 130.0;
/// A wall of buttons helps nobody: beyond this, ways are picked on the board alone.
const MOST_WAYS_LISTED: usize = 60;

pub fn show(ui: &mut Ui, sitting: &mut Sitting, manner: Manner, requests: &mut Vec<Request>) {
    if sitting.board.is_some() && !sitting.stage.props.is_empty() && !sitting.is_over() {
        let frame = Frame::NONE.inner_margin(egui::Margin { left: 12, ..egui::Margin::ZERO });
        let panel = Panel::right("spread").frame(frame).show_separator_line(false);
        panel.resizable(false).exact_size(190.0).show(ui, |ui| {
            let (seat, piece) = sitting.stage.actor;
            let title = RichText::new(sitting.name(seat, piece)).weak();
            headline(ui, seat.map(|_| sitting.token(seat, piece)), title);
            ui.horizontal(|ui| props::spread(ui, &sitting.stage.props, 52.0));
        });
    }
    ui.spacing_mut().button_padding = vec2(14.0, 7.0);
    let chooser = if let Status::Decision { seat } = sitting.game.status() { Some(seat) } else { None };
    if let Some(fault) = &sitting.fault {
        show_fault(ui, fault, requests);
    } else if sitting.is_busy() {
        wait(ui, sitting);
    } else if sitting.is_over() {
        headline(ui, None, strong(&results::verdict(sitting)));
        row(ui, |ui| results::ways_on(ui, sitting, requests));
    } else if let Some(seat) = sitting.seat_behind_cover() {
        cover(ui, sitting, seat, requests);
    } else if let Some(question) = &sitting.question {
        let (piece, prompt) = (question.decision.piece, &question.decision.prompt);
        let name = sitting.name(chooser, piece);
        let title = if prompt.contains(name) { prompt.clone() } else { format!("{name}: {prompt}") };
        headline(ui, Some(sitting.token(chooser, piece)), strong(&title));
        sitting.question.iter_mut().for_each(|question| row(ui, |ui| options(ui, question, requests)));
    } else if let Some(chance) = sitting.game.chance().filter(|_| manner.needs_a_person(&sitting.game)) {
        headline(ui, None, strong(&format!("{}: what does it show?", chance.prompt)));
        row(ui, |ui| real_outcomes(ui, &chance, requests));
    } else if sitting.is_paused || manner.speed == Speed::StepByStep {
        paused(ui, sitting, manner, requests);
    } else {
        wait(ui, sitting);
    }
}

fn strong(text: &str) -> RichText {
    RichText::new(text).font(bold(15.0))
}

fn headline(ui: &mut Ui, token: Option<Token>, text: RichText) {
    ui.horizontal(|ui| {
        token.into_iter().for_each(|token| token.show(ui, 22.0));
        ui.add(Label::new(text).truncate());
    });
}

fn row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| ui.horizontal_wrapped(contents));
}

fn options(ui: &mut Ui, question: &mut Question, requests: &mut Vec<Request>) {
    hand::show(ui, question, requests);
    let count = question.decision.options.len();
    let has_ways = question.decision.options.iter().any(|option| option.square.is_some());
    let (size, text_size) = if has_ways || !fits_in_a_row(ui, question) {
        (vec2(36.0, 30.0), 13.0)
    } else {
        (vec2(60.0, 44.0), 15.0)
    };
    if size.y < 40.0 {
        ui.spacing_mut().button_padding = vec2(9.0, 4.0);
    }
    let button = |label: &str| Button::new(RichText::new(label).size(text_size)).min_size(size);
    for index in 0..=count {
        let is_in_hand = |label: &str| question.hand.as_ref().is_some_and(|hand| hand.holds(label));
        for forbidden in
            question.forbidden.iter().filter(|other| other.after == index && other.square.is_none())
        {
            if !is_in_hand(&forbidden.label) && (question.hand.is_none() || question.forbidden.len() < 8) {
                let response = ui.add(button(&forbidden.label));
                props::dim(ui, response.rect);
                refuse(response, forbidden, requests);
            }
        }
        let Some(option) = question.decision.options.get(index) else { break };
        if option.cards.is_empty() && (option.square.is_none() || count <= MOST_WAYS_LISTED) {
            let response =
                ui.add(button(&option.label).selected(has_ways && question.pointed_at == Some(index)));
            question.offer(response, index, requests);
        }
    }
    if has_ways && count > MOST_WAYS_LISTED {
        ui.weak("Click a lit square on the board.");
    }
}

/// Whether the options, forbidden ones included, have room as large buttons.
fn fits_in_a_row(ui: &Ui, question: &Question) -> bool {
    let forbidden = question.forbidden.iter().map(|option| &option.label);
    let labels = question.decision.options.iter().map(|option| &option.label).chain(forbidden);
    let widths = labels.take(40).map(|label| {
        let text = ui.painter().layout_no_wrap(label.clone(), egui::FontId::proportional(15.0), props::INK);
        text.size().x.max(32.0) + 38.0
    });
    widths.sum::<f32>() <= ui.max_rect().width()
}

/// While others move, a person can look at their hand.
fn wait(ui: &mut Ui, sitting: &Sitting) {
    let last = sitting.log.iter().rfind(|line| line.seat.is_some());
    let (seat, piece) = last.map_or((None, None), |line| (line.seat, line.piece));
    let title = if seat.is_some() {
        format!("{} is playing…", sitting.name(seat, piece))
    } else {
        "Setting up…".into()
    };
    headline(ui, seat.map(|_| sitting.token(seat, piece)), strong(&title).weak());
    let own = sitting
        .view
        .piles
        .iter()
        .filter(|pile| pile.is_secret && pile.seat.map(Viewer::Seat) == Some(sitting.viewer));
    let cards: Vec<String> = own.filter_map(hand::cards_of).flatten().collect();
    let width = hand::card_width(ui.available_width(), cards.len());
    ui.add_space(8.0);
    row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        cards.iter().for_each(|card| props::card(ui, card, width));
    });
}

fn cover(ui: &mut Ui, sitting: &Sitting, seat: usize, requests: &mut Vec<Request>) {
    let name = sitting.name(Some(seat), None);
    headline(ui, Some(sitting.token(Some(seat), None)), strong(&format!("Pass the screen to {name}")));
    ui.horizontal(|ui| {
        let (_, fan) = ui.allocate_space(vec2(110.0, 50.0 * CARD_SHAPE));
        for card in 0..4 {
            let rect = fan.with_max_x(fan.left() + 50.0).translate(vec2(18.0 * card as f32, 0.0));
            props::paint_card_back(ui.painter(), rect, sitting.colour(Some(seat)));
        }
        // The button may have taken the place of a card that the last player clicked twice.
        let button = primary_button(ui, &format!("I am {name}"));
        if button.clicked() && !button.double_clicked() {
            requests.push(Request::Move(Move::Uncover));
        }
        ui.weak("Everybody else, look away.");
    });
}

fn paused(ui: &mut Ui, sitting: &Sitting, manner: Manner, requests: &mut Vec<Request>) {
    let is_looking_back = sitting.game.moves_made() < sitting.game.moves_known();
    let title = match (is_looking_back, manner.speed) {
        (true, _) => "Looking back",
        (_, Speed::StepByStep) => "Step by step",
        _ => "Paused",
    };
    headline(ui, None, strong(title));
    row(ui, |ui| {
        let (step, play_on) = if manner.speed == Speed::StepByStep {
            (primary_button(ui, "Next step").clicked(), false)
        } else {
            let play_on = primary_button(ui, "Play on from here").clicked();
            (ui.button("Next step").clicked(), play_on)
        };
        requests.extend(step.then_some(Move::Step).or(play_on.then_some(Move::PlayOn)).map(Request::Move));
    });
}

fn show_fault(ui: &mut Ui, fault: &Diagnostic, requests: &mut Vec<Request>) {
    headline(ui, None, strong("The rules cannot go on from here").color(Palette::of(ui).error));
    ui.spacing_mut().button_padding = vec2(9.0, 4.0);
    ui.horizontal(|ui| {
        if let Some(location) = &fault.location
            && primary_button(ui, &format!("Show line {}", location.line_and_column().0)).clicked()
        {
            requests.push(Request::ShowRule(location.clone()));
        }
        requests.extend(ui.button("Back to the game").clicked().then_some(Request::Move(Move::Pause)));
    });
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.label(with_code(ui, &in_words(fault)));
        fault.notes.iter().for_each(|note| _ = ui.label(with_code(ui, note)));
    });
}

/// The faces of a real die, or the cards that a real pile may give: one is clicked, or its label typed.
fn real_outcomes(ui: &mut Ui, chance: &ChanceEvent, requests: &mut Vec<Request>) {
    let (paint, size): (fn(&egui::Painter, egui::Rect, &str, bool), _) = match chance.is_roll {
        true => (props::paint_die, Vec2::splat(48.0)),
        false => (props::paint_card, vec2(48.0, 48.0 * CARD_SHAPE)),
    };
    let mut entered = None;
    for (index, outcome) in chance.outcomes.iter().enumerate() {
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
    let made = entered.map(Move::Enter).or(by_seed.then_some(Move::Roll));
    ui.data_mut(|data| data.insert_temp(id, if made.is_some() { String::new() } else { typed }));
    requests.extend(made.map(Request::Move));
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
