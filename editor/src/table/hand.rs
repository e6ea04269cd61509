//! The cards that a choice is made from, and which of them are raised.

use chicane::record::{Decision, PileView, TableView};

/// More cards than this are shown as one of each kind.
const MOST_CARDS: usize = 40;
/// A choice among more cards than this is made with buttons.
const MOST_NEEDED: usize = 120;

pub struct Hand {
    pub cards: Vec<String>,
    /// Which of them are raised, when several are chosen at once.
    pub raised: Vec<bool>,
    pub is_one_card: bool,
}

/// Each card of a pile, if the viewer may look and there are not too many.
pub fn cards_of(pile: &PileView) -> Option<Vec<String>> {
    let cards = pile.cards.as_ref().filter(|_| pile.size <= MOST_CARDS)?;
    Some(cards.iter().flat_map(|card| std::iter::repeat_n(card.label.clone(), card.count)).collect())
}

/// Those of `wanted` that are not among `cards`, each card counting once.
pub fn missing<'a>(wanted: &'a [String], cards: &[String]) -> Vec<&'a String> {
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
            if needed.len().max(option.cards.len()) > MOST_NEEDED {
                return None;
            }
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

    pub fn raised_cards(&self) -> Vec<String> {
        self.cards
            .iter()
            .zip(&self.raised)
            .filter(|(_, raised)| **raised)
            .map(|(card, _)| card.clone())
            .collect()
    }
}
