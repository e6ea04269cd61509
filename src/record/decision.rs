//! The question that a game is waiting to have answered, in words.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::check::types::{NONE, RuleId, Type};
use crate::diagnostic::Location;
use crate::engine::{Chance, Position, Price, Reasons};
use crate::track::SquareId;

/// A choice that a seat must make. It may show that seat's secrets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    /// Who chooses.
    pub seat: usize,
    /// The piece that they choose for.
    pub piece: Option<usize>,
    /// The question.
    pub prompt: String,
    /// What [`Game::choose`] accepts, by index.
    pub options: Vec<LegalOption>,
}

/// One answer to a [`Decision`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LegalOption {
    /// What players read, with its price after it in brackets.
    pub label: String,
    /// What the rules show beside it, if anything.
    pub price: Option<String>,
    /// What an example or a save calls it.
    pub name: String,
    /// The square that it stands for, or where its way ends.
    pub square: Option<SquareId>,
    /// The piece that it stands for.
    pub piece: Option<usize>,
    /// The way, if it is one.
    pub way: Option<WayOption>,
    /// The labels of its cards, if it is one or several rows of a table that piles are made of.
    pub cards: Vec<String>,
}

/// A way over the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WayOption {
    /// The squares entered, in order.
    pub path: Vec<SquareId>,
    /// What the route has counted along it.
    pub tallies: Vec<Tally>,
}

/// One thing that a route has counted along a way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Its name in the rules.
    pub name: String,
    /// What players call it.
    pub label: String,
    /// Its value in words.
    pub text: String,
    /// Whether it is 0, false or empty, and so not worth showing.
    pub is_blank: bool,
    pub(crate) json: serde_json::Value,
}

impl Eq for Tally {}

/// An option that a rule has taken away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ForbiddenOption<Place = Location> {
    /// What players would read.
    pub label: String,
    /// The square, if it is a way that cannot be taken or a square that cannot be reached.
    pub square: Option<SquareId>,
    /// How many legal options would come before it.
    pub after: usize,
    /// The rules that forbid it.
    pub reasons: Vec<Reason<Place>>,
}

impl ForbiddenOption {
    pub(crate) fn placed<Place>(self, place: impl Fn(&Location) -> Place) -> ForbiddenOption<Place> {
        let Self { label, square, after, reasons } = self;
        let reasons = reasons.into_iter().map(|Reason { rule, sentence, location }| Reason {
            rule,
            sentence,
            location: place(&location),
        });
        ForbiddenOption { label, square, after, reasons: reasons.collect() }
    }
}

/// A rule, as the answer to "why not?".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reason<Place = Location> {
    /// Its name.
    pub rule: String,
    /// Its sentence.
    pub sentence: String,
    /// Where it stands.
    pub location: Place,
}

/// A die that must be rolled, or a card or a lot that must be drawn. It shows what a hidden pile holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChanceEvent {
    /// Such as "Red rolls d6".
    pub prompt: String,
    /// Whether it is a die.
    pub is_roll: bool,
    /// What [`Game::enter`] accepts, by index.
    pub outcomes: Vec<Outcome>,
}

/// One result of a [`ChanceEvent`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// What players read.
    pub label: String,
    /// How many faces or cards give it.
    pub weight: u32,
}

impl Game {
    /// The decision in hand.
    pub fn decision(&self) -> Option<Decision> {
        let (position, choice) = (self.state.position(&self.program), self.state.choice(&self.program)?);
        let is_card = |ty: &Type| self.program.model().piles.iter().any(|pile| Type::Row(pile.table) == *ty);
        let mut work = self.program.rules.budgets.work_between_decisions;
        let options = self.state.options().iter().map(|&option| {
            let price = position.price(choice, option, &mut work);
            let mut legal = LegalOption {
                label: position.show_option(choice, option),
                name: position.spell_option(choice, option).name,
                price: price.as_ref().map(|price| price.text.clone()),
                square: None,
                piece: None,
                way: None,
                cards: Vec::new(),
            };
            match &choice.ty {
                _ if option == NONE => {}
                Type::Square => legal.square = Some(SquareId(option as u32)),
                Type::Piece(_) => legal.piece = Some(option as usize),
                Type::Way(_) => {
                    legal.square = Some(position.way(option).end());
                    legal.way = Some(way_option(position, option));
                }
                Type::List(card) if is_card(card) => {
                    legal.cards =
                        position.items(option).iter().map(|item| position.show(*item, card, None)).collect()
                }
                card if is_card(card) => legal.cards = vec![legal.label.clone()],
                _ => {}
            }
            LegalOption { label: Price::after(price.as_ref(), legal.label), ..legal }
        });
        Some(Decision {
            seat: position.get(choice.seat) as usize,
            piece: choice.piece.map(|piece| position.get(piece) as usize),
            prompt: self.state.prompt(&self.program)?,
            options: options.collect(),
        })
    }

    /// What the rules have taken out of the decision in hand: options, then squares where no legal way ends.
    pub fn forbidden(&self) -> Vec<ForbiddenOption> {
        let (found, summaries) = (Reasons::of(&self.program, &self.state), self.program.rule_summaries());
        let reasons = |rules: &[RuleId]| {
            let summaries = rules.iter().map(|rule| summaries[rule.index()].0.clone());
            summaries
                .map(|rule| Reason { rule: rule.name, sentence: rule.sentence, location: rule.location })
                .collect()
        };
        let options = found.options.iter().filter(|option| option.square.is_none());
        let options = options.map(|option| ForbiddenOption {
            label: option.label.clone(),
            square: None,
            after: option.after,
            reasons: reasons(&option.rules),
        });
        let squares = found.squares.iter().map(|(square, rules)| ForbiddenOption {
            label: self.state.position(&self.program).show(square.0 as i32, &Type::Square, None),
            square: Some(*square),
            after: self.state.option_count(),
            reasons: reasons(rules),
        });
        options.chain(squares).collect()
    }

    /// The chance event in hand.
    pub fn chance(&self) -> Option<ChanceEvent> {
        let (program, position) = (&*self.program, self.state.position(&self.program));
        let (chance, who) = (self.state.chance(program)?, position.actor_name());
        let prompt = match (chance, who) {
            (Chance::Roll { die }, Some(who)) => format!("{who} rolls {}", program.model().dice[die].label),
            (Chance::Roll { die }, None) => format!("Roll {}", program.model().dice[die].label),
            (Chance::Draw { from, .. }, _) => format!("Draw from {}", position.pile_name(from)),
            (Chance::Lot, _) => "Draw lots".to_owned(),
        };
        let ty = self.state.outcome_type(program);
        let outcomes = self
            .state
            .outcomes(program)
            .into_iter()
            .map(|(value, weight)| Outcome { label: position.show(value, &ty, None), weight });
        Some(ChanceEvent {
            prompt,
            is_roll: matches!(chance, Chance::Roll { .. }),
            outcomes: outcomes.collect(),
        })
    }
}

fn way_option(position: Position<'_>, way: i32) -> WayOption {
    let tallies = position.tallies(way).map(|(tally, value)| {
        let local = &position.program.model().locals[tally.local];
        Tally {
            name: local.name.clone(),
            label: tally.label.clone(),
            text: position.show(value, &local.ty, local.unit),
            is_blank: position.is_blank(value, &local.ty),
            json: super::table::json(position, value, &local.ty),
        }
    });
    WayOption { path: position.way(way).path().collect(), tallies: tallies.collect() }
}
