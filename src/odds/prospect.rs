//! All that may come of an option, and which of two options is the better.

use std::collections::BTreeMap;

use super::facts::Fact;
use crate::check::types::NONE;
use crate::compile::Program;
use crate::engine::{Position, State};
use crate::syntax::tree::Holder;

/// Sums of probabilities that differ by less than this are taken to be the same.
pub(super) const ROUNDING: f64 = 1e-9;

#[derive(Clone, Default)]
pub(super) struct Prospect {
    pub chances: BTreeMap<Fact, f64>,
    /// What the game's `prefer` lines make of it, on average.
    pub advice: f64,
    /// Whether the seat has had another choice to make on the way.
    pub has_chosen: bool,
    /// Whether its turn can go on further than this has looked.
    pub is_cut_short: bool,
    /// Whether another player must choose before its turn is played out.
    pub waits_for_others: bool,
}

impl Prospect {
    pub fn add(&mut self, other: Prospect, probability: f64) {
        for (fact, chance) in other.chances {
            *self.chances.entry(fact).or_default() += probability * chance;
        }
        self.advice += probability * other.advice;
        self.has_chosen |= other.has_chosen;
        self.is_cut_short |= other.is_cut_short;
        self.waits_for_others |= other.waits_for_others;
    }

    pub fn is_better_than(&self, other: &Prospect, position: Position<'_>, seat: usize) -> bool {
        let mut merits = self.merits(position, seat).into_iter().zip(other.merits(position, seat));
        merits.find(|(own, other)| (own - other).abs() > ROUNDING).is_some_and(|(own, other)| own > other)
    }

    /// The weightiest first: winning, staying in, finishing, not losing yet, the game's advice, and all else at stake.
    fn merits(&self, position: Position<'_>, seat: usize) -> [f64; 6] {
        let is_own = |piece: usize| position.owner(piece) == Some(seat);
        let [mut wins, mut stays_in, mut finishes, mut goes_on, mut gains] = [0.0; 5];
        for (fact, chance) in &self.chances {
            match *fact {
                Fact::Won(winner) if winner == seat => wins += chance,
                Fact::Won(_) => goes_on -= chance,
                Fact::Left { piece, finished: true } if is_own(piece) => finishes += chance,
                Fact::Left { piece, finished: false } if is_own(piece) => stays_in -= chance,
                Fact::Fault => stays_in -= chance,
                Fact::Changed { field, of, rose, .. } => {
                    let holder = position.program.model().fields[field].holder;
                    if (holder == Holder::Piece && is_own(of)) || (holder == Holder::Player && of == seat) {
                        gains += if rose { *chance } else { -chance };
                    }
                }
                // A rule that is quoted is far more often a penalty than a prize.
                Fact::Fired(_) => gains -= 2.0 * chance,
                Fact::Left { .. } | Fact::Asked(_) => {}
            }
        }
        [wins, stays_in, finishes, goes_on, self.advice, gains]
    }
}

/// The sum of the game's `prefer` lines for a seat and its racing pieces. One that faults counts for nothing.
pub(super) fn advice(program: &Program, state: &mut State, seat: usize) -> f64 {
    let mut sum = 0.0;
    for prefer in &program.tables.prefers {
        let position = state.position(program);
        let is_meant = |piece: &usize| {
            let known = &program.tables.pieces[*piece];
            let is_in_play = position.square(*piece).is_some() || program.track.is_none();
            position.owner(*piece) == Some(seat) && Some(known.kind) == prefer.kind && is_in_play
        };
        let subjects: Vec<usize> = match prefer.kind {
            Some(_) => (0..position.piece_count()).filter(is_meant).collect(),
            None => vec![seat],
        };
        for subject in subjects {
            state.write(prefer.subject, subject as i32);
            sum += state
                .evaluate(program, prefer.formula)
                .ok()
                .filter(|value| *value != NONE)
                .map_or(0.0, f64::from);
        }
    }
    sum
}
