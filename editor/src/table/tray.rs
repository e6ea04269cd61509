//! The strip under the board, where the table asks and people answer.

use chicane::diagnostic::Diagnostic;
use chicane::record::{Line, LineKind, Status, Viewer};
use egui::{Frame, Label, Panel, RichText, ScrollArea, Ui, vec2};

use super::pace::{Manner, Speed, is_landmark};
use super::request::{Move, Request};
use super::sitting::Sitting;
use super::{hand, options, referee, results, spread};
use crate::look::Palette;
use crate::look::messages::{in_words, with_code};
use crate::look::props::{self, CARD_SHAPE, Token};
use crate::look::theme::bold;
use crate::look::widgets::primary_button;

/// It never changes, so that the board stays where it is.
pub const HEIGHT: f32 = 130.0;
pub fn show(ui: &mut Ui, sitting: &mut Sitting, manner: Manner, requests: &mut Vec<Request>) {
    if sitting.board.is_some() && !sitting.stage.props.is_empty() && !sitting.is_over() {
        let frame = Frame::NONE.inner_margin(egui::Margin { left: 12, ..egui::Margin::ZERO });
        let panel = Panel::right("spread").frame(frame).show_separator_line(false);
        panel.resizable(false).exact_size(190.0).show(ui, |ui| {
            let (seat, piece) = sitting.stage.actor;
            let title = RichText::new(sitting.name(seat, piece)).weak();
            headline(ui, seat.map(|_| sitting.token(seat, piece)), title);
            ui.horizontal(|ui| spread::show(ui, &sitting.stage.props, 52.0));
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
        sitting.question.iter_mut().for_each(|question| row(ui, |ui| options::show(ui, question, requests)));
    } else if let Some(chance) = sitting.game.chance().filter(|_| manner.needs_a_person(&sitting.game)) {
        headline(ui, None, strong(&format!("{}: what does it show?", chance.prompt)));
        row(ui, |ui| referee::show(ui, &chance, requests));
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

/// While others move, a person can look at their hand.
fn wait(ui: &mut Ui, sitting: &Sitting) {
    // The lines after an act may be about others: those whom it harmed, or the ranking.
    let is_an_act = |line: &Line| is_landmark(line) || line.kind == LineKind::Cards;
    let last = sitting.log.iter().rfind(|line| line.seat.is_some() && is_an_act(line));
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
    let width = options::card_width(ui.available_width(), cards.len());
    ui.add_space(8.0);
    row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = options::CARD_GAP;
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
