//! How good a position is for a seat: by the game's `prefer` lines, or by what random games have taught.

use super::learning::Lessons;
use crate::check::types::NONE;
use crate::compile::Program;
use crate::engine::State;

/// What finishing, retiring, winning or losing is worth: more than any `prefer` is likely to say.
pub(super) const DECISIVE: f64 = 1e6;

#[derive(Debug)]
pub(super) struct Judge {
    /// Only for a game with no `prefer` on its players or pieces.
    lessons: Option<Lessons>,
}

impl Judge {
    pub fn new(program: &Program) -> Self {
        Self { lessons: program.tables.prefers.is_empty().then(|| Lessons::learn(program)) }
    }

    /// Higher is better. Only differences between positions of one game mean anything.
    pub fn worth(&self, program: &Program, state: &mut State, seat: usize) -> f64 {
        let position = state.position(program);
        let mut worth = 0.0;
        for piece in (0..position.piece_count()).filter(|piece| position.owner(*piece) == Some(seat)) {
            worth += match position.place(piece) {
                Some(place) => DECISIVE * (2.0 - place as f64 / position.piece_count() as f64),
                None if position.has_retired(piece) => -DECISIVE,
                None => 0.0,
            };
        }
        if position.is_over() {
            // Any defeat costs less than finishing brings, or the last piece would wait before the line for ever.
            let behind = (position.seat_rank(seat).unwrap_or(1) - 1) as f64 / program.seats() as f64;
            let victory =
                if position.has_won(seat) { 3.0 * position.piece_count() as f64 + 2.0 } else { 0.0 };
            return worth + DECISIVE * (victory - 0.9 * behind);
        }
        worth += self.lessons.as_ref().map_or(0.0, |lessons| lessons.worth(position, seat));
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
            for piece in prefer.kind.map_or(0..0, |kind| program.layout.pieces_of_kind[kind.index()].clone())
            {
                let position = state.position(program);
                if position.owner(piece) == Some(seat)
                    && (position.square(piece).is_some() || program.track.is_none())
                {
                    add(state, piece);
                }
            }
        }
        worth
    }
}
