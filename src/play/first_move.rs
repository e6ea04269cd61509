//! Watches a trial of an option for the move that it leads to, and for whether that move has a price.

use std::collections::BTreeSet;

use super::preview::Landing;
use crate::compile::op::Slot;
use crate::engine::{Event, Pause, Position, Watcher};
use crate::track::SquareId;

/// Who chooses in a `together`. Their move comes only after others have chosen, and perhaps moved.
#[derive(Clone, Copy)]
pub(super) struct Planner {
    pub seat: usize,
    pub piece: Option<usize>,
}

impl Planner {
    pub fn is(self, seat: Option<usize>, piece: Option<usize>) -> bool {
        seat == Some(self.seat) && self.piece.zip(piece).is_none_or(|(own, piece)| own == piece)
    }
}

/// Notes the first move of the planner's, or if there is none, of any piece.
pub(super) struct FirstMove {
    planner: Option<Planner>,
    /// With the piece that made it.
    pub seen: Option<(usize, Landing)>,
    /// The pieces in whose turns, since the choice before the move, a number was counted, a card passed or a piece went out.
    payers: BTreeSet<Option<usize>>,
    has_finished: bool,
}

impl FirstMove {
    pub fn new(planner: Option<Planner>) -> Self {
        Self { planner, seen: None, payers: BTreeSet::new(), has_finished: false }
    }

    /// Whether the piece has got to the pause at `position` with nothing to pay, draw or roll for.
    pub fn is_harmless(&self, pause: Option<&Pause>, position: Position<'_>) -> bool {
        let Some((piece, _)) = self.seen else { return false };
        let is_its_turn = |actor: &Option<usize>| actor.is_none_or(|actor| actor == piece);
        let goes_on = matches!(pause, Some(Pause::Chance | Pause::Decision { .. }))
            && is_its_turn(&position.acting_piece());
        self.has_finished || pause.is_some() && !goes_on && !self.payers.iter().any(is_its_turn)
    }
}

impl Watcher for FirstMove {
    fn see(&mut self, event: Event, position: Position<'_>) {
        let program = position.program;
        // A speed that is noted in every turn is no price, while turns to miss that a rule sets are.
        let is_only_noted = || {
            let origin = program.origins[position.at];
            origin.rule.is_none() && program.tables.assignments.overwriting.contains(&origin.span)
        };
        match event {
            Event::Moved { piece, way }
                if self.seen.is_none()
                    && self.planner.is_none_or(|planner| planner.is(position.owner(piece), Some(piece))) =>
            {
                let straight = || position.square(piece).map(|square| certain(square, 0, String::new()));
                let landing = way.map(|way| end_of(position, way)).or_else(straight);
                self.seen = landing.map(|landing| (piece, landing));
            }
            Event::Chose { .. } if self.seen.is_none() => self.payers.clear(),
            Event::Left { piece, finished: true, .. } => {
                self.has_finished |= self.seen.as_ref().is_some_and(|(mover, _)| *mover == piece);
            }
            Event::Stored { column, of, old }
                if is_only_noted() || position.get(Slot(column as u32).plus(of as usize)) == old => {}
            Event::Stored { .. } | Event::Drew { .. } | Event::Put { .. } | Event::Left { .. } => {
                self.payers.insert(position.acting_piece());
            }
            _ => {}
        }
    }
}

fn certain(square: SquareId, steps: usize, cost: String) -> Landing {
    Landing { square, steps, probability: 1.0, is_harmless: cost.is_empty(), costs: BTreeSet::from([cost]) }
}

pub(super) fn end_of(position: Position<'_>, way: i32) -> Landing {
    let in_brackets = position.show_tallies(way);
    let cost = in_brackets.strip_prefix(" (").and_then(|rest| rest.strip_suffix(')')).unwrap_or_default();
    certain(position.way(way).end(), position.way(way).steps(), cost.to_owned())
}
