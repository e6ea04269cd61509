//! A choice of cards, made by clicking them in the hand.

use chicane::record::{Decision, PileView, TableView};
use egui::{Sense, Ui, vec2};

use super::Request;
use super::props::{self, CARD_SHAPE};
use super::question::{Question, refuse};
use crate::look::widgets::primary_button;

/// More cards than this are shown as one of each kind.
const MOST_CARDS: usize = 40;
const GAP: f32 = 5.0;

pub struct Hand {
    cards: Vec<String>,
    /// Which of them are raised, when several are chosen at once.
    raised: Vec<bool>,
    is_one_card: bool,
}

/// Each card of a pile, if the viewer may look and there are not too many.
pub fn cards_of(pile: &PileView) -> Option<Vec<String>> {
    let cards = pile.cards.as_ref().filter(|_| pile.size <= MOST_CARDS)?;
    Some(cards.iter().flat_map(|card| std::iter::repeat_n(card.label.clone(), card.count)).collect())
}

/// Those of `wanted` that are not among `cards`, each card counting once.
fn missing<'a>(wanted: &'a [String], cards: &[String]) -> Vec<&'a String> {
    let count = |list: &[String], card: &String| list.iter().filter(|other| *other == card).count();
    let wanted =
        wanted.iter().enumerate().filter(|(at, card)| count(&wanted[..=*at], card) > count(cards, card));
    wanted.map(|(_, card)| card).collect()
}

impl Hand {
    /// The pile that the options come from, or else just the cards that they need.
    pub fn offered(decision: &Decision, view: &TableView) -> Option<Self> {
        let mut needed: Vec<String> = Vec::new();
        for option in &decision.options {
            needed.extend(missing(&option.cards, &needed).into_iter().cloned());
        }
        let own = view.piles.iter().filter(|pile| {
            pile.seat == Some(decision.seat) && pile.piece.is_none_or(|piece| Some(piece) == decision.piece)
        });
        let pile = own.filter_map(cards_of).find(|cards| missing(&needed, cards).is_empty());
        let cards = (!needed.is_empty()).then(|| pile.unwrap_or(needed))?;
        let is_one_card = decision.options.iter().all(|option| option.cards.len() <= 1);
        Some(Self { raised: vec![false; cards.len()], cards, is_one_card })
    }

    pub fn holds(&self, label: &str) -> bool {
        self.cards.iter().any(|card| card == label)
    }

    fn raised_cards(&self) -> Vec<String> {
        self.cards
            .iter()
            .zip(&self.raised)
            .filter(|(_, raised)| **raised)
            .map(|(card, _)| card.clone())
            .collect()
    }
}

/// The widest that so many cards can be in one row of `room`.
pub fn card_width(room: f32, cards: usize) -> f32 {
    (room / cards.max(1) as f32 - GAP).clamp(22.0, 50.0).floor()
}

pub fn show(ui: &mut Ui, question: &mut Question, requests: &mut Vec<Request>) {
    let Some(mut hand) = question.hand.take() else { return };
    let width =
        card_width(ui.available_width() - if hand.is_one_card { 0.0 } else { 130.0 }, hand.cards.len());
    ui.spacing_mut().item_spacing.x = GAP;
    let raised = hand.raised_cards();
    for (label, is_raised) in hand.cards.iter().zip(&mut hand.raised) {
        let with_it = [&raised[..], std::slice::from_ref(label)].concat();
        let option =
            question.decision.options.iter().position(|option| missing(&with_it, &option.cards).is_empty());
        let response = props::place(ui, vec2(width, width * CARD_SHAPE + 8.0), label, Sense::CLICK);
        let is_open = *is_raised || option.is_some();
        let is_lit = *is_raised || is_open && response.hovered();
        let lift = if *is_raised { 8.0 } else { 3.0 * f32::from(is_lit) };
        let rect = response.rect.with_min_y(response.rect.top() + 8.0).translate(vec2(0.0, -lift));
        props::paint_card(ui.painter(), rect, label, is_lit);
        if !is_open {
            props::dim(ui, rect);
        }
        match option {
            Some(option) if hand.is_one_card => question.offer(response, option, requests),
            _ if is_open => *is_raised ^= response.clicked(),
            _ => {
                let forbidden = question.forbidden.iter().find(|forbidden| forbidden.label == *label);
                forbidden.into_iter().for_each(|forbidden| refuse(response.clone(), forbidden, requests));
            }
        }
    }
    if !hand.is_one_card {
        let is_raised = |cards: &[String]| cards.len() == raised.len() && missing(cards, &raised).is_empty();
        let option = question.decision.options.iter().position(|option| is_raised(&option.cards));
        let option = option.filter(|_| !raised.is_empty());
        ui.add_space(8.0);
        let button = ui.add_enabled_ui(option.is_some(), |ui| primary_button(ui, "Choose these")).inner;
        option.into_iter().for_each(|option| question.offer(button.clone(), option, requests));
    }
    question.hand = Some(hand);
}
