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

    /// The first option that has this card as well as those that are raised.
    pub fn option_with(&self, card: usize, decision: &Decision) -> Option<usize> {
        let with_it = [self.raised_cards(), vec![self.cards[card].clone()]].concat();
        decision.options.iter().position(|option| missing(&with_it, &option.cards).is_empty())
    }

    /// Lowers a card, or raises it if it can go with the others.
    pub fn toggle(&mut self, card: usize, decision: &Decision) {
        self.raised[card] = !self.raised[card] && self.option_with(card, decision).is_some();
    }

    /// The option that is just the cards that are raised.
    pub fn option_raised(&self, decision: &Decision) -> Option<usize> {
        let raised = self.raised_cards();
        let is_raised = |cards: &[String]| cards.len() == raised.len() && missing(cards, &raised).is_empty();
        decision.options.iter().position(|option| is_raised(&option.cards))
    }

    /// Such as "Pick 2 more", while too few are raised.
    pub fn still_wanted(&self, decision: &Decision) -> Option<String> {
        let raised = self.raised_cards();
        let open = decision.options.iter().filter(|option| missing(&raised, &option.cards).is_empty());
        let fewest = open.map(|option| option.cards.len() - raised.len()).min().filter(|more| *more > 0)?;
        Some(format!("Pick {fewest}{}", if raised.is_empty() { "" } else { " more" }))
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
