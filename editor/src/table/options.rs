//! The options of a question, as buttons or as cards to click.

use egui::{
    Align2, Atom, Atoms, Button, Color32, FontId, Pos2, Rect, RichText, Sense, TextWrapMode, Ui, Vec2, vec2,
};

use super::question::{OpenQuestion, refuse};
use super::request::Request;
use crate::look::fields::page;
use crate::look::props::{self, CARD_SHAPE, Token};
use crate::look::widgets::{is_by_touch, is_narrow, primary_button};
use crate::look::{Icon, Palette};

/// A wall of buttons helps nobody: beyond this, ways are picked on the board alone.
const MOST_WAYS_LISTED: usize = 60;
/// For the button that takes the cards that are raised.
const ROOM_TO_CONFIRM: f32 = 120.0;
pub const CARD_GAP: f32 = 5.0;

/// `tokens` has one for each piece.
pub fn show(ui: &mut Ui, question: &mut OpenQuestion, tokens: &[Token], requests: &mut Vec<Request>) {
    show_hand(ui, question, requests);
    let has_ways = question.decision.options.iter().any(|option| option.square.is_some());
    let (size, text_size) = if has_ways || !fits_in_a_row(ui, question) {
        (if is_by_touch(ui.ctx()) { vec2(44.0, 39.0) } else { vec2(36.0, 30.0) }, 13.0)
    } else {
        (vec2(60.0, 44.0), 15.0)
    };
    if size.y < 40.0 {
        ui.spacing_mut().button_padding = vec2(9.0, 4.0);
    }
    let shows_keys = !is_by_touch(ui.ctx()) && !is_narrow(ui.ctx());
    let button = |label: &str, key: Option<i64>, token: Option<Token>| {
        let mut atoms = Atoms::new(Atom::grow());
        key.filter(|_| shows_keys).into_iter().for_each(|key| atoms.push_right(key_cap(key)));
        token.into_iter().for_each(|token| {
            atoms.push_right(Atom::paint(vec2(24.0, 18.0), move |ui, at| {
                token.paint(ui.painter(), at.rect.left_center() + vec2(9.0, 0.0), 9.0)
            }))
        });
        atoms.push_right(RichText::new(label).size(text_size));
        atoms.push_right(Atom::grow());
        Button::new(atoms).gap(0.0).min_size(size).wrap_mode(TextWrapMode::Extend)
    };
    let choices = choices(question);
    for &choice in &choices[page(ui, choices.len())] {
        match choice {
            Choice::Legal(index) => {
                let is_keyed = question.keyed_option() == Some(index);
                let is_lit = is_keyed || has_ways && question.pointed_at == Some(index);
                let token = question.decision.options[index].piece.map(|piece| tokens[piece]);
                // Whoever cannot see the board needs the square's own name.
                let response = ui
                    .add(button(&question.labels[index], question.menu.hint(index), token).selected(is_lit))
                    .accessible_name(&question.decision.options[index].label);
                if is_keyed && ui.input(|input| !input.keys_down.is_empty()) {
                    response.scroll_to_me(None);
                }
                question.offer(response, index, requests);
            }
            Choice::Forbidden(index) => {
                let response = ui.add(button(&question.forbidden[index].label, None, None));
                props::dim(ui, response.rect);
                refuse(response, &question.forbidden[index], requests);
            }
        }
    }
}

/// The number that takes an option, drawn as a key, so that it is not read as a part of the label.
fn key_cap(key: i64) -> Atom<'static> {
    Atom::paint(cap_size(key) + vec2(7.0, 0.0), move |ui, at| paint_cap(ui, at.rect.min, key))
}

fn cap_size(key: i64) -> Vec2 {
    vec2(9.0 + 6.0 * key.to_string().len() as f32, 16.0)
}

fn paint_cap(ui: &Ui, corner: Pos2, key: i64) {
    let (cap, palette) = (Rect::from_min_size(corner, cap_size(key)), Palette::of(ui));
    ui.painter().rect_filled(cap, 3, palette.well);
    ui.painter().text(cap.center(), Align2::CENTER_CENTER, key, FontId::proportional(10.0), palette.faint);
}

/// Whether the options that are squares have buttons too.
pub fn lists_squares(question: &OpenQuestion) -> bool {
    question.decision.options.len() <= MOST_WAYS_LISTED
}

/// What a button stands for, by its position among the legal or the forbidden options.
#[derive(Clone, Copy)]
enum Choice {
    Legal(usize),
    Forbidden(usize),
}

/// The options that are not left to the hand or the board, in the order of the rules.
fn choices(question: &OpenQuestion) -> Vec<Choice> {
    let (options, hand) = (&question.decision.options, question.hand.as_ref());
    let mut forbidden = question
        .forbidden
        .iter()
        .enumerate()
        .filter(|(_, option)| {
            option.square.is_none()
                && hand.is_none_or(|hand| question.forbidden.len() < 8 && !hand.holds(&option.label))
        })
        .peekable();
    let mut choices = Vec::new();
    for (index, option) in options.iter().enumerate() {
        while let Some((earlier, _)) = forbidden.next_if(|(_, other)| other.after <= index) {
            choices.push(Choice::Forbidden(earlier));
        }
        let is_in_hand = hand.is_some() && !option.cards.is_empty();
        if !is_in_hand && (option.square.is_none() || lists_squares(question)) {
            choices.push(Choice::Legal(index));
        }
    }
    choices.extend(forbidden.map(|(index, _)| Choice::Forbidden(index)));
    choices
}

/// Whether the options, forbidden ones included, have room as large buttons.
fn fits_in_a_row(ui: &Ui, question: &OpenQuestion) -> bool {
    let forbidden = question.forbidden.iter().map(|option| &option.label);
    let labels = question.decision.options.iter().map(|option| &option.label).chain(forbidden);
    let widths = labels.take(40).map(|label| {
        let text = ui.painter().layout_no_wrap(label.clone(), FontId::proportional(15.0), props::INK);
        text.size().x.max(32.0) + 52.0
    });
    widths.sum::<f32>() <= ui.max_rect().width()
}

/// The widest that so many cards can be in one row of `room`.
pub fn card_width(room: f32, cards: usize) -> f32 {
    (room / cards.max(1) as f32 - CARD_GAP).clamp(22.0, 50.0).floor()
}

fn show_hand(ui: &mut Ui, question: &mut OpenQuestion, requests: &mut Vec<Request>) {
    let keyed = question.keyed_card();
    let Some(mut hand) = question.hand.take() else { return };
    let width = card_width(
        ui.available_width() - if hand.is_one_card { 0.0 } else { ROOM_TO_CONFIRM + 10.0 },
        hand.cards.len(),
    );
    let width = if is_by_touch(ui.ctx()) || is_narrow(ui.ctx()) { width.max(40.0) } else { width };
    ui.spacing_mut().item_spacing.x = CARD_GAP;
    let raised_before = hand.raised.clone();
    for (card, label) in hand.cards.clone().iter().enumerate() {
        let (is_raised, option) = (hand.raised[card], hand.option_with(card, &question.decision));
        let response = props::place(ui, vec2(width, width * CARD_SHAPE + 8.0), label, Sense::CLICK);
        let is_open = is_raised || option.is_some();
        let is_lit = is_raised || is_open && response.hovered() || keyed == Some(card);
        let lift = if is_raised { 8.0 } else { 3.0 * f32::from(is_lit) };
        let rect = response.rect.with_min_y(response.rect.top() + 8.0).translate(vec2(0.0, -lift));
        props::paint_card(ui.painter(), rect, label, is_lit);
        if is_raised {
            let corner = rect.right_top() + vec2(-6.0, 8.0);
            ui.painter().circle(corner, 8.0, Palette::of(ui).accent, (1.5, Color32::WHITE));
            Icon::TICK.paint(ui.painter(), Rect::from_center_size(corner, Vec2::splat(11.0)), Color32::WHITE);
        }
        if keyed == Some(card) {
            ui.painter().hline(
                response.rect.x_range(),
                response.rect.bottom() - 1.0,
                (3.0, Palette::of(ui).accent),
            );
        }
        let key = option.filter(|_| hand.is_one_card).and_then(|option| question.menu.hint(option));
        if let Some(key) = key.filter(|_| !is_by_touch(ui.ctx())) {
            paint_cap(ui, rect.left_top() - vec2(0.0, 6.0), key);
        }
        if !is_open {
            props::dim(ui, rect);
        }
        match option {
            Some(option) if hand.is_one_card => question.offer(response, option, requests),
            _ if is_open && response.clicked() => hand.toggle(card, &question.decision),
            _ if is_open => {}
            _ => {
                let forbidden = question.forbidden.iter().find(|forbidden| forbidden.label == *label);
                forbidden.into_iter().for_each(|forbidden| refuse(response.clone(), forbidden, requests));
            }
        }
    }
    if !hand.is_one_card {
        let option = hand.option_raised(&question.decision).filter(|_| hand.raised.contains(&true));
        ui.add_space(8.0);
        if ui.available_size_before_wrap().x < ROOM_TO_CONFIRM {
            ui.end_row();
        }
        let button = ui.add_enabled_ui(option.is_some(), |ui| primary_button(ui, "Choose these")).inner;
        // A large hand may have pushed it out of sight.
        if option.is_some() && hand.raised != raised_before {
            button.scroll_to_me(None);
        }
        option.into_iter().for_each(|option| question.offer(button.clone(), option, requests));
        if let Some(wanted) = hand.still_wanted(&question.decision) {
            ui.weak(wanted);
        }
    }
    question.hand = Some(hand);
}
