//! How good a position is for a seat: by the game's `prefer` lines, or by what random games have taught.

use super::learning::Lessons;
use crate::check::types::NONE;
use crate::compile::Program;
use crate::engine::State;

/// What finishing, retiring, winning or losing is worth: more than any `prefer` is likely to say.
pub(super) const DECISIVE: f64 = 1e6;

#[derive(Debug)]
pub(super) struct Judge {
    program: u64,
    /// Only for a game with no `prefer` on its players or pieces.
    lessons: Option<Lessons>,
}

impl Judge {
    pub fn new(program: &Program) -> Self {
        Self {
            program: program.identity,
            lessons: program.tables.prefers.is_empty().then(|| Lessons::learn(program)),
        }
    }

    pub fn is_for(&self, program: &Program) -> bool {
        self.program == program.identity
    }

    /// Higher is better. Only differences between positions of one game mean anything.
    pub fn worth(&self, program: &Program, state: &mut State, seat: usize) -> f64 {
        let position = state.position(program);
        if position.is_over() {
            let behind = position.seat_rank(seat).unwrap_or(1) - 1;
            let pieces = position.piece_count() as f64 + 1.0;
            return pieces
                * DECISIVE
                * (if position.has_won(seat) { 2.0 } else { 0.0 } - behind as f64 / program.seats() as f64);
        }
        let mut worth = self.lessons.as_ref().map_or(0.0, |lessons| lessons.worth(position, seat));
        let own = || program.tables.pieces.iter().enumerate().filter(|(_, piece)| piece.owner == Some(seat));
        for (piece, _) in own() {
            worth += match position.place(piece) {
                Some(place) => DECISIVE * (2.0 - place as f64 / position.piece_count() as f64),
                None if position.has_retired(piece) => -DECISIVE,
                None => 0.0,
            };
        }
        for prefer in &program.tables.prefers {
            let mut add = |state: &mut State, subject: usize| {
                state.write(prefer.subject, subject as i32);
                // Advice that cannot be worked out here is no reason to stop the game.
                worth += state
                    .evaluate(program, prefer.formula)
                    .ok()
                    .filter(|value| *value != NONE)
                    .map_or(0.0, f64::from);
            };
            if prefer.kind.is_none() {
                add(state, seat);
            }
            for (piece, _) in own().filter(|(_, piece)| Some(piece.kind) == prefer.kind) {
                if state.position(program).square(piece).is_some() || program.track.is_none() {
                    add(state, piece);
                }
            }
        }
        worth
    }
}
